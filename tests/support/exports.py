"""Campaigns with something of everything in them, and their zips."""

import json
import zipfile
from io import BytesIO

from campaigns.core.audience import EVERYONE, NARRATORS
from campaigns.core.kinds import THING_KINDS
from campaigns.core.viewer import Viewer
from campaigns.core.write import writing
from campaigns.journal.operations import create_page, save_page
from campaigns.journal.pages import Wording
from campaigns.log.entries import entry_html
from campaigns.log.talk import Talk, speak
from campaigns.log.undo import undo
from campaigns.pictures.decoding import decode
from campaigns.pictures.picture import PORTRAIT, Pin, adding
from campaigns.sessions.session import PLANNED, add_session
from campaigns.tables.operations import add_tables, roll
from campaigns.tables.storage import find
from characters.roster import set_status
from rules.tables.table import Row, Table
from rushlight.demo import fill_campaign
from rushlight.transfer.exporting import export_campaign
from rushlight.transfer.importing import import_campaign
from tests.support.pictures import image_bytes


def add_picture(viewer, name, colour="teal", audience=EVERYONE, **fields):
    file = BytesIO(image_bytes(size=(48, 32), colour=colour))
    with adding(writing(viewer), viewer.campaign, decode(file), name, audience=audience, **fields) as made:
        return made[1]


def add_page(viewer, title, text="", audience=EVERYONE):
    with writing(viewer) as write:
        return create_page(write, Wording(title=title, text=text), audience=audience)


def rewrite(viewer, page, title, text=""):
    with writing(viewer) as write:
        save_page(write, write.viewer.thing(page.ref), Wording(title=title, text=text))


def amend(viewer, thing, **data):
    with writing(viewer) as write:
        thing = write.viewer.thing(thing.ref)
        write.update(thing, data={**thing.data, **data})
        write.append("quiet", "")


def say(viewer, text, to=""):
    with writing(viewer) as write:
        speak(write, Talk(text=text, to=to))


def one_row_table(name, text):
    return Table(name=name, dice="d2", rows=(Row(low=1, high=2, text=text),))


def furnish(narrator, player, character):
    """Pictures, page history, links that follow a rename, private notes, a table, a session and an undo."""
    chart = add_picture(narrator, "Chart of the ford", audience=NARRATORS)
    ford = add_page(narrator, "Heron Ford", f"Shallow. %%Mined.%%\n\n![chart](picture:{chart.ref})")
    inn = add_page(narrator, "The Wet Boot", "Beds for six.")
    rewrite(player, inn, "The Wet Boot", "Beds for six, beside [[Heron Ford]]. Café ☕")
    rewrite(narrator, ford, "Heron Bridge", f"Rebuilt. %%Still mined.%%\n\n![chart](picture:{chart.ref})")
    amend(narrator, chart, pins=[Pin(x=12.5, y=50, target=ford.ref).stored()])
    amend(player, character, portrait=add_picture(player, "Face", "peru", NARRATORS, status=PORTRAIT).ref)
    add_page(player, "My suspicions", "The ferryman lies.", player.private_key)
    add_page(narrator, "My own jottings", "Buy dice.", narrator.private_key)
    say(player, "A word in your ear", NARRATORS)
    with writing(narrator) as write:
        add_session(write, PLANNED, title="The crossing")
        [weather] = add_tables(write, [one_row_table("River weather", "Mist")], shared=True)
        roll(write, find(write.viewer, weather.ref))
    with writing(narrator) as write:
        set_status(write, write.viewer.thing(character.ref), "retired")
    with writing(narrator) as write:
        undo(write, write.viewer.events().latest("number"))


def furnished_demo(system, host):
    demo = fill_campaign(system, host)
    name, player = next(iter(demo.players.items()))
    furnish(demo.narrator, player, demo.things[name])
    return demo.narrator.campaign


def exported(campaign, viewer=None):
    file = BytesIO()
    export_campaign(file, campaign, viewer)
    return file.getvalue()


def imported(content, person):
    return import_campaign(BytesIO(content), person)


def files_in(content):
    with zipfile.ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def rows_in(files, name):
    return [json.loads(line) for line in files[name].splitlines()]


def with_rows(files, name, rows):
    return {**files, name: "".join(json.dumps(row) + "\n" for row in rows).encode()}


def open_everything(client, campaign, person):
    """As its narrator: the main pages, each thing's own, and every entry of the log."""
    viewer = Viewer.at(campaign.seats.get(person=person))
    client.force_login(person, backend="django.contrib.auth.backends.ModelBackend")
    paths = [viewer.link(route) for route in ("campaign", "table", "journal", "people")]
    routes = ((THING_KINDS[thing.kind].route, thing.ref) for thing in viewer.things())
    for path in paths + [viewer.link(route, ref) for route, ref in routes if route]:
        assert client.get(path, follow=True).status_code == 200, path
    assert all(entry_html(viewer, event) for event in viewer.events())
