"""The log: showing events, table talk and undo."""
