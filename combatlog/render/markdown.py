"""A fight's full record, for a wiki. Users' text is escaped, so it stays text."""

import re
from collections.abc import Iterator, Sequence

from combatlog.engine.history.timeline import Step
from combatlog.engine.kernel.core import State
from combatlog.engine.words.phrases import NBSP
from combatlog.engine.words.scene import TIME
from combatlog.render.status import moment, summary
from combatlog.render.story import owed_lines, passage
from combatlog.render.text import plain

_MARKUP = re.compile(r"[\\`*_\[\]|~#${}^]|=(?==)|%(?=%)|(?<==)=|(?<=%)%")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", NBSP: " "})


def escaped(text: str) -> str:
    one_line = plain(re.sub(r"[\r\n\t]+", " ", text))
    return _MARKUP.sub(lambda found: f"\\{found[0]}", one_line).translate(_ENTITIES)


def record(steps: Sequence[Step], end: State) -> Iterator[str]:
    yield f"# {escaped(end.name)}"
    current = None
    for step in steps:
        if step.after.round != current:
            current = step.after.round
            yield from ["", f"## {end.system.units.round.capitalize()} {current}", ""]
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
