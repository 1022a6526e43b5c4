"""Where a database is: a path or a URL, read without ever repeating a password."""

import re
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from combatlog.store.errors import StoreError

_EXAMPLE = "postgresql://user:password@host/dbname"


class Location(NamedTuple):
    url: URL
    label: str
    """How messages name it."""
    path: Path | None = None

    @property
    def key(self) -> str:
        """The same for the same database, whatever the password."""
        if self.path:
            return str(self.path)
        url = self.url
        host = url.host or url.query.get("host")
        return f"{host}:{url.port or url.query.get('port')}/{url.database}"


def locate(typed: str | Path) -> Location:
    text = str(typed)
    if isinstance(typed, Path):
        return _file(text)
    if text.startswith("sqlite:///"):
        return _file(text.removeprefix("sqlite:///"))
    if re.match(r"postgres(ql)?(\+\w+)?://", text):
        return _postgres("postgresql+psycopg://" + text.partition("://")[2])
    if re.search(r"://|^postgres(ql)?:|password=|^[^/\\]{2,}:.*@", text):
        raise StoreError(f"The database must be a file's path or a URL like {_EXAMPLE}.")
    return _file(text)


def _file(text: str) -> Location:
    if text.strip() in ("", ":memory:") or "\0" in text:
        raise StoreError("The database must be a file's path or a Postgres URL.")
    path = Path(text).expanduser().resolve()
    return Location(URL.create("sqlite", database=str(path)), text, path)


def _postgres(text: str) -> Location:
    if text.count("@") > 1:
        raise StoreError("The database URL has more than one @. In a password, write @ as %40.")
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise StoreError(
            f"The database URL cannot be read. It should be like {_EXAMPLE}."
        ) from None
    plain = re.fullmatch(r"[\w-]+", url.database or "") and "@" not in text.rpartition("/")[2]
    return Location(url, f"The Postgres database{f' {url.database}' if plain else ''}")
