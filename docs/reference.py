"""Writes the generated part of commands.md: `python docs/reference.py`."""

import inspect
from collections.abc import Iterator
from pathlib import Path

import click

from combatlog.commands.main import COMMANDS, program
from combatlog.commands.options import OPTIONS, RECORDING
from combatlog.commands.verbs import ANYWHERE, Option, Verb, Verbs

PAGE = Path(__file__).with_name("commands.md")
MARK = "<!-- From here on, `python docs/reference.py` writes this page. -->\n"

_GAMES = ("MEGS", "GURPS")
_BORROWERS = ("what-if", "amend", "odds")


def page() -> str:
    lines = []
    for heading, names in COMMANDS.items():
        lines += ["", f"## {heading}"]
        for name in names:
            lines += _command(name, program.load(name))
    return PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + "\n".join(lines) + "\n"


def _command(path: str, command: click.Command) -> Iterator[str]:
    assert isinstance(command, Verb)
    about = inspect.cleandoc(command.help or "").replace("\b\n", "")
    yield from ["", f"### {path}", "", about]
    if isinstance(command, Verbs):
        for name, each in command.commands.items():
            yield from _command(f"{path} {name}", each)
        return
    ctx = click.Context(command)
    options = [each for each in command.params if isinstance(each, Option)]
    usage = [path, *command.collect_usage_pieces(ctx)[1:]]
    usage += [f"[{OPTIONS[str(each.name)].usage}]" for each in options if each.section == RECORDING]
    examples = (f"combatlog {example}" for example in command.examples)
    yield from ["", f"`{' '.join(usage)}`", "", "```sh", *examples, "```"]
    own = [each for each in options if each.section not in (ANYWHERE, RECORDING)]
    if path in _BORROWERS:
        own = [each for each in own if each.required or each.name not in OPTIONS]
        whose = "`attack`" if path == "odds" else "the entry's own command"
        yield from ["", f"It takes the options of {whose}{', and these:' if own else '.'}"]
    if own:
        yield from ["", "| Option | Meaning |", "|---|---|", *(_row(each, ctx) for each in own)]


def _row(option: Option, ctx: click.Context) -> str:
    flags, about = (text.replace("|", "\\|") for text in option.get_help_record(ctx) or ())
    game = f"{option.section}: " if option.section in _GAMES else ""
    return f"| `{flags}` | {game}{about} |"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
