# The oracle suits any story, so every game's dice tray has it.
SHARED_ROLLS = ("fate",)
