"""The Adventure attribute and its actions: the part of that game whose rules we have."""
