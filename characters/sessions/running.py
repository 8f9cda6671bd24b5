"""Starting and ending a session."""

from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.core.models import Role, Thing
from campaigns.core.viewer import Viewer
from campaigns.core.write import Write, who
from campaigns.sessions.session import (
    ENDED,
    PLANNED,
    PLAYING,
    add_session,
    amend,
    events_of,
    latest,
    session_of,
)
from characters.asks.ask import CLOSED, open_asks
from characters.scenes import record_done, scene_for
from characters.sessions.recaps import draft_recap, is_edited
from characters.storage import CHARACTER, in_play
from rules.errors import Refusal
from rules.performing import perform
from rules.records import Record, announce


def start(write: Write) -> Thing:
    """Begin the planned session, or a new one."""
    if latest(write.viewer, PLAYING):
        raise Refusal(_("A session is already under way."))
    opening = {"began": timezone.now(), "first": write.campaign.last_event + 1}
    if thing := latest(write.viewer, PLANNED):
        write.update(thing, status=PLAYING, data=session_of(thing).but(**opening).stored())
    else:
        thing = add_session(write, PLAYING, **opening)
    write.log("session.started", announce("session.started", who=who(thing)))
    return thing


def present(viewer: Viewer, thing: Thing) -> list[str]:
    """The seats that said they would come, or took part. The narrator's marks overrule both."""
    session, events = session_of(thing), events_of(viewer.on_display, thing)
    seen = {seat for seat, answer in session.answers.items() if answer == "yes"}
    seen |= set(events.values_list("actor", flat=True).distinct())
    rolled_for = events.filter(rolled=True, mentions__public=True, mentions__thing__kind=CHARACTER)
    seen |= set(rolled_for.values_list("mentions__thing__owner", flat=True).distinct())
    seats = [seat for seat in viewer.members if seat.role != Role.SPECTATOR]
    if not any(seat.ref in seen for seat in seats if seat.role == Role.PLAYER):
        # A table that plays on paper leaves no trace.
        seen |= {seat.ref for seat in seats if session.answers.get(seat.ref) != "no"}
    return [seat.ref for seat in seats if session.marked.get(seat.ref, seat.ref in seen)]


def require_playing(thing: Thing) -> None:
    if thing.status != PLAYING:
        raise Refusal(_("That session is not under way."))


def earners(cast: list[Thing], came: tuple[str, ...]) -> list[Thing]:
    return [thing for thing in cast if thing.kind == CHARACTER and thing.owner in came]


def end(write: Write, thing: Thing) -> None:
    """One event holds the ending and its awards, so that one undo takes back both."""
    require_playing(thing)
    game, came = write.campaign.game, tuple(present(write.viewer, thing))
    write.update(thing, status=ENDED)
    for ask in open_asks(write.campaign):  # or it would wait on someone's phone until next time
        write.update(ask, status=CLOSED)
    amend(write, thing, finished=timezone.now(), last=write.campaign.last_event, came=came)
    if not is_edited(write.viewer, thing):
        draft_recap(write, thing)

    cast = [write.know(each) for each in in_play(write.campaign)]
    scene, ended = (
        scene_for(write.viewer, None, write.dice, lambda: cast),
        announce("session.ended", who=who(thing)),
    )
    if game.award and (party := [{"who": each.ref} for each in earners(cast, came)]):
        try:
            done = perform(game.table_actions[game.award].checked({"party": party}), scene)
        except Refusal:
            amend(write, thing, award_waits=True)
        else:
            done = replace(done, record=Record(title=ended, entries=done.record.entries))
            record_done(write, "session.ended", done, scene, {each.ref: each for each in cast})
            return
    write.log("session.ended", ended)
