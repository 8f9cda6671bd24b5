"""How people reach this server: its addresses, and whether phones are let in."""
