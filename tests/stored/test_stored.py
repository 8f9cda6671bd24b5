"""Databases and exports made by each released format still open whole. make.py makes a new format's."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from campaigns.models import Person
from tests.support.exports import exported, files_in, imported, open_everything
from tests.support.servers import ROOT

EXPORT_ALL = """
import sys
from rushlight.cli import main, open_site
open_site()
from campaigns.models import Campaign
for each in Campaign.objects.all():
    assert main(["export", each.ref, f"{sys.argv[1]}/{each.system}.zip"]) == 0
assert main(["import", f"{sys.argv[1]}/{each.system}.zip"]) == 0
"""


@pytest.mark.parametrize("folder", sorted(Path(__file__).parent.glob("format-*")), ids=lambda path: path.name)
def test_a_stored_database_and_its_exports_open_whole(folder, tmp_path, db, client):
    shutil.copytree(folder / "data", tmp_path / "data")
    ours = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")
    env = {name: value for name, value in os.environ.items() if name not in ours}
    env["RUSHLIGHT_DATA"] = str(tmp_path / "data")
    subprocess.run([sys.executable, "-c", EXPORT_ALL, tmp_path], cwd=ROOT, env=env, check=True)

    host, zips = Person.objects.create(name="Hal", username="hal"), sorted(folder.glob("*.zip"))
    assert len(zips) >= 5
    for path in zips:
        stored = files_in(path.read_bytes())
        campaign = imported(path.read_bytes(), host)
        open_everything(client, campaign, host)
        now = files_in(exported(campaign))
        assert (
            json.loads(stored["manifest.json"])["rows"].items()
            <= json.loads(now["manifest.json"])["rows"].items()
        )
        assert all(now[name] == content for name, content in stored.items() if name.startswith("pictures/"))
        from_database = imported((tmp_path / path.name).read_bytes(), host)
        assert files_in(exported(from_database)) == now
