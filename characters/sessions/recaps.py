"""A recap is a journal page, so it has the journal's drafts, merging and history."""

import html
import re

from django.utils.html import strip_tags
from django.utils.translation import gettext as _

from campaigns.core.audience import EVERYONE, NARRATORS
from campaigns.core.models import LONGEST_NAME, Thing
from campaigns.core.viewer import Viewer
from campaigns.core.write import Write
from campaigns.journal.operations import create_page, save_page, share_page
from campaigns.journal.pages import PAGE, Wording, page_of, wording_of
from campaigns.journal.reading import markdown_html, plain
from campaigns.sessions.session import ENDED, amend, session_of
from characters.sessions.story import Story
from rules.errors import Refusal

OPENING = 200  # characters, after which the front page stops at the end of a paragraph


def _recap_of(viewer: Viewer, thing: Thing) -> Thing | None:
    return viewer.things(PAGE).filter(ref=session_of(thing).recap).first()


def is_edited(viewer: Viewer, thing: Thing) -> bool:
    """The recap has the narrator's own words in it, or is out: only they may replace it."""
    recap = _recap_of(viewer, thing)
    if not recap:
        return False
    return recap.audience != NARRATORS or wording_of(recap, secrets=True).digest != session_of(thing).drafted


def draft_recap(write: Write, thing: Thing) -> None:
    if thing.status != ENDED:
        raise Refusal(_("A recap is drafted once the session has ended."))
    story = Story(write.viewer, thing)
    title = _("Recap of {session}").format(session=thing.name)[:LONGEST_NAME]
    wording = Wording.checked({"title": title, "tags": [_("recap")], "text": story.markdown()})
    if recap := _recap_of(write.viewer, thing):
        save_page(write, recap, wording)
    else:
        recap = create_page(write, wording, NARRATORS, locked=True)
    drafted, named = wording_of(recap, secrets=True).digest, sorted(story.named - write.viewer.seats.keys())
    amend(write, thing, undoable=False, recap=recap.ref, drafted=drafted, named=named)


def hidden_names(viewer: Viewer, thing: Thing, recap: Thing) -> list[str]:
    """Those that the draft named, and that have been hidden since."""
    hidden = viewer.things().filter(ref__in=session_of(thing).named).exclude(audience=EVERYONE)
    text = plain(page_of(recap).text)
    return [name for name in hidden.values_list("name", flat=True) if plain(name) in text]


def publish_recap(write: Write, thing: Thing) -> None:
    recap = write.viewer.thing(session_of(thing).recap, PAGE)
    if names := hidden_names(write.viewer, thing, recap):
        reason = _("The recap names {names}, now hidden. Edit it or draft it again.")
        raise Refusal(reason.format(names=", ".join(names)))
    share_page(write, recap, EVERYONE)


def opening_of(recap: Thing) -> str:
    text = page_of(recap).text
    cut = text.find("\n\n", OPENING)
    return text[: cut if cut > 0 else None][: OPENING * 10]


def chat_text(viewer: Viewer, recap: Thing) -> str:
    """Plain text with no secret passage, whoever copies it."""
    shown = markdown_html(viewer.on_display, page_of(recap).text, recap)
    spaced = re.sub(r"</(p|h\d|ul|ol)>", "\n", re.sub(r"<li[^>]*>\s*", "• ", shown))
    text = re.sub(r"\n{3,}", "\n\n", html.unescape(strip_tags(spaced)))
    return f"{recap.name}\n\n{text.strip()}"
