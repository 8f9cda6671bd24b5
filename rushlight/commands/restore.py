import argparse
from pathlib import Path

from rules.errors import Refusal
from rushlight.cli import open_site
lazy from rushlight import database
lazy from rushlight.backups.restoring import reload_open_pages, restore
lazy from rushlight.server.exclusive import no_server

HELP = "Bring back a backup, onto either database. Stop the server first."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a zip made by `rushlight backup`")
    parser.add_argument("--overwrite", "--force", action="store_true", help="replace the data that is here")


def run(args: argparse.Namespace) -> int:
    try:
        args.file.open("rb").close()
    except OSError as error:
        raise Refusal(f"Cannot read {args.file} ({error.strerror}).") from error
    open_site(migrate=False)
    with no_server("Stop it, then restore."), database.refusing_faults():
        manifest, kept = restore(args.file, overwrite=args.overwrite)
        database.bring_up_to_date(back_up=False)
        reload_open_pages()
    print(f"Restored the backup of {manifest.made:%Y-%m-%d %H:%M} UTC.")
    if kept:
        print(f"What was here before is in {kept}.")
    return 0
