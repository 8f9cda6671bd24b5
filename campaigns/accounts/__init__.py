"""People: accounts, guests and their devices."""
