from campaigns.core.audience import EVERYONE, NARRATORS, audience_of
from campaigns.core.write import Write, who
from campaigns.tray.offers import offers
from rules import notation
from rules.errors import Refusal
from rules.records import Line, Record, Throw, announce, term

LONGEST_WORKING = 240


def roll_typed(write: Write, text: str, *, field: str = "expression", audience: str = EVERYONE) -> None:
    """`field` is the one that a fault is shown beside."""
    try:
        expression = notation.parse(text)
    except notation.Fault as fault:
        raise Refusal(str(fault), field) from None
    rolled = notation.roll(expression, write.dice)
    seat, dice = write.viewer.seat, notation.written(expression)
    if audience == EVERYONE and (expression.secret or write.secret):
        audience = audience_of(NARRATORS, seat.ref)
    throw = Throw(
        who="",
        label=announce("text", text=dice),
        dice=rolled.dice,
        outcome=f"dice.{rolled.outcome}" if expression.test else rolled.outcome,
        value=rolled.total,
        notes=tuple(announce("text", text=note) for note in _notes(expression, rolled)),
    )
    key = "dice.labelled" if expression.label else "dice.typed"
    title = announce(key, who=who(seat), dice=dice, label=expression.label)
    write.log("dice", Record(title=title, entries=(throw,)), audience=audience)


def _notes(expression: notation.Expression, rolled: notation.Rolled) -> list[str]:
    """The reading and the arithmetic, where the dice do not speak for themselves."""
    reading = notation.read(expression)
    notes = [] if reading == notation.written(expression) else [reading]
    if expression.groups != (expression.root,) and len(rolled.working) <= LONGEST_WORKING:
        notes.append(f"{rolled.working} = {rolled.total}")
    return notes


def roll_offered(write: Write, key: str) -> None:
    offer = offers()[key]
    result = write.dice.throw(offer.roll)
    throw = Throw(
        who="",
        label=Line(key=key),
        dice=result.dice,
        outcome=offer.key_of(result.outcome),
        value=result.value,
    )
    title = announce("dice.offered", who=who(write.viewer.seat), roll=term(key))
    write.log("dice", Record(title=title, entries=(throw,)))
