from collections.abc import Callable

from django.utils.translation import gettext as _

from rules.outlook import Outlook, fine_percent, value_name
from rules.rolls import Result
from rules.web.charts import Bar, Chart, Key, Slice

MOST_BARS = 40


def odds_chart(
    outlook: Outlook, word: Callable[[str], str], tone: Callable[[str], str], result: Result | None = None
) -> Chart:
    """`word` and `tone` dress an outcome. The bar for `result` stands out."""
    named = list(outlook.outcomes) != ["rolled"]
    bars = []
    for band in outlook.bands(MOST_BARS):
        outcomes = " / ".join(map(word, band.chances)) if named else ""
        slices = [Slice(chance, tone(outcome) if named else "") for outcome, chance in band.chances.items()]
        marked = bool(
            result and result.outcome in band.chances and band.label == value_name(outlook.roll, result.value)
        )
        bars.append(Bar(band.label or outcomes, slices, fine_percent(band.chance), outcomes, marked=marked))
    keys = [
        Key(word(name), tone(name), fine_percent(chance))
        for name, chance in outlook.outcomes.items()
        if named
    ]
    summary = [outlook.span, *(f"{key.label} {key.figure}" for key in keys)]
    return Chart(
        title=_("Chart of the odds: {summary}").format(summary="; ".join(filter(None, summary))),
        bars=bars,
        label_heading=_("Result"),
        figure_heading=_("Chance"),
        note_heading=_("Outcome") if named else "",
        keys=keys,
        caption=". ".join(filter(None, [outlook.span, outlook.cut_off])),
    )
