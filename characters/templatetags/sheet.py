"""Tags for a game's templates. Each shows a control only to a viewer who may use it.

They act on the `figure` in the context, or on the table where there is none. Other keyword arguments are the
action's parameters, with `__` for a dot.
"""

import json
from typing import Any
from urllib.parse import urlencode

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from characters.previews import chance_text
from characters.sheets.actions import action_link
from rules.actions import Action
from rules.errors import Refusal
from rules.performing import obstacle
from rules.translation import _ as translated
from rules.web.controls import controls
from rules.web.templatetags.components import icon as icon_html

register = template.Library()
NOTHING = SafeString("")


def _usable(context: template.Context, name: str) -> type[Action] | None:
    viewer, figure, game = context["viewer"], context.get("figure"), context["game"]
    action: type[Action] = (game.all_actions if figure else game.table_actions)[name]
    allowed = figure.acts if figure else viewer.narrates and not viewer.campaign.archived
    if figure and action.rolls and figure.thing.status in ("dead", "retired"):
        return None
    return action if allowed and (viewer.narrates or not action.narrators_only) else None


def _link(context: template.Context, route: str, name: str) -> str:
    figure = context.get("figure")
    return action_link(context["viewer"], route, name, figure.thing if figure else None)


def _params(params: dict[str, Any]) -> dict[str, Any]:
    given = {**params.pop("params", {}), **params}
    return {
        name.replace("__", "."): ("on" if value else "off") if isinstance(value, bool) else value
        for name, value in given.items()
    }


def _button(action: type[Action], request: SafeString, label: str, icon: str | None, css: str) -> SafeString:
    label = label or translated(action.label)
    name = action.icon if icon is None else icon
    picture = icon_html(name) if name else ""
    if "icon-only" in css:
        return format_html(
            '<button type="button" class="{}" {} aria-label="{}">{}</button>', css, request, label, picture
        )
    return format_html('<button type="button" class="{}" {}>{}{}</button>', css, request, picture, label)


@register.simple_tag(takes_context=True)
def opens(
    context: template.Context,
    name: str,
    /,
    label: str = "",
    icon: str | None = None,
    css: str = "",
    **params: Any,
) -> SafeString:
    """A button that opens an action's form."""
    if not (action := _usable(context, name)):
        return NOTHING
    query = f"?{urlencode(_params(params), doseq=True)}" if params else ""
    request = format_html('hx-get="{}{}" hx-target="#panel"', _link(context, "form", name), query)
    return _button(action, request, label, icon, css)


@register.simple_tag(takes_context=True)
def does(
    context: template.Context,
    name: str,
    /,
    label: str = "",
    icon: str | None = None,
    css: str = "",
    queue: bool = False,
    **params: Any,
) -> SafeString:
    """A button that takes an action in one tap. With `queue`, every tap counts, however quick."""
    if not (action := _usable(context, name)):
        return NOTHING
    request = format_html(
        'hx-post="{}" hx-vals="{}"', _link(context, "do", name), json.dumps(_params(params))
    )
    if queue:
        request += SafeString(' hx-sync="closest span:queue all"')
    return _button(action, request, label, icon, css)


@register.simple_tag(takes_context=True)
def stepper(
    context: template.Context,
    name: str,
    field: str,
    number: int,
    /,
    what: str,
    most: int | None = None,
    **params: Any,
) -> SafeString:
    """A number between two buttons, which send −1 and +1 as `field`."""
    less, more = (
        does(
            context,
            name,
            label=label.format(what=what),
            icon=icon,
            queue=True,
            css="icon-only",
            **params,
            **{field: by},
        )
        for label, icon, by in ((_("{what}: one less"), "minus", -1), (_("{what}: one more"), "plus", 1))
    )
    out_of = "" if most is None else format_html("<small>/{}</small>", most)
    return format_html('<span class="stepper">{}<b>{}{}</b>{}</span>', less, number, out_of, more)


@register.simple_block_tag(takes_context=True)
def roll_form(context: template.Context, content: SafeString, name: str, css: str = "stack") -> SafeString:
    """A form whose submit buttons each make a roll. For anyone else it is drawn with its controls off."""
    if not _usable(context, name):
        return format_html('<fieldset class="{} watching" disabled>{}</fieldset>', css, content)
    links = _link(context, "do", name), _link(context, "chances", name)
    return format_html(
        '<form class="{}" hx-post="{}" data-chances="{}" autocomplete="off">{}</form>', css, *links, content
    )


@register.simple_tag(takes_context=True)
def barred(context: template.Context, name: str) -> str:
    """Why the action cannot be taken now; "" if it can."""
    return obstacle(context["game"].all_actions[name], context["figure"].scene)


@register.simple_tag(takes_context=True)
def chance(context: template.Context, name: str, /, **params: Any) -> SafeString:
    """Goes inside a roll button, and follows the options chosen in its form."""
    if not (action := _usable(context, name)) or not context["campaign"].shows_odds:
        return NOTHING
    try:
        text = chance_text(context["viewer"], action.checked(params), context["figure"].scene)
    except Refusal:
        text = ""
    return format_html('<span class="chance">{}</span>', text)


@register.simple_tag(takes_context=True)
def chips(context: template.Context, name: str, field: str, icon: str = "", without: str = "") -> SafeString:
    """The choices for one of an action's fields, less those of `without`, to go inside its `roll_form`."""
    if not (action := _usable(context, name)):
        return NOTHING
    offered = {each.name: each for each in controls(action, scene=context["figure"].scene)}
    if not (control := offered.get(field)):
        return NOTHING
    elsewhere = {option.value for option in offered[without].options} if without in offered else set()
    kind = "checkbox" if control.kind == "several" else "radio"
    picture = icon_html(icon) if icon else ""
    return format_html_join(
        "",
        # The id keeps a tick on its own chip when a live update adds or removes another.
        '<label class="chip" id="chip-{}-{}-{}-{}">'
        '<input type="{}" name="{}" value="{}"{}>{}<bdi>{}</bdi></label>',
        (
            (
                context["thing"].ref,
                name,
                field,
                value,
                kind,
                field,
                value,
                SafeString(" checked" * chosen),
                picture,
                label,
            )
            for value, label, chosen in control.options
            if value not in elsewhere
        ),
    )


@register.simple_tag(takes_context=True)
def word(context: template.Context, *key: object) -> str:
    """One of the game's words. Several arguments are joined by dots."""
    return str(context["game"].word(".".join(map(str, key))))
