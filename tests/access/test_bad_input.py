"""Nothing in a form, a query, an address, a header or a cookie gives a 500, and a refusal changes nothing."""

import json
import random
import re
from itertools import product
from urllib.parse import urlencode

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.core.refs import new_ref
from rules.registry import GAMES
from tests.access.crawling import regions_for, route_of
from tests.access.forms import UNSAFE, fields_read, forms_of
from tests.access.routes import ROUTES, VIEWING, member_called
from tests.access.sending import frames, send
from tests.support.drills import THOROUGH
from tests.support.furnished import Furnished, picture_file

pytestmark = pytest.mark.django_db

BAD = [
    "",
    "0",
    "-1",
    "2147483648",
    "9" * 30,
    "9" * 5000,
    "nan",
    "²٣",
    "a\0b",
    "\ud800",
    "a\r\nb\x1b\u2028\u202e",
    "ß" * 60,
    "İ" * 120,
    "x" * 201,
    "x " * 60_000,
    "[" * 3000,
    "null",
    '{"coins": "\\ud800", "items": [{"name": "\\u0000"}]}',
    "%s {0} {who.x} ../ %%",
    ["1", "x", "1"],
]
OWN_TO_A_GAME = {
    "sheet",
    "form",
    "by_hand",
    "paper",
    "draft",
    "ask_form",
    "answer_options",
    "settings",
    "table",
}
OWN_TO_A_GAME |= {
    "table_form",
    "item",
    "stash_new",
    "edit_creature",
    "workshop",
    "reference",
    "reference_roll",
}


def some(values, chance):
    return list(values) if THOROUGH else chance.sample(list(values), min(1, len(values)))


def watching(table):
    """A page's header, so that the reply renders whatever was stored."""
    regions = [
        "party",
        "npcs",
        f"sheet:{table.ids['wren']}",
        "asks",
        "stash",
        "shelf",
        "next_session",
        "people",
    ]
    return {
        "HTTP_RUSHLIGHT_LIVE": urlencode({"since": table.campaign.version, "region": regions}, doseq=True)
    }


def faults_in(responses):
    """One example of each fault."""
    faults = {}
    for what, response in responses:
        if response.crash or response.changed:
            faults.setdefault(response.crash or f"a refusal changed something: {what[0]}", str(what)[:200])
    return "\n".join(f"{what}\n{fault}" for fault, what in faults.items())


@pytest.fixture(scope="module")
def forms(home):
    return forms_of(home)


def _mangled(table, forms):
    chance, live = random.Random(table.system), watching(table)
    for member, form in forms:
        names = {re.sub(r"\.\w+\.", ".", name): name for name in fields_read(member, form)}.values()
        for name in some(names, chance):
            for value in some(BAD, chance):
                data = form.filled() | {name: value} | ({"real": "on"} if name == "faces" else {})
                yield (
                    (route_of(form.path), name, ascii(value)),
                    send(member, form.method, form.path, data, **live),
                )


def test_no_value_in_any_field_gives_a_500(home, forms):
    assert len(forms) > len({route.name for route in ROUTES} - UNSAFE) - 5
    assert faults_in(_mangled(home, forms)) == ""


@pytest.mark.skipif(not THOROUGH, reason="runs in `make drills`")
@pytest.mark.parametrize("system", [slug for slug in GAMES if slug != "aoad"])
def test_nor_does_any_value_in_another_games_forms(system):
    table = Furnished(system)
    assert faults_in(_mangled(table, forms_of(table, OWN_TO_A_GAME))) == ""


def test_no_id_in_an_address_gives_a_500(home):
    def responses():
        chance = random.Random(1)
        odd = ["0", "9" * 30, "a" * 300, "-", "%00", "%ED%A0%80", "%C3%A9", "~", *map(str, home.ids.values())]
        for route in ROUTES:
            member = member_called(home, min(route.allowed - {VIEWING}, default="stranger"))
            for arg in route.args:
                before, _id, after = route.path(home.ids).rpartition(f"/{home.ids.get(arg, arg)}/")
                for id in some(odd, chance):
                    yield (str(route), id), send(member, route.methods[-1], f"{before}/{id}/{after}")

    assert faults_in(responses()) == ""


def test_no_argument_of_a_live_region_stops_the_feed(home):
    odd = [value for value in BAD if isinstance(value, str) and len(value) < 40 and "\ud800" not in value]
    odd.remove("a\0b")  # the socket is not let in with it
    regions = [
        *regions_for([*odd, "x" * 120, f"{new_ref()}.x", "x tag:", "page=9999&q=%00"]),
        "unknown",
        ":",
        "unknown:x",
    ]
    pushed = frames(home.narrator, home.narrator.url("live"), regions)
    assert len({id for frame in pushed for id in frame.get("regions", ())}) > len(regions) / 2
    assert json.dumps(pushed, ensure_ascii=False).encode()


