"""The commonest tags again, remembering what they gave when they were given plain text alone."""

import re
from collections.abc import Callable

from django import template
from django.template.base import Parser, Token
from django.templatetags import i18n, static
from django.utils.translation import get_language

from rules.web.templatetags import components

register = template.Library()
Tag = Callable[[Parser, Token], template.Node]
_ONE_TEXT = re.compile(r"""\w+ ("[^"]*"|'[^']*')""")


class _Remembered(template.Node):
    def __init__(self, node: template.Node, varies: Callable[[], str | None]) -> None:
        self.node, self.varies = node, varies
        self.rendered: dict[str | None, str] = {}

    def render(self, context: template.Context) -> str:
        if (key := self.varies()) not in self.rendered:
            self.rendered[key] = self.node.render(context)
        return self.rendered[key]


def _remembering(tag: Tag, varies: Callable[[], str | None] = str) -> Tag:
    def parse(parser: Parser, token: Token) -> template.Node:
        node = tag(parser, token)
        return _Remembered(node, varies) if _ONE_TEXT.fullmatch(token.contents) else node

    return parse


register.tag("translate", _remembering(i18n.do_translate, get_language))
register.tag("static", _remembering(static.do_static))
register.tag("icon", _remembering(components.register.tags["icon"]))
