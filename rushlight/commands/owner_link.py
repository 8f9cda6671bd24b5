import argparse

from rules.errors import Refusal
from rushlight.cli import open_site
from rushlight.commands.serve import DEFAULT_PORT, port
lazy from campaigns.accounts.owner import owner_path
lazy from rushlight.server.running import local_base

HELP = "Print the one-time link that makes its first visitor the owner."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=port, default=DEFAULT_PORT, help="the server's port; default %(default)s"
    )


def run(args: argparse.Namespace) -> int:
    open_site()
    path = owner_path()
    if path is None:
        raise Refusal("This server has an owner already. `rushlight reset-password` gets them back in.")
    print(local_base(args.port) + path)
    return 0
