"""People and what they share: accounts, seats, the log, the live feed and the journal."""