def test_no_header_or_cookie_gives_a_500(home):
    session = f"{settings.SESSION_COOKIE_NAME}={home.player.device}"
    headers = [
        "RUSHLIGHT_KEY",
        "RUSHLIGHT_LIVE",
        "ORIGIN",
        "REFERER",
        "HOST",
        "ACCEPT_ENCODING",
        "ACCEPT_LANGUAGE",
    ]
    headers += ["IF_NONE_MATCH", "IF_MODIFIED_SINCE", "RANGE", "HX_TARGET", "HX_CURRENT_URL", "USER_AGENT"]
    # The server refuses a bare NUL in a header before any view sees it, but a quoted cookie can spell one.
    odd = [
        "",
        r'"\000\000\000"',
        "\xff\xfe",
        "9" * 5000,
        "http://[",
        "since=-1&region=%00&region=sheet:%ED%A0%80",
    ]
    sent = [{f"HTTP_{header}": value for header in headers if header != "HOST"} for value in odd]
    sent += [{"HTTP_HOST": value} for value in odd]
    sent += [{"HTTP_COOKIE": f"{settings.SESSION_COOKIE_NAME}={value * 9}"} for value in odd]
    sent += [{"HTTP_COOKIE": f"{session}; {settings.CSRF_COOKIE_NAME}={value}"} for value in odd]
    url = home.player.url
    reads = ["/", "/account/", url("table"), url("live"), url("picture", home.ids["map"]), url("arrive")]
    writes = [url("talk"), "/sign-in/", "/workshop/aoad/make/", f"/join/{home.ids['invite']}/"]
    data = {"text": "Hello", "name": "Bo", "rung": home.rungs[0].key}
    responses = (
        (
            (path, ascii(environ)),
            send(home.player, "POST" if path in writes else "GET", path, data, **environ),
        )
        for path in reads + writes
        for environ in sent
    )
    assert faults_in(responses) == ""


def test_no_file_or_file_name_gives_a_500(home):
    url = home.narrator.url
    uploads = [url("add_picture"), url("paste_tables"), url("import_character"), "/import/library/"]

    def responses():
        for path in uploads:
            for name in ("." * 300, "a\0b.png", "\u202e.csv", "../../x.json", "İ" * 250 + ".xlsx"):
                files = {
                    "picture": picture_file(name),
                    "file": picture_file(name),
                    "name": picture_file(name),
                }
                yield (path, name), send(home.narrator, "POST", path, files)

    assert faults_in(responses()) == ""


def test_no_escape_in_a_json_file_gives_a_500(home):
    """JSON can spell a NUL or a lone surrogate, which the check on forms never sees."""
    url = home.narrator.url
    foundry = '{"name": "Wren", "formula": "1d2", "results": [{"range": [1, 2], "text": "Wren"}]}'
    files = [
        (
            url("import_character"),
            home.narrator.get("export_character", home.ids["wren"]).getvalue().decode(),
        ),
        ("/import/library/", home.narrator.client.get("/export/bestiary/").getvalue().decode()),
        ("/import/library/", home.player.client.get("/export/tables/").getvalue().decode()),
        (url("paste_tables"), foundry),
    ]

    def responses():
        for (path, text), escape in product(files, (r"\u0000", r"\ud800")):
            spoilt = re.sub(
                r'"(Wren|Rope|Rain|Tall|zq\w+)"', lambda _word, escape=escape: f'"a{escape}"', text
            )
            assert spoilt != text
            file = SimpleUploadedFile("a.json", spoilt.encode())
            preview = send(home.narrator, "POST", path, {"file": file})
            yield (path, escape), preview
            if digest := re.search(r'name="digest" value="(\w+)"', preview.said):
                file.seek(0)
                saving = {"file": file, "digest": digest[1], "save": "on", "keep.0": "on", "name.0": "New"}
                yield (path, escape), send(home.narrator, "POST", path, saving)

    assert faults_in(responses()) == ""


def test_another_campaigns_id_in_a_form_is_like_no_id_at_all(home, abroad, forms):
    """Each field that offers one of our ids is sent the other campaign's in its place."""
    kinds = dict(home.campaign.things.values_list("ref", "kind"))
    theirs = {ref: abroad.campaign.things.filter(kind=kind).latest("pk").ref for ref, kind in kinds.items()}
    theirs |= {seat.ref: abroad.other.seat.ref for seat in home.campaign.seats.all()}
    theirs |= {
        id: abroad.ids[name]
        for name, id in home.ids.items()
        if id != abroad.ids[name] and isinstance(id, str)
    }
    version, tried, faults = abroad.campaign.version, 0, []
    for member, form in forms:
        offered = {
            name: [*form.options.get(name, ()), form.values.get(name)]
            for name in {*form.values, *form.options}
        }
        for name, values in offered.items():
            if not (foreign := next((theirs[value] for value in values if str(value) in theirs), None)):
                continue
            tried, answers = tried + 1, []
            for id in (foreign, new_ref()):
                data = form.filled() | {name: id}
                response = send(
                    member,
                    form.method,
                    form.path,
                    data,
                    then=lambda: abroad.campaign.version,
                    **watching(home),
                )
                refusal = response.said.replace(id, "") if response.status_code >= 400 else ""
                answers.append((response.status_code, refusal))
                if response.crash or "abroad" in response.said or response.then != version:
                    faults.append((form.path, name, response.crash))
            faults += [(form.path, name, answers)] * (answers[0] != answers[1])
    assert tried > 20
    assert not faults
