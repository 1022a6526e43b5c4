"""Two tellings of a fight, side by side."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from combatlog.engine.history.rework import Rework
from combatlog.engine.history.timeline import Step
from combatlog.engine.kernel.core import State
from combatlog.engine.words.scene import Line, entries
from combatlog.render.status import moment, on_the_scene, summary
from combatlog.render.story import owed_lines, passage
from combatlog.render.text import WIDTH, beside, hanging, pad, paint, say

_INDENT = "    "
_COLUMN = (WIDTH - len(_INDENT) - 3) // 2
MOST_SHOWN = 12


def comparison(
    changes: Rework, was: str, now: str, *, skip: int = 0, brief: bool = False
) -> list[str]:
    differences = [pair for pair in changes.differences() if pair[1].entry.number != skip]
    endings = list(_endings(changes.before, changes.after))
    if not (differences or endings):
        return say("Nothing changes: every entry comes out just as it did.", "good")
    heads = _pair([paint(was, "dim")], [paint(now, "dim")])
    lines = [] if brief else ["", *heads]
    for old, new in differences[:MOST_SHOWN]:
        lines += _entry(old, new, brief=brief)
    if rest := [step.entry.number for _, step in differences[MOST_SHOWN:]]:
        lines += say(f"Then {entries(rest)} change too.")
    if not endings:
        return [
            *lines,
            "",
            *say("In the end nothing changes: everyone is left as they were.", "good"),
        ]
    return [*lines, *(heads if brief else ["", paint("In the end", "bold")]), *endings]


def _entry(old: Step | None, new: Step, *, brief: bool) -> list[str]:
    """Only the lines that differ, each beside the one that it replaces."""
    after, before = passage(new), passage(old) if old else None
    lead = paint(pad(f"#{after.number}", 3), "accent") + " "
    standing = f" [{new.entry.standing}]" if new.entry.standing else ""
    lines = hanging(lead, (before or after).headline + standing, "bold")
    if before and before.headline != after.headline:
        lines += hanging(_INDENT, f"becomes: {after.headline}", "bold")
    if brief:
        return lines
    left, right = before.lines if before else [], after.lines
    matcher = SequenceMatcher(a=[each.label for each in left], b=[each.label for each in right])
    for tag, start, stop, first, last in matcher.get_opcodes():
        if tag != "equal":
            lines += _pair(_wrapped(left[start:stop]), _wrapped(right[first:last]))
            continue
        for was, now in zip(left[start:stop], right[first:last], strict=True):
            lines += _pair(_wrapped([was]), _wrapped([now])) if was != now else []
    return lines


def _wrapped(lines: Sequence[Line]) -> list[str]:
    block = []
    for label, text, result, *_ in lines:
        said = " ".join(
            filter(
                None, (label and f"{label}:", text, result and (f"({result})" if text else result))
            )
        )
        first, *rest = hanging("  ", said, width=_COLUMN)
        block += [first[2:], *rest]
    return block


def _endings(before: State, after: State) -> Iterator[str]:
    for who in {**before.everyone, **after.everyone}:
        old, new = (_standing(state, who) for state in (before, after))
        if old != new:
            yield from _pair(_block(old), _block(new))
    for told in (_scene, moment, _owed):
        if (old := told(before)) != (new := told(after)):
            yield from _pair(_block(old), _block(new))


def _standing(state: State, who: str) -> str:
    if who not in state.everyone:
        return "not there"
    return f"{state[who].name}: {summary(state[who], state)}"


def _scene(state: State) -> str:
    return "; ".join(on_the_scene(state)) or "no effect is on the scene"


def _owed(state: State) -> str:
    rolls = "; ".join(line.text for line in owed_lines(state.owed, state))
    return f"owed by {rolls}" if rolls else "nothing is owed"


def _block(text: str) -> list[str]:
    return hanging("", text, width=_COLUMN)


def _pair(left: Sequence[str], right: Sequence[str]) -> list[str]:
    return [_INDENT + line for line in beside(left, right, _COLUMN)]
