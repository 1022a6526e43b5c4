"""Cutting Markdown into messages that a chat will take."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from combatlog.render.markdown import as_a_paragraph

LONGEST = 2000
"""Discord's limit, which is the lowest of the usual chats."""


@dataclass(frozen=True)
class Together:
    """Some Markdown that is cut between its parts only if no message could hold all of it."""

    joint: str
    parts: Sequence["Together | str"]

    def __str__(self) -> str:
        return self.joint.join(map(str, self.parts))


def messages(whole: Together) -> list[str]:
    found: list[str] = []
    for joint, text in _pieces("\n", whole):
        if found and _fits(longer := found[-1] + joint + text):
            found[-1] = longer
        else:
            found.append(_opening(joint, text))
    return found


def _pieces(joint: str, part: Together | str) -> Iterator[tuple[str, str]]:
    """The largest that each fit in a message, with what joins each to the one before."""
    if _fits(_opening(joint, text := str(part))):
        yield joint, text
        return
    finer = part if isinstance(part, Together) else _in_words(part)
    for place, each in enumerate(finer.parts):
        yield from _pieces(finer.joint if place else joint, each)


def _in_words(text: str) -> Together:
    """One word is taken a character at a time, and a backslash stays with what it escapes."""
    if " " in text:
        return Together(" ", text.split())
    return Together("", re.findall(r"\\?.", text))


def _opening(joint: str, text: str) -> str:
    """As the start of a message, although it may come from the middle of a line."""
    return text if "\n" in joint else as_a_paragraph(text)


def _fits(text: str) -> bool:
    """It counts as the strictest would: an emoji as two characters, and a line break too."""
    return len(text.encode("utf-16-le")) // 2 + text.count("\n") <= LONGEST
