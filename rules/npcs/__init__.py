"""NPCs from each game's difficulty ladder. The words are shared; a game's `npcs.py` supplies the numbers."""

from rules.npcs.generating import MOST_AT_ONCE, Order, generate, make, moved, rerolled
from rules.npcs.ladder import Ladder, Match, Rung, ladder_of
from rules.npcs.persona import Npc, Persona

__all__ = [
    "MOST_AT_ONCE",
    "Ladder",
    "Match",
    "Npc",
    "Order",
    "Persona",
    "Rung",
    "generate",
    "ladder_of",
    "make",
    "moved",
    "rerolled",
]
