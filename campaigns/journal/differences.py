"""Two wordings side by side, for the history and for a clash of saves."""

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaigns.journal.comparing import word_edits
from campaigns.journal.pages import QUEST, STATUSES, TYPES, Wording

CONTEXT = 150  # characters shown on each side of a change


def _unchanged(text: str) -> str:
    if len(text) > 3 * CONTEXT:
        text = f"{text[:CONTEXT].rsplit(' ', 1)[0]}\n⋯\n{text[-CONTEXT:].split(' ', 1)[-1]}"
    return escape(text)


def _marked(old: str, new: str) -> SafeString:
    parts, done = [], 0
    for edit in word_edits(old, new):
        parts.append(_unchanged(old[done : edit.start]))
        for tag, text in (("del", old[edit.start : edit.end]), ("ins", new[edit.new_start : edit.new_end])):
            parts += [format_html("<{0}>{1}</{0}>", tag, text)] if text else []
        done = edit.end
    return mark_safe("".join([*parts, _unchanged(old[done:])]))


def _fields(wording: Wording) -> dict[str, str]:
    return {
        _("Title"): wording.title,
        _("Type"): _(TYPES[wording.type][0]),
        _("Status"): _(STATUSES[wording.status]) if wording.type == QUEST else "",
        _("Tags"): ", ".join(wording.tags),
        _("Other names"): ", ".join(wording.aliases),
        _("Text"): wording.text,
    }


def differences(old: Wording, new: Wording) -> list[tuple[str, SafeString]]:
    """Each field that differs, with what was taken out and put in."""
    was = _fields(old)
    return [(label, _marked(was[label], now)) for label, now in _fields(new).items() if was[label] != now]
