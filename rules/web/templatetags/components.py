"""The smallest shared pieces of interface."""

from functools import cache

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from rules.dice import Die
from rules.records import percent
from rules.translation import _ as translated

register = template.Library()
register.filter(percent)
register.filter("translated", translated)

DIE_SHAPES = {"d3", "d4", "d6", "d8", "d10", "d12", "d20", "d100", "dF"}


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )


@cache
def _shape(name: str) -> SafeString:
    return format_html('<svg aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name)


def _die(name: str, text: object, label: str, css: str = "die") -> SafeString:
    shape = _shape(name if name in DIE_SHAPES else "dN")
    return format_html(
        '<span class="{}" role="img" aria-label="{}">{}<b>{}</b></span>', css, label, shape, text
    )


@register.simple_tag
def die(rolled: Die) -> SafeString:
    """A die showing its face."""
    face = {-1: "−", 0: "", 1: "+"}[rolled.face] if rolled.name == "dF" else rolled.face
    label = (_("{die}: {face}") if rolled.kept else _("{die}: {face}, dropped")).format(
        die=rolled.name, face=rolled.face
    )
    return _die(rolled.name, face, label, "die" if rolled.kept else "die dropped")


@register.simple_tag
def die_size(sides: int, short: bool = False) -> SafeString:
    """A die that has not been rolled."""
    return _die(f"d{sides}", sides if short else f"d{sides}", f"d{sides}")


@register.simple_tag
def pips(filled: int, total: int) -> SafeString:
    label = _("{filled} of {total}").format(filled=filled, total=total)
    marks = SafeString('<i class="on"></i>' * filled + "<i></i>" * (total - filled))
    return format_html('<span class="pips" role="img" aria-label="{}">{}</span>', label, marks)


@register.simple_tag
def csrf_cookie_name() -> str:
    return str(settings.CSRF_COOKIE_NAME)
