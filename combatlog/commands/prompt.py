"""The line that `play` reads from: its history, its completion, and the board under it."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable, Iterator, Sequence
from contextlib import suppress

import click
from click.shell_completion import ShellComplete
from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app, run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.styles import Style

from combatlog.commands import settings
from combatlog.commands.lines import quoted, split
from combatlog.commands.shell import Shell
from combatlog.engine.errors import CombatlogError
from combatlog.render.status import board
from combatlog.render.text import plain

_LOOK_EVERY = 1.0
"""Seconds between looks for entries from another terminal."""
_STYLE = Style.from_dict({"bottom-toolbar": "noreverse"})


class Commands(Completer):
    """Asks Click, so that the prompt offers just what the shell would."""

    def __init__(self, shell: Shell, before: Sequence[str] = ()) -> None:
        self.shell, self.before = shell, before

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        start = line.rfind('"') if line.count('"') % 2 else line.rfind(" ") + 1
        chosen = dict(self.shell.chosen)
        try:
            words, typed = [*self.before, *split(line[:start])], line[start:].lstrip('"')
            asker = ShellComplete(self.shell.program, {"obj": self.shell}, "combatlog", "")
            offers = [str(each.value) for each in asker.get_completions(words, typed)]
        except (CombatlogError, click.ClickException):
            return
        finally:
            self.shell.chosen = chosen
        for offer in offers:
            ending = "" if offer.endswith("=") or len(offers) > 1 else " "
            yield Completion(quoted(offer) + ending, start - len(line), display=offer)


class Prompt:
    def __init__(self, shell: Shell, news: Callable[[], list[str]]) -> None:
        self.shell, self.news = shell, news
        self._lead, self._board = "> ", ""
        self._commands: PromptSession[str] = self._session(_history(), Commands(shell))

    def _session(self, history: History, completer: Completer | None) -> PromptSession[str]:
        return PromptSession(
            history=history,
            completer=completer,
            complete_while_typing=False,
            reserve_space_for_menu=4 if completer else 0,
            bottom_toolbar=(lambda: ANSI(self._board)) if self._board or completer else None,
            style=_STYLE,
        )

    def command(self) -> str:
        self._print(self.news())
        self._look()
        return self._commands.prompt(
            lambda: self._lead, pre_run=lambda: _in_background(self._watch)
        )

    def ask(self, question: str, completes_as: Sequence[str] = ()) -> str:
        self._look()
        completer = Commands(self.shell, completes_as) if completes_as else None
        try:
            return self._session(InMemoryHistory(), completer).prompt(question)
        except EOFError:
            raise KeyboardInterrupt from None

    def _look(self) -> None:
        self._lead, self._board = "> ", ""
        with suppress(CombatlogError):
            state = self.shell.fight().state()
            up = None if state.ended else next(iter(state.system.up_next(state)), None)
            self._lead = f"{plain(up.name)}> " if up else "> "
            self._board = "\n".join(board(state))

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            if lines := self.news():
                self._look()
                await run_in_terminal(lambda: self._print(lines))

    def _print(self, lines: Iterable[str]) -> None:
        if text := "\n".join(lines):
            self.shell.write(text, False)


def _in_background(work: Callable[[], Coroutine[None, None, None]]) -> None:
    get_app().create_background_task(work())


def _history() -> History:
    path = settings.history_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    except OSError:
        return InMemoryHistory()
    return FileHistory(str(path))
