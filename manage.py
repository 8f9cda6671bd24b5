#!/usr/bin/env python
"""Rushlight's own commands, and Django's."""

import os
import sys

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

    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rushlight.settings")
    execute_from_command_line()
    if name in ("help", "-h", "--help") and not rest:
        print("\n[rushlight]", *cli.commands(), sep="\n    ")
    return 0


if __name__ == "__main__":
    sys.exit(main())
