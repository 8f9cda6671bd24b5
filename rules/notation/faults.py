from rules.errors import Refusal
from rules.translation import _


class Fault(Refusal):
    """Typed dice that cannot be read. `text[start:end]` is the part to blame."""

    def __init__(self, cause: str, text: str, start: int, end: int) -> None:
        where = _("{cause} (At character {position}.)").format(cause=cause, position=start + 1)
        super().__init__(where if text.strip() else cause, "expression")
        self.cause = cause
        self.before, self.blamed, self.after = text[:start], text[start:end], text[end:]
        self.start, self.end = start, end
