"""A character’s sheet: showing it, acting on it and correcting it."""
