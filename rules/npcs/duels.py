"""The exact end of a one-on-one: who wins, and how many rounds it takes on average."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import cache
from math import lcm
from typing import Any, NamedTuple

from rules.enumeration import Spread


class Duel(NamedTuple):
    """From the first fighter's side. With no `rounds`, neither can ever hurt the other."""

    win: Fraction
    rounds: Fraction | None

    @property
    def lose(self) -> Fraction:
        return Fraction() if self.rounds is None else 1 - self.win

    @property
    def mean_rounds(self) -> float:
        return float(self.rounds or 0)

    @property
    def swapped(self) -> Duel:
        return Duel(self.lose, self.rounds)


def settle(start: Hashable, next_round: Callable[[Any], Mapping[Any, Fraction]]) -> Duel:
    """For a fight with few states. A round leads to a state, or to True or False for a win or a loss.

    A state may repeat at once, but never after another.
    """

    @cache
    def onwards(state: Hashable) -> tuple[Fraction, Fraction]:
        if isinstance(state, bool):
            return Fraction(state), Fraction()
        moves = [(onwards(after), chance) for after, chance in next_round(state).items() if after != state]
        moving = sum(chance for _end, chance in moves)
        win = sum((end[0] * chance for end, chance in moves), Fraction())
        return win / moving, sum((end[1] * chance for end, chance in moves), Fraction(1)) / moving

    return Duel(*onwards(start))


class Wearing(NamedTuple):
    """How one fighter wears the other down."""

    lands: Fraction  # the chance that an attack does any harm
    needs: tuple[Fraction, ...]  # the chance that the first, second... harmful blow is the last


def _whole(spread: Spread, state: Hashable) -> tuple[list[tuple[Any, int]], int]:
    moves = [(after, ways) for after, ways in spread.ways if after != state]
    return moves, sum(ways for _after, ways in moves)


def wearing(start: Hashable, attack: Callable[[Any], Spread]) -> Wearing:
    """`attack` takes the victim's state to the next, or to None when they are down.

    The chance that it changes nothing must be the same in every state.
    """
    blows = cache(lambda state: _whole(attack(state), state))
    lands = Fraction(blows(start)[1], attack(start).total)
    if not lands:
        return Wearing(lands, (Fraction(1),))
    standing, out_of, needs = Counter({start: 1}), 1, []
    while standing:
        scale = lcm(*(blows(state)[1] for state in standing))
        after: Counter[Hashable] = Counter()
        for state, ways in standing.items():
            moves, total = blows(state)
            ways *= scale // total
            for result, share in moves:
                after[result] += ways * share
        out_of *= scale
        needs.append(Fraction(after.pop(None, 0), out_of))
        standing = after
    return Wearing(lands, tuple(needs))


def _over_one_denominator(needs: Iterable[Fraction], step: int) -> tuple[list[int], int]:
    """Each chance divided by `step` to the power of its count of blows."""
    chances = list(needs)
    common, most = lcm(*(chance.denominator for chance in chances)), len(chances)
    tops = [int(chance * common) * step ** (most - blows) for blows, chance in enumerate(chances, start=1)]
    return tops, common * step**most


def race(first: Wearing, second: Wearing) -> Duel:
    """Fighters who take turns. Counting harmful blows, not Health, keeps each state to three successors."""
    if not first.lands and not second.lands:
        return Duel(Fraction(), None)
    (a, a_of), (b, b_of) = first.lands.as_integer_ratio(), second.lands.as_integer_ratio()
    only_first, both, only_second = a * (b_of - b), a * b, (a_of - a) * b
    step = only_first + both + only_second
    both *= step
    rows, rows_of = _over_one_denominator(first.needs, step)
    columns, columns_of = _over_one_denominator(second.needs, step)
    powers = [step**power for power in range(len(rows) + len(columns) + 1)]

    # With i and j blows still needed, both tables hold their answer times step ** (i + j): whole numbers.
    wins, lengths = powers[: len(columns) + 1], [0] * (len(columns) + 1)
    win = length = 0
    for i, row in enumerate(rows, start=1):
        new_wins, new_lengths = [0], [0]
        for j in range(1, len(columns) + 1):
            new_wins.append(only_first * wins[j] + both * wins[j - 1] + only_second * new_wins[-1])
            further = only_first * lengths[j] + both * lengths[j - 1] + only_second * new_lengths[-1]
            new_lengths.append(a_of * b_of * powers[i + j - 1] + further)
        wins, lengths = new_wins, new_lengths
        if row:
            win += row * sum(column * each for column, each in zip(columns, wins[1:], strict=True))
            length += row * sum(column * each for column, each in zip(columns, lengths[1:], strict=True))
    return Duel(Fraction(win, rows_of * columns_of), Fraction(length, rows_of * columns_of))
