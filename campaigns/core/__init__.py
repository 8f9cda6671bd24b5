"""Campaigns, their things and events, who may see them, and the one way to change them."""
