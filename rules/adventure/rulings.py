from rules.game import Ruling
from rules.translation import gettext_noop

RULINGS = (
    Ruling(
        gettext_noop(
            "A check is d10 + attribute against d10 + opposition, and a tie succeeds. Difficulty +1 is an "
            "opposition of 1."
        ),
        gettext_noop(
            "Our page of the rules names checks without explaining them. This, with luck, sizes and "
            "ranges, comes from the publisher’s wiki."
        ),
    ),
    Ruling(
        gettext_noop("A group’s average Adventure rounds a half upwards."),
        gettext_noop(
            "The page does not say, and a crowd should not be easier to fool than its average member."
        ),
    ),
    Ruling(
        gettext_noop("You can toss anything at least two sizes smaller than you."),
        gettext_noop("Read as exactly two, a giant could toss a person but not a pebble."),
    ),
    Ruling(
        gettext_noop(
            "A missed Toss lands one space from its mark, by a d8: 1 is north, and the rest go clockwise."
        ),
        gettext_noop("The page asks for a random adjacent spot, and a space has eight."),
    ),
    Ruling(
        gettext_noop(
            "A tossed item that nobody catches stays on your sheet, marked as on the ground, until you "
            "pick it up or drop it for good."
        ),
        gettext_noop("Its notes should not vanish because of one bad throw."),
    ),
    Ruling(
        gettext_noop(
            "Any action, fast or slow, ends your hiding and uses up a Misdirect. A basic check does neither."
        ),
        gettext_noop("Both last until your next action, and noticing or dodging something is not one."),
    ),
    Ruling(
        gettext_noop("The sheet shows what you have used this turn, and never stops you using more."),
        gettext_noop("The rules for turns are not on our page."),
    ),
    Ruling(
        gettext_noop("Damage is counted up, and the Narrator says what it means."),
        gettext_noop("The rules for health and defeat are not on our page."),
    ),
    Ruling(
        gettext_noop("Initiative ties go to the higher Adventure, then to the players."),
        gettext_noop("Some order is needed, and this one takes no further roll."),
    ),
    Ruling(
        gettext_noop(
            "Luck is one pool for a whole Loot action, however many tables it rolls on, and cannot move a "
            "die past its faces."
        ),
        gettext_noop("The page gives luck for the action, not for each table."),
    ),
    Ruling(
        gettext_noop(
            "The ladder of NPC difficulty is ours: 1, 3, 5, 7, 10 and 14 points between Adventure and Armor. So are the built-in loot tables."
        ),
        gettext_noop("Our page has neither. Narrators can replace the tables with their own."),
    ),
    Ruling(
        gettext_noop(
            "The figures suggested for a new character are ours. The Narrator says when threads are gained, and when an attribute rises."
        ),
        gettext_noop("Our page has no rules for making a character, or for growth."),
    ),
)
