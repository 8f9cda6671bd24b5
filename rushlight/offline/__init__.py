"""Rushlight on a device: installing it, its settings, and the pages that open with no connection."""
