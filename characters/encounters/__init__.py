"""Encounters: preparing them, and keeping their rounds and turns."""
