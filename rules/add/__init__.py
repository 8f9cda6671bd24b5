"""A.D.D: Adventure, Dungeons and Danger."""
