"""Archiving, handing over, the bin, and everything that erases for good."""
