"""A campaign with one of every kind of thing in it, and a marker word in every kind of secret."""

import random
from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from campaigns.accounts import tickets
from campaigns.invites.links import Invite
from campaigns.jobs.models import Job
from campaigns.journal.models import Revision
from campaigns.models import Person, Thing
from campaigns.sessions.planning import TYPED
from campaigns.tables import library
from campaigns.tables.operations import add_tables
from characters.scenes import act, scene_for
from rules.dice import Dice
from rules.errors import Refusal
from rules.fields import fields_of
from rules.npcs import ladder_of, make
from rules.tables.table import Table as RandomTable
from rules.web.reading import submitted
from tests.support.journal import edit_page, write_page
from tests.support.monkey import filled_form
from tests.support.pictures import image_bytes
from tests.support.tables import Member, Table

MARK = "zq"  # every marker word starts with it


def picture_file(name="map.png"):
    return SimpleUploadedFile(name, image_bytes())


def reworded(model, data, text):
    """Stored data with this text in every field that people type into."""

    def fill(field, value):
        if field.model:
            return value and reworded(field.model, value, text)
        return text if field.type is str and not field.hidden and not field.choices else value

    return {
        field.name: [fill(field, each) for each in data[field.name]]
        if field.many
        else fill(field, data[field.name])
        for field in fields_of(model)
    }


