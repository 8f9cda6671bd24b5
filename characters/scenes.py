"""Carries stored characters to the rules, and what the rules made of them back."""

from collections.abc import Callable
from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _

from campaigns.core.audience import EVERYONE
from campaigns.core.models import Thing
from campaigns.core.viewer import Viewer
from campaigns.core.write import Write
from campaigns.tables.storage import shelf_of
from characters.storage import ACTIVE, AWAY, NPC, in_play, sheet_of, shown_in_play
from rules.actions import Action, Done, Scene
from rules.dice import Dice
from rules.performing import perform, with_effects
from rules.sheets import Character


def character_of(viewer: Viewer, thing: Thing) -> Character[Any]:
    known = viewer.sees(thing.audience)
    status: Any = ACTIVE if thing.status == AWAY else thing.status
    name = thing.name if known else _("Someone")
    sheet, npc = sheet_of(viewer.campaign, thing), thing.kind == NPC
    hidden, hireling = thing.audience != EVERYONE, npc and bool(thing.owner)
    return Character(thing.ref, name, sheet, npc, status, known, hidden, hireling)


def scene_for(
    viewer: Viewer,
    thing: Thing | None = None,
    dice: Dice | None = None,
    cast: Callable[[], list[Thing]] | None = None,
) -> Scene[Any]:
    campaign, game = viewer.campaign, viewer.campaign.game
    load = cast or (lambda: shown_in_play(campaign))
    return Scene(
        game,
        dice or Dice(),
        game.options.model_validate(campaign.data.get("options", {})),
        game.world.model_validate(campaign.data.get("world", {})),
        actor=character_of(viewer, thing) if thing else None,
        narrating=viewer.narrates,
        load_cast=lambda: [character_of(viewer, each) for each in load()],
        load_tables=lambda: shelf_of(campaign),
    )


def action_named(viewer: Viewer, name: str, thing: Thing | None) -> type[Action]:
    """A character's action, or with no character, the table's."""
    game = viewer.campaign.game
    actions = game.all_actions if thing else game.table_actions
    if name not in actions:
        raise Http404
    return actions[name]


def act(write: Write, name: str, action: Action, thing: Thing | None = None) -> Done:
    """Perform an action, save the sheets it changed and log it."""
    things = {thing.ref: write.know(thing)} if thing else {}

    def cast() -> list[Thing]:
        return [things.setdefault(each.ref, write.know(each)) for each in in_play(write.campaign)]

    scene = scene_for(write.viewer, thing, write.dice, cast)
    return record_done(write, f"action.{name}", perform(action, scene), scene, things)


def record_done(
    write: Write, kind: str, done: Done, scene: Scene[Any], things: dict[str, Thing], audience: str = EVERYONE
) -> Done:
    """`things` are the scene's characters, as read inside this write."""
    done = with_effects(done, scene)
    for ref, sheet in done.sheets.items():
        write.update(things[ref], data={**things[ref].data, "sheet": sheet.stored()})
    for ref, status in done.statuses.items():
        write.update(things[ref], status=status)
    if done.world is not None:
        write.update_campaign(data={**write.campaign.data, "world": done.world.stored()})
    write.log(kind, done.record, audience=audience)
    return done
