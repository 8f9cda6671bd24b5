import argparse
import sys
from functools import lru_cache
from pathlib import Path

from rules.errors import Refusal
from rushlight.cli import open_site
lazy from campaigns.accounts.models import Person
lazy from campaigns.accounts.names import name_key
lazy from rushlight import database
lazy from rushlight.config import static
lazy from rushlight.transfer.importing import import_campaign

HELP = "Make a new campaign from an exported zip. The server can keep running."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a zip from `rushlight export` or a campaign's Export page")
    parser.add_argument("--narrator", metavar="NAME", help="the account that will run it; default the owner")


def _narrator(name: str | None) -> Person | None:
    if name is None:
        return Person.objects.filter(is_owner=True).order_by("pk").first()
    if person := Person.objects.filter(username=name_key(name)).first():
        return person
    raise Refusal(f"No account is called “{name}”.")


@lru_cache(maxsize=1)  # so that each figure is printed once
def _show(percent: int) -> None:
    if sys.stderr.isatty():
        print(f"{percent}%", end="\r", file=sys.stderr, flush=True)


def run(args: argparse.Namespace) -> int:
    try:
        file = args.file.open("rb")
    except OSError as error:
        raise Refusal(f"Cannot read {args.file} ({error.strerror}).") from error
    with file:
        open_site()
        person = _narrator(args.narrator)
        static.collect_in_turn()  # Log entries are checked by rendering them, icons and all.
        try:
            with database.refusing_faults():
                campaign = import_campaign(file, person, progress=_show)
        except OSError as error:
            raise Refusal(f"Cannot store its pictures ({error.strerror}).") from error
    print(campaign.ref)
    runs = f"{person.name} runs it" if person else "Whoever becomes this server’s owner will run it"
    print(f"Imported. {runs}. Players reclaim their seats through its invite link.", file=sys.stderr)
    return 0
