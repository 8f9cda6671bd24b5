import argparse
import json
import sys
from pathlib import Path

from rules.dice import Dice
from rules.errors import Refusal
from rules.tables.calls import Shelf
from rules.tables.chances import faults
from rules.tables.reading import MOST_BYTES, read_file
from rules.tables.rolling import roll_table
from rules.tables.table import Table

HELP = "Roll on a random table in a text, Markdown, CSV, xlsx or Foundry file."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the file, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print the tables read, and roll nothing")
    parser.add_argument("--name", help="the table to roll, if not the first")
    parser.add_argument(
        "--join-columns", action="store_true", help="keep a row's columns together as one result"
    )


def run(args: argparse.Namespace) -> int:
    reading = read_file(_contents(args.file), "" if args.file == "-" else args.file, args.join_columns)
    shelf = Shelf({table.name: table for table in reading.tables})
    tables = [_named(args.name, reading.tables)] if args.name else reading.tables
    for warning in reading.warnings:
        _warn(warning)
    for table in tables if args.json else tables[:1]:
        for fault in faults(table):
            _warn(f"{table.name}: {fault.reason}")
        for name in shelf.missing(table):
            _warn(f"{table.name}: it calls “{name}”, which is not in this file.")
    if args.json:
        try:
            shelf.refuse_loops(*tables)
        except Refusal as loop:
            _warn(str(loop))
        print(json.dumps([table.model_dump(include={"name", "dice", "rows"}) for table in tables], indent=2))
        return 0
    if len(tables) > 1:
        _warn(f"this is the first of {len(tables)} tables. Choose another with --name.")
    outcome = roll_table(tables[0], Dice(), shelf)
    print(f"{tables[0].name} ({tables[0].dice}: {outcome.total}): {outcome.text}")
    return 0


def _contents(name: str) -> bytes:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {name}: {error.strerror}.") from None


def _named(name: str, tables: list[Table]) -> Table:
    for table in tables:
        if name.casefold() in (table.name.casefold(), table.block.casefold()):
            return table
    raise Refusal(
        f"There is no table called “{name}”. There are: {', '.join(table.name for table in tables)}."
    )


def _warn(warning: str) -> None:
    print(f"warning: {warning}", file=sys.stderr)
