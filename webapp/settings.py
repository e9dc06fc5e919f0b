"""Settings. All that an operator may change comes from the environment: see docs/operator.md."""

from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.utils.translation import gettext_lazy as _

from essays.files.limits import MAX_PILE_FILES
from webapp.home import data_folder, secret_key
from webapp.services import database_settings, redis_url

django_stubs_ext.monkeypatch()  # Lets annotations subscript ModelAdmin, QuerySet and the like.
env = environ.Env()

BASE_DIR = Path(__file__).resolve().parent.parent
SVOD_HOME = data_folder()
SECRET_KEY = env.str("SVOD_SECRET_KEY", "") or secret_key(SVOD_HOME)
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

SITE_URL = env.str("SVOD_URL", "").rstrip("/")  # The address that users type, when it is a name or a proxy's.
PROXY_ADDRESS = env.str("SVOD_PROXY", "127.0.0.1")
if SITE_URL:
    if urlsplit(SITE_URL).scheme not in ("http", "https") or urlsplit(SITE_URL).path:
        raise SystemExit(f"SVOD_URL is {SITE_URL}; write it like https://svod.school.example, with no path.")
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = SITE_URL.startswith("https:")
SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)$"]  # Probes come past the proxy.
SECURE_HSTS_SECONDS = 30 * 24 * 3600 if SESSION_COOKIE_SECURE else 0
# HSTS for subdomains and the browsers' preload list would bind the school's other sites, which is not for Svod to do.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "webapp",
    "webapp.accounts",
    "webapp.jobs",
    "webapp.operating",
    "webapp.desk",
    "webapp.asking",
    "webapp.scenarios",
    "webapp.chat",
    "webapp.linking",
    "webapp.summaries",
    "webapp.suggestions",
    "essays",
    "kbqa.store",
    "kbqa.store.rdf",
    "kbqa.graph",
    "dialog.scenarios",
    "webapp.curation",
    "webapp.graphs",
    "webapp.documents",
    "unfold",
    "unfold.contrib.filters",
    "unfold.contrib.forms",
    "django.contrib.admin.apps.SimpleAdminConfig",  # The URLs find its pages, so that commands need not.
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "axes",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "webapp.operating.metrics.timed_requests",
    "webapp.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "webapp.middleware.reload_when_signed_out",
    "webapp.middleware.leave_form_addresses",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "webapp.urls"
WSGI_APPLICATION = "webapp.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "webapp.accounts.askers.navigation",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
WHITENOISE_USE_FINDERS = True  # Served from where they lie, so there is no collectstatic step.

DATABASES = {"default": database_settings(env.str("DATABASE_URL", ""), SVOD_HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = redis_url(env.str("REDIS_URL", ""))
JOB_LEASE = timedelta(seconds=env.float("SVOD_LEASE_SECONDS", 30))
WAITING_CALLS = env.int("SVOD_WAITING_QUESTIONS", 50)
KEEP_DAYS = env.int("SVOD_KEEP_DAYS", 0)
OPEN_TO_VISITORS = env.bool("SVOD_OPEN_TO_VISITORS", False)

WIKISOURCE_URL = env.str("SVOD_WIKISOURCE_URL", "https://ru.wikisource.org/w/api.php")
WIKIPEDIA_URL = env.str("SVOD_WIKIPEDIA_URL", "")
WIKIDATA_URL = env.str("SVOD_WIKIDATA_URL", "https://www.wikidata.org/w/api.php")
REMOTE_HOSTS = env.str("SVOD_REMOTE_HOSTS", "query.wikidata.org,www.wikidata.org").lower().replace(",", " ").split()
SPARQL_SECONDS = env.float("SVOD_SPARQL_SECONDS", 10)
CONTACT = env.str("SVOD_CONTACT", "")

DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 2**20  # A million characters to summarise, each escaped to six bytes.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 11_000  # An entry of the knowledge base: ten fields for each of up to 1,000 facts.
DATA_UPLOAD_MAX_NUMBER_FILES = MAX_PILE_FILES

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"

# A class shares one address and a pupil knows the teacher's name, so only the pair is locked out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_ENABLE_RETRY_AFTER_HEADER = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "webapp.api.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["webapp.api.authentication.IsTeacher"],
    "DEFAULT_RENDERER_CLASSES": ["webapp.api.rendering.JSONRenderer"],
    "DEFAULT_THROTTLE_CLASSES": ["rest_framework.throttling.UserRateThrottle"],
    "DEFAULT_THROTTLE_RATES": {
        "user": env.str("SVOD_API_RATE", "1200/min"),
        "anon": env.str("SVOD_VISITOR_RATE", "60/min"),
    },
    "NUM_PROXIES": 0,  # The server has already put a trusted proxy's client in REMOTE_ADDR.
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "PAGE_SIZE": 50,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Svod API",
    "DESCRIPTION": "Make a token on the Account page and send it as `Authorization: Bearer TOKEN`.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {"JobState": ["open", "done", "failed"], "EntityType": "kbqa.store.schema.TYPES"},
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": STATIC_URL + "site/icon.svg",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

LANGUAGE_CODE = "ru"
LANGUAGES = [("ru", "Русский"), ("en", "English")]
TIME_ZONE = env.str("SVOD_TIME_ZONE", "Europe/Moscow")

UNFOLD: dict[str, Any] = {
    "SITE_TITLE": _("Svod"),
    "SITE_HEADER": _("Svod"),
    "SITE_URL": "/",
    "SITE_ICON": STATIC_URL + "site/icon.svg",
    "STYLES": [STATIC_URL + "site/admin.css"],
    "SIDEBAR": {"navigation": "webapp.admin_menu.groups"},
    "SITE_FAVICONS": [{"rel": "icon", "type": "image/svg+xml", "href": STATIC_URL + "site/icon.svg"}],
    "COLORS": {  # The site's ink blue.
        "primary": {
            str(shade): f"oklch({lightness}% {0.02 if shade < 200 else 0.09} 258)"
            for shade, lightness in zip(
                (50, *range(100, 1000, 100), 950), (97, 94, 88, 80, 70, 58, 42, 36, 31, 27, 21), strict=True
            )
        }
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"class": "webapp.logs.WithoutUsersText", "format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        **{name: {"level": "ERROR"} for name in ("django.request", "waitress.queue")},
        # A request that is too large is the user's slip, and its answer says so.
        **{f"django.security.{name}": {"level": "CRITICAL"} for name in ("RequestDataTooBig", "TooManyFilesSent")},
    },
}
