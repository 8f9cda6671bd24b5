"""The form that edits any part of an NPC in the workshop."""

from typing import Annotated, Any

from django.http import QueryDict
from django.utils.translation import gettext as _
from pydantic import Field

from characters.storage import Notes
from characters.workshop.bench import Bench
from characters.workshop.designs import Design
from rules.npcs.generating import PERSONA_LOCKS
from rules.npcs.persona import KINDS, SETTINGS, Persona
from rules.translation import gettext_noop
from rules.values import Name, Value
from rules.web.controls import Control, controls
from rules.web.reading import read


class About(Value):
    name: Name = Field(title=gettext_noop("Name"))
    tags: Annotated[str, Field(max_length=900)] = Field(
        "", title=gettext_noop("Tags"), description=gettext_noop("Separate them with commas.")
    )
    notes: Notes = ""


class Wording(Value):
    """Nested, so that its fields cannot clash with a game's sheet in the same form."""

    about: About = Field(title=gettext_noop("NPC"))
    persona: Persona = Field(title=gettext_noop("NPC"))


def _unworn(found: list[Control], wear: set[str]) -> list[Control]:
    for control in found:
        for row in control.rows:
            row.controls = _unworn(row.controls, wear)
    return [control for control in found if control.name.rpartition(".")[2] not in wear]


def edit_controls(bench: Bench, design: Design) -> dict[str, list[Control]]:
    ladder = bench.ladder
    titles = {str(key): title for key, title in [*KINDS.items(), *SETTINGS.items()]}
    about = {"name": design.name, "tags": ", ".join(design.tags), "notes": design.notes}
    name, *filing = controls(About, about, prefix="about.")
    persona = controls(Persona, design.persona.stored(), prefix="persona.")
    for control in persona:
        if control.name in ("persona.look", "persona.want"):
            control.kind = "long"  # too wide for one line of a phone
        control.options = [option._replace(label=_(titles[option.value])) for option in control.options]
    sheet = {each.name: each for each in controls(bench.game.sheet, design.sheet, bench.game.scene())}
    numbers = _unworn([sheet[field] for field in ladder.editable], set(ladder.wear))
    return {"words": [name, *persona[2:]], "numbers": numbers, "filing": [*persona[:2], *filing]}


def edited_sheet(bench: Bench, design: Design, form: QueryDict) -> Any:
    model = bench.game.sheet
    return model.checked(bench.ladder.fresh(read(model, form, design.sheet)))


def edited(bench: Bench, design: Design, form: QueryDict) -> Design:
    """Its locks are whatever was edited, so that a reroll keeps the narrator's own work."""
    was = {"about": {"name": design.name, "tags": ",".join(design.tags), "notes": design.notes}}
    wording = Wording.checked(read(Wording, form, {**was, "persona": design.persona.stored()}))
    about, persona = wording.about, wording.persona
    sheet = edited_sheet(bench, design, form).stored()
    tags = dict.fromkeys(filter(None, (" ".join(tag.lower().split()) for tag in about.tags.split(","))))
    changed = {
        "name": about.name != design.name,
        **{lock: getattr(persona, lock) != getattr(design.persona, lock) for lock in PERSONA_LOCKS},
        **{
            lock: any(sheet[field] != design.sheet.get(field) for field in fields)
            for lock, fields in bench.ladder.locks.items()
        },
    }
    locks = [lock for lock, differs in changed.items() if differs]
    return design.but(
        name=about.name, persona=persona, sheet=sheet, tags=list(tags), notes=about.notes, locks=locks
    )
