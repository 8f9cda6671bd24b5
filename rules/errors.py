class Refusal(ValueError):
    """Something cannot be done. The message names the cause, in words fit to show a player."""

    def __init__(self, reason: str, field: str = "") -> None:
        super().__init__(reason)
        self.field = field


class NeedDie(Refusal):
    """The faces typed in have run out, and the rule needs another die."""

    def __init__(self, reason: str, *, sides: int, lowest: int, why: str) -> None:
        super().__init__(reason)
        self.sides = sides
        self.lowest = lowest
        self.why = why
