#!/usr/bin/env python
"""Rushlight's own commands, and Django's."""

import os
import sys

from rules.errors import Refusal
from rushlight import cli


def main() -> int:
    name, *rest = sys.argv[1:] or ["help"]
    if name in cli.commands():
        return cli.main()
    if name == "runserver":
        # Django's development server has no WebSockets, so its pages would never update.
        print("runserver cannot carry live updates, so this starts `rushlight serve`.", file=sys.stderr)
        ports = [word.rpartition(":")[2] for word in rest if not word.startswith("-")]
        return cli.main(["serve", *(f"--port={port}" for port in ports)])
    if name == "migrate" and not {"-h", "--help", "--plan", "--check"} & set(rest):
        _before_migrating_by_hand()

    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rushlight.settings")
    execute_from_command_line()
    if name in ("help", "-h", "--help") and not rest:
        print("\n[rushlight]", *cli.commands(), sep="\n    ")
    return 0


def _before_migrating_by_hand() -> None:
    cli.open_site(migrate=False)
    from rushlight import database

    database.back_up_before_upgrade()


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Refusal as refusal:
        sys.exit(f"rushlight: {refusal}")
