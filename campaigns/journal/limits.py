import re

from django.utils.translation import gettext as _

from campaigns.journal.pages import DEEPEST, MOST_CELLS, MOST_LINES, MOST_LINKS, MOST_PASSAGES, Wording
from campaigns.journal.passages import MARK, count_marks
from campaigns.journal.wikilinks import EMBED, LINK
from rules.errors import Refusal
lazy from campaigns.journal.markdown import depth_of

_TABLE_RULE = re.compile(r"[-|:> \t]+")


def _cells(text: str) -> int:
    """No fewer than its tables have, once short rows are filled out."""
    cells = columns = 0
    for line in text.split("\n"):
        if not line.strip():
            columns = 0
        elif _TABLE_RULE.fullmatch(line):
            columns = max(columns, line.count("|"))
        cells += columns
    return cells


def check_size(text: str) -> None:
    if text.count("\n") >= MOST_LINES:
        reason = _("A page can have {limit} lines at most. Split it in two.").format(limit=f"{MOST_LINES:,}")
    elif count_marks(text) > 2 * MOST_PASSAGES:
        reason = _("A page can have {limit} secret passages at most.").format(limit=MOST_PASSAGES)
    elif len(LINK.findall(text)) + len(EMBED.findall(text)) > MOST_LINKS:
        reason = _("A page can have {limit} links and pictures at most.").format(limit=f"{MOST_LINKS:,}")
    elif _cells(text.replace(MARK, "")) > MOST_CELLS:
        reason = _("A page’s tables can have {limit} cells at most.").format(limit=f"{MOST_CELLS:,}")
    elif depth_of(text.replace(MARK, "")) > DEEPEST:
        reason = _("Lists and quotations can be nested {limit} deep at most.").format(limit=DEEPEST)
    else:
        return
    raise Refusal(reason, "text")


def check_text(text: str, *, secrets: bool) -> None:
    check_size(text)
    if not secrets and MARK in text:
        # Showing it would betray someone who took it for secret.
        reason = _(
            "Text between double per cent signs is a secret passage, which players cannot write. "
            "Put secrets on a page for you alone, or put a backslash between the signs to show them."
        )
        raise Refusal(reason, "text")
    if count_marks(text) % 2:
        reason = _("A secret passage is not closed. Each needs two per cent signs before it and two after.")
        raise Refusal(reason, "text")


def check_wording(wording: Wording, *, secrets: bool) -> None:
    if not wording.title:
        raise Refusal(_("Give the page a title."), "title")
    check_text(wording.text, secrets=secrets)
