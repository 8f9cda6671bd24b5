import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def data_beside(module_file: str, name: str) -> dict[str, Any]:
    """A TOML file in the same folder as a module: pass `__file__`."""
    return tomllib.loads(Path(module_file).with_name(name).read_text(encoding="utf-8"))
