"""A marker word in every kind of secret reaches those who may read it, and nobody else."""

import re
from urllib.parse import urlencode

import pytest
from django.urls import reverse

from rules.registry import GAMES
from tests.access.crawling import crawl, declared, regions_for
from tests.access.routes import IN_CAMPAIGN, ROUTES, VIEWING, member_called
from tests.access.sending import all_rows, frames, send
from tests.support.drills import THOROUGH
from tests.support.furnished import MARK, Furnished

pytestmark = pytest.mark.django_db

# The routes whose pages are a game's own.
SHEETS = {
    "sheet",
    "table",
    "log",
    "form",
    "answer_options",
    "export_campaign",
    "export_log",
    "dice_statistics",
}
# The things that only narrators know of.
HIDDEN = (
    "hidden",
    "binned_npc",
    "lair",
    "hidden_page",
    "aside_page",
    "recap",
    "hidden_picture",
    "hidden_clock",
)
HIDDEN += ("hidden_table", "binned_page")


def addresses(table, viewing=""):
    """Besides the declared reads, whatever takes a query is asked about each secret."""
    place = table.ids["campaign"] + (viewing and f"~{viewing}")
    asked = [
        (route, {"q": MARK + start}) for route in ("search", "complete_link") for start in "abcehknoprstuw"
    ]
    asked += [("log", {"about": table.ids[name]}) for name in ("wren", "known", "hidden")]
    asked += [("dice_statistics", {"character": table.ids[name]}) for name in ("known", "hidden")]
    extra = [f"{reverse(route, args=[place])}?{urlencode(query)}" for route, query in asked]
    return declared(table, viewing) + extra


def pushed(table, member, viewing="", arguments=None):
    live = reverse("live", args=[table.ids["campaign"] + (viewing and f"~{viewing}")])
    things = table.campaign.things.values_list("ref", flat=True)
    return frames(member, live, regions_for(arguments or [*things, table.ids["hidden_result"]])) or []


def heard(table, member, starts, viewing="", only=None, arguments=None):
    """Each response and each part of a socket's frames, by where it came from."""
    found = {}
    for address, response in crawl(member, starts, only):
        assert not response.crash, (address, response.crash)
        found[address] = response.said
    for frame in pushed(table, member, viewing, arguments):
        found |= {f"entry {entry['number']}": entry["html"] for entry in frame.get("entries", ())}
        found |= {f"region {id}": html for id, html in frame.get("regions", {}).items()}
    return found


def markers_in(table, found):
    """The first place in which each marker turns up."""
    marker = re.compile("|".join(sorted(table.readers, key=len, reverse=True)))
    places = {}
    for where, text in found.items():
        for word in marker.findall(re.sub("</?mark>", "", text).lower()):
            if word not in where:
                places.setdefault(word, where)
    return places


@pytest.mark.parametrize("who", ["narrator", "player", "other", "spectator", "removed", "stranger", VIEWING])
def test_everyone_finds_the_markers_meant_for_them_and_no_others(home, who):
    viewing = home.player.seat.ref if who == VIEWING else ""
    found = heard(home, member_called(home, who), addresses(home, viewing), viewing)
    places = markers_in(home, found)
    must_hold = {"narrator", "player"} if viewing else {who}
    meant = {word for word, readers in home.readers.items() if must_hold <= readers}
    assert {word: where for word, where in places.items() if word not in meant} == {}
    assert meant - places.keys() == set()
    if who != "narrator":
        refs = [home.ids[name] for name in HIDDEN]
        assert not [
            (ref, where) for ref in refs for where in found if ref in found[where] and ref not in where
        ]


@pytest.mark.parametrize("system", GAMES)
def test_whatever_npcs_do_in_any_game_their_sheets_stay_closed(system):
    table = Furnished(system)
    for name in ("hidden", "known"):
        assert f"{MARK}{name}sheet" in table.narrator.get("sheet", table.ids[name]).text
        table.play(name, leaving_out=["give_item"])
    starts, arguments = declared(table, only=SHEETS), [table.ids[name] for name in ("known", "hidden")]
    found = heard(table, table.player, starts, only=SHEETS, arguments=arguments)
    assert {
        word: where for word, where in markers_in(table, found).items() if "player" not in table.readers[word]
    } == {}


def test_what_is_hidden_again_lingers_in_no_cache():
    table = Furnished("adventure")
    narrator, ids = table.narrator, table.ids

    def show(shared):
        table.post(narrator, "reveal_npc" if shared else "hide_npc", "hidden")
        table.post(narrator, "share_table" if shared else "hide_table", "hidden_table")
        table.post(narrator, "share_page", "hidden_page", readers="everyone" if shared else "narrators")
        table.post(narrator, "share_picture", "hidden_picture", shared="on" * shared)
        table.post(narrator, "share_clock", "hidden_clock", shared="on" * shared)

    def found():
        only = {
            "campaign",
            "table",
            "log",
            "sheet",
            "print_sheet",
            "journal",
            "page",
            "gallery",
            "random_tables",
        }
        said = heard(
            table, table.player, declared(table, only=only), only=only, arguments=[ids["wren"], ids["map"]]
        )
        return {
            word: where
            for word, where in markers_in(table, said).items()
            if "player" not in table.readers[word]
        }

    show(True)
    table.player.do(ids["wren"], "sneak", watchers=ids["hidden"], faces=[10, 1])
    table.post(table.player, "roll_table", "hidden_table")
    rolled = {f"{MARK}row"}  # in the open, so it stays in the log
    assert found().keys() >= {MARK + word for word in ("npcname", "table", "hiddentitle", "picture", "clock")}
    show(False)
    assert {word: where for word, where in found().items() if word not in rolled} == {}


