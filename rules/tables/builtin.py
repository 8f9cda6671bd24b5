from rules.datafiles import data_beside
from rules.tables.table import Row, Table


def tables_beside(module_file: str) -> dict[str, Table]:
    """A game's tables.toml. Rows count up from `first`, on one die unless `dice` says otherwise."""
    return {
        key: Table(
            name=table["name"],
            dice=table.get("dice", f"d{len(table['rows'])}"),
            rows=tuple(
                Row(low=number, high=number, text=text)
                for number, text in enumerate(table["rows"], table.get("first", 1))
            ),
        )
        for key, table in data_beside(module_file, "tables.toml").items()
    }
