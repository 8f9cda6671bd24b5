"""Trilemma: the METAL rules."""
