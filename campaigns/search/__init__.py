"""One box over pages, characters, items and table talk."""
