"""A table of characters that plays actions with scripted dice, and reads the record back as sentences."""

import random
from dataclasses import replace

from rules.creation import answer, finish, stages
from rules.dice import Dice, TypedDice
from rules.performing import perform, with_effects
from rules.phrasing import phrase
from rules.records import Throw
from rules.sheets import Character


class Play:
    """Characters are keyed by name, and given as sheets or plain data. Those in `npcs` are NPCs."""

    def __init__(self, game, npcs=None, options=None, tables=None, **party):
        self.game, self.world, self.tables = game, game.world(), tables or {}
        self.options = game.options(**(options or {}))
        self.cast = {
            name: Character(name, name, game.sheet.checked(sheet), npc=name not in party)
            for name, sheet in {**party, **(npcs or {})}.items()
        }
        self.answers = {}

    def __getitem__(self, name):
        return self.cast[name].sheet

    def scene(self, who=None, faces=(), narrating=False):
        return self.game.scene(
            TypedDice(faces),
            options=self.options,
            world=self.world,
            actor=self.cast.get(who),
            narrating=narrating or not who or self.cast[who].npc,
            load_cast=self.cast.values,
            load_tables=lambda: self.tables,
        )

    def action(self, who, action, params):
        return (self.game.all_actions if who else self.game.table_actions)[action].checked(params)

    def do(self, who, action, /, *faces, narrating=False, **params):
        """Play a character's action, or the table's if `who` is None. Gives all that a narrator reads."""
        scene = self.scene(who, faces, narrating)
        done = with_effects(perform(self.action(who, action, params), scene), scene)
        scene.dice.finish()
        self.record, self.world = done.record, done.world or self.world
        self.cast |= {ref: replace(self.cast[ref], sheet=sheet) for ref, sheet in done.sheets.items()}
        self.cast |= {ref: replace(self.cast[ref], status=status) for ref, status in done.statuses.items()}
        return self.told(secrets=True)

    def throw(self, *args, **params):
        """Play an action, and give its first throw."""
        self.do(*args, **params)
        return self.throws[0]

    @property
    def throws(self):
        return [entry for entry in self.record.entries if isinstance(entry, Throw)]

    @property
    def text(self):
        return "\n".join(self.told(secrets=True))

    @property
    def heard_by_players(self):
        return "\n".join(self.told())

    def told(self, secrets=False):
        """The last record as a player reads it."""
        said = self.words([self.record.title])
        for entry in self.record.entries:
            shown = secrets or not any(self.cast[ref].npc for ref in entry.about)
            if isinstance(entry, Throw):
                said.append(f"{self.words([entry.label])[0]}: {self.game.word(entry.outcome)}")
                said += self.words(entry.notes) if shown else []
            elif shown:
                said += self.words([entry])
        return said

    def words(self, lines):
        return [phrase(line, self.game.all_words, str) for line in lines]

    def chance(self, who, action, /, narrating=False, **params):
        return self.action(who, action, params).chance(self.scene(who, narrating=narrating))

    def preview(self, who, action, /, narrating=False, **params):
        return self.words(self.action(who, action, params).preview(self.scene(who, narrating=narrating)))

    def preview_text(self, *args, **params):
        return "\n".join(self.preview(*args, **params))

    def effects(self, who):
        return "\n".join(self.words(self.game.effects(self.scene(who))))

    def prompts(self, who):
        return self.words(prompt.line for prompt in self.game.prompts(self.scene(who)))

    def stage(self, who, step=None):
        reached = stages(self.scene(who), self.answers)
        return next(stage for stage in reached if stage.name == step) if step else reached[-1]

    def create(self, who, step, /, *faces, **params):
        """Answer a step of creation. Gives the sheet so far."""
        stage = self.stage(who, step)
        stage = answer(stage, stage.step.checked(params), self.scene(who, faces))
        self.answers[step], self.record = stage.answer, stage.done.record
        return stage.sheet

    def budget(self, who, step, /, **params):
        stage = self.stage(who, step)
        return self.words(stage.step.checked(params).preview(stage.scene))


def one_tap(game, seed):
    return finish(game.scene(Dice(random.Random(seed)), actor=Character("new", "New", game.sheet())))[0]
