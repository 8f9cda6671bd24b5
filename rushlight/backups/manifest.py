"""What a backup holds. docs/backups.md describes the format."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

MANIFEST = "backup.json"
PICTURES = "pictures/"
VERSION = 1


def table_file(table: str) -> str:
    return f"tables/{table}.jsonl"


class Table(BaseModel):
    columns: list[str]
    rows: int


class Manifest(BaseModel):
    format: Literal["rushlight-backup"]
    version: int
    made: datetime
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]
    pictures: int
