"""Writing files. None is ever left half-written, and none overwrites a database."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from combatlog.commands.terminal.shell import Shell
from combatlog.commands.terminal.verbs import F, option
from combatlog.engine.kernel.errors import Refused

FORMATS = ("text", "markdown", "html")
_ENDINGS = {".md": "markdown", ".html": "html", ".htm": "html"}
_SQLITE = b"SQLite format 3\0"
_COMPANIONS = ("-journal", "-wal", "-shm")


def _choose_to_replace(ctx: click.Context, _: click.Parameter, replace: bool) -> None:
    if replace and ctx.obj is not None:
        ctx.obj.choose("replace", True)


replace_option = option(
    "--replace",
    is_flag=True,
    expose_value=False,
    callback=_choose_to_replace,
    help="Overwrite the file if it exists.",
)


def output_options(about: str) -> Callable[[F], F]:
    """Give a command `-o FILE`, as its argument `output`, and `--replace`."""
    return lambda command: option("-o", "--output", metavar="FILE", help=about)(
        replace_option(command)
    )


@contextmanager
def new_file(
    shell: Shell, name: str, *, is_a_database: bool = False, over_a_database: bool = False
) -> Iterator[Path]:
    """A scratch path that takes the place of `name` once it is whole."""
    shell.refuse_in_file("anything that writes a file")
    try:
        # Unlike Path's own, these two leave a loop of links or an unknown ~user as it is.
        target = Path(os.path.realpath(os.path.expanduser(name)))  # noqa: PTH111
        _check(shell, target, name, over_a_database)
        scratch = _scratch_for(target)
        try:
            scratch.touch()
            yield scratch
            _put_in_place(scratch, target, is_a_database=is_a_database)
        finally:
            scratch.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise Refused(f"{name} cannot be written: {getattr(error, 'strerror', error)}.") from None


def _check(shell: Shell, target: Path, name: str, over_a_database: bool) -> None:
    if ours := shell.log().database.location.path:
        same = target.exists() and ours.exists() and target.samefile(ours)
        if same or str(target) in (f"{ours}{ending}" for ending in ("", *_COMPANIONS)):
            raise Refused(f"{name} is the database itself. Choose another file.")
    if not target.exists():
        return
    if not target.is_file():
        raise Refused(f"{name} is not an ordinary file. Give a file's name.")
    with target.open("rb") as file:
        if file.read(len(_SQLITE)) == _SQLITE and not over_a_database:
            advice = "Choose another file. Only `backup --replace` overwrites one."
            raise Refused(f"{name} is a database, and is left as it is. {advice}")


@contextmanager
def database_made_if_all_goes_well(shell: Shell) -> Iterator[None]:
    """Where the SQLite file is yet to be made, work on a scratch one that then takes its place."""
    location = shell.log().database.location
    label, path = location.label, location.path
    if path is None or os.path.lexists(path):
        yield
        return
    scratch = _scratch_for(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch.touch()
        try:
            with shell.elsewhere(scratch):
                yield
            path.touch(exist_ok=False)  # Someone else may have made it in the meantime.
            _put_in_place(scratch, path, is_a_database=True)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise Refused(f"{label} cannot be made: {error.strerror}.") from None


def _put_in_place(scratch: Path, target: Path, *, is_a_database: bool) -> None:
    """SQLite would play an earlier database's journal into the new one."""
    for ending in _COMPANIONS if is_a_database else ():
        Path(f"{target}{ending}").unlink(missing_ok=True)
    scratch.replace(target)


def _scratch_for(target: Path) -> Path:
    return target.with_name(f".{target.name[:40]}.{os.getpid()}.part")


def write_text(shell: Shell, name: str, pieces: Iterable[str]) -> None:
    with new_file(shell, name) as path, path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(pieces)
        file.flush()
        os.fsync(file.fileno())


def format_for(chosen: str | None, file: str | None) -> str:
    by_ending = (kind for end, kind in _ENDINGS.items() if (file or "").lower().endswith(end))
    return chosen or next(by_ending, "text")
