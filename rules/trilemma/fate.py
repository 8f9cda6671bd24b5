from pydantic import Field

from rules.actions import Action, Done, Scene, done
from rules.records import announce, thrown
from rules.translation import gettext_noop
from rules.trilemma.rolls import FateRoll
from rules.trilemma.sheet import Adventurer
from rules.values import Words


class AskFate(Action):
    label = gettext_noop("Ask fate")
    help = gettext_noop("Put a yes-or-no question. A d6 answers it, and says whether the news is welcome.")
    icon = "dice"
    rolls = True

    question: Words = Field("", title=gettext_noop("Question"))

    def run(self, scene: Scene[Adventurer]) -> Done:
        title = announce("fate.question", question=self.question) if self.question else announce("fate.asked")
        return done(title, thrown(None, "fate", scene.dice.throw(FateRoll())))
