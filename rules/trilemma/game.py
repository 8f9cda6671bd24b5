from collections.abc import Iterable

from rules.actions import Prompt, Scene
from rules.game import Game
from rules.records import Line, announce, say, term
from rules.translation import gettext_noop
from rules.trilemma import advancing, edges, fate, foes, risks, wealth
from rules.trilemma.creation import STEPS, pick_name
from rules.trilemma.rulings import RULINGS
from rules.trilemma.sheet import Adventurer
from rules.trilemma.words import WORDS


def prompts(scene: Scene[Adventurer]) -> Iterable[Prompt]:
    sheet = scene.me.sheet
    if sheet.advances:
        line = announce("prompt.advance", count=sheet.advances)
        yield Prompt(line, "raise_metal", others=("add_points", "new_edge") if sheet.edges else ("new_edge",))
    for offer in sheet.offers:
        line = announce("prompt.offer", item=offer.label, count=offer.cost, coins=term("coins"))
        yield Prompt(line, "buy", {"offer": offer.id}, others=("decline",))


def effects(scene: Scene[Adventurer]) -> Iterable[Line]:
    me, sheet = scene.me, scene.me.sheet
    if sheet.pressure != "none":
        yield say(f"pressed.{sheet.pressure}", who=me)
    if sheet.edges and not sheet.ready_edges:
        yield say("edges.empty", who=me)


def summary(sheet: Adventurer) -> str:
    return ", ".join(edge.name for edge in sorted(sheet.edges, key=lambda edge: -edge.points)[:3])


GAME = Game(
    slug="trilemma",
    name="Trilemma",
    blurb=gettext_noop(
        "One stat, a few Edges and a debt. Only the players roll, and only when there is a risk."
    ),
    credit=gettext_noop("These are the METAL rules for Trilemma Adventures."),
    accent="moss",
    sheet=Adventurer,
    steps=STEPS,
    pick_name=pick_name,
    actions={
        "test": risks.FaceRisk,
        "cast": risks.Cast,
        "resist": risks.Resist,
        "help": risks.TakeHelp,
        "fate": fate.AskFate,
        "edge": edges.ChangeEdge,
        "refill": edges.Refill,
        "raise_metal": advancing.RaiseMetal,
        "add_points": advancing.AddPoints,
        "new_edge": advancing.NewEdge,
        "price": wealth.AskPrice,
        "buy": wealth.Buy,
        "decline": wealth.Decline,
        "repay": wealth.Repay,
        "arrive": wealth.ArriveAlone,
        "press": foes.Press,
        "foe_cast": foes.FoeCast,
        "relent": foes.Relent,
    },
    table_actions={"arrive": wealth.ArriveTogether, "fate": fate.AskFate, "refill": edges.RefillNpcs},
    words=WORDS,
    tones={
        "escape": "good",
        "suffer": "bad",
        "free": "good",
        "arrest": "awful",
        "yes_good": "good",
        "no_good": "good",
        "yes_surprising": "mixed",
        "no_surprising": "mixed",
        "yes_bad": "bad",
        "no_bad": "bad",
    },
    highlights={
        "condition.added": "injury",
        "item.added": "loot",
        "bought": "loot",
        "advance.metal": "growth",
        "advance.points": "growth",
        "advance.edge": "growth",
    },
    rulings=RULINGS,
    summary=summary,
    prompts=prompts,
    effects=effects,
    asks=("test", "resist"),
    brings=("edge", "second_edge"),
)