class Furnished(Table):
    """`ids` holds whatever an address can name. `readers` gives, for each marker, who may read it.

    `suffix` is added to everything that anyone types.
    """

    def __init__(self, system="aoad", suffix=""):
        self.suffix, self.ids, self.readers = suffix, {"game": system}, {}
        self.chance = random.Random(system)
        super().__init__(system)
        self.game, self.rungs = self.campaign.game, ladder_of(system).rungs
        self._people()
        self._party()
        self._open_things()
        self.plant()
        self._an_evening()

    def _narrator(self, name, campaign):
        return super()._narrator(self.typed(name), self.typed(campaign))

    def seat(self, name, role):
        return super().seat(self.typed(name), role)

    def typed(self, text):
        return text + self.suffix

    def secret(self, label, *readers):
        self.readers[MARK + label] = set(readers or ["narrator"])
        return self.typed(MARK + label)

    def post(self, member, route, /, *args, **data):
        response = member.post(route, *(self.ids.get(arg, arg) for arg in args), **data)
        assert response.status_code == 200, (route, response.content)
        return response

    def note(self, name, kind):
        """Remember the newest thing of a kind."""
        self.ids[name] = self.campaign.things.filter(kind=kind).latest("pk").ref

    def thing(self, name):
        return Thing.objects.get(ref=self.ids[name])

    def _people(self):
        self.removed = self.seat("Rex", "player")
        self.ids |= {"rex": self.character(self.typed("Rook"), self.removed).ref}
        self.post(self.narrator, "remove_seat", self.removed.seat.ref)
        asker = Person.objects.create(name=self.typed("Oli"))
        owner = Person.objects.create(name="Una", username=f"una{Person.objects.count()}", is_owner=True)
        self.owner = Member(owner, None)
        self.ids |= {
            "campaign": self.campaign.ref,
            "seat": self.other.seat.ref,
            "empty_seat": self.removed.seat.ref,
            "request": self.other.seat.requests.create(person=asker).ref,
            "person": self.spectator.person.ref,
            "invite": Invite(self.campaign, "player").token,
            "invitation": tickets.issue(owner, tickets.INVITATION),
            "device": tickets.issue(self.other.person, tickets.NEW_DEVICE),
        }
        self.readers |= {
            self.ids["invite"]: {"narrator"},
            Invite(self.campaign, "spectator").token: {"narrator"},
        }

    def _party(self):
        for key, name, member in (("wren", "Wren", self.player), ("ash", "Ash", self.other)):
            self.ids[key] = self.character(self.typed(name), member, coins=20).ref
        self._rewrite("wren", self.typed("Lantern") if self.suffix else None, description=self.typed("Tall"))
        self.post(self.player, "do", "wren", "add_item", item__name=self.typed("Rope"), item__quantity=2)
        self.post(self.player, "do", "wren", "add_condition", name=self.typed("Damp"))
        self.ids["item"] = self.sheet(self.thing("wren")).items[-1].id
        self.ids["change"] = self.last_event.number
        self.post(self.player, "upload_portrait", "wren", picture=picture_file())
        self.post(self.player, "make_guided", name=self.typed("Fen"))
        self.note("draft", "draft")
        self.ids["step"] = next(iter(self.game.steps))
        self.ids["known"] = self.npc(self.typed("Grix"), revealed=True).ref
        self.ids["hireling"] = self.npc(self.typed("Tam")).ref
        self.post(self.narrator, "assign", "hireling", seat=self.player.seat)

    def _rewrite(self, name, text, sheet=None, **details):
        with self.narrator.writing() as write:
            thing = write.viewer.thing(self.ids[name])
            stored = sheet.stored() if sheet else thing.data["sheet"]
            if text:
                extras = {"items": [*stored["items"], {"name": "x"}], "conditions": [{"name": "x"}]}
                stored = reworded(self.game.sheet, self.game.sheet.checked(stored | extras).stored(), text)
            data = {**thing.data, "sheet": self.game.sheet.checked(stored).stored(), **details}
            write.update(thing, undoable=False, data=data)

    def _page(self, name, member, title, text, readers="everyone", **fields):
        self.ids[name] = write_page(member, title, text, readers, **fields).ref

    def _picture(self, name, member, title, **fields):
        self.post(member, "add_picture", picture=picture_file(), name=title, **fields)
        self.note(name, "picture")

    def _table(self, name, title, row, shared):
        table = RandomTable.checked(
            {"name": title, "dice": "d2", "rows": [{"low": 1, "high": 2, "text": row}]}
        )
        with self.narrator.writing() as write:
            self.ids[name] = add_tables(write, [table], shared=shared)[0].ref
        return table

    def _open_things(self):
        narrator, player, typed = self.narrator, self.player, self.typed
        self.post(narrator, "start_session")
        self.note("ended", "session")
        words = {"tags": typed("mills"), "aliases": typed("The wheel"), "type": "quest"}
        self._page(
            "page", narrator, typed("The Mill"), typed("Roll 2d6 at [[Wren]] or [[Nowhere]]."), **words
        )
        self.ids["version"] = Revision.objects.latest("pk").ref
        self._page("own_page", player, typed("Songs"), typed("Of [[The Mill]]"))
        self._picture("map", player, typed("The valley"), shared="on")
        self.post(player, "add_pin", "map", target=self.ids["page"], x=10, y=10)
        self.ids["pin"] = self.thing("map").data["pins"][0]["id"]
        self.post(narrator, "show_picture", "map")
        self.post(narrator, "start_clock", name=typed("Dawn"), shared="on")
        self.note("clock", "clock")
        self.post(player, "stash_add", name=typed("Tent"))
        self.post(player, "stash_pay", put_in=9)
        self.note("stash", "stash")
        self.ids["stashed"] = self.thing("stash").data["items"][0]["id"]
        self._table("table", typed("Weather"), typed("Rain"), shared=True)
        self.post(player, "roll_table", "table")
        self.ids["result"] = self.last_event.number
        self.post(player, "talk", text=typed("Hello"))
        self.ids["talk"] = self.last_event.number
        self.post(player, "tray_roll", expression=f"2d6 # {typed('luck')}")
        self._page("binned", player, typed("Scraps"), typed("Old"))
        self.post(player, "bin_page", "binned")
        self.post(narrator, "end_session", "ended")
        self.ids["recap"] = self.thing("ended").data["recap"]
        edit_page(narrator, self.thing("recap"), text=self.secret("recap"))

    def plant(self):
        """Add one of every secret. Doing it again must change nothing that a spectator sees."""
        self.plant_npcs()
        self._secret_pages()
        self._secret_things()
        self._secret_talk()

    def plant_npcs(self):
        narrator, secret = self.narrator, self.secret
        self.ids["hidden"] = self.npc(secret("npcname")).ref
        for name in ("hidden", "known", "hireling"):
            details = {
                "notes": secret(f"{name}notes"),
                "persona": {part: secret(name + part) for part in ("role", "want", "manner")},
            }
            if name == "hireling":
                self._rewrite(name, None, **details)
                continue
            rung = self.rungs[-1 if "lair" in self.ids else 0]  # other numbers, the second time
            sheet = make(self.system, rung.key, Dice(self.chance)).sheet
            look = secret("npclook") if name == "hidden" else self.typed("Squat")
            self._rewrite(name, secret(f"{name}sheet"), sheet, description=look, **details)
        self.post(narrator, "upload_portrait", "hidden", picture=picture_file())
        self.post(narrator, "do", "hidden", "add_condition", name=secret("undone"))
        self.ids["hidden_change"] = self.last_event.number
        self.post(narrator, "undo", self.last_event.number)
        self.post(narrator, "keep_npc", "hidden")
        creature = narrator.person.creatures.latest("pk")
        creature.data = {**creature.data, "notes": secret("bestiary", "narrator")}
        creature.save()
        self.ids["creature"] = creature.ref
        self.ids["binned_npc"] = self.npc(secret("binnednpc")).ref
        self.post(narrator, "bin_character", "binned_npc")
        self.post(narrator, "prepare_encounter", name=secret("encounter"))
        self.note("lair", "encounter")
        self.post(narrator, "edit_encounter", "lair", notes=secret("encounternotes"))
        self.post(narrator, "add_foes", "lair", npc=self.ids["hidden"])
        self._rewrite("wren", None, notes=secret("ownnotes", "narrator", "player"))
        self._rewrite("ash", None, notes=secret("othersnotes", "narrator", "other"))

    def _secret_pages(self):
        narrator, secret = self.narrator, self.secret
        for name, author, choice, readers in (
            ("hidden", narrator, "narrators", ["narrator"]),
            ("chosen", narrator, "chosen", ["narrator", "other"]),
            ("private", self.player, "me", ["player"]),
            ("aside", narrator, "me", ["narrator"]),
        ):
            title, text, tags, aliases, old = (
                secret(name + part, *readers) for part in ("title", "text", "tag", "alias", "history")
            )
            fields = {"tags": tags, "aliases": aliases, "type": "quest", "seats": self.other.seat.ref}
            self._page(f"{name}_page", author, title, old, choice, **fields)
            self.ids[f"{name}_version"] = Revision.objects.latest("pk").ref
            links = f"[[~{self.ids['page']}]] [[~{self.ids['wren']}]]"
            edit_page(author, self.thing(f"{name}_page"), text=f"{text} {links}")
        self._picture("hidden_picture", narrator, secret("picture"))
        passage = f"{secret('passage')} [[~{self.ids['own_page']}]] ![](picture:{self.ids['hidden_picture']})"
        text = f"{self.typed('Roll 2d6 at [[Wren]] or [[Nowhere]].')}\n\n%%{passage}%%"
        edit_page(narrator, self.thing("page"), text=text)
        self.ids["passage"] = self.thing("page").data["passages"][0]["id"]
        self._page("binned_page", narrator, secret("binnedtitle"), secret("binnedtext"), "narrators")
        self.post(narrator, "bin_page", "binned_page")

    def _secret_things(self):
        narrator, secret = self.narrator, self.secret
        self.post(narrator, "add_pin", "map", target=self.ids["hidden_page"], x=71, y=73)
        self.ids["hidden_pin"] = self.thing("map").data["pins"][-1]["id"]
        self.post(narrator, "start_clock", name=secret("clock"))
        self.note("hidden_clock", "clock")
        self.post(narrator, "tick_clock", "hidden_clock", by=1)
        count = self.campaign.things.filter(kind="random_table").count()
        table = self._table("hidden_table", f"{secret('table')} {count}", secret("row"), shared=False)
        self.post(narrator, "roll_table", "hidden_table", secret="on")
        self.ids["hidden_result"] = self.last_event.number
        library.keep(self.player.person, [table.but(name=secret("library", "player"), rows=self._rain)])
        for name, kind, campaign in (("job", "vault", self.campaign), ("import_job", "campaign", None)):
            job = {
                "kind": kind,
                "campaign": campaign,
                "ended": True,
                "refusal": secret(name.replace("_", "")),
            }
            self.ids[name] = Job.objects.create(person=narrator.person, **job).ref
        self.ids["library"] = self.player.person.library_tables.latest("pk").ref

    @property
    def _rain(self):
        return [{"low": 1, "high": 2, "text": self.typed("Rain")}]

    def _secret_talk(self):
        secret, oli = self.secret, self.other.seat
        self.post(self.player, "talk", text=secret("whisper", "player", "other"), to=oli)
        self.ids["whisper"] = self.last_event.number
        self.post(self.narrator, "talk", text=secret("aside", "narrator", "other"), to=oli)
        label = secret("roll", "narrator", "other")
        self.post(self.other, "tray_roll", expression=f"d20 # {label}", secret="on")
        self.post(self.narrator, "undo", self.last_event.number)
        self._ask("secret_ask", "ash", secret("stakes", "narrator", "other"), secret="on")

    def _ask(self, name, character, stakes, **options):
        self.post(self.narrator, "ask", self.game.asks[0], who=self.ids[character], stakes=stakes, **options)
        self.note(name, "ask")

    def _an_evening(self):
        narrator, typed = self.narrator, self.typed
        self.post(narrator, "start_session")
        self.note("playing", "session")
        when = (timezone.now() + timedelta(days=7)).strftime(TYPED)
        plan = {"when": when, "zone": "UTC", "title": typed("Next"), "place": typed("The inn")}
        self.post(narrator, "schedule_session", **plan)
        self.note("planned", "session")
        self.post(narrator, "start_now")
        self._ask("ask", "wren", typed("The bridge"))
        self.ids["asked"] = self.game.asks[0]

    def play(self, name, leaving_out=()):
        """The narrator tries each of the game's actions once for a character, with forms filled at random."""
        for action, model in self.game.all_actions.items():
            if action in leaving_out:
                continue
            try:
                with self.narrator.writing(dice=Dice(self.chance)) as write:
                    thing = write.viewer.thing(self.ids[name])
                    form = filled_form(model, scene_for(write.viewer, thing), self.chance)
                    act(write, action, submitted(model, form), thing)
            except Refusal:
                continue
