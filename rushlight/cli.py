"""The `rushlight` command. Only the chosen command is imported, so most start without Django."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path
from types import ModuleType
lazy from importlib import metadata

lazy import django

from rules.errors import Refusal
lazy from rushlight import database

INTERRUPTED = 130


def commands() -> dict[str, str]:
    """Each command's name, with the module that holds it."""
    stems = sorted(path.stem for path in Path(__file__).with_name("commands").glob("[!_]*.py"))
    return {stem.rstrip("_").replace("_", "-"): f"rushlight.commands.{stem}" for stem in stems}


def open_site(*, migrate: bool = True) -> None:
    """Set Django up, check the data folder and the database, and bring the database up to date."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rushlight.settings")
    django.setup()

    database.connect()
    if migrate:
        database.bring_up_to_date()


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="replace")  # On Windows a pipe has few characters.
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    name, *rest = words
    if name not in commands():
        _overview().parse_args([name])  # Prints the help, the version or the mistake, and exits.
    try:
        command = import_module(commands()[name])
        status: int = command.run(_parser(name, command).parse_args(rest))
        sys.stdout.flush()
    except Refusal as refusal:
        print(f"rushlight: {refusal}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _parser(name: str, command: ModuleType) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"rushlight {name}", description=command.HELP)
    command.add_arguments(parser)
    return parser


def _overview() -> argparse.ArgumentParser:
    try:
        version = metadata.version("rushlight")
    except metadata.PackageNotFoundError:
        version = "(not installed)"
    parser = argparse.ArgumentParser(
        prog="rushlight",
        description="A campaign manager for rules-light tabletop games. With no command, it serves.",
        epilog="`rushlight COMMAND --help` describes a command.",
    )
    parser.add_argument("--version", action="version", version=f"rushlight {version}")
    choices = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, module in commands().items():
        choices.add_parser(name, help=import_module(module).HELP.replace("%", "%%"))
    return parser
