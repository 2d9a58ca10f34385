"""Settings. Those that a host can change come from the environment, and docs/hosting.md lists them."""

import hmac
import os
from pathlib import Path
from urllib.parse import urlsplit
from wsgiref.headers import Headers

import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured
from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict

from psiweb.data import secret_key

django_stubs_ext.monkeypatch()  # lets Django's classes take type arguments
PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside the package. A checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DEBUG = os.environ.get("PSIWEB_DEBUG") == "1"
SECRET_KEY = secret_key()
SIGN_UP_OPEN = os.environ.get("PSIWEB_SIGN_UP", "open") == "open"

# The address that players use. Hosts, trusted origins, cookies and links all follow from it.
PUBLIC_URL = os.environ.get("PSIWEB_URL", "").rstrip("/").lower()
_public = urlsplit(PUBLIC_URL)
if PUBLIC_URL and (_public.scheme not in ("http", "https") or not _public.hostname or _public.path):
    raise ImproperlyConfigured(f"PSIWEB_URL should look like https://table.example.org, with no path: {PUBLIC_URL}")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [_public.hostname])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _public.scheme == "https"
if SECURE_SSL_REDIRECT:
    SECURE_SSL_HOST = _public.netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
# Psiweb answers for its own host name only. Subdomains and the preload list are for the domain's owner to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Cookies are named for the install. The key identifies it, as it outlasts restarts, restores and changes of address.
_install = hmac.new(SECRET_KEY.encode(), b"cookie names", "sha256").hexdigest()[:10]
SESSION_COOKIE_NAME = f"psiweb-{_install}-session"
CSRF_COOKIE_NAME = f"psiweb-{_install}-csrf"
MESSAGE_COOKIE_NAME = f"psiweb-{_install}-messages"
MESSAGE_STORAGE = "accounts.cookies.MessageStorage"
SESSION_COOKIE_AGE = 400 * 24 * 3600  # a guest has nothing but the cookie
CSRF_FAILURE_VIEW = "psiweb.errors.csrf_failure"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

INSTALLED_APPS = [
    "psiweb",
    "exchange",
    "play",
    "characters",
    "campaigns",
    "accounts",
    "rules",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "psiweb.streaming.AsyncStreamingMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django_http_compression.middleware.HttpCompressionMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "psiweb.presses.ActOnceMiddleware",  # outside all that set cookies, so that a repeat gets the same ones
    "accounts.cookies.InstallSessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "psiweb.errors.GuardMiddleware",
]
ROOT_URLCONF = "psiweb.urls"
ASGI_APPLICATION = "psiweb.asgi.application"
TEST_RUNNER = "tests.runner.Pytest"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["psiweb.tags"],
        },
    },
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

try:
    # `psiweb` and manage.py always set it. Anything else must not fall back on whatever Postgres this machine has.
    _database = conninfo_to_dict(os.environ.get("DATABASE_URL") or "host=/DATABASE_URL-is-not-set")
except ProgrammingError:
    raise ImproperlyConfigured("DATABASE_URL should look like postgres://user:password@host/name.") from None
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": _database.pop("dbname", "psiweb"),
        **{name.upper(): _database.pop(name, "") for name in ("user", "password", "host", "port")},
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {
            "connect_timeout": 5,
            "tcp_user_timeout": 15_000,
            **_database,
            "server_side_binding": True,  # with the next, Postgres need not plan the same query anew for each roll
            "prepare_threshold": 2,
            # A request that waits longer than `timeout` gets a 503. The pool's tries to reconnect come ever further
            # apart, so it gives up on them early, and the next request has it start afresh.
            "pool": {"min_size": 2, "max_size": 10, "timeout": 10, "reconnect_timeout": 4},
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

DISCORD_API = "https://discord.com/api/v10"

USE_I18N = False
TIME_ZONE = "UTC"
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0  # always revalidated, so that an upgrade never meets a stale script


def _weak_etag(headers: Headers, path: str, url: str) -> None:
    """Compression would make WhiteNoise's own tag weak, and it would not know it again."""
    file = Path(path).stat()
    headers["ETag"] = f'W/"{file.st_mtime_ns:x}-{file.st_size:x}"'


WHITENOISE_ADD_HEADERS_FUNCTION = _weak_etag

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"class": "psiweb.logs.RedactingFormatter", "format": "%(levelname)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "INFO" if DEBUG else "ERROR"}},
}
