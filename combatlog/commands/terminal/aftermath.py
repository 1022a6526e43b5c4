"""Telling the GM what an entry means beyond its own fight, and what to type about it."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from combatlog.commands.terminal.lines import quoted
from combatlog.commands.terminal.shell import Shell
from combatlog.engine.words.phrases import NBSP
from combatlog.render.text import say
from combatlog.service.carrying import CarryOrNot
from combatlog.service.recording import Recording
from combatlog.table.replies import EntryReply

R = TypeVar("R")


def beyond_the_fight(reply: EntryReply) -> Iterator[str]:
    if not (reply.later or reply.mends):
        return
    from combatlog.render import later  # Most entries have nothing to do with other fights.

    for stale in reply.stale:
        yield from say(str(stale), "warn")
    if reply.later:
        yield from later.as_text(reply.later)
    if reply.later and reply.later.fights and not reply.later.is_stored:
        command = [
            "amend",
            "--fight",
            str(reply.recorded.fight.number),
            "--carry",
            "--reason",
            "TEXT",
        ]
        yield from say(f"{_typed(command)} carries it on.", "warn")
    for mend in reply.mends:
        yield from say(
            f"{later.mend_in_words(mend)} {_typed(later.mending_command(mend))} mends it.", "warn"
        )


def _typed(words: list[str]) -> str:
    return f"`{' '.join(map(quoted, words))}`".replace(" ", NBSP)


def carried_or_not(shell: Shell, how: Recording, write: Callable[[Recording], R]) -> R:
    """At a terminal, ask what --carry or --no-carry would have said, so no typed die is lost."""
    try:
        return write(how)
    except CarryOrNot as trouble:
        if not shell.on_terminal:
            raise
        from combatlog.commands.terminal.asking import yes_or_no

        shell.write("\n".join(say(f"{trouble} Ctrl-C stores nothing.", "warn")), False)
        return write(how._replace(carry=yes_or_no(shell, "Carry it on all the same?")))


def offer_to_mend(shell: Shell, reply: EntryReply) -> None:
    """At a terminal, ask whether what was amended in one fight holds for the campaign's sheet."""
    from combatlog.commands.terminal.asking import confirmed, prompt_of
    from combatlog.render import later

    for mend in reply.mends if shell.on_terminal else ():
        if confirmed(prompt_of(shell), f"Mend {mend.character.name}'s sheet too?"):
            shell.chosen.pop("fight", None)
            shell.run(later.mending_command(mend))
