"""The dice tray: typed dice, and the rolls that games offer to every table."""
