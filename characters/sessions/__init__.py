"""The parts of a game session that need characters: awards, recaps and dice statistics."""
