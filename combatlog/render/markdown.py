"""A fight's full record, for a wiki. Users' text is escaped, so it stays text in a chat too."""

import re
from collections.abc import Collection, Iterator, Sequence

from combatlog.engine.history.timeline import Step
from combatlog.engine.kernel.core import State
from combatlog.engine.words.phrases import NBSP
from combatlog.engine.words.scene import TIME
from combatlog.render.status import moment, summary
from combatlog.render.story import owed_lines, passage
from combatlog.render.text import plain

_MARKUP = re.compile(r"[\\`*_\[\]|~#${}^<>]|&(?=#?\w+;)|=(?==)|%(?=%)|(?<==)=|(?<=%)%")
_MENTION = re.compile(r"@(?=\S)|<(?=[#!]\w)")
"""The start of `@everyone`, `<@123>`, `<#123>` or `<!channel>`."""
_ZERO_WIDTH_SPACE = "\u200b"


def escaped(text: str) -> str:
    """A chat shows an entity as it is typed, and calls a mention even after a backslash."""
    one_line = plain(re.sub(r"[\r\n\t]+", " ", text)).replace(NBSP, " ")
    silent = _MENTION.sub(lambda found: found[0] + _ZERO_WIDTH_SPACE, one_line)
    return _MARKUP.sub(lambda found: f"\\{found[0]}", silent)


def as_a_paragraph(text: str) -> str:
    """At the start of a line, `- ` or `1. ` would begin a list."""
    return re.sub(r"^([0-9]*)([-+.)])", r"\1\\\2", text)


def record(steps: Sequence[Step], end: State, late: Collection[int], about: str) -> Iterator[str]:
    """The `late` entries came after the fight's end. `about` goes under the title."""
    yield f"# {escaped(end.name)}"
    yield from ["", f"*{escaped(about)}*"] if about else []
    current = None
    for step in steps:
        heading = f"{end.system.units.round.capitalize()} {step.after.round}"
        if end.interlude or step.entry.number in late:
            heading = "Between fights" if end.interlude else "After the fight"
        if heading != current:
            current = heading
            yield from ["", f"## {heading}", ""]
        told = passage(step)
        title = f"~~{escaped(told.headline)}~~" if told.struck else escaped(told.headline)
        yield f"- **{told.number}.** {title}" + "".join(
            f" *({escaped(str(m))})*" for m in told.marks
        )
        for label, text, result, *_ in told.lines:
            if label != TIME:
                parts = (
                    f"*{escaped(label)}:*" if label else "and",
                    escaped(text),
                    result and f"→ {escaped(result)}",
                )
                yield f"  - {' '.join(filter(None, parts))}"
    yield from ["", f"## How it stands: {escaped(moment(end))}", "", "| Who | State |", "|---|---|"]
    for one in (*end.in_order(), *end.obstacles):
        yield f"| {escaped(one.name)} | {escaped(summary(one, end))} |"
    if owed := [escaped(line.text) for line in owed_lines(end.owed, end)]:
        yield from ["", f"Still owed by {'; '.join(owed)}."]
