"""Reads routes.txt."""

from dataclasses import dataclass
from pathlib import Path

from django.urls import get_resolver, reverse

VIEWING = "narrator viewing as the player"
MEMBERS = {"narrator", "player", "other", "spectator"}
ACCOUNTS = {"narrator", "outsider", "owner"}
PEOPLE = MEMBERS | ACCOUNTS | {"removed"}
GROUPS = {
    "anyone": PEOPLE | {"stranger"},
    "welcome": PEOPLE - {"removed"} | {"stranger"},
    "people": PEOPLE,
    "settled": MEMBERS | ACCOUNTS,
    "accounts": ACCOUNTS,
    "members": MEMBERS | {VIEWING},
    "players": {"narrator", "player", "other", VIEWING},
    "owners": {"narrator", "player", VIEWING},
    "chosen": {"narrator", "other"},
    "author": {"player"},
    "narrator": {"narrator"},
    "owner": {"owner"},
    "nobody": set(),
}


def patterns(resolver=None, inside=False):
    """Every route's name, and whether it lies in a campaign."""
    for each in (resolver or get_resolver()).url_patterns:
        if hasattr(each, "url_patterns"):
            yield from patterns(each, inside or "campaign" in each.pattern.regex.groupindex)
        else:
            yield each.name, inside


IN_CAMPAIGN = dict(patterns())


@dataclass(frozen=True)
class Route:
    name: str
    group: str  # ends in "?" if it may find nothing in this game, and in "!" if it acts outside the database
    methods: tuple[str, ...]
    args: tuple[str, ...]
    fields: tuple[tuple[str, str], ...]

    def __str__(self):
        return " ".join((self.name, *self.args))

    @property
    def allowed(self):
        return GROUPS[self.group.rstrip("?!")]

    def path(self, ids, viewing=""):
        place = [ids["campaign"] + (viewing and f"~{viewing}")] if IN_CAMPAIGN[self.name] else []
        return reverse(self.name, args=[*place, *(ids.get(arg, arg) for arg in self.args)])

    def form(self, ids):
        return {name: ids.get(value, value) for name, value in self.fields}


def _routes():
    for line in Path(__file__).with_suffix(".txt").read_text().splitlines():
        if line and not line.startswith("#"):
            terms, names = line.split(" : ")
            group, method, *given = terms.split()
            methods = ("GET", "POST") if method == "BOTH" else (method,)
            args = tuple(each for each in given if "=" not in each)
            fields = tuple(tuple(each.split("=")) for each in given if "=" in each)
            yield from (Route(name, group, methods, args, fields) for name in names.split())


ROUTES = list(_routes())


def member_called(table, name):
    return None if name == "stranger" else table.narrator if name == VIEWING else getattr(table, name)
