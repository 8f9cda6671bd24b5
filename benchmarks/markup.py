"""What a page offers, read from its HTML, so that the benchmark asks for what a browser would."""

import json
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser

Attributes = dict[str, str]
TYPED = {"number": "1", "date": "2040-05-06", "time": "19:30", "datetime-local": "2040-05-06T19:30"}
WORDS = "Lantern oil"
LIST = "1. Fog\n2. Rain\n3. A bell\n4. Wolves"  # a page, and a random table too


@dataclass
class Control:
    """A link, button or form, with the values that it sends when filled in as little as possible."""

    method: str
    address: str
    fields: list[tuple[str, str]] = field(default_factory=list)
    htmx: bool = True
    rolls: bool = False  # it is a sheet's main roll
    pressed: bool = False
    optional: list[tuple[str, str]] = field(default_factory=list)  # for a form that needs one of several

    def filled_in(self) -> Control:
        extra = dict(reversed(self.optional))
        return replace(self, fields=[*(each for each in self.fields if each[0] not in extra), *extra.items()])


class Page(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.body: Attributes = {}
        self.regions: list[str] = []
        self.assets: list[str] = []
        self.controls: list[Control] = []
        self._form: Control | None = None
        self._open = ""  # the name of the select or textarea being read
        self._radios: dict[str, str] = {}
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "body":
            self.body = given
        if "data-region" in given and given["data-region"] not in self.regions:
            self.regions.append(given["data-region"])
        fetched = tag in ("link", "script", "img", "use") and given.get("rel") != "apple-touch-icon"
        if fetched and (asset := given.get("src") or given.get("href")):
            self.assets.append(asset.partition("#")[0])
        if "disabled" not in given:
            self._note_control(tag, given)
            if self._form and (tag == "option" or "name" in given):
                self._note_field(self._form, tag, given)

    def _note_control(self, tag: str, given: Attributes) -> None:
        values = [(name, str(value)) for name, value in json.loads(given.get("hx-vals", "{}")).items()]
        if "hx-post" in given or "hx-get" in given:
            method = "POST" if "hx-post" in given else "GET"
            control = Control(method, given.get("hx-post") or given["hx-get"], values)
            control.rolls = "data-chances" in given
        elif tag == "form" and "action" in given:
            control = Control(given.get("method", "get").upper(), given["action"], htmx=False)
        elif tag == "a" and "href" in given:
            control = Control("GET", given["href"].partition("#")[0], htmx=False)
        else:
            return
        self.controls.append(control)
        if tag == "form":
            self._form, self._radios = control, {}
            if control.rolls:
                self.controls.append(Control("GET", given["data-chances"], control.fields))
        elif self._form and tag != "a" and not values:
            control.fields = self._form.fields  # a preview or second button sends its form

    def _note_field(self, form: Control, tag: str, given: Attributes) -> None:
        name, kind, value = given.get("name", ""), given.get("type", ""), given.get("value", "")
        if tag in ("select", "textarea"):
            self._open = name
            form.optional += [(name, LIST)] if tag == "textarea" else []
            form.fields.append((name, LIST if tag == "textarea" and "required" in given else ""))
        elif tag == "option":
            if self._open and ("selected" in given or not form.fields[-1][1]):
                form.fields[-1] = (self._open, value)
        elif tag == "button":
            if not form.pressed:
                form.fields.append((name, value))
            form.pressed = True
        elif kind == "radio":
            if "checked" in given or name not in self._radios:
                self._radios[name] = value
        elif kind == "checkbox" and "checked" not in given:
            form.optional += [(name, value)] if value and value != "on" else []
        else:
            if kind == "number" and value in ("", "0") and all(text != "1" for _name, text in form.optional):
                form.optional.append((name, "1"))
            elif kind in ("", "text") and not value:
                form.optional.append((name, "2d6" if name == "expression" else WORDS))
            needed = not value and name != "expression" and ("required" in given or kind == "search")
            form.fields.append(
                (name, TYPED.get(kind, WORDS) if needed else value or "on" * (kind == "checkbox"))
            )

    def handle_data(self, data: str) -> None:
        if self._form and self._open and self.lasttag == "textarea" and data.strip():
            self._form.fields[-1] = (self._open, data)

    def handle_endtag(self, tag: str) -> None:
        if tag in ("select", "textarea"):
            self._open = ""
        if tag == "form" and self._form:
            self._form.fields += self._radios.items()
            self._form = None
