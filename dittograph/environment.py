"""What the settings read from the environment and the data folder. A bad value stops the program with its name."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs

from corpus.files import drafting


class BadSetting(Exception):
    """Not an ImproperlyConfigured, which Django would hold back and report as something else."""


def words(name: str) -> tuple[str, ...]:
    return tuple(os.environ.get(name, "").replace(",", " ").split())


def log_level() -> str:
    level = os.environ.get("DITTOGRAPH_LOG_LEVEL", "").upper()
    if level not in ("", "DEBUG", "INFO", "WARNING", "ERROR"):
        raise BadSetting("DITTOGRAPH_LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR.")
    return level


def data_folder() -> Path:
    folder = Path(os.environ.get("DITTOGRAPH_DATA_DIR") or platformdirs.user_data_path("dittograph"))
    folder = folder.expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A folder that holds other things is left as its owner set it: each of our files is private too.
        if not any(folder.iterdir()) and os.access(folder, os.W_OK):
            with suppress(PermissionError):
                folder.chmod(0o700)
    except OSError as error:
        raise BadSetting(_unusable(folder, error)) from None
    return folder


def public_url() -> str:
    url = os.environ.get("DITTOGRAPH_URL", "").rstrip("/")
    if url and not _is_origin(url):
        raise BadSetting(f"DITTOGRAPH_URL is “{url}”. Give it as https://dittograph.example.org, with no path.")
    return url


def secret_key(folder: Path, shared: bool) -> str:
    """`shared` says that other machines may serve the same people, and so need the same key."""
    key = os.environ.get("DITTOGRAPH_SECRET_KEY", "")
    if len(key) >= 50:
        return key
    if key or shared:
        raise BadSetting(
            "Set DITTOGRAPH_SECRET_KEY to the same 50 or more random characters for every process. To make some:\n"
            "  python3 -c 'import secrets; print(secrets.token_urlsafe(50))'"
        )
    path = folder / "secret-key"
    try:
        if not path.exists():
            _make_key(path)
        return path.read_text(encoding="utf-8")
    except OSError as error:
        raise BadSetting(_unusable(folder, error)) from None


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(folder / "dittograph.sqlite3")}
    if url := os.environ.get("DATABASE_URL"):
        try:
            config = dict(dj_database_url.parse(url))
        except ValueError:
            config = {"ENGINE": ""}
    if config["ENGINE"].endswith("sqlite3"):
        config["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": "PRAGMA journal_mode=WAL"}
    elif config["ENGINE"].endswith("postgresql"):
        config["OPTIONS"] = {"connect_timeout": 10} | config.get("OPTIONS", {})
    else:
        raise BadSetting("DATABASE_URL must read like postgres://USER:PASSWORD@HOST/NAME.")
    return config | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def _make_key(path: Path) -> None:
    """Under a lock, so that two first commands at once agree on one key."""
    from filelock import FileLock

    with FileLock(f"{path}.lock"):
        if not path.exists():
            with drafting(path) as draft:
                draft.write_text(secrets.token_urlsafe(50), encoding="utf-8")


def _is_origin(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and url.count("/") == 2
    except ValueError:
        return False


def _unusable(folder: Path, error: OSError) -> str:
    return (
        f"The data folder {folder} cannot be used: {error.strerror}. Mend that, or name another in DITTOGRAPH_DATA_DIR."
    )
