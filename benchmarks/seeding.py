"""Fills the database that the environment names, in a process of its own, and prints who sits where.

python -m benchmarks.seeding new:aoad large:aoad crowd:300
"""

import json
import sys

from rushlight.cli import open_site


def main(orders: list[str]) -> None:
    open_site()
    from django.db import connection, transaction

    from benchmarks import campaigns

    seeded = {}
    for order in orders:
        kind, *details = order.split(":")
        with transaction.atomic():
            seeded[order] = campaigns.KINDS[kind](*details)
    if connection.vendor == "postgresql":  # as autovacuum would have, had the data come slowly
        connection.cursor().execute("VACUUM ANALYZE")
    print(json.dumps(seeded))


if __name__ == "__main__":
    main(sys.argv[1:])
