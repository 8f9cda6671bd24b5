"""Example campaigns, played out from each game's demo.toml through the same operations as real play."""

from rushlight.demo.filling import fill, fill_campaign

__all__ = ["fill", "fill_campaign"]
