"""Portraits, handouts and maps."""
