import argparse
from pathlib import Path

lazy from django.conf import settings

from rules.errors import Refusal
from rushlight.cli import open_site
lazy from rushlight import database, saving
lazy from rushlight.backups import automatic, schema, writing

HELP = "Copy everything the server holds into one zip. The server can keep running."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, help="a file or a folder; default backups/ in the data folder"
    )
    parser.add_argument("--overwrite", "--force", action="store_true", help="replace the file if it exists")


def run(args: argparse.Namespace) -> int:
    open_site(migrate=False)
    if not schema.applied():
        raise Refusal(
            f"There is nothing to back up in {settings.DATA_FOLDER}. Check RUSHLIGHT_DATA and DATABASE_URL."
        )
    path: Path = args.file or automatic.new_path("rushlight")
    with database.refusing_faults():
        path = saving.destination(path, writing.file_name("rushlight"), overwrite=args.overwrite)
        writing.save(path)
    print(path)
    return 0
