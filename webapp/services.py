"""How the database and Redis are reached, where their clients' defaults do not suit a long-running site."""

from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import environ

# By default, either side waits two hours for a machine that has vanished, and the server keeps its locks that long.
_KEEPALIVES = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}
_POSTGRES_OPTIONS = {
    **_KEEPALIVES,
    "connect_timeout": 5,
    "tcp_user_timeout": 30_000,
    "options": " ".join(f"-c tcp_{name}={value}" for name, value in _KEEPALIVES.items()),
}
_SQLITE_OPTIONS = {
    "transaction_mode": "IMMEDIATE",  # A deferred one fails at once when it meets the write lock.
    "timeout": 60,
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
}
_SQLITE = "django.db.backends.sqlite3"


def database_settings(url: str, home: Path) -> dict[str, Any]:
    database: dict[str, Any] = (
        environ.Env.db_url_config(url) if url else {"ENGINE": _SQLITE, "NAME": home / "svod.sqlite3"}
    )
    defaults: dict[str, Any] = _SQLITE_OPTIONS if database.get("ENGINE") == _SQLITE else _POSTGRES_OPTIONS
    options = {**defaults, **database.get("OPTIONS", {})}
    return {**database, "OPTIONS": options, "CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}


def redis_url(url: str) -> str:
    """Only the forms that Celery and redis-py read alike. Unless told to, Celery checks no certificate."""
    if not url:
        return ""
    address = urlsplit(url)
    options = dict(parse_qsl(address.query))
    if address.scheme not in ("redis", "rediss") or not all(name.startswith("ssl_") for name in options):
        raise SystemExit("Write REDIS_URL like redis://[USER:PASSWORD@]HOST[:PORT][/NUMBER], or rediss://…[?ssl_…=…].")
    if address.scheme == "rediss":
        options["ssl_cert_reqs"] = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    return address._replace(query=urlencode(options)).geturl() if options else url
