"""Settings, all from the environment. docs/reference/settings.md describes each."""

import os
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from dittograph import environment

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = environment.data_folder()
CACHE_DIR = Path(os.environ.get("DITTOGRAPH_CACHE_DIR") or platformdirs.user_cache_path("dittograph"))
PIPELINE_CACHE = CACHE_DIR / "pipelines"
PIPELINE_FOLDERS = tuple(Path(p) for p in os.environ.get("DITTOGRAPH_PIPELINE_FOLDERS", "").split(os.pathsep) if p)
PIPELINES_ALLOWED = environment.words("DITTOGRAPH_PIPELINES_ALLOWED")
TAGGED_LANGUAGES = environment.words("DITTOGRAPH_TAGGED_LANGUAGES")
EMBEDDING_MODEL = (
    os.environ.get("DITTOGRAPH_EMBEDDING_MODEL") or "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
)

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TEAM_MODE = DATABASES["default"]["ENGINE"].endswith("postgresql")
# Empty for the embedded worker, which takes its work from the database.
CELERY_BROKER_URL = os.environ.get("CELERY_BROKER_URL", "")

# Empty where only this machine is served.
PUBLIC_URL = environment.public_url()
SECRET_KEY = environment.secret_key(DATA_DIR, shared=TEAM_MODE and bool(PUBLIC_URL))
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(str(urlsplit(PUBLIC_URL).hostname))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Joining the browsers' preload list is for the domain's owner to decide, at the proxy.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        # Plotly styles its charts inline, and draws heatmaps as images.
        "style-src": ["'self'", "'unsafe-inline'"],
        "img-src": ["'self'", "data:", "blob:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
# Cookies ignore the port, so another Django site on this machine would overwrite the usual name.
SESSION_COOKIE_NAME = "dittograph_session"
SESSION_COOKIE_AGE = 30 * 24 * 3600
CSRF_FAILURE_VIEW = "dittograph.error_pages.csrf_failure"
LOGIN_URL = "/sign-in/"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
# Apart from files. A form can tick every member of a large family.
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 50_000

INSTALLED_APPS = [
    "dittograph",
    "corpus",
    "similarity",
    "review",
    "accounts",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.humanize",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "dittograph.assets.StaticFiles",
    "dittograph.logs.log_requests",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "dittograph.guards.Guards",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "accounts.retries.count_once",
    "review.freshness.FreshnessFirst",
]
ROOT_URLCONF = "dittograph.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.static",
                "django.contrib.humanize.templatetags.humanize",
                "review.templatetags.ui",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.tokens.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["corpus.rest.JSONParser"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "corpus.rest.Pagination",
    "DEFAULT_SCHEMA_CLASS": "dittograph.openapi.Schema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "corpus.rest.handle_exception",
    # Exports have a `format` parameter of their own.
    "URL_FORMAT_OVERRIDE": None,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Dittograph API",
    "DESCRIPTION": "Everything that [the pages](/) do. Send a token from [your account](/account/) as a bearer token.",
    "VERSION": "1",
    "SERVE_PERMISSIONS": ["rest_framework.permissions.IsAuthenticated"],
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "SCHEMA_PATH_PREFIX": r"/api(/corpora/\{corpus_id\}(?=/.))?",
    # Choices stay with their fields: many share a name, such as `state`, and nothing else.
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "filter": True, "validatorUrl": None, "defaultModelsExpandDepth": 0},
}

STATIC_URL = "/static/"
# Found without importing Plotly.
_plotly = Path(str(getattr(find_spec("plotly"), "origin", ""))).parent
STATICFILES_DIRS = [BASE_DIR / "static", ("plotly", _plotly / "package_data")]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "dittograph.assets.Storage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_ALLOW_ALL_ORIGINS = False
# The browser asks each time whether our own small files have changed.
WHITENOISE_MAX_AGE = 0

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "dittograph.logs.Formatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": environment.log_level() or ("INFO" if PUBLIC_URL else "WARNING")},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Refusals are in the request log already, and a short queue is no news.
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
        # It warns that the embedded transport has no host name.
        "kombu.connection": {"level": "ERROR"},
    },
}

USE_I18N = False
TIME_ZONE = "UTC"

# Asked before a run adopts a new scoring profile. It is named here, since `similarity` knows nothing of verdicts.
REFIT_CHECK = "review.decisions.evidence.RefitCheck"
