"""The demo: ordinary fight files, through the real engine, into a database of their own."""

import json
import os
import shutil
import sys
import tempfile
from importlib.resources import files
from pathlib import Path

import click

from combatlog.commands.lines import quoted, split
from combatlog.commands.run import run_text
from combatlog.commands.shell import Shell
from combatlog.commands.verbs import verb
from combatlog.render.text import hanging, paint, plain, say

_AFTERWARDS = {
    "gurps": [("Recorded, then replayed:", "replay"), ("Audited:", "audit")],
    "megs": [
        ("Recorded, then replayed:", "replay"),
        ("A player asks why:", "why Thug stunned"),
        ("It was dark, and the GM forgot:", 'amend 3 --ov-shift 3 --reason "it was dark"'),
        ("But Anvil had a lamp:", "undo"),
        ("Audited:", "audit"),
    ],
}
_AS_A_PAGE = "--campaign Foundry replay Gantry --format html -o"
_ON_THE_DEMO = ("why 3", "odds Anvil Thug", "replay --step", "--campaign Foundry why 7")


@verb("demo", "demo", shell_only=True)
def demo_command(shell: Shell) -> None:
    """Watch two short fights be recorded, replayed and audited, and a dispute settled.

    They go into a new temporary database, and yours is not touched.
    """
    handle, name = tempfile.mkstemp(prefix="combatlog-", suffix=".db")
    os.close(handle)
    page = Path(name).with_suffix(".html")
    write, replies = shell.write, []
    if shell.json:
        shell.write = lambda text, is_error: replies.append(json.loads(text))
    try:
        with shell.elsewhere(Path(name)):
            shell.chosen = {"db": name, "json": shell.json}
            failed = sum(_show(shell, game) for game in _AFTERWARDS)
            _narrate(shell, "The first fight, as a page:", [f"combatlog {_AS_A_PAGE} FILE"])
            failed += shell.attempt([*split(_AS_A_PAGE), str(page)])
    finally:
        shell.write = write
    shell.reply(
        lambda: {"db": name, "page": str(page), "ok": not failed, "replies": replies},
        lambda: _next(name, page),
    )
    if failed:
        raise click.exceptions.Exit(1)


def _show(shell: Shell, game: str) -> int:
    text = files("combatlog").joinpath("demo", f"{game}.fight").read_text(encoding="utf-8")
    _narrate(shell, f"A {game.upper()} fight, as a fight file:", text.splitlines())
    write, shell.write = shell.write, lambda text, is_error: None
    try:
        failed = run_text(shell, text)
    finally:
        shell.write = write
    for why, command in _AFTERWARDS[game]:
        _narrate(shell, why, [f"combatlog {command}"])
        failed += shell.attempt(split(command))
    return failed


def _narrate(shell: Shell, words: str, commands: list[str]) -> None:
    if not shell.json:
        typed = (hanging("  ", line, "dim" if line[:1] == "#" else "accent") for line in commands)
        lines = [line for first, *rest in typed for line in (first, *(f"  {r}" for r in rest))]
        shell.write("\n".join(["", paint(words, "bold"), *lines, ""]), False)


def _next(database: str, page: Path) -> list[str]:
    program = "combatlog"
    if not shutil.which(program):
        started = sys.argv[0]
        if Path(started).is_relative_to(Path.cwd()):
            started = f".{os.sep}{Path(started).relative_to(Path.cwd())}"
        program = "python -m combatlog" if started.endswith("__main__.py") else started
    on_demo = f"  {program} --db {quoted(database) if ' ' in database else database}"
    return [
        "",
        *say("Open this in a browser to watch the first fight on its map:", "bold"),
        plain(f"  {page.as_uri()}#7"),
        "",
        *say("Try these on the demo's database:", "bold"),
        *(plain(f"{on_demo} {command}") for command in _ON_THE_DEMO),
        "",
        *say("Then start your own. `play` asks for all that it needs:", "bold"),
        f"  {program} play",
        *say("Or go one command at a time:", "bold"),
        f"  {program} campaign new Harbour --system megs",
        f"  {program} character add Anvil dex=6 str=8 body=7",
        f"  {program} --help",
    ]
