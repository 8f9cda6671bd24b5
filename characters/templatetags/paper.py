"""Tags for a game's print.html. One template makes the filled sheet and the blank one."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()
LINES_IN_A_PAGE = 34


@register.simple_tag(takes_context=True)
def written(context: template.Context, value: object) -> object:
    """A value that a blank sheet leaves for the pencil."""
    return value if context.get("filled") else ""


@register.simple_block_tag(takes_context=True)
def box(context: template.Context, content: SafeString, label: str, value: object = "") -> SafeString:
    """A large figure in a frame, over a small note."""
    return format_html(
        '<div class="paper-box"><h2 dir="auto">{}</h2><b>{}</b><div>{}</div></div>',
        label,
        written(context, value),
        content,
    )


@register.simple_block_tag
def part(content: SafeString, title: str, note: str = "", roomy: bool = False) -> SafeString:
    """A headed part. Ruled lines take up whatever room the page has left, `roomy` parts taking most."""
    return format_html(
        '<section class="paper-part{}"><header><h2>{}</h2><small>{}</small></header>{}'
        '<div class="paper-lines"><div>{}</div></div></section>',
        " roomy" if roomy else "",
        title,
        note,
        content,
        SafeString("<i></i>" * LINES_IN_A_PAGE),
    )
