"""Finds every page and form that someone can reach, by following what the pages themselves offer."""

import inspect
import json
from collections import Counter, deque
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit

from django.urls import Resolver404, resolve

from campaigns.live.regions import REGIONS
from tests.access.routes import IN_CAMPAIGN, ROUTES
from tests.access.sending import send
from tests.support.drills import THOROUGH

TYPED = ("text", "search", "textarea", "password")


@dataclass
class Form:
    method: str
    path: str
    values: dict = field(default_factory=dict)  # as the form would be sent, untouched
    texts: list = field(default_factory=list)  # the fields that are typed into
    needed: list = field(default_factory=list)
    options: dict = field(default_factory=dict)  # every value offered, by field

    def filled(self, text="Word"):
        """With something in each field that needs it."""
        wanted = (name for name in self.needed if not self.values.get(name))
        return self.values | {name: self.options.get(name, [text])[-1] for name in wanted}


class Page(HTMLParser):
    def __init__(self, path, html):
        super().__init__()
        self.path, self.links, self.forms, self.tags = path, [], [], []
        self._open, self._field = [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = {name: value or "" for name, value in attributes}
        self.tags.append((tag, given))
        preset = json.loads(given.get("hx-vals", "{}"))
        query = f"?{urlencode(preset, doseq=True)}" if preset else ""
        for name in ("href", "src", "hx-get"):
            if given.get(name, "#")[:1] in "/?":
                self.links.append(urljoin(self.path, given[name]) + query * (name == "hx-get"))
        if tag == "form":
            posts = "hx-post" in given or given.get("method", "").lower() == "post"
            path = given.get("hx-post") or given.get("hx-get") or given.get("action") or self.path
            self._open = [Form("POST" if posts else "GET", urljoin(self.path, path), preset)]
            self.forms += self._open
        elif method := "POST" if "hx-post" in given else "GET" if "hx-get" in given and self._open else "":
            form = Form(method, urljoin(self.path, given[f"hx-{method.lower()}"]), preset)
            self.forms.append(form)
            if self._open:  # it sends the fields of the form that it is in
                first = self._open[0]
                form.values = first.values | preset
                form.texts, form.needed, form.options = first.texts, first.needed, first.options
                self._open.append(form)
        self._control(tag, given)

    def _control(self, tag, given):
        if tag in ("select", "textarea"):
            self._field = given.get("name")
        name = self._field if tag == "option" else given.get("name")
        if not name or not self._open or tag not in ("input", "textarea", "select", "option", "button"):
            return
        kind, value = given.get("type", "text") if tag == "input" else tag, given.get("value", "")
        first = self._open[0]
        if "required" in given or kind == "button":
            first.needed.append(name)
        if kind in TYPED:
            first.texts.append(name)
        if kind in ("radio", "checkbox", "option", "button", "number"):
            value = given.get("value", "on") if kind == "checkbox" else value
            first.options.setdefault(name, []).append(value or given.get("min", "1" * (kind == "number")))
        for form in self._open:
            if kind in ("radio", "checkbox", "option", "button", "file"):
                if {"checked", "selected"} & given.keys() or (kind == "option" and name not in form.values):
                    form.values[name] = value
            elif kind != "select":
                form.values[name] = value

    def handle_data(self, data):
        if self._field and self.lasttag == "textarea":
            for form in self._open:
                form.values[self._field] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        self._open = [] if tag == "form" else self._open
        self._field = None if tag in ("select", "textarea") else self._field


def route_of(address):
    """Its route's name, with an action's name if it has one, and the names in its query."""
    parts = urlsplit(address)
    try:
        match = resolve(parts.path)
    except Resolver404:
        return None
    return match.url_name, match.kwargs.get("name"), *sorted(parse_qs(parts.query))


def declared(table, viewing="", only=None):
    """An address for each read in routes.txt, whoever may use it."""
    return [
        route.path(table.ids, viewing) + (f"?{urlencode(route.form(table.ids))}" if route.fields else "")
        for route in ROUTES
        if "GET" in route.methods and (IN_CAMPAIGN[route.name] or not viewing)
        if not only or route.name in only
    ]


def crawl(member, starts, only=None):
    """Yields each address with its response, whose `page` is parsed. Links of one sort are sampled."""
    waiting, seen, taken = deque(starts), set(starts), Counter(map(route_of, starts))
    while waiting:
        address = waiting.popleft()
        response = send(member, "GET", address)
        is_html = response.get("Content-Type", "").startswith("text/html")
        response.page = Page(address, response.body.decode() if is_html else "")
        yield address, response
        for link in response.page.links:
            link = link.partition("#")[0]
            # Viewing as someone neither begins nor ends on the way.
            sort = None if link in seen or ("~" in link[:15]) != ("~" in address[:15]) else route_of(link)
            seen.add(link)
            if sort and taken[sort] < (6 if THOROUGH else 1) and (not only or sort[0] in only):
                taken[sort] += 1
                waiting.append(link)


def regions_for(arguments):
    """Every region, and each that looks at its argument with each of these."""
    ids = []
    for name, region in REGIONS.items():
        parameter = list(inspect.signature(region.render).parameters)[1]
        looks = THOROUGH or inspect.getsource(region.render).count(parameter) > 1
        ids += [name, *(f"{name}:{argument}" for argument in arguments if looks)]
    return ids
