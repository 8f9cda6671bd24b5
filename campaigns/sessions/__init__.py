"""Game sessions: planning them, and the record of each."""
