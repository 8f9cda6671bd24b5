from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.live.frames import LOG_HOLES, Framer, hole
from campaigns.live.regions import region_html
from campaigns.log.paging import RECENT, stretch
from rules.records import Line

register = template.Library()


@register.simple_tag(takes_context=True)
def link(context: template.Context, route: str, *args: Any) -> str:
    """An address inside the viewer's campaign."""
    return str(context["viewer"].link(route, *args))


@register.simple_tag(takes_context=True)
def region(context: template.Context, name: str, argument: str = "", css: str = "") -> SafeString:
    viewer, id = context["viewer"], f"{name}:{argument}" if argument else name
    attributes = format_html(' class="{}"', css) if css else ""
    inside = hole("region", id) if isinstance(viewer, Framer) else region_html(viewer, id)
    return format_html('<div data-region="{}"{}>{}</div>', id, attributes, inside)


@register.simple_tag(takes_context=True)
def campaign_version(context: template.Context) -> str:
    viewer = context["viewer"]
    return hole("version") if isinstance(viewer, Framer) else str(viewer.campaign.version)


@register.simple_tag(takes_context=True)
def phrase(context: template.Context, line: Line) -> str:
    return str(context["viewer"].phrase(line))


@register.simple_tag(takes_context=True)
def name_of(context: template.Context, ref: str) -> str:
    return str(context["viewer"].name_of(ref))


@register.simple_tag(takes_context=True)
def recent_log(context: template.Context) -> object:
    viewer = context["viewer"]
    return LOG_HOLES if isinstance(viewer, Framer) else stretch(viewer, size=RECENT)
