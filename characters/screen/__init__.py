"""The table: the narrator’s screen, and what players see of it."""
