"""What a rolled result can become. Other features register the uses they offer."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import Http404

from campaigns.core.models import Event, Role
from campaigns.core.viewer import Viewer
from campaigns.tables.operations import ROLLED
from rules.records import Line, Record
from rules.translation import gettext_noop

LONGEST_PAGE_TITLE = 80


@dataclass(frozen=True)
class Result:
    number: int  # of its event
    text: str

    def split(self, longest: int) -> tuple[str, str]:
        """A name, and the details that do not fit in it: "Rope: wet and frayed" gives both."""
        for mark in (": ", " — ", " – ", " - ", ". "):
            name, found, details = self.text.partition(mark)
            if found and 3 < len(name) <= min(longest, 60):
                return name, details
        if len(self.text) <= longest:
            return self.text, ""
        return f"{self.text[:50].rsplit(' ', 1)[0]}…", self.text


@dataclass(frozen=True, kw_only=True)
class Use:
    label: str  # untranslated
    icon: str
    link: Callable[[Viewer, Result], str]
    need: str = Role.PLAYER
    in_panel: bool = True  # or else the link leads to a page


USES: list[Use] = []


def register_use(use: Use) -> None:
    USES.append(use)


def _new_page(viewer: Viewer, result: Result) -> str:
    title, text = result.split(LONGEST_PAGE_TITLE)
    return f"{viewer.link('new_page')}?{urlencode({'title': title, 'text': text})}"


register_use(Use(label=gettext_noop("A journal page"), icon="journal", link=_new_page, in_panel=False))


def result_in(event: Event) -> Result:
    lines = [entry for entry in Record.model_validate(event.record).entries if isinstance(entry, Line)]
    return Result(
        event.number, next((str(line.args["text"]) for line in lines if line.key == "table.result"), "")
    )


def result_at(viewer: Viewer, number: int) -> Result:
    for event in viewer.events().filter(number=number, kind=ROLLED):
        return result_in(event)
    raise Http404
