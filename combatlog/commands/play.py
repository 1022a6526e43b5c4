"""`combatlog play`: a prompt that stays open, with the same commands as the shell."""

import sys
from contextlib import suppress

from combatlog.commands import first_run
from combatlog.commands.lines import split
from combatlog.commands.prompt import Prompt
from combatlog.commands.shell import Shell
from combatlog.commands.verbs import verb
from combatlog.engine.errors import CombatlogError, Refused
from combatlog.engine.events import BrokeThrough, Knockback
from combatlog.render.status import status
from combatlog.render.story import laid_out, passage
from combatlog.render.text import plain, say

_WELCOME = (
    "`a NAME` attacks NAME. Also: n next, r roll, s status, u undo, help, quit. Tab completes. "
    "At a roll, Enter rolls it, ? leaves it owed, and Ctrl-C drops the action."
)


@verb("play", "play", shell_only=True)
def play_command(shell: Shell) -> None:
    """Run a fight at a prompt. With no campaign yet, it asks for all that it needs.

    Commands and names can be shortened: `a bru` attacks Brute. Each roll is asked for as the
    rules need it. Enter rolls it, ? leaves it owed, and Ctrl-C drops the action.

    With the dice you can type the roller's choices: parry, block, none, retreat or drop for a
    GURPS defense, and Hero Points such as av=2 in MEGS.
    """
    if shell.json or not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refused("`play` needs a terminal. To record from a file or a pipe, use `run`.")
    if shell.ask:
        raise Refused("You are already playing.")
    Table(shell).play()


class Table:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.prompt = Prompt(shell, self.catch_up)
        self.seen: tuple[str, int, int] | None = None
        """The campaign, the fight, and how many of its entries have been shown."""

    def play(self) -> None:
        shell = self.shell
        shell.log(create=True)
        shell.ask = self.prompt.ask
        try:
            first_run.set_up(shell, self.prompt)
        except KeyboardInterrupt:
            return
        self._say(_WELCOME)
        while True:
            try:
                words = split(self.prompt.command())
            except KeyboardInterrupt:
                continue
            except EOFError:
                return
            except Refused as refusal:
                shell.fail(refusal)
                continue
            if words[:1] in (["quit"], ["exit"], ["q"]):
                return
            self._obey(words[1:] if words[:1] == ["combatlog"] else words)

    def _obey(self, words: list[str]) -> None:
        if words[:1] in (["help"], ["?"]):
            words = [*words[1:], "--help"]
        try:
            self._follow(self._run(words) if words else [])
        except KeyboardInterrupt:
            self._say("Dropped.")

    def _run(self, words: list[str]) -> list[str]:
        """Returns those whom it leaves flying."""
        self._write(self.catch_up())
        self.shell.recorded = None
        self.shell.attempt(words)
        self._write(self.catch_up(own=True))
        recorded = self.shell.recorded
        if recorded is None or recorded.rework or recorded.fight.is_superseded():
            return []
        moved = (e.target for e in recorded.entry.events if isinstance(e, Knockback | BrokeThrough))
        flights = {who: recorded.state[who].flight for who in moved}
        return [who for who, flight in flights.items() if flight and not flight.stopped]

    def _follow(self, flying: list[str]) -> None:
        """After a knockback, ask what is in the way."""
        while flying:
            who = flying[0]
            name = plain(self.shell.fight().state()[who].name)
            answer = self.prompt.ask(
                f"What does {name} hit? (Enter for nothing) ", ["collide", who]
            )
            if answer.strip().lower() in ("", "nothing", "?"):
                flying.pop(0)
                continue
            try:
                onward = self._run(["collide", who, *_thing_and_options(answer)])
            except Refused as refusal:
                self.shell.fail(refusal)
                continue
            if self.shell.recorded:
                flying[:1] = onward

    def catch_up(self, *, own: bool = False) -> list[str]:
        """The entries that another terminal has made since the last look."""
        with suppress(CombatlogError):
            fight = self.shell.fight()
            timeline, place = fight.timeline(), (fight.campaign.id, fight.number)
            seen, self.seen = self.seen, (*place, len(timeline.commits))
            if seen is None:
                return status(timeline.state)
            first = seen[2] + 1 if seen[:2] == place else 1
            numbers = range(first, timeline.next_number)
            if own:  # What the command recorded itself it has printed.
                numbers = numbers[:-1] if seen[:2] == place else range(0)
            return [line for n in numbers for line in laid_out(passage(timeline.step(n)))]
        return []

    def _say(self, text: str) -> None:
        self._write(say(text, "dim"))

    def _write(self, lines: list[str]) -> None:
        if lines:
            self.shell.write("\n".join(lines), False)


def _thing_and_options(answer: str) -> list[str]:
    """`brick wall --sharp` needs no quotes."""
    words = split(answer)
    options = next((place for place, word in enumerate(words) if word[:2] == "--"), len(words))
    return [" ".join(words[:options]), *words[options:]]
