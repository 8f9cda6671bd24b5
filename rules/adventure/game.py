from collections.abc import Iterable

from rules.actions import Prompt, Scene
from rules.adventure import checks, loot, tricks, turns, upkeep
from rules.adventure.creation import STEPS, pick_name
from rules.adventure.rulings import RULINGS
from rules.adventure.sheet import Adventurer
from rules.adventure.words import WORDS
from rules.game import Game
from rules.records import Line, Who, say
from rules.tables.builtin import tables_beside
from rules.translation import _, gettext_noop


def prompts(scene: Scene[Adventurer]) -> Iterable[Prompt]:
    for item in scene.me.sheet.items:
        if item.grounded:
            yield Prompt(say("prompt.grounded", who=scene.me, item=item.name), "pick_up", {"item": item.id})


def effects(scene: Scene[Adventurer]) -> Iterable[Line]:
    me, sheet = scene.me, scene.me.sheet
    if sheet.hiding:
        others = [Who(who=ref) for ref in sheet.hiding.watchers]
        yield say("effect.hidden_from" if others else "effect.hidden", who=me, others=others)
    if ruse := sheet.misdirection:
        yield turns.told("effect.misdirect_turn" if ruse.in_danger else "effect.misdirect_minute", me, ruse)


GAME = Game(
    slug="adventure",
    name="Adventure actions",
    blurb=gettext_noop("Sneak, toss, misdirect and loot with opposed d10s. One page of a larger game."),
    credit=gettext_noop(
        "From the Adventure page of a game by Goat Friendly Games. Checks, luck, sizes and ranges follow "
        "the publisher’s wiki, tk.goatfriendlygames.com."
    ),
    partial=True,
    accent="teal",
    sheet=Adventurer,
    tables=tables_beside(__file__),
    steps=STEPS,
    pick_name=pick_name,
    actions={
        "check": checks.Check,
        "initiative": checks.RollInitiative,
        "unarmed": checks.Unarmed,
        "misdirect": tricks.Misdirect,
        "sneak": tricks.Sneak,
        "toss": tricks.Toss,
        "pick_up": tricks.PickUp,
        "unravel": turns.Unravel,
        "use": turns.UseAction,
        "new_turn": turns.NewTurn,
        "end_marker": turns.EndMarker,
        "loot": loot.Loot,
        "spend_luck": loot.SpendLuck,
        "take_loot": loot.TakeLoot,
        "leave_loot": loot.LeaveLoot,
        "damage": upkeep.ChangeDamage,
        "threads": upkeep.ChangeThreads,
        "improve": upkeep.Improve,
        "add_attribute": upkeep.AddAttribute,
        "drop_attribute": upkeep.DropAttribute,
    },
    table_actions={"new_round": turns.NewRound, "minute": turns.MinutePasses, "replenish": upkeep.Replenish},
    words=WORDS,
    tones={
        "success": "good",
        "hit": "good",
        "landed": "good",
        "failure": "bad",
        "miss": "bad",
        "scattered": "mixed",
    },
    highlights={"item.added": "loot", "attribute.raised": "growth", "attribute.added": "growth"},
    rulings=RULINGS,
    summary=lambda sheet: _(WORDS[sheet.size]),
    prompts=prompts,
    effects=effects,
    initiative=checks.initiative,
    fresh_turn=turns.refreshed,
    asks=("check", "sneak", "loot"),
    award="replenish",
)
