"""Every command that the program has."""

import click

from combatlog.commands.main import program


def _walk(group, path):
    ctx = click.Context(group)
    for name in group.list_commands(ctx):
        command = group.get_command(ctx, name)
        yield " ".join([*path, name]), command
        if isinstance(command, click.Group):
            yield from _walk(command, [*path, name])


COMMANDS = dict(_walk(program, []))
LEAVES = {name: one for name, one in COMMANDS.items() if not isinstance(one, click.Group)}
