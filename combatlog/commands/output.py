"""Writing files. None is ever left half-written, and none overwrites a database."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from combatlog.commands.shell import Shell
from combatlog.engine.errors import Refused

_SQLITE = b"SQLite format 3\0"
_COMPANIONS = ("", "-journal", "-wal", "-shm")


@contextmanager
def new_file(shell: Shell, name: str, *, over_a_database: bool = False) -> Iterator[Path]:
    """A scratch path that takes the place of `name` once it is whole."""
    shell.refuse_in_file("anything that writes a file")
    try:
        target = Path(name).expanduser().resolve()
        _check(shell, target, name, over_a_database)
        scratch = target.with_name(f".{target.name[:100]}.{os.getpid()}.part")
        try:
            scratch.touch()
            yield scratch
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise Refused(f"{name} cannot be written: {getattr(error, 'strerror', error)}.") from None


def _check(shell: Shell, target: Path, name: str, over_a_database: bool) -> None:
    if ours := shell.log().database.location.path:
        same = target.exists() and ours.exists() and target.samefile(ours)
        if same or str(target) in (f"{ours}{ending}" for ending in _COMPANIONS):
            raise Refused(f"{name} is the database itself. Choose another file.")
    if not target.exists():
        return
    if not target.is_file():
        raise Refused(f"{name} is not an ordinary file. Give a file's name.")
    with target.open("rb") as file:
        if file.read(len(_SQLITE)) == _SQLITE and not over_a_database:
            raise Refused(f"{name} is a database, and is left as it is. Choose another file.")


def write_text(shell: Shell, name: str, pieces: Iterable[str]) -> None:
    with new_file(shell, name) as path, path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(pieces)
        file.flush()
        os.fsync(file.fileno())
