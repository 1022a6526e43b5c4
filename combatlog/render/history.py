"""A character's story, as text, JSON and CSV."""

import csv
import io
from collections.abc import Iterator
from itertools import groupby

from combatlog.engine.combat import events as ev
from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import State
from combatlog.engine.words.scene import Line, Scene, edit_in_words, pairs
from combatlog.render import data
from combatlog.render.story import line_laid_out
from combatlog.render.text import hanging, pad, paint, plain, say
from combatlog.render.wording import headline_of, lines_alone
from combatlog.service.history import History, Moment, Revision, day_of

CSV_COLUMNS = (
    "recorded_at",
    "fight",
    "fight_number",
    "entry",
    "type",
    "attacker",
    "target",
    "by",
    "amount",
    "distance",
    "text",
)


def revision_in_words(revision: Revision, history: History) -> str:
    before, after = revision.before, revision.after
    if before is None:
        return f"{after.name} is added: {pairs(after.sheet) or 'all the defaults'}"
    state = State(history.system).put(Combatant(before, {}, {}))
    return "; ".join(edit_in_words(edit, Scene(state, state)) for edit in before.edits_to(after))


def moment_lines(moment: Moment) -> list[Line]:
    link = moment.link
    scene = Scene(link.before, link.after)
    lines = lines_alone(link.event, scene)
    if isinstance(link.event, ev.ConditionGained) and moment.by:
        return [line._replace(result=f"by {scene.name(moment.by)}") for line in lines]
    return lines


def title(moment: Moment) -> str:
    return headline_of(moment.link.step)


def as_text(history: History) -> Iterator[str]:
    totals = f"{history.damage_taken} damage taken, {history.damage_dealt} dealt"
    yield from say(f"{history.character.name}: {totals}", "bold")
    if not history.story:
        yield "Nothing matches."
    for _, alike in groupby(
        history.story, lambda item: isinstance(item, Moment) and item.fight_number
    ):
        items = list(alike)
        yield ""
        if isinstance(first := items[0], Moment):
            day = day_of(first.link.step.entry.meta)
            yield from say(f"{first.fight} (fight {first.fight_number}, {day})", "accent")
        shown = None
        for item in items:
            if isinstance(item, Revision):
                lead = paint(str(day_of(item.meta)), "dim") + "  "
                yield from hanging(lead, revision_in_words(item, history))
                continue
            if item.link.at.entry != shown:
                shown = item.link.at.entry
                yield from hanging(paint(pad(f"#{shown}", 3), "accent") + " ", title(item), "bold")
            for line in moment_lines(item):
                yield from line_laid_out(line, "    ")


def item_as_data(item: Moment | Revision, history: History) -> data.Json:
    if isinstance(item, Revision):
        told = {"type": item.type, "fight": None, "entry": None, "recorded_at": item.meta.at}
        old = {"old_name": item.before.name} if item.before and item.type == "renamed" else {}
        return told | old | {"name": item.after.name, "text": revision_in_words(item, history)}
    link = item.link
    lines = (
        " ".join(filter(None, line[:2])) + (f", {line.result}" if line.result else "")
        for line in moment_lines(item)
    )
    return {
        **data.event(link.event, link.at, link.after),
        "by": item.by and Scene(link.before, link.after).name(item.by),
        "fight": item.fight,
        "fight_number": item.fight_number,
        "entry": link.at.entry,
        "recorded_at": link.step.entry.meta.at,
        "text": "; ".join([title(item), *lines]).replace("\xa0", " "),
    }


def as_data(history: History) -> data.Json:
    return {
        "name": history.character.name,
        "damage_taken": history.damage_taken,
        "damage_dealt": history.damage_dealt,
        "events": [item_as_data(item, history) for item in history.story],
    }


def as_csv(history: History) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(CSV_COLUMNS)
    for item in history.story:
        told = item_as_data(item, history)
        writer.writerow(cell(told.get(column)) for column in CSV_COLUMNS)
    return out.getvalue().rstrip("\n")


def cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which keeps it text."""
    if not isinstance(value, str):
        return value
    text = plain(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
