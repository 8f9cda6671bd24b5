"""Random tables: what one is, rolling on it, and reading one from a paste or a file."""
