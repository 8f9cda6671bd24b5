"""A table of characters for rule tests: actions run with scripted dice, and their results stick."""

from dataclasses import replace

from rules.dice import TypedDice
from rules.performing import perform, with_effects
from rules.phrasing import phrase
from rules.records import Line, Throw
from rules.registry import game_of
from rules.sheets import Character


class Tabletop:
    """Characters go by their names, and those that start with "npc" are NPCs."""

    def __init__(self, slug, options=None, tables=None, **sheets):
        self.game = game_of(slug)
        self.options, self.world, self.tables = (
            self.game.options(**options or {}),
            self.game.world(),
            tables or {},
        )
        self.cast = {
            ref: Character(ref, ref, self.game.sheet.checked(sheet), npc=ref.startswith("npc"))
            for ref, sheet in sheets.items()
        }

    def __getitem__(self, ref):
        return self.cast[ref].sheet

    def scene(self, who=None, faces=()):
        return self.game.scene(
            TypedDice(faces),
            options=self.options,
            world=self.world,
            actor=self.cast.get(who),
            narrating=who is None or who.startswith("npc"),
            load_cast=self.cast.values,
            load_tables=lambda: self.tables,
        )

    def action(self, who, action, /, **params):
        return (self.game.all_actions if who else self.game.table_actions)[action].checked(params)

    def do(self, who, action, /, *faces, **params):
        """Run a character's action, or with `who` as None the narrator's."""
        scene = self.scene(who, faces)
        done = with_effects(perform(self.action(who, action, **params), scene), scene)
        scene.dice.finish()
        for ref, sheet in done.sheets.items():
            self.cast[ref] = replace(self.cast[ref], sheet=sheet, status=done.statuses.get(ref, "active"))
        self.world = done.world or self.world
        self.record = done.record
        self.throws = [entry for entry in done.record.entries if isinstance(entry, Throw)]
        self.told = self.words([done.record.title, *done.record.entries])
        return self.throws[0].outcome if self.throws else None

    def chance(self, who, action, /, **params):
        return self.action(who, action, **params).chance(self.scene(who))

    def preview(self, who, action, /, **params):
        return self.words(self.action(who, action, **params).preview(self.scene(who)))

    def effects(self, who):
        return self.words(self.game.effects(self.scene(who)))

    def words(self, entries):
        lines = [
            each
            for entry in entries
            for each in ([entry] if isinstance(entry, Line) else [entry.label, *entry.notes])
        ]
        return "\n".join(phrase(line, self.game.all_words, str) for line in lines)

    def heard_by_players(self):
        def public(entry):
            return not any(self.cast[ref].npc for ref in entry.about)

        entries = [entry if public(entry) else getattr(entry, "label", None) for entry in self.record.entries]
        return self.words([self.record.title, *filter(None, entries)])
