import random
import tomllib
from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any

from django.db import transaction

from campaigns.clocks.clock import Clock, start_clock
from campaigns.core.starting import start_campaign, take_seat
from campaigns.core.viewer import Viewer
from campaigns.core.write import Write, who, writing
from campaigns.models import Person, Role, Thing
from characters import roster
from characters.creation.drafts import make_whole
from rules.dice import Dice
from rules.npcs import make
from rules.records import announce
from rules.registry import GAMES, folder_of
from rushlight.demo.evenings import add_pages, last_week, plan_next
from rushlight.demo.links import link_for
from rushlight.demo.playing import play


class Loaded(Dice):
    """Shows the script's faces first, so that its story holds, and seeded ones after."""

    def __init__(self, chance: random.Random, faces: list[int]) -> None:
        super().__init__(chance)
        self.faces = list(faces)

    def face(self, sides: int, lowest: int, why: str) -> int:
        return min(self.faces.pop(0), lowest + sides - 1) if self.faces else super().face(sides, lowest, why)


class Demo:
    def __init__(self, system: str, host: Person) -> None:
        self.script = tomllib.loads((folder_of(system) / "demo.toml").read_text(encoding="utf-8"))
        self.chance = random.Random(system)
        self.narrator = start_campaign(host, self.script["name"], system)
        self.players: dict[str, Viewer] = {}  # by character name
        self.things: dict[str, Thing] = {}
        with self.writing(self.narrator) as write:
            write.viewer.seat.name = self.script["narrator"]
            write.save_seat(write.viewer.seat)

    def writing(self, viewer: Viewer, faces: list[int] | None = None) -> AbstractContextManager[Write]:
        return writing(viewer, dice=Loaded(self.chance, faces or []))

    def add_character(self, entry: Mapping[str, Any]) -> None:
        player = take_seat(self.narrator.campaign, Person.objects.create(name=entry["player"]), Role.PLAYER)
        with self.writing(player) as write:
            thing = make_whole(write, entry["name"])
            sheet = write.campaign.game.sheet.checked({**thing.data["sheet"], **entry.get("sheet", {})})
            data = {**thing.data, "sheet": sheet.stored(), "notes": entry.get("notes", "")}
            write.update(thing, undoable=False, data=data)
        self.players[thing.name], self.things[thing.name] = player, thing

    def add_npc(self, entry: Mapping[str, Any]) -> None:
        with self.writing(self.narrator) as write:
            flavour = {"kind": entry.get("kind", "person"), "setting": entry.get("setting", "fantasy")}
            npc = make(write.campaign.system, entry["rung"], Dice(self.chance), **flavour)
            sheet = npc.sheet.checked({**npc.sheet.stored(), **entry.get("sheet", {})})
            look = entry.get("description", npc.persona.look)
            persona = npc.persona.but(look=look, **entry.get("persona", {}))
            thing = roster.add_npc(write, entry["name"], sheet, description=look, persona=persona.stored())
            write.log("npc.added", announce("npc.added", who=who(thing)))
            if entry.get("revealed"):
                roster.reveal(write, thing)
        self.things[thing.name] = thing

    def add_clock(self, entry: Mapping[str, Any]) -> None:
        with self.writing(self.narrator) as write:
            clock = Clock(size=entry["size"], filled=entry.get("filled", 0))
            start_clock(write, entry["name"], clock, shared=entry.get("shared", False))

    def play(self, line: Mapping[str, Any]) -> None:
        name = line.get("who", "")
        viewer = self.narrator if line.get("by") == "narrator" else self.players.get(name, self.narrator)
        with self.writing(viewer, line.get("faces")) as write:
            play(write, line, write.viewer.thing(self.things[name].ref) if name else None)


def fill_campaign(system: str, host: Person) -> Demo:
    with transaction.atomic():  # one commit, not one for each line
        demo = Demo(system, host)
        for entry in demo.script["characters"]:
            demo.add_character(entry)
        add_pages(demo.narrator, demo.script.get("pages", []))
        with last_week(demo.narrator):
            for entry in demo.script.get("npcs", ()):
                demo.add_npc(entry)
            for entry in demo.script.get("clocks", ()):
                demo.add_clock(entry)
            for line in demo.script.get("play", ()):
                demo.play(line)
        plan_next(demo.narrator, list(demo.players.values()))
    return demo


def fill() -> list[tuple[str, str, str]]:
    """Fill one campaign for each game. Gives (game, role, path) for a narrator and a player in each."""
    host = Person(name="Demo narrator", username="demo", is_owner=True)
    host.set_unusable_password()
    host.save()
    links = []
    for system in (slug for slug in GAMES if (folder_of(slug) / "demo.toml").exists()):
        demo = fill_campaign(system, host)
        name, player = next(iter(demo.players.items()))
        assert player.seat.person
        links.append((system, "narrator", link_for(host, demo.narrator.link("table"))))
        links.append(
            (system, "player", link_for(player.seat.person, player.link("sheet", demo.things[name].ref)))
        )
    return links
