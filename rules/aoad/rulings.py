from rules.game import Ruling
from rules.translation import gettext_noop

RULINGS = (
    Ruling(
        gettext_noop(
            "The top face is a Critical Success even on a d4, and it is the current die’s top face that counts."
        ),
        gettext_noop("The book says “maximum”, and the current die is the one in your hand."),
    ),
    Ruling(
        gettext_noop("Among three or more contestants, only a tie for first place matters."),
        gettext_noop("A contest has one winner, so the order below them decides nothing."),
    ),
    Ruling(
        gettext_noop("Carrying too many Items brings a warning and no penalty."),
        gettext_noop("The book sets the limit and leaves what follows to the story."),
    ),
    Ruling(
        gettext_noop(
            "Landing on d4 needs no check. Steps beyond it cause one Injury check for that ability, however many they are."
        ),
        gettext_noop("One blow should risk one Injury."),
    ),
    Ruling(
        gettext_noop("A die can be raised as far as d12."), gettext_noop("It is the largest die in the game.")
    ),
    Ruling(
        gettext_noop(
            "A practice tick comes from a tagged roll of 4 or more, or in a contest from winning it. A roll gives one tick at most."
        ),
        gettext_noop(
            "The book asks for three separate successes. A house rule lets a Complication count too."
        ),
    ),
    Ruling(
        gettext_noop("When a new Job moves a step of base size, the current size moves with it."),
        gettext_noop("Changing your outlook should neither heal nor hurt."),
    ),
    Ruling(
        gettext_noop("An Injured NPC is out of the action."),
        gettext_noop("They can no longer roll, so they can no longer oppose anyone."),
    ),
    Ruling(
        gettext_noop("In a conflict among three or more, the winner may damage or spare each of the others."),
        gettext_noop("The book speaks of one loser, and everyone but the winner has lost."),
    ),
    Ruling(
        gettext_noop(
            "In a Breather each adventurer raises one ability, and the Narrator marks when the story has moved enough for another."
        ),
        gettext_noop("The book allows one until the story progresses, which only the table can judge."),
    ),
)
