"""The games' rules. Importing this package needs no Django set-up."""

from rules.entry import odds, resolve

__all__ = ["odds", "resolve"]
