"""Loot takes two steps: roll, then spend luck on the dice and accept what they show."""

from collections import deque
from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from rules.actions import Action, Done, Scene, done
from rules.adventure.sheet import Adventurer, Belonging, Find, Haul, Prospect
from rules.adventure.turns import acted
from rules.dice import Die
from rules.errors import Refusal
from rules.finds import coins_in, item_in, rolling_for, stow
from rules.hints import Choice, Choices
from rules.records import Line, announce, say, term, thrown
from rules.rolls import Result
from rules.tables.rolling import Landing, expand, land, total_of, unrolled
from rules.tables.table import Table
from rules.translation import _, gettext_noop

MOST_TABLES = 6
# Moving a dropped die may not change the total at first. This many such dead ends are still followed.
_DETOURS = 200


def _on_offer(scene: Scene[Adventurer]) -> dict[str, Table]:
    replaced = {table.replaces for table in scene.tables.values()}
    return {**scene.tables, **{key: table for key, table in scene.game.tables.items() if key not in replaced}}


def loot_tables(scene: Scene[Adventurer]) -> list[Choice]:
    return [Choice(ref, f"{table.name} ({table.dice})") for ref, table in _on_offer(scene).items()]


def _nudged(dice: tuple[Die, ...], faces: tuple[int, ...]) -> Iterable[tuple[int, ...]]:
    for index, die in enumerate(dice):
        for face in (faces[index] - 1, faces[index] + 1):
            if die.lowest <= face < die.lowest + die.sides:
                yield (*faces[:index], face, *faces[index + 1 :])


def _reachable(table: Table, landing: Landing, luck: int) -> dict[int, tuple[int, tuple[int, ...]]]:
    """Each total that luck can bring the dice to, with its least cost and the faces that give it."""
    start = tuple(die.face for die in landing.dice)
    totals = {landing.total: (0, start)}
    queue, seen = deque([(0, start)]), {start}
    while queue and queue[0][0] < luck:
        cost, faces = queue.popleft()
        for moved in _nudged(landing.dice, faces):
            if moved in seen:
                continue
            seen.add(moved)
            try:
                total = total_of(table, moved)
            except Refusal:
                continue  # on exploding dice, this face would need more dice or fewer
            if total not in totals or len(seen) < _DETOURS:
                queue.append((cost + 1, moved))
            totals.setdefault(total, (cost + 1, moved))
    return totals


def _find(scene: Scene[Adventurer], ref: str, table: Table, landing: Landing) -> Find:
    cheapest = {}
    for total, (cost, faces) in _reachable(table, landing, scene.me.sheet.luck).items():
        if (row := table.row_at(total)) and row not in cheapest:
            shown = unrolled(row.text, scene.tables, table)
            cheapest[row] = Prospect(text=row.text, shown=shown, faces=faces, total=total, luck=cost)
    prospects = sorted(cheapest.values(), key=lambda prospect: prospect.total)
    chosen = prospects.index(cheapest[landing.row])
    return Find(table=ref, name=table.name, prospects=tuple(prospects), chosen=chosen)


class Loot(Action):
    label = gettext_noop("Loot")
    help = gettext_noop(
        "A slow action, for one of you only. Roll on the tables the Narrator names, then spend luck."
    )
    icon = "chest"
    rolls = True

    tables: Annotated[tuple[str, ...], Choices(loot_tables)] = Field(
        title=gettext_noop("Loot tables"), min_length=1, max_length=MOST_TABLES
    )

    @classmethod
    def barred(cls, scene: Scene[Adventurer]) -> str:
        return _("Take or leave your last loot first.") if scene.me.sheet.haul else ""

    def preview(self, scene: Scene[Adventurer]) -> Iterable[Line]:
        return [say("loot.luck", who=scene.me, count=scene.me.sheet.luck)]

    def run(self, scene: Scene[Adventurer]) -> Done:
        me, tables = scene.me, _on_offer(scene)
        finds, throws = [], []
        for ref in self.tables:
            with rolling_for(tables[ref].name):
                landing = land(tables[ref], scene.dice)
            finds.append(find := _find(scene, ref, tables[ref], landing))
            result, row = (
                Result("rolled", landing.total, landing.dice),
                announce("text", text=find.prospect.shown),
            )
            throws.append(thrown(me, announce("text", text=find.name), result, [row]))
        sheet, ended = acted(me, "slow")
        sheet = sheet.but(haul=Haul(luck=sheet.luck, finds=tuple(finds)))
        return done(announce("loot.rolled", who=me), *throws, *ended, sheets={me.ref: sheet})


class WithHaul(Action):
    @classmethod
    def barred(cls, scene: Scene[Adventurer]) -> str:
        return "" if scene.me.sheet.haul else _("There is no loot waiting. Roll for some first.")


def _haul(scene: Scene[Adventurer]) -> Haul:
    return scene.me.sheet.haul or Haul(luck=0, finds=())


def within_reach(scene: Scene[Adventurer]) -> list[Choice]:
    haul = _haul(scene)
    return [
        Choice(offer.key, _("{row} ({luck} luck)").format(row=offer.prospect.shown, luck=offer.prospect.luck))
        for _each, offers in haul.offers
        for offer in offers
        if offer.affordable
    ]


class SpendLuck(WithHaul):
    label = gettext_noop("Spend luck")
    help = gettext_noop(
        "Each point moves one die up or down by 1. You can change your mind until you take it."
    )
    icon = "sparkle"
    row: Annotated[str, Choices(within_reach)] = Field(title=gettext_noop("Move the dice to"))

    def run(self, scene: Scene[Adventurer]) -> Done:
        me, haul = scene.me, _haul(scene)
        index, chosen = map(int, self.row.split("-"))
        moved = haul.finds[index].but(chosen=chosen)
        haul = haul.but(finds=(*haul.finds[:index], moved, *haul.finds[index + 1 :]))
        prospect = moved.prospect
        line = say("loot.moved", who=me, faces=prospect.faces, row=prospect.shown, count=haul.luck_left)
        return done(line, sheets={me.ref: me.sheet.but(haul=haul)})


class TakeLoot(WithHaul):
    label = gettext_noop("Take the loot")
    icon = "chest"
    rolls = True  # a row can hold dice of its own

    def run(self, scene: Scene[Adventurer]) -> Done:
        me, haul, tables = scene.me, _haul(scene), _on_offer(scene)
        sheet, lines = me.sheet.but(haul=None), []
        for find in haul.finds:
            with rolling_for(find.prospect.shown):
                text = expand(find.prospect.text, scene.dice, scene.tables, tables.get(find.table))
            sheet = stow(sheet, text, Belonging)
            if coins := coins_in(text):
                lines.append(say("coins.gained", who=me, count=coins, coins=term("coins"), total=sheet.coins))
            elif coins is None and (item := item_in(text, Belonging)):
                lines.append(say("item.added", who=me, item=item.name, count=item.quantity))
        if spent := haul.luck - haul.luck_left:
            lines.append(say("loot.spent", who=me, count=spent))
        return done(announce("loot.taken", who=me), *lines, sheets={me.ref: sheet})


class LeaveLoot(WithHaul):
    label = gettext_noop("Leave it")
    icon = "close"

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        return done(announce("loot.left", who=me), sheets={me.ref: me.sheet.but(haul=None)})
