"""Attacks and defences. The defender's dice are rolled with the attacker's, so no fight waits on a phone."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from rules.actions import Action, Done, Scene, done
from rules.add.health import OwnPart, called, change_health, fighter, with_fighter
from rules.add.rolls import SUCCESSES, AttackRoll, HazardRoll
from rules.add.sheet import DEFENDS_WITH, Defence, Fighter, Gear, Hero, Stat
from rules.add.stats import MayCast, cannot_act, gear_choices, stat_choices, stat_name, working
from rules.hints import Choice, Choices
from rules.records import Line, Throw, announce, say, term, thrown
from rules.rolls import Result
from rules.sheets import Character
from rules.translation import gettext_noop
from rules.values import Words, find, replaced

Entries = list[Throw | Line]


class Target(NamedTuple):
    who: Character[Hero]
    body: Fighter
    label: str


def targets(scene: Scene[Hero]) -> dict[str, Target]:
    """Everyone still standing, the other side first. A boss is one target for each part."""
    found = {}
    for who in sorted(scene.others, key=lambda who: who.in_party == scene.me.in_party):
        for part in who.sheet.standing_parts:
            found[f"{who.ref}:{part.id}"] = Target(who, part, f"{who.name}: {part.name}")
        if not who.sheet.parts and who.sheet.health:
            found[who.ref] = Target(who, who.sheet, who.name)
    return found


def target_choices(scene: Scene[Hero]) -> list[Choice]:
    return [Choice(key, target.label) for key, target in targets(scene).items()]


def weapon_choices(scene: Scene[Hero]) -> list[Choice]:
    sheet = scene.me.sheet
    if sheet.parts:
        return [Choice(part.id, part.name) for part in sheet.standing_parts]
    return gear_choices(sheet.weapons)


def attack_stats(scene: Scene[Hero]) -> list[Choice]:
    return [Choice("usual", scene.game.word("usual")), *stat_choices(scene)]


def _chosen(defence: Literal["usual"] | Defence, body: Fighter) -> Defence:
    return body.defence if defence == "usual" else defence


def _defence_throws(who: Character[Hero], body: Fighter, how: Defence, blow: Result) -> list[Throw]:
    test = blow.parts[-1]
    notes = working(body.score(DEFENDS_WITH[how]), body.guard(how), test)
    # What the table wants from this throw is whether the blow got through, and for how much.
    verdict = {"outcome": "hurt" if blow.number else "unharmed", "value": blow.number or None}
    throws = [thrown(who, how, test, [announce(test.outcome), *notes]).but(**verdict)]
    if test.outcome == "fumble":
        extra = blow.dice[-1]
        throws.append(thrown(who, "fumble.extra", Result("rolled", extra.face, (extra,))))
    return throws


def land(
    target: Target, how: Defence | None, degrees: int, blow: Result, attacker: Character[Hero]
) -> tuple[Hero, Entries]:
    """Record the defence against an attack of so many degrees, and take the damage off Health."""
    who, body, _label = target
    throws = _defence_throws(who, body, how, blow) if how else []
    key = "damage.undefended" if not how else "damage.fumbled" if len(throws) > 1 else "damage.defended"
    other = blow.dice[-1].face if len(throws) > 1 else blow.parts[-1].number if throws else 0
    entries: Entries = [
        *throws,
        *([] if throws else [announce(f"blow.{blow.outcome}", who=who)]),
        # With the dice in view, this sum would give away an NPC's stat.
        say(key, degrees=degrees, other=other, damage=blow.number, about=[attacker, who]),
    ]
    if not blow.number:
        return who.sheet, entries
    sheet, lines = change_health(who, body, -blow.number)
    return sheet, [*entries, *lines]


class Strike(Action):
    target: Annotated[str, Choices(target_choices)] = Field("", title=gettext_noop("Target"))
    weapon: Annotated[str, Choices(weapon_choices)] = Field("", title=gettext_noop("With"))
    stat: Annotated[Literal["usual", Stat], Choices(attack_stats)] = Field(
        "usual", title=gettext_noop("Stat")
    )
    defence: Literal["usual", Defence, "helpless"] = Field("usual", title=gettext_noop("Their defence"))


class Attack(MayCast, Strike):
    label = gettext_noop("Attack")
    icon = "sword"
    rolls = True

    @classmethod
    def barred(cls, scene: Scene[Hero]) -> str:
        return cannot_act(scene.me)

    @classmethod
    def initial(cls, scene: Scene[Hero], given: Mapping[str, Any]) -> Mapping[str, Any]:
        foes = (key for key, target in targets(scene).items() if target.who.in_party != scene.me.in_party)
        weapons = () if given.get("stat") else weapon_choices(scene)
        return {"target": next(foes, ""), "weapon": weapons[0].value if weapons else "", **given}

    def _means(self, sheet: Hero) -> tuple[Fighter, Stat, tuple[Gear, ...]]:
        """Who strikes, with which stat and weapon."""
        body: Fighter
        if sheet.standing_parts:
            body = find(sheet.parts, self.weapon) if self.weapon else sheet.standing_parts[0]
            weapon = body.weapons
        else:
            body, weapon = sheet, tuple(piece for piece in sheet.weapons if piece.id == self.weapon)
        usual = weapon[0].stat if weapon else "strength"
        return body, usual if self.stat == "usual" else self.stat, weapon

    def _how(self, target: Target | None) -> Defence | None:
        if not target or self.defence == "helpless":
            return None
        return _chosen(self.defence, target.body)

    def _target(self, scene: Scene[Hero]) -> Target | None:
        return targets(scene).get(self.target) if self.target else None

    def _roll(self, scene: Scene[Hero], target: Target | None) -> AttackRoll:
        body, stat, weapon = self._means(scene.me.sheet)
        how = self._how(target)
        return AttackRoll(
            attacker=body.side(stat, weapon),
            defender=target.body.defending(how) if target and how else None,
            tie_succeeds=scene.options.tie_succeeds,
        )

    def _known_target(self, scene: Scene[Hero]) -> Target | None:
        """The target, if whoever is acting may see odds that come from its sheet."""
        target = self._target(scene)
        return target if target and (scene.narrating or not target.who.npc) else None

    def _own_chance(self, scene: Scene[Hero]) -> Fraction:
        return self._roll(scene, None).chance_of("hit", "harmless")

    def chance(self, scene: Scene[Hero]) -> Fraction | None:
        if not self.target:
            return self._own_chance(scene)
        target = self._known_target(scene)
        return self._roll(scene, target).chance_of("hit") if target else None

    def preview(self, scene: Scene[Hero]) -> Iterable[Line]:
        me = scene.me
        body, stat, weapon = self._means(me.sheet)
        yield announce(
            "attack.armed" if weapon else "attack.bare",
            stat=stat_name(me, stat),
            score=body.score(stat),
            bonus=weapon[0].bonus if weapon else "",
        )
        if self.pay(scene, stat)[1]:
            yield announce("mana.cost")
        if (target := self._known_target(scene)) and (how := self._how(target)):
            yield say(
                "attack.against",
                who=called(target.who, target.body),
                defence=term(f"{how}s"),
                score=target.body.score(DEFENDS_WITH[how]),
                health=target.body.health,
                about=[target.who],
            )
        elif self.target and not target:
            yield announce("attack.chance", chance=self._own_chance(scene))
            yield announce("attack.unseen")

    def run(self, scene: Scene[Hero]) -> Done:
        me, target = scene.me, self._target(scene)
        body, stat, weapon = self._means(me.sheet)
        sheet, paid = self.pay(scene, stat)
        blow = scene.dice.throw(self._roll(scene, target))
        test = blow.parts[0]
        notes = working(body.score(stat), weapon, test)
        if body is not me.sheet:
            notes.insert(0, announce("text", text=called(me, body)))
        entries: Entries = [thrown(me, announce("attack.with", stat=stat_name(me, stat)), test, notes), *paid]
        sheets = {me.ref: sheet}
        if test.outcome not in SUCCESSES:
            entries.append(announce("blow.miss"))
        elif target:
            sheets[target.who.ref], landed = land(target, self._how(target), test.number, blow, me)
            entries += landed
        if not target:
            return done(announce("attacked", who=me), *entries, sheets=sheets)
        # A part is named aloud only by a player, who can see it. The boss may be hidden from the others.
        victim = target.who if scene.narrating else called(target.who, target.body)
        return done(announce("attacked.other", who=me, other=victim), *entries, sheets=sheets)


class Defend(Action):
    label = gettext_noop("Block or dodge a hazard")
    help = gettext_noop("For a trap, a fall or a blast: the GM names its degrees, and what is left hurts.")
    icon = "shield"
    rolls = True

    degrees: int = Field(4, title=gettext_noop("Degrees of the hazard"), ge=1, le=99)
    defence: Literal["usual", Defence] = Field("usual", title=gettext_noop("Defence"))
    hazard: Words = Field("", title=gettext_noop("What it is"))
    part: OwnPart = ""

    @classmethod
    def barred(cls, scene: Scene[Hero]) -> str:
        return cannot_act(scene.me)

    def _roll(self, scene: Scene[Hero]) -> HazardRoll:
        body = fighter(scene.me.sheet, self.part)
        defender = body.defending(_chosen(self.defence, body))
        return HazardRoll(degrees=self.degrees, defender=defender, tie_succeeds=scene.options.tie_succeeds)

    def chance(self, scene: Scene[Hero]) -> Fraction | None:
        return None if scene.me.sheet.parts and not self.part else self._roll(scene).chance_of("harmless")

    def run(self, scene: Scene[Hero]) -> Done:
        me, roll = scene.me, self._roll(scene)
        body = fighter(me.sheet, self.part)
        how = _chosen(self.defence, body) if roll.defender else None
        sheet, entries = land(Target(me, body, me.name), how, self.degrees, scene.dice.throw(roll), me)
        title = announce("hazard.named" if self.hazard else "hazard", who=me, hazard=self.hazard)
        return done(title, *entries, sheets={me.ref: sheet})


class ChooseDefence(Action):
    label = gettext_noop("Block or dodge")
    help = gettext_noop("Blocking uses Resilience, armour and shields. Dodging uses Agility.")
    icon = "shield"

    defence: Defence = Field(title=gettext_noop("When attacked"))
    part: OwnPart = ""

    def run(self, scene: Scene[Hero]) -> Done:
        me = scene.me
        body = fighter(me.sheet, self.part)
        return done(
            say(f"stance.{self.defence}", who=called(me, body), about=[me]),
            sheets={me.ref: with_fighter(me.sheet, body.but(defence=self.defence))},
        )


def _bonus_gear(scene: Scene[Hero]) -> list[Choice]:
    return gear_choices(piece for piece in scene.me.sheet.items if piece.bonus)


class Stow(Action):
    label = gettext_noop("Pack away or take out")
    help = gettext_noop("Gear that is packed away adds nothing to a roll.")
    icon = "chest"

    item: Annotated[str, Choices(_bonus_gear)] = Field(title=gettext_noop("Gear"))
    stowed: bool = Field(False, title=gettext_noop("Packed away"))

    def run(self, scene: Scene[Hero]) -> Done:
        me = scene.me
        piece = find(me.sheet.items, self.item).but(stowed=self.stowed)
        return done(
            say("gear.stowed" if self.stowed else "gear.readied", who=me, item=piece.name),
            sheets={me.ref: me.sheet.but(items=replaced(me.sheet.items, piece))},
        )
