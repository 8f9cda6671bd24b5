from collections.abc import Iterable

from rules.aasb import combat, growth, health, rest, saves, survival
from rules.aasb.creation import STEPS, pick_name
from rules.aasb.rulings import RULINGS
from rules.aasb.sheet import HouseRules, Hunter, World
from rules.aasb.words import WORDS
from rules.actions import Prompt, Scene
from rules.game import Game
from rules.records import Line, say, term
from rules.sheets import Character
from rules.tables.builtin import tables_beside
from rules.translation import gettext_noop


def prompts(scene: Scene[Hunter]) -> Iterable[Prompt]:
    me, sheet = scene.me, scene.me.sheet
    if sheet.lacking:
        needs, time = list(map(term, sheet.lacking)), survival.duration(sheet.minutes_without)
        yield Prompt(say("prompt.lacking", who=me, needs=needs, time=time), "meet_need")


def effects(scene: Scene[Hunter]) -> Iterable[Line]:
    me, sheet = scene.me, scene.me.sheet
    if sheet.burdened:
        yield say("effect.burdened", who=me, count=sheet.heavy_items)
    if sheet.deprived:
        yield say("effect.deprived", who=me)
    if sheet.fatigue:
        yield say("effect.fatigue", who=me, count=sheet.fatigue)
    if sheet.needs_container and not me.npc:
        yield say("effect.no_container", who=me)


def is_out(character: Character[Hunter]) -> bool:
    sheet = character.sheet
    return not sheet.score("strength") or (character.npc and not sheet.hp_now and bool(sheet.wounds))


GAME = Game(
    slug="aasb",
    name="As Above, So Below",
    blurb=gettext_noop("Luckless treasure hunters, deep dungeons, dwindling rations. Roll under on a d20."),
    credit=gettext_noop(
        "From As Above, So Below, a game in the line of Cairn, Into the Odd, Knave, Maze Rats and Troika."
    ),
    accent="violet",
    narrator_title=gettext_noop("Referee"),
    character_title=gettext_noop("treasure hunter"),
    sheet=Hunter,
    options=HouseRules,
    world=World,
    tables=tables_beside(__file__),
    steps=STEPS,
    pick_name=pick_name,
    actions={
        "save": saves.Save,
        "luck": saves.Luck,
        "hp": health.ChangeHp,
        "fatigue": health.ChangeFatigue,
        "wound": health.TakeWound,
        "heal_wound": health.HealWound,
        "attack": combat.Attack,
        "damage": combat.TakeDamage,
        "rest": rest.RestAlone,
        "go_without": survival.GoWithout,
        "meet_need": survival.MeetNeed,
        "xp": growth.ChangeXp,
        "level": growth.GainLevel,
        "learn": growth.LearnBackground,
    },
    table_actions={
        "opposed": saves.OpposedSave,
        "party_luck": saves.Luck,
        "pass_time": survival.PassTime,
        "short_rest": rest.ShortRest,
        "long_rest": rest.LongRest,
        "bedrest": rest.Bedrest,
        "award": growth.AwardXp,
        "set_clock": survival.SetClock,
    },
    words=WORDS,
    tones={
        "ideal": "great",
        "pass": "good",
        "assured": "good",
        "fail": "bad",
        "grave": "awful",
        "won": "good",
        "stalemate": "mixed",
        "favourable": "good",
        "unfavourable": "bad",
    },
    highlights={
        "ideal": "critical",
        "wound.taken": "injury",
        "blow.wounded": "injury",
        "blow.slain": "injury",
        "item.added": "loot",
        "level.gained": "growth",
        "background.learned": "growth",
    },
    rulings=RULINGS,
    summary=lambda sheet: ", ".join(background.name for background in sheet.backgrounds),
    prompts=prompts,
    effects=effects,
    is_out=is_out,
    off_toolbar=("pass_time", "short_rest", "long_rest", "bedrest", "set_clock"),
    asks=("save", "luck"),
    brings=("background", "tools"),
    contest="opposed",
    award="award",
)
