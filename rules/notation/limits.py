MOST_CHARACTERS = 200
MOST_DICE = 100
MOST_SIDES = 1000
MOST_BRACKETS = 20
LARGEST_NUMBER = 10**9
LARGEST_TOTAL = 10**15  # still exact in JSON and in a spreadsheet
# With rerolls and explosions: how many throws a roll may expect, and where an unlucky one is stopped.
MOST_THROWS_EXPECTED = 1000
MOST_THROWS = 20_000
