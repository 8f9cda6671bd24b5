"""The rules reference, open to everyone: each game's summary and rulings, and a roller with odds."""
