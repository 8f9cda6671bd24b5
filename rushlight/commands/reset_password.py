import argparse
import sys
from getpass import getpass

lazy from axes.utils import reset

from rules.errors import Refusal
from rushlight.cli import open_site
lazy from campaigns.accounts.credentials import change_password
lazy from campaigns.accounts.names import name_key
lazy from campaigns.models import Person

HELP = "Give an account a new password, and sign it out everywhere."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="the name it signs in with; default the owner")
    parser.epilog = "The password is asked for, or read from standard input when that is not a terminal."


def run(args: argparse.Namespace) -> int:
    open_site()
    wanted = {"is_owner": True} if args.name is None else {"username": name_key(args.name)}
    person = Person.objects.filter(**wanted).first()
    if person is None and args.name is None:
        raise Refusal("This server has no owner yet. `rushlight owner-link` prints the link that makes one.")
    if person is None:
        raise Refusal(f"No account is called {args.name}. A guest has no password, and uses the invite link.")
    change_password(person, _new_password(person.name))
    reset(username=person.username)  # Whoever forgot it has probably locked themselves out by guessing.
    print(f"{person.name} has a new password, and is signed out everywhere.")
    return 0


def _new_password(name: str) -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    try:
        password = getpass(f"New password for {name}: ")
        if password == getpass("Again: "):
            return password
    except EOFError:
        raise KeyboardInterrupt from None
    raise Refusal("The two passwords differ, so nothing was changed.")
