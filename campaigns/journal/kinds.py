from campaigns.core.kinds import ThingKind, register_event, register_thing, register_words
from campaigns.journal.pages import PAGE, check_stored, manages
from rules.translation import gettext_noop

register_thing(
    ThingKind(
        name=PAGE,
        label=gettext_noop("Page"),
        icon="journal",
        route="page",
        most=50_000,
        check=lambda campaign, thing: check_stored(thing),
        seen=lambda viewer, thing: thing.data if viewer.narrates else {**thing.data, "passages": []},
        may_edit=lambda viewer, thing: manages(viewer, thing) or not (thing.binned or thing.data["locked"]),
    )
)

WORDS = {
    "page.added": gettext_noop("New in the journal: {who}"),
    "page.shared": gettext_noop("Shared in the journal: {who}"),
    "page.hidden": gettext_noop("Fewer people can now read {who}"),
    "page.revealed": gettext_noop("A secret comes to light in {who}"),
    "page.binned": gettext_noop("{who} goes in the bin"),
    "quest.rumoured": gettext_noop("Quest rumoured: {who}"),
    "quest.active": gettext_noop("Quest taken up: {who}"),
    "quest.done": gettext_noop("Quest done: {who}"),
    "quest.failed": gettext_noop("Quest failed: {who}"),
}
register_words(WORDS)
for kind in WORDS.keys() - {"page.binned", "page.hidden"}:
    register_event(kind, "journal/entry.html")
