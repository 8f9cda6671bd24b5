"""Characters’ portraits."""
