"""Preparing NPCs: the workshop, a narrator’s bestiary and a campaign’s own NPCs."""
