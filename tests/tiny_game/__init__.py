"""Pluck, the game that docs/adding-a-game.md describes. Importing it adds it to the site."""

from rules.registry import register

register("pluck", __name__)
