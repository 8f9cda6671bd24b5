from rules.game import Ruling
from rules.translation import gettext_noop

RULINGS = (
    Ruling(
        gettext_noop("A new character puts all their METAL points into Edges."),
        gettext_noop("The book says that you may, and holding points back would only waste them."),
    ),
    Ruling(
        gettext_noop("You start with no coins, and owe the price of your dearest thing."),
        gettext_noop("The book gives you things and a debt, and mentions no purse."),
    ),
    Ruling(
        gettext_noop("Advantage and disadvantage together make a plain 3d6."),
        gettext_noop("Each is one die away from 3d6, in opposite directions."),
    ),
    Ruling(
        gettext_noop("One Edge point cancels disadvantage, or buys advantage. Doing both costs two."),
        gettext_noop("The book lists these as two uses of a point."),
    ),
    Ruling(
        gettext_noop("A foe of higher METAL suggests disadvantage, and the narrator decides."),
        gettext_noop(
            "The book gives it as an example of a bad situation, and only the narrator sees a foe’s METAL."
        ),
    ),
    Ruling(
        gettext_noop("Casting costs a point of magic and a point of another Edge. Resisting magic is free."),
        gettext_noop("The book names a cost only for using magic."),
    ),
    Ruling(
        gettext_noop("An NPC can cast with any Edge, without a point of magic."),
        gettext_noop("The book’s own Sorcerer has no magic Edge."),
    ),
    Ruling(
        gettext_noop("The narrator refills an NPC’s Edges."),
        gettext_noop("Edges come back by testing METAL, which NPCs never do."),
    ),
    Ruling(
        gettext_noop(
            "Testing a helper’s METAL does not count towards advancing, and nor do arrest and fate rolls."
        ),
        gettext_noop("None of them tests your own METAL."),
    ),
    Ruling(
        gettext_noop(
            "An advance can wait, and several can queue. Edges refill and the threshold rises at once."
        ),
        gettext_noop("A test in the middle of a fight should not stop for a long-term choice."),
    ),
    Ruling(
        gettext_noop(
            "A price is rolled once and stands until you buy or pass. What you cannot pay may go on your "
            "debt."
        ),
        gettext_noop("The book has prices and debts, but not the step between them."),
    ),
    Ruling(
        gettext_noop("Arriving in a settled place rolls once for each debtor."),
        gettext_noop("The book does not say how often to roll, and once a visit keeps towns usable."),
    ),
    Ruling(
        gettext_noop(
            "A foe’s disadvantage waits for your next ordinary test, and a foe’s spell until you resist it. Casting ends neither."
        ),
        gettext_noop(
            "Magic ignores disadvantage, so a spell would otherwise be a way to shrug off any threat."
        ),
    ),
    Ruling(
        gettext_noop("Coins repay debt one for one, at any time."),
        gettext_noop("The book does not say how a debt ends."),
    ),
    Ruling(
        gettext_noop(
            "On the ladder of NPC difficulty the METAL scores are the book’s, and the Edge points are ours: 1, 2, 3, 4 and 6."
        ),
        gettext_noop(
            "The book’s foes have from none to three, and it warns that each makes a foe much more dangerous."
        ),
    ),
)
