"""Scripted play for games that also keep a world and random tables."""

from dataclasses import replace

from rules.performing import perform, with_effects
from rules.records import Throw
from rules.registry import game_of
from tests.rules.scripted import Play


class Tabletop(Play):
    """Sheets are given as plain data, and characters whose names start with "npc" are NPCs."""

    def __init__(self, slug, options=None, tables=None, **sheets):
        game = game_of(slug)
        party = {name: game.sheet.checked(sheet) for name, sheet in sheets.items()}
        npcs = {name: party.pop(name) for name in sheets if name.startswith("npc")}
        super().__init__(game, npcs, options, **party)
        self.world, self.tables = game.world(), tables or {}

    def scene(self, who=None, faces=(), narrating=False):
        return replace(
            super().scene(who, faces, narrating), world=self.world, load_tables=lambda: self.tables
        )

    def do(self, who, action, /, *faces, **params):
        """Gives the outcome of the first throw, if there was one."""
        scene = self.scene(who, faces)
        done = with_effects(perform(self.action(who, action, params), scene), scene)
        scene.dice.finish()
        for ref, sheet in done.sheets.items():
            self.cast[ref] = replace(self.cast[ref], sheet=sheet, status=done.statuses.get(ref, "active"))
        self.world = done.world or self.world
        self.record = done.record
        self.throws = [entry for entry in done.record.entries if isinstance(entry, Throw)]
        self.text = "\n".join(self.told(secrets=True))
        return self.throws[0].outcome if self.throws else None

    def preview(self, who, action, /, **params):
        return "\n".join(super().preview(who, action, **params))

    def effects(self, who):
        return "\n".join(self.words(self.game.effects(self.scene(who))))

    def heard_by_players(self):
        return "\n".join(self.told())
