"""Settings. The environment variables read here are described in docs/hosting.md."""

import hashlib
from datetime import timedelta
from pathlib import Path

import environ
from django.utils.csp import CSP

from rushlight.config import databases, folder, hosts, logs

env = environ.Env()

# The wheel carries templates/ and static/ inside this package; a checkout has them beside it.
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "static").is_dir() else PACKAGE.parent

DATA_FOLDER = folder.data_folder(env.str("RUSHLIGHT_DATA", ""))
PUBLIC_URL = hosts.public_url(env.str("RUSHLIGHT_URL", ""))
OPEN_SIGN_UP = env.bool("RUSHLIGHT_OPEN_SIGN_UP", False)
# A public address means a proxy, which is on this machine unless the setting says otherwise.
TRUSTED_PROXIES = hosts.proxies(
    env.list("RUSHLIGHT_PROXIES", default=["127.0.0.1", "::1"] if PUBLIC_URL else [])
)

DEBUG = False
SECRET_KEY = folder.secret_key(DATA_FOLDER, env.str("RUSHLIGHT_SECRET_KEY", ""))
ALLOWED_HOSTS = hosts.allowed_hosts(PUBLIC_URL, env.list("RUSHLIGHT_HOSTS", default=[]))
ROOT_URLCONF = "rushlight.urls"
LOGGING = logs.LOGGING

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.staticfiles",
    "axes",
    "rules.web",
    "campaigns",
    "characters",
]

MIDDLEWARE = [
    "rushlight.server.health.healthz",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "rushlight.server.compression.CompressText",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "campaigns.accounts.signing.stay_signed_in",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "rules.web.access.DeclaredAccess",
    "rules.web.problems.Problems",
    "axes.middleware.AxesMiddleware",
]

_LOADERS = ["django.template.loaders.filesystem.Loader", "rules.web.loader.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": ["django.template.context_processors.request"],
            "loaders": [("django.template.loaders.cached.Loader", _LOADERS)],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "rules.web.templatetags.components",
                "rules.web.templatetags.constants",
                "campaigns.templatetags.campaign",
                "characters.templatetags.sheet",
            ],
        },
    }
]

DATABASES = {"default": databases.database(env.str("DATABASE_URL", ""), DATA_FOLDER)}

LANGUAGE_CODE = env.str("RUSHLIGHT_LANGUAGE", "en-gb")
LOCALE_PATHS = [DATA_FOLDER / "locale"]
TIME_ZONE = "UTC"

# Files

PICTURE_QUOTA_MB = env.int("RUSHLIGHT_PICTURE_QUOTA_MB", 500)
MEDIA_ROOT = DATA_FOLDER / "pictures"
STATIC_URL = "/static/"
STATIC_ROOT = DATA_FOLDER / "cache" / "static"
STATICFILES_DIRS = [ASSETS / "static"]
STATICFILES_FINDERS = [
    "rushlight.config.static.BundleFinder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}
WHITENOISE_KEEP_ONLY_HASHED_FILES = True

# Security

AUTH_USER_MODEL = "campaigns.Person"
SESSION_ENGINE = "campaigns.accounts.devices"
LOGIN_URL = "/sign-in/"
CSRF_FAILURE_VIEW = "rushlight.pages.errors.stale_form"
# A sheet at its limits, edited by hand, has this many fields.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
_CHECKS = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"{_CHECKS}.MinimumLengthValidator"},
    {"NAME": f"{_CHECKS}.CommonPasswordValidator"},
    {"NAME": f"{_CHECKS}.NumericPasswordValidator"},
    {"NAME": f"{_CHECKS}.UserAttributeSimilarityValidator", "OPTIONS": {"user_attributes": ["name"]}},
]

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
# Name and address together, so that one person's slips lock out nobody else at the table.
# The server has already replaced a trusted proxy's address with its client's.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "name", "current", "next", "csrfmiddlewaretoken"]
AXES_LOCKOUT_CALLABLE = "campaigns.accounts.signing.locked_out"

# Browsers share cookies between ports, so without a suffix a demo would sign everyone out of the real server.
COOKIE_SUFFIX = hashlib.sha256(f"cookies:{SECRET_KEY}".encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"rushlight_session_{COOKIE_SUFFIX}"
CSRF_COOKIE_NAME = f"rushlight_csrf_{COOKIE_SUFFIX}"
LANGUAGE_COOKIE_NAME = f"rushlight_language_{COOKIE_SUFFIX}"
SESSION_COOKIE_AGE = 366 * 24 * 60 * 60

HTTPS = PUBLIC_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = HTTPS
SECURE_SSL_REDIRECT = HTTPS
SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://") if HTTPS else None
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
# These two would bind every subdomain to HTTPS, which is for the domain's owner to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

# Anything stricter makes browsers send `Origin: null` with plain forms, which fails the CSRF check.
SECURE_REFERRER_POLICY = "same-origin"
# Browsers ignore this header over plain HTTP, and say so in the console of every page.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
SECURE_CSP = {
    "default-src": [CSP.SELF],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
    "object-src": [CSP.NONE],
}
