from rules.game import Ruling
from rules.translation import gettext_noop

RULINGS = (
    Ruling(
        gettext_noop(
            "A roll equal to the stat succeeds, with 0 degrees before gear. A campaign can turn this off."
        ),
        gettext_noop(
            "The book covers rolling under and over, but not a tie. It makes a special case of a 10 "
            "against a stat of 10, which is only needed if ties succeed."
        ),
    ),
    Ruling(
        gettext_noop("A stat of 0 always fails, and a 1 is critical only when it succeeds."),
        gettext_noop("No bonus can rescue a failed roll, and the critical’s d6 is a bonus."),
    ),
    Ruling(
        gettext_noop("Any stat can attack. A weapon names the one it uses, and bare hands use Strength."),
        gettext_noop("The book shows only Strength, but bows and spells need the others."),
    ),
    Ruling(
        gettext_noop("Each character has a standing choice to block or dodge, rolled along with the attack."),
        gettext_noop("A fight should never wait for someone to pick up their phone."),
    ),
    Ruling(
        gettext_noop(
            "All armour and shields to hand add to a block, and gear marked as helping adds to a dodge. "
            "The six best pieces count."
        ),
        gettext_noop(
            "The book leaves it to the table which gear is relevant, so you mark it once and pack away "
            "the rest."
        ),
    ),
    Ruling(
        gettext_noop("A defender’s fumble adds a d6 to the damage. An attacker’s fumble is only a miss."),
        gettext_noop(
            "The d6 goes to the other side’s degrees, and a defender has no use for degrees once the "
            "attack has failed."
        ),
    ),
    Ruling(
        gettext_noop("Someone knocked out cannot roll or be attacked. Healing and death are the GM’s word."),
        gettext_noop("The book treats 0 Health as unconscious, and gives no rate of healing."),
    ),
    Ruling(
        gettext_noop("Initiative ties go to the higher Agility, then to the players."),
        gettext_noop("The book has no tie-break, and heroes deserve the benefit of the doubt."),
    ),
    Ruling(
        gettext_noop("Rolled stats stand, unless they leave 0 Health."),
        gettext_noop("A hero with no Strength and no Resilience would start the game knocked out."),
    ),
    Ruling(
        gettext_noop("You may start with fewer than 27 points spent, after a warning."),
        gettext_noop("One of the book’s own heroes adds up to 26."),
    ),
    Ruling(
        gettext_noop("XP can be kept for later."),
        gettext_noop(
            "Nothing says that it must be spent at once, and the end of an evening is a poor time to choose."
        ),
    ),
    Ruling(
        gettext_noop(
            "With the mana rule on, every roll of the sixth stat costs 1, unless the roll or the "
            "character is marked as not magic."
        ),
        gettext_noop(
            "The book offers mana only for magical sixth stats, and some uses of those are not spells."
        ),
    ),
    Ruling(
        gettext_noop(
            "A boss fights only through its parts, and is beaten when the last one falls. Players see the"
            " parts’ names."
        ),
        gettext_noop("The book has them cut down one at a time, but says nothing of what is left."),
    ),
    Ruling(
        gettext_noop(
            "The ladder of NPC difficulty is ours: 12, 18, 27, 36, 45 and 54 points, with better gear higher up. Each part of a boss stands one rung below the whole."
        ),
        gettext_noop("The book has none, but it compares characters by their points. A new hero has 27."),
    ),
    Ruling(
        gettext_noop(
            "A trap, fall or blast is an attack whose degrees the GM names. You block or dodge it as usual."
        ),
        gettext_noop("The book has only attackers who roll, and a pit has no stats."),
    ),
)
