"""A campaign's name and house rules."""