def _steady(text):
    """Without what differs each time: versions, which are times, and the ids of spare rows."""
    return re.sub(r"\b\d{16}\b|\b[0-9a-f]{8}\b|\b[0-9A-Za-z]{64}\b|[Ee]xpires.*", "", text)


def _differences(table, member, starts, plant, only=None, arguments=None):
    before = heard(table, member, starts, only=only, arguments=arguments)
    known = list(table.campaign.things.values_list("ref", flat=True))
    plant()
    after = heard(table, member, starts, only=only, arguments=arguments or known)
    pairs = {where: (_steady(before.get(where, "")), _steady(text)) for where, text in after.items()}
    return {
        where: [
            lines for lines in zip(old.splitlines(), new.splitlines(), strict=False) if lines[0] != lines[1]
        ][:1]
        for where, (old, new) in pairs.items()
        if old != new and "/export/campaign/" not in where
    }


def test_more_secrets_change_nothing_that_a_spectator_sees(home):
    """This catches what no marker can: a count, a gap, an order, an NPC's number."""
    ids = dict(home.ids)
    try:
        assert _differences(home, home.spectator, addresses(home), home.plant) == {}
    finally:
        home.ids = ids


def _previews(table):
    """Each of Wren's forms, previewed with the known NPC in each field that offers it."""
    forms = [table.player.url("form", table.ids["wren"], name) for name in table.game.all_actions]
    previews = [
        f"{form.path}?{urlencode(form.filled() | {name: table.ids['known']}, doseq=True)}"
        for _address, response in crawl(table.player, forms, {"form"})
        for form in response.page.forms
        for name, values in form.options.items()
        if form.method == "GET" and table.ids["known"] in values
    ]
    return forms + previews


@pytest.mark.skipif(not THOROUGH, reason="runs in `make drills`; tests/rules has a quicker one")
@pytest.mark.parametrize("system", GAMES)
def test_an_npcs_numbers_do_not_show_in_a_players_forms_chances_or_previews(system):
    table = Furnished(system)
    watcher = table.player
    starts = [*_previews(table), watcher.url("sheet", table.ids["wren"]), watcher.url("table")]
    changed = _differences(
        table, watcher, starts, table.plant_npcs, only={"form"}, arguments=[table.ids["known"]]
    )
    assert changed == {}


def test_a_hidden_things_address_answers_as_a_missing_one_does(home):
    hidden = [
        home.ids[name] for name in (*HIDDEN, "chosen_page", "secret_ask", "hidden_version", "hidden_pin")
    ]
    things = set(home.campaign.things.values_list("ref", flat=True))
    faults = []
    for route in ROUTES:
        if not IN_CAMPAIGN[route.name] or "player" not in route.allowed:
            continue
        for arg in {*route.args, *dict(route.fields).values()} & home.ids.keys():
            if not isinstance(home.ids[arg], str):
                continue
            kind = home.thing(arg).kind if home.ids[arg] in things else ""
            alike = home.campaign.things.filter(ref__in=hidden, kind=kind.replace("character", "npc"))
            answers = set()
            for id in ("abcdefghjk", *(hidden if THOROUGH else [thing.ref for thing in alike[:2]])):
                ids = {**home.ids, arg: id}
                answers.add(send(home.player, route.methods[-1], route.path(ids), route.form(ids)).said)
            faults += [(str(route), arg, answers)] * (len(answers) > 1)
    assert not faults


def test_a_deleted_persons_name_is_nowhere_on_the_server(home):
    leaver = home.seat("Zqleaver", "player")
    wren = home.character("Moth", leaver)
    home.post(leaver, "talk", text="Psst", to=home.player.seat)
    home.post(leaver, "tray_roll", expression="d6", secret="on")
    home.post(leaver, "roll_table", "table")
    home.post(leaver, "answer_session", "planned", answer="yes")
    home.post(leaver, "create_page", title="Mine", text="Words")
    home.post(home.narrator, "assign", wren.ref, seat=leaver.seat)
    home.post(leaver, "rename_seat", name="Zqleaver again")
    home.post(home.narrator, "end_session", "playing")
    assert "zqleaver" in str(all_rows()).lower()
    leaver.client.post(reverse("delete_account"))
    assert not [row for rows in all_rows().values() for row in rows if "zqleaver" in str(row).lower()]
