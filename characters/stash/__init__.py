"""The party’s stash of items and coins."""
