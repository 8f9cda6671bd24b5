from collections.abc import Iterable

from rules.actions import Prompt, Scene
from rules.add import combat, growth, health, speed, stats
from rules.add.creation import STEPS, pick_name
from rules.add.rulings import RULINGS
from rules.add.sheet import Hero, HouseRules
from rules.add.words import WORDS
from rules.game import Game
from rules.records import Line, announce, say
from rules.translation import gettext_noop


def prompts(scene: Scene[Hero]) -> Iterable[Prompt]:
    if not growth.RaiseStat.barred(scene):
        yield Prompt(announce("prompt.xp", count=scene.me.sheet.xp), "raise")


def effects(scene: Scene[Hero]) -> Iterable[Line]:
    me, sheet = scene.me, scene.me.sheet
    if sheet.out:
        yield announce("boss.beaten" if sheet.parts else "knocked_out", who=me)
    if sheet.uses_mana(scene.options) and not sheet.mana:
        yield say("mana.empty", who=me)


GAME = Game(
    slug="add",
    name="A.D.D",
    blurb=gettext_noop(
        "Bright, brisk heroics: six stats, one of your own invention, and bosses to cut down."
    ),
    credit=gettext_noop(
        "These rules are from A.D.D: Adventure, Dungeons and Danger, whose text names no author."
    ),
    accent="steel",
    narrator_title=gettext_noop("GM"),
    character_title=gettext_noop("hero"),
    sheet=Hero,
    options=HouseRules,
    steps=STEPS,
    pick_name=pick_name,
    actions={
        "test": stats.RollStat,
        "attack": combat.Attack,
        "defend": combat.Defend,
        "stance": combat.ChooseDefence,
        "stow": combat.Stow,
        "initiative": speed.RollInitiative,
        "health": health.ChangeHealth,
        "mana": health.ChangeMana,
        "meditate": health.Meditate,
        "raise": growth.RaiseStat,
        "sixth": growth.DescribeSixth,
        "add_part": growth.AddPart,
        "remove_part": growth.RemovePart,
    },
    table_actions={"rest": health.Rest, "award": growth.AwardXp, "race": speed.Race},
    words=WORDS,
    tones={
        "critical": "great",
        "success": "good",
        "failure": "bad",
        "fumble": "awful",
        "hit": "good",
        "harmless": "mixed",
        "miss": "bad",
        "hurt": "bad",
        "unharmed": "good",
    },
    highlights={
        "critical": "critical",
        "knocked_out": "injury",
        "boss.beaten": "injury",
        "item.added": "loot",
        "stat.raised": "growth",
    },
    rulings=RULINGS,
    summary=lambda sheet: sheet.sixth_name,
    prompts=prompts,
    effects=effects,
    is_out=lambda character: character.sheet.out,
    initiative=speed.initiative,
    ambush=True,
    asks=("test", "defend"),
    brings=("gear", "mana", "defence", "part"),
    award="award",
)
