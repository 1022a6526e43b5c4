"""Telling the GM what an entry means beyond its own fight, and what to type about it."""

from collections.abc import Iterator

from combatlog.commands.terminal.lines import quoted
from combatlog.commands.terminal.shell import Shell
from combatlog.engine.history.timeline import Undo
from combatlog.engine.kernel.names import listed
from combatlog.engine.words.phrases import NBSP
from combatlog.render import later
from combatlog.render.text import say
from combatlog.table.replies import EntryReply


def beyond_the_fight(reply: EntryReply) -> Iterator[str]:
    for stale in reply.stale:
        yield from say(str(stale), "warn")
    if reply.later and reply.later.is_stored and isinstance(reply.recorded.entry.action, Undo):
        numbers = [str(each.fight.number) for each in reply.later.fights]
        numbers += ["later ones"] if reply.later.more else []
        yield from say(
            f"It is taken back in {'fights' if numbers[1:] else 'fight'} {listed(numbers)} too."
        )
    elif reply.later:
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


def offer_to_mend(shell: Shell, reply: EntryReply) -> None:
    """Only `play` asks."""
    from combatlog.commands.terminal.asking import confirmed

    for mend in reply.mends if shell.ask and not shell.json else ():
        if shell.ask and confirmed(shell.ask, f"Mend {mend.character.name}'s sheet too?"):
            shell.run(later.mending_command(mend))
