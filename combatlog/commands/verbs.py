"""Click's commands and groups, with what all of combatlog's have in common."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

import click

from combatlog.commands import completion
from combatlog.commands.shell import Shell

F = TypeVar("F", bound=Callable[..., Any])

ANYWHERE = "Anywhere"
_HIDDEN_DASH = "\0"


class Option(click.Option):
    """An option that `--help` lists under a heading."""

    def __init__(self, *args: Any, section: str = "Options", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.section = section


def _choose(ctx: click.Context, option: click.Parameter, value: str | bool | None) -> None:
    if ctx.obj is None:  # The shell is asking for completions.
        ctx.find_root().obj = ctx.obj = Shell(ctx.find_root().command)
    if value not in (None, False):
        ctx.obj.choose(str(option.name), value)


def _anywhere() -> list[click.Parameter]:
    shared: dict[str, Any] = {"section": ANYWHERE, "expose_value": False, "callback": _choose}
    return [
        Option(["--db"], metavar="PATH|URL", help="The database; else COMBATLOG_DB.", **shared),
        Option(
            ["--campaign"],
            metavar="NAME",
            shell_complete=completion.campaigns,
            help="The campaign, if not the usual one.",
            **shared,
        ),
        Option(
            ["--fight"],
            metavar="NAME",
            shell_complete=completion.fights,
            help="The fight, if not the latest.",
            **shared,
        ),
        Option(["--json"], is_flag=True, help="Print one line of JSON.", **shared),
    ]


class Verb(click.Command):
    def __init__(
        self, *args: Any, example: str, words: str = "", shell_only: bool = False, **kwargs: Any
    ) -> None:
        """`words` matches arguments that begin with a dash and yet are not options."""
        super().__init__(*args, **kwargs)
        self.params += _anywhere()
        self.examples = example.splitlines()
        self.words = words
        self.shell_only = shell_only

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if self.shell_only and ctx.obj is not None:
            ctx.obj.refuse_in_file(f"`{ctx.info_name}`")
        if not self.words:
            return super().parse_args(ctx, args)
        hidden = [_HIDDEN_DASH + arg[1:] if re.match(self.words, arg) else arg for arg in args]
        rest = super().parse_args(ctx, hidden)
        ctx.params.update({name: _unhidden(value) for name, value in ctx.params.items()})
        return rest

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections = defaultdict(list)
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx)):
                sections[getattr(option, "section", ANYWHERE)].append(record)
        for heading in sorted(sections, key=lambda heading: heading == ANYWHERE):
            with formatter.section(heading):
                formatter.write_dl(sections[heading], col_max=24)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Examples" if len(self.examples) > 1 else "Example"):
            for example in self.examples:
                formatter.write(f"  combatlog {example}\n")


def _unhidden(value: object) -> object:
    if isinstance(value, tuple):
        return tuple(map(_unhidden, value))
    return "-" + value[1:] if isinstance(value, str) and value[:1] == _HIDDEN_DASH else value


class Verbs(Verb, click.Group):
    """A group whose commands can be shortened."""

    command_class = Verb

    def load(self, name: str) -> click.Command:
        return self.commands[name]

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        names, typed = self.list_commands(ctx), cmd_name.lower().replace("_", "-")
        found = [typed] if typed in names else [name for name in names if name.startswith(typed)]
        if len(found) == 1:
            return self.load(found[0])
        if ctx.resilient_parsing or typed.startswith("-"):
            return None
        from combatlog.engine.kernel.names import listed, unknown

        several = f"'{cmd_name}' could be {listed(found, 'or')}. Type more of it."
        raise click.UsageError(several if found else str(unknown(cmd_name, names, "command")), ctx)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        _, command, rest = super().resolve_command(ctx, args)
        return command.name if command else None, command, rest

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_commands(ctx, formatter)
        Verb.format_options(self, ctx, formatter)


def verb(name: str, example: str, **more: Any) -> Callable[[Callable[..., None]], Verb]:
    """Make a command of a function whose first argument is the `Shell`."""
    return lambda run: click.command(name, Verb, example=example, **more)(click.pass_obj(run))


def subverb(
    group: Verbs, name: str, example: str, **more: Any
) -> Callable[[Callable[..., None]], Verb]:
    def add(run: Callable[..., None]) -> Verb:
        command = verb(name, example, **more)(run)
        group.add_command(command)
        return command

    return add


def option(*flags: str, **settings: Any) -> Callable[[F], F]:
    return click.option(*flags, cls=Option, **settings)
