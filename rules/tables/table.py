from rules.values import Value


class Row(Value):
    low: int
    high: int
    text: str


class Table(Value):
    name: str
    dice: str
    rows: tuple[Row, ...]
    replaces: str = ""  # the key of the game's built-in table that this one stands in for

    def row_at(self, total: int) -> Row | None:
        """The first row that matches, or None in a gap."""
        return next((row for row in self.rows if row.low <= total <= row.high), None)
