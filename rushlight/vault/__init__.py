"""The journal as an Obsidian vault, out and in."""
