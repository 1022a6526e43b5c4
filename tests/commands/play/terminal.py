"""A program on a real pseudo-terminal, and the screen that it draws."""

import os
import re
import time
from pathlib import Path

import pexpect

ROWS, COLUMNS = 24, 80
CTRL_C, CTRL_D, CTRL_U = "\x03", "\x04", "\x15"
UP, RIGHT, LEFT = "\x1b[A", "\x1b[C", "\x1b[D"
_PATIENCE = 60
_PIECE = re.compile(r"\x1b\[([?0-9;]*) ?([A-Za-z])|([^\x1b])")


class Screen:
    """As much of a VT100 as a prompt uses. What scrolls off the top is kept."""

    def __init__(self):
        self.lines, self.row, self.column = [[]], 0, 0
        self._wraps, self._unread = True, ""

    def feed(self, text):
        self._unread, place = self._unread + text, 0
        while piece := _PIECE.match(self._unread, place):
            place = piece.end()
            if piece[3]:
                self._write(piece[3])
            else:
                self._control(piece[1], piece[2])
        self._unread = self._unread[place:]

    def _write(self, letter):
        if letter == "\n":
            self._move(1, 0)
        elif letter in "\r\b":
            self._move(0, -1 if letter == "\b" else -COLUMNS)
        elif letter != "\a":
            if self.column == COLUMNS:
                self._move(1, -COLUMNS)
            line = self.lines[self.row]
            line += " " * (self.column + 1 - len(line))
            line[self.column] = letter
            self.column += self._wraps or self.column < COLUMNS - 1

    def _control(self, setting, command):
        count = int(setting) if setting.isdigit() else 1
        moves = {"A": (-count, 0), "B": (count, 0), "C": (0, count), "D": (0, -count)}
        if command in moves:
            self._move(*moves[command])
        elif (setting, command) == ("2", "J"):
            self.lines, self.row, self.column = [[]], 0, 0
        elif command in "JK":
            del self.lines[self.row][self.column :]
            if command == "J":
                del self.lines[self.row + 1 :]
        elif setting == "?7":
            self._wraps = command == "h"

    def _move(self, down, right):
        self.row = max(0, len(self.lines) - ROWS, self.row + down)
        self.column = min(COLUMNS - 1, max(0, self.column + right))
        self.lines += [[] for _ in range(self.row + 1 - len(self.lines))]

    @property
    def text(self):
        return "\n".join("".join(line).rstrip() for line in self.lines)

    @property
    def prompt(self):
        """The line that the cursor is on, up to the cursor."""
        return "".join(self.lines[self.row][: self.column]).rstrip()

    @property
    def below(self):
        return "\n".join(self.text.split("\n")[self.row + 1 :])


class Terminal:
    def __init__(self, command, **environment):
        self.screen, self.keystrokes = Screen(), 0
        self._child = pexpect.spawn(
            command[0],
            list(command[1:]),
            env={**os.environ, "TERM": "xterm", "LC_ALL": "C.UTF-8", **environment},
            encoding="utf-8",
            dimensions=(ROWS, COLUMNS),
        )
        self._child.delaybeforesend = None

    def press(self, keys):
        self.keystrokes += len(keys)
        self._child.send(keys)

    def type(self, *lines):
        self.press("".join(f"{line}\r" for line in lines))

    def answer(self, question, line=""):
        self.asks(question)
        self.type(line)

    def asks(self, question):
        self.until(lambda: self.screen.prompt == question, f"the prompt {question!r}")

    def shows(self, text):
        """However it is spaced or wrapped."""
        self.until(lambda: text in " ".join(self.screen.text.split()), repr(text))

    def board_shows(self, text):
        self.until(lambda: text in " ".join(self.screen.below.split()), f"{text!r} on the board")

    def waits_for_a_key(self):
        self.until(lambda: not self._child.getecho(), "a wait for a key")

    def is_reading(self):
        """Python misses a signal that comes in the instant between a prompt and its read."""
        stat = Path(f"/proc/{self._child.pid}/stat")
        self.until(lambda: not stat.exists() or ") S " in stat.read_text(), "a read")

    def exit_status(self):
        self.until(self._child.eof, "the end")
        return self._child.wait()

    def echoes(self):
        return self._child.getecho()

    def until(self, happened, what):
        deadline = time.monotonic() + _PATIENCE
        while not happened():
            over = self._child.eof() or time.monotonic() > deadline
            assert not over, f"Waited for {what}, and the screen was:\n{self.screen.text}"
            try:
                self.screen.feed(self._child.read_nonblocking(65536, timeout=0.02))
            except (pexpect.TIMEOUT, pexpect.EOF):
                continue

    def close(self):
        self._child.close(force=True)
