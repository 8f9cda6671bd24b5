"""Backups of a whole server, in one format that restores onto either database."""
