from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.live.regions import region_html
from campaigns.log.paging import Stretch, stretch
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
    return format_html('<div data-region="{}"{}>{}</div>', id, attributes, region_html(viewer, id))


@register.simple_tag(takes_context=True)
def phrase(context: template.Context, line: Line) -> str:
    return str(context["viewer"].phrase(line))


@register.simple_tag(takes_context=True)
def name_of(context: template.Context, ref: str) -> str:
    return str(context["viewer"].name_of(ref))


@register.simple_tag(takes_context=True)
def recent_log(context: template.Context, size: int = 15) -> Stretch:
    return stretch(context["viewer"], size=size)
