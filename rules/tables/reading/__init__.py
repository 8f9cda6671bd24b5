"""Reads tables as people paste and save them. Each reader gives drafts, which `drafts` makes into tables."""

from rules.tables.reading.drafts import Reading
from rules.tables.reading.files import MOST_BYTES, read_file, read_text

__all__ = ["MOST_BYTES", "Reading", "read_file", "read_text"]
