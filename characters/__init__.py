"""Player characters and NPCs: creation, sheets, actions, the bestiary and encounters."""
