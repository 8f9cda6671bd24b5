"""Character sheets for paper, filled or blank."""
