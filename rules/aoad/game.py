from collections.abc import Iterable

from pydantic import Field

from rules.actions import Prompt, Scene
from rules.aoad import growth, harm, rest, rolling
from rules.aoad.creation import STEPS, pick_name
from rules.aoad.rulings import RULINGS
from rules.aoad.sheet import Adventurer
from rules.aoad.words import WORDS
from rules.game import Game
from rules.records import Line, announce, say
from rules.sheets import Character
from rules.translation import gettext_noop
from rules.values import Value


class HouseRules(Value):
    complications_tick: bool = Field(
        False,
        title=gettext_noop("A Complication counts as practice"),
        description=gettext_noop("Otherwise a Skill in training needs a roll of 4 or more."),
    )


def prompts(scene: Scene[Adventurer]) -> Iterable[Prompt]:
    me, sheet = scene.me, scene.me.sheet
    for loser in scene.in_play(sheet.beaten) if sheet.beaten else ():
        yield Prompt(announce("prompt.beaten", who=me, other=loser), "strike", {"loser": loser.ref})
    if sheet.offer:
        yield Prompt(announce("prompt.offer", text=sheet.offer.text), "choose_consequence")
    if sheet.rest_due and sheet.lowered:
        yield Prompt(announce(f"prompt.{sheet.rest_due}"), "recover")
    if not growth.FormJob.barred(scene):
        yield Prompt(announce("prompt.job"), "form_job")


def is_out(character: Character[Adventurer]) -> bool:
    return character.npc and bool(character.sheet.injuries)


def effects(scene: Scene[Adventurer]) -> Iterable[Line]:
    me = scene.me
    if me.sheet.load > me.sheet.capacity:
        yield say("overloaded", who=me, load=me.sheet.load, capacity=me.sheet.capacity)
    if is_out(me):
        yield announce("out", who=me)


GAME = Game(
    slug="aoad",
    name="Adventures on a Dime",
    blurb=gettext_noop("Everyday people, three dice and a day job. A fine first game, in any setting."),
    credit=gettext_noop("Adventures on a Dime is by Brian Tyrrell and Stout Stoat Press."),
    accent="ember",
    character_title=gettext_noop("adventurer"),
    sheet=Adventurer,
    options=HouseRules,
    steps=STEPS,
    pick_name=pick_name,
    actions={
        "roll": rolling.RollAbility,
        "damage": harm.Damage,
        "raise": harm.Raise,
        "strike": harm.Strike,
        "consequence": harm.Consequence,
        "choose_consequence": harm.ChooseConsequence,
        "name_cause": harm.NameCause,
        "resolve_injury": harm.ResolveInjury,
        "recover": rest.Recover,
        "train": growth.Train,
        "learn_basics": growth.LearnBasics,
        "abandon_skill": growth.AbandonSkill,
        "form_job": growth.FormJob,
    },
    table_actions={
        "contest": rolling.Contest,
        "rest": rest.Rest,
        "story_moves": rest.StoryMoves,
        "award": growth.AwardFeatures,
    },
    words=WORDS,
    tones={
        "critical": "great",
        "success": "good",
        "complication": "mixed",
        "hijinx": "awful",
        "won": "good",
        "lost": "bad",
        "shrugged": "good",
        "injured": "awful",
    },
    highlights={
        "critical": "critical",
        "injury.taken": "injury",
        "injury.caused": "injury",
        "item.added": "loot",
        "skill.learned": "growth",
        "job.formed": "growth",
        "feature.awarded": "growth",
    },
    rulings=RULINGS,
    summary=lambda sheet: ", ".join(job.title for job in sheet.jobs),
    prompts=prompts,
    effects=effects,
    is_out=is_out,
    asks=("roll",),
    brings=("helps", "hinders", "permission"),
    contest="contest",
    award="award",
)
