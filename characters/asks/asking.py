"""The narrator asks for a roll, or calls it off."""

from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.core.audience import EVERYONE, NARRATORS, audience_of
from campaigns.core.models import LONGEST_NAME, Thing
from campaigns.core.viewer import Viewer
from campaigns.core.write import Write, who
from characters.asks.ask import ASK, CLOSED, OPEN, Ask, Part, open_asks
from characters.asks.contests import rehearse
from characters.asks.terms import CONTESTANTS, Wanted
from characters.scenes import scene_for
from characters.storage import BOTH, CHARACTER, shown_in_play
from rules.actions import Scene
from rules.errors import Refusal
from rules.performing import check_choices, obstacle
from rules.records import Who, announce
from rules.web.controls import controls
from rules.web.reading import read

MOST_OPEN = 8


def askable(viewer: Viewer) -> list[Thing]:
    """The party, and its hirelings."""
    return [thing for thing in shown_in_play(viewer.campaign) if thing.kind == CHARACTER or thing.owner]


def _least(wanted: Wanted, scene: Scene[Any]) -> dict[str, Any]:
    """Stand-ins for what an answer will supply, so that the terms can be checked now."""
    stats = {
        each.name: each.options[0].value
        for each in controls(wanted.model, scene=scene)
        if each.name == wanted.stat
    }
    return stats | ({"who": scene.me.ref} if wanted.is_contest else {})


def _part(wanted: Wanted, scene: Scene[Any], given: dict[str, Any], stakes: str) -> Part:
    """With no stat given, the player chooses one."""
    terms = {name: value for name, value in given.items() if name in wanted.terms}
    terms |= dict.fromkeys(wanted.captions, stakes)
    if not terms.get(wanted.stat):
        terms.pop(wanted.stat, None)
    trial = wanted.model.checked(_least(wanted, scene) | terms)
    if wanted.is_contest:
        rehearse(wanted, scene, trial.stored())
    elif reason := obstacle(wanted.action, scene):
        raise Refusal(reason)
    check_choices(trial, scene)
    return Part(id=scene.me.ref, terms={name: trial.stored()[name] for name in terms})


def _rolls(viewer: Viewer, wanted: Wanted, form: QueryDict, ask: Ask) -> Ask:
    """Asking everyone passes over whoever cannot roll."""
    scenes = {thing.ref: scene_for(viewer, thing) for thing in askable(viewer)}
    party = [ref for ref, scene in scenes.items() if not scene.me.npc]
    able = [ref for ref in party if not obstacle(wanted.action, scenes[ref])]
    refs = list(dict.fromkeys(form.getlist("who"))) or able or party
    if not refs:
        raise Refusal(_("There is nobody to ask yet."))
    if not scenes.keys() >= set(refs):
        raise Refusal(_("That character is not in play."), "who")
    given = read(wanted.model, form)
    return ask.but(parts=[_part(wanted, scenes[ref], given, ask.stakes) for ref in refs])


def _contest(viewer: Viewer, wanted: Wanted, form: QueryDict, ask: Ask) -> Ask:
    scene, settings = scene_for(viewer), read(wanted.action, form)
    rows = {row["who"]: row for row in settings.pop(CONTESTANTS, [])}
    if len(rows) < 2:
        raise Refusal(_("Tick at least two contestants."))
    stat = {wanted.stat: form.get(wanted.stat, "")}
    scenes = {ref: scene.acting(scene.character(ref)) for ref in rows}
    wanted.action.checked({**settings, CONTESTANTS: [_least(wanted, each) for each in scenes.values()]})
    parts = [_part(wanted, scenes[ref], stat | row, ask.stakes) for ref, row in rows.items()]
    return ask.but(parts=parts, settings=settings)


def ask_for(write: Write, wanted: Wanted, form: QueryDict) -> Thing:
    """Under "Secret", it is between the narrators and those asked."""
    viewer = write.viewer
    blank = Ask.checked({"action": wanted.name, "stakes": form.get("stakes", "")})
    ask = (_contest if wanted.is_contest else _rolls)(viewer, wanted, form, blank)
    _make_room(write)
    asked = [viewer.thing(part.id) for part in ask.parts]
    known = [each for each in asked if each.audience == EVERYONE]
    private = write.secret or not known
    audience = audience_of(NARRATORS, *(each.owner for each in asked)) if private else EVERYONE
    name = (ask.stakes or wanted.label)[:LONGEST_NAME]
    thing = write.create(ASK, name, audience=audience, status=OPEN, data=ask.stored())
    named = known or asked
    what, _notes = wanted.told(ask.part(named[0].ref).terms, scene_for(viewer, named[0]))
    key = "ask.staked" if ask.stakes else "ask.made"
    line = announce(key, who=list(map(who, named)), what=what, stakes=ask.stakes)
    write.log("ask.made", line, audience=audience)
    return thing


def _make_room(write: Write) -> None:
    """A new ask clears the finished ones from the table."""
    waiting = 0
    for thing in open_asks(write.campaign):
        if Ask.checked(thing.data).finished:
            write.update(thing, undoable=False, status=CLOSED)
        else:
            waiting += 1
    if waiting >= MOST_OPEN:
        raise Refusal(_("{limit} rolls are waiting already. Call one off first.").format(limit=MOST_OPEN))


def close(write: Write, thing: Thing, ask: Ask) -> None:
    write.update(thing, undoable=not ask.finished, status=CLOSED)
    if not ask.finished:
        unrolled = [part.id for part in ask.parts if not part.event]
        known = write.viewer.on_display.things(*BOTH).filter(ref__in=unrolled).order_by("pk")
        line = announce("ask.cancelled", who=list(map(who, known)) or [Who(who=ref) for ref in unrolled])
        write.log("ask.cancelled", line, audience=thing.audience)
