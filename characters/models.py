"""Each feature keeps its own models; Django finds them here."""

from characters.workshop.models import Creature

__all__ = ["Creature"]
