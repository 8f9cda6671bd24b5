from rules.game import Ruling
from rules.translation import gettext_noop

RULINGS = (
    Ruling(
        gettext_noop("Advantage and disadvantage cancel, leaving one plain d20."),
        gettext_noop("The book gives each alone, and neither outranks the other."),
    ),
    Ruling(
        gettext_noop("Fatigue never takes an ability below 0, and a 20 fails whatever the score."),
        gettext_noop("A d20 cannot roll under 0 anyway, and a Grave result that passed would mean nothing."),
    ),
    Ruling(
        gettext_noop("In an opposed save, a tie for the highest passing roll is a stalemate."),
        gettext_noop("The book names one winner, and already has stalemate for when there is none."),
    ),
    Ruling(
        gettext_noop(
            "In an opposed save, advantage keeps the die that does better in the contest, and "
            "disadvantage the one that does worse."
        ),
        gettext_noop(
            "High rolls win here. Always keeping the lowest would cut 18 against 18 from 47% to 40%, "
            "making advantage a penalty."
        ),
    ),
    Ruling(
        gettext_noop("A background with the right tools skips an ordinary save, but not an opposed one."),
        gettext_noop("Your rival may be just as well prepared, so there is still something to find out."),
    ),
    Ruling(
        gettext_noop(
            "Three Heavy items hold HP at 0 only while you carry them. Put one down and your HP is as it was."
        ),
        gettext_noop("The rule is about being too laden to dodge, not about being hurt."),
    ),
    Ruling(
        gettext_noop("Carrying gear with no backpack or sack brings a reminder and no penalty."),
        gettext_noop("The book asks for judgement here, and sets no limit."),
    ),
    Ruling(
        gettext_noop("A long rest removes Fatigue with or without a ration."),
        gettext_noop("The book ties the ration to HP alone."),
    ),
    Ruling(
        gettext_noop("A rest uses a ration only when it restores HP or ends hunger."),
        gettext_noop("Nobody logs meals, so a ration is spent only for what the rules give for it."),
    ),
    Ruling(
        gettext_noop(
            "A long rest ends a lack of sleep, and bedrest ends every lack. Anyone Deprived when a rest "
            "starts or ends still gains nothing else from it."
        ),
        gettext_noop(
            "Resting is how you come by sleep, but the book is firm that the Deprived do not benefit."
        ),
    ),
    Ruling(
        gettext_noop(
            "The first Fatigue comes at hour 28, then every 4 hours, on one clock however many things you "
            "lack."
        ),
        gettext_noop(
            "Deprivation starts at hour 24 and Fatigue follows 4 hours on. It is one state, so its causes "
            "do not stack."
        ),
    ),
    Ruling(
        gettext_noop("Each level allows one new background, and the one you start with does not count."),
        gettext_noop("The limit is on learning from a mentor, which your first background never needed."),
    ),
    Ruling(
        gettext_noop("The Referee says when you gain a level, and what xp a game session earns."),
        gettext_noop("The text we have gives xp only for healing a Wound, and has no table of levels."),
    ),
    Ruling(
        gettext_noop(
            "Combat is an optional rule of ours. Attacks always hit for d4 unarmed, d6 with a simple "
            "weapon or d8 with a martial one, less armour (mail 2, shield 1). Damage past HP comes off "
            "Strength and calls for a Strength save: failing gives a Wound, and Strength 0 is death. "
            "Bedrest restores Strength."
        ),
        gettext_noop(
            "The text we have lists weapons, armour and Wounds but has no combat. This follows the games "
            "it names as its inspiration."
        ),
    ),
    Ruling(
        gettext_noop(
            "The ladder of NPC difficulty is ours. Its abilities add up to 15–22, 23–28, 29–34, 35–40, 41–46 and 47–52, with more HP higher up."
        ),
        gettext_noop("The book has none, so NPCs are rolled much as characters are."),
    ),
    Ruling(
        gettext_noop("The 500 xp for healing a Wound goes to whoever had the Wound."),
        gettext_noop("Bedrest heals one with no healer in sight."),
    ),
    Ruling(
        gettext_noop("An NPC with no HP and a Wound is out of the fight. A treasure hunter fights on."),
        gettext_noop("Foes need a point at which they stop, and a player should choose their own."),
    ),
)
