"""Training, new Jobs and Features."""

from typing import Annotated

from pydantic import Field

from rules.actions import Action, Done, Scene, done
from rules.aoad.rolls import SIZES, stepped
from rules.aoad.sheet import SKILLS_IN_A_JOB, AbilityName, Adventurer, Feature, FeatureKind, Job, Training
from rules.errors import Refusal
from rules.hints import Choice, Choices, Each
from rules.records import Line, announce, say, term
from rules.sheets import Character
from rules.translation import _, gettext_noop
from rules.values import Name, Value, find, replaced, without


def _named(skills: list[Training]) -> list[Choice]:
    return [Choice(skill.id, skill.name) for skill in skills]


class Train(Action):
    label = gettext_noop("Train a new Skill")
    help = gettext_noop("Learn its basics from a sound source, then tag it in three rolls that succeed.")
    icon = "book"

    name: Name = Field(title=gettext_noop("Skill"))
    basics: bool = Field(True, title=gettext_noop("The basics are learned"))

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        sheet = me.sheet.but(training=(*me.sheet.training, Training(name=self.name, basics=self.basics)))
        return done(
            say("skill.basics" if self.basics else "skill.wanted", who=me, skill=self.name),
            sheets={me.ref: sheet},
        )


def _wanted(scene: Scene[Adventurer]) -> list[Choice]:
    return _named([skill for skill in scene.me.sheet.training if not skill.basics])


class LearnBasics(Action):
    label = gettext_noop("Learn the basics")
    skill: Annotated[str, Choices(_wanted)] = Field(title=gettext_noop("Skill"))

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        skill = find(me.sheet.training, self.skill).but(basics=True)
        sheet = me.sheet.but(training=replaced(me.sheet.training, skill))
        return done(say("skill.basics", who=me, skill=skill.name), sheets={me.ref: sheet})


class AbandonSkill(Action):
    label = gettext_noop("Give up a Skill")
    skill: Annotated[str, Choices(lambda scene: _named(scene.me.sheet.training))] = Field(
        title=gettext_noop("Skill")
    )

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        skill = find(me.sheet.training, self.skill)
        sheet = me.sheet.but(training=without(me.sheet.training, skill.id))
        return done(say("skill.abandoned", who=me, skill=skill.name), sheets={me.ref: sheet})


class FormJob(Action):
    label = gettext_noop("Form a new Job")
    help = gettext_noop("Three learned Skills become a Job. You may also move one step of base size.")
    icon = "sparkle"

    title: Name = Field(title=gettext_noop("Job"))
    skills: Annotated[tuple[str, ...], Choices(lambda scene: _named(scene.me.sheet.learned))] = Field(
        title=gettext_noop("Skills"), min_length=SKILLS_IN_A_JOB, max_length=SKILLS_IN_A_JOB
    )
    perk: Name = Field(
        title=gettext_noop("Perk"), description=gettext_noop("What did the learning give you?")
    )
    flaw: Name = Field(title=gettext_noop("Flaw"), description=gettext_noop("What did it cost?"))
    lower: AbilityName | None = Field(None, title=gettext_noop("Lower one base size"))
    higher: AbilityName | None = Field(None, title=gettext_noop("To raise another"))

    @classmethod
    def barred(cls, scene: Scene[Adventurer]) -> str:
        return (
            "" if len(scene.me.sheet.learned) >= SKILLS_IN_A_JOB else _("A Job takes three learned Skills.")
        )

    @classmethod
    def initial(cls, scene: Scene[Adventurer], given: object) -> dict[str, object]:
        return {"skills": [skill.id for skill in scene.me.sheet.learned[:SKILLS_IN_A_JOB]]}

    def run(self, scene: Scene[Adventurer]) -> Done:
        me = scene.me
        names = tuple(find(me.sheet.training, id).name for id in self.skills)
        job = Job(title=self.title, skills=names, perk=self.perk, flaw=self.flaw)
        sheet = me.sheet.but(jobs=(*me.sheet.jobs, job), training=without(me.sheet.training, *self.skills))
        sheet, lines = self._swap(me, sheet)
        return done(say("job.formed", who=me, job=job.title), *lines, sheets={me.ref: sheet})

    def _swap(self, who: Character[Adventurer], sheet: Adventurer) -> tuple[Adventurer, list[Line]]:
        if not self.lower and not self.higher:
            return sheet, []
        if not self.lower or not self.higher or self.lower == self.higher:
            raise Refusal(_("To move a step, choose one ability to lower and another to raise."), "higher")
        if sheet.ability(self.lower).base == SIZES[0]:
            raise Refusal(_("A base size cannot go below d4."), "lower")
        if sheet.ability(self.higher).base == SIZES[-1]:
            raise Refusal(_("A base size cannot go above d12."), "higher")
        lines = []
        for name, step in ((self.lower, -1), (self.higher, 1)):
            was = sheet.ability(name)
            base = stepped(was.base, step)
            sheet = sheet.with_ability(name, base=base, current=stepped(was.current, step))
            lines.append(say("base.changed", who=who, ability=term(name), before=was.base, after=base))
        return sheet, lines


class Awarded(Value):
    who: str
    kind: FeatureKind = Field("perk", title=gettext_noop("Kind"))
    name: Name = Field(title=gettext_noop("Feature"))


class AwardFeatures(Action):
    label = gettext_noop("Award Features")
    help = gettext_noop("After a milestone, give a Skill, Perk or Flaw that belongs to no Job.")
    icon = "sparkle"
    narrators_only = True

    party: Annotated[tuple[Awarded, ...], Each(lambda scene: scene.party)] = Field(
        title=gettext_noop("Adventurers"), min_length=1
    )

    def run(self, scene: Scene[Adventurer]) -> Done:
        sheets, lines = {}, []
        for award in self.party:
            who = scene.character(award.who)
            sheets[who.ref] = who.sheet.but(
                features=(*who.sheet.features, Feature(name=award.name, kind=award.kind))
            )
            lines.append(say("feature.awarded", who=who, kind=term(award.kind), feature=award.name))
        return done(announce("milestone"), *lines, sheets=sheets)
