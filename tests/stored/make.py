"""Makes tests/stored/format-N/ for the current format: `python -m tests.stored.make [FOLDER]`.

What it makes stands for data in people's hands, so it is never made again.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from rushlight.cli import open_site


def make(data):
    os.environ["RUSHLIGHT_DATA"] = data
    os.environ.pop("DATABASE_URL", None)
    open_site()
    from django.conf import settings
    from django.db import connection

    from campaigns.models import Person
    from rules.registry import GAMES
    from rushlight.transfer.format import VERSION
    from tests.support.exports import exported, furnished_demo

    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name(f"format-{VERSION}")
    if folder.exists():
        sys.exit(f"{folder} exists, and is never made again. A new format gets a folder of its own.")
    host = Person.objects.create(name="Narrator", username="narrator", password="!", is_owner=True)
    exports = {system: exported(furnished_demo(system, host)) for system in GAMES}
    shutil.copytree(settings.MEDIA_ROOT, folder / "data" / "pictures")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(folder / "data" / "rushlight.sqlite3")])
    connection.close()
    for system, content in exports.items():
        (folder / f"{system}.zip").write_bytes(content)
    print(folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        make(scratch)
