"""The chance to escape a foe's threat, with and without Edges. Trilemma has no fight to the finish."""

from typing import Any

from rules.npcs.forecast import Bar, Forecaster, Outlook
from rules.translation import _, gettext_noop
from rules.trilemma.risks import FaceRisk, Resist
from rules.trilemma.sheet import Adventurer


def outlook(member: Adventurer, npc: Adventurer, _options: Any) -> Outlook:
    sheet, outmatched = member.but(pressure="none"), npc.metal > member.metal
    points = [edge.id for edge in sheet.ready_edges for _point in range(min(edge.left, 2))]

    def escape(label: str, hindered: bool, spent: int = 0) -> Bar:
        edges = dict(zip(("edge", "second_edge"), points[:spent], strict=False))
        test = FaceRisk.checked({"disadvantage": hindered, **edges})
        return Bar(label, test.roll(sheet).chance_of("escape"))

    bars = [escape(_("Outmatched, with no Edge") if outmatched else _("With no Edge"), outmatched)]
    if points:
        bars.append(escape(_("Spending a point"), outmatched, 1))
    if outmatched and len(points) > 1:
        bars.append(escape(_("Spending two points"), outmatched, 2))
    if npc.ready_edges:
        if not outmatched:
            bars.append(escape(_("If the foe spends a point"), hindered=True))
        bars.append(Bar(_("Resisting its magic"), Resist().roll(sheet).chance_of("escape")))
    return Outlook(bars[0], tuple(bars))


def verdict(npc: Adventurer, party: list[Adventurer]) -> str:
    outmatched = sum(npc.metal > member.metal for member in party)
    if not outmatched:
        return _("It outmatches nobody.")
    if outmatched == len(party):
        return _("It outmatches everyone.")
    return _("It outmatches {some} of the {all}.").format(some=outmatched, all=len(party))


FORECASTER = Forecaster[Adventurer](
    outlook=outlook,
    verdict=verdict,
    aim=lambda npc, options: _("escape a risk without an Edge"),
    assumes=lambda npc, options: _(
        "A foe of higher METAL gives disadvantage. Only Edge points that are left can be spent."
    ),
    outcomes=(gettext_noop("Escape"), "", gettext_noop("Suffer")),
)
