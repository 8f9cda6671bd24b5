"""The real settings, on a data folder that is thrown away."""

# ruff: noqa: E402

import atexit
import os
import shutil
import tempfile

os.environ["RUSHLIGHT_DATA"] = tempfile.mkdtemp(prefix="rushlight-tests-")
atexit.register(shutil.rmtree, os.environ["RUSHLIGHT_DATA"], ignore_errors=True)

from rushlight.settings import *  # noqa: F403
from rushlight.settings import DATA_FOLDER, DATABASES, STATIC_ROOT, STORAGES

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because threads cannot write to a database in memory at the same time.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_FOLDER / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
else:
    DATABASES["default"]["TEST"] = {"NAME": f"test_rushlight_{os.getpid()}"}
# Threads that tests start must not keep the test database open.
DATABASES["default"]["CONN_MAX_AGE"] = 0

STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT.mkdir(parents=True)
WHITENOISE_AUTOREFRESH = WHITENOISE_USE_FINDERS = True
