"""The real settings, pointed at the database of the test run that started this server."""

import os

from rushlight.settings import *  # noqa: F403
from rushlight.settings import DATABASES, PASSWORD_HASHERS

DATABASES["default"]["NAME"] = os.environ["TEST_DATABASE_NAME"]
PASSWORD_HASHERS.insert(0, "django.contrib.auth.hashers.MD5PasswordHasher")
