"""A character's story, as text, JSON and CSV."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from itertools import chain

from combatlog.engine.combat import events as ev
from combatlog.engine.kernel.combatants import Combatant
from combatlog.engine.kernel.core import State, System
from combatlog.engine.words.scene import Line, Scene, edit_in_words, pairs
from combatlog.render import data
from combatlog.render.story import line_laid_out
from combatlog.render.text import hanging, pad, paint, plain, say
from combatlog.render.wording import headline_of, lines_alone
from combatlog.service.history import History, Moment, Revision, Story

Item = Moment | Revision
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


def revision_in_words(revision: Revision, system: System) -> str:
    before, after = revision.before, revision.after
    if before is None:
        return f"{after.name} is added: {pairs(after.sheet) or 'all the defaults'}"
    state = State(system).put(Combatant(before, {}, {}))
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


def heading(history: History) -> list[str]:
    totals = f"{history.damage_taken} damage taken, {history.damage_dealt} dealt"
    return say(f"{history.character.name}: {totals}", "bold")


def as_lines(items: Iterable[Item], system: System) -> Iterator[str]:
    """Each item is let go once it is told, as in `as_json` and `as_csv`."""
    chapter: object = None
    shown = None
    for item in items:
        was, chapter = chapter, isinstance(item, Moment) and (item.fight_number, item.day)
        if chapter != was:
            shown = None
            yield ""
        if isinstance(item, Revision):
            lead = paint(str(item.day), "dim") + "  "
            yield from hanging(lead, revision_in_words(item, system))
            continue
        if chapter != was:
            yield from say(f"{item.fight} (fight {item.fight_number}, {item.day})", "accent")
        if item.link.at.entry != shown:
            shown = item.link.at.entry
            yield from hanging(paint(pad(f"#{shown}", 3), "accent") + " ", title(item), "bold")
        for line in moment_lines(item):
            yield from line_laid_out(line, "    ")
    if chapter is None:
        yield "Nothing matches."


def item_as_data(item: Item, system: System) -> data.Json:
    if isinstance(item, Revision):
        told = {"type": item.type, "fight": None, "entry": None, "recorded_at": item.meta.at}
        told["date"] = str(item.day)
        old = {"old_name": item.before.name} if item.before and item.type == "renamed" else {}
        return told | old | {"name": item.after.name, "text": revision_in_words(item, system)}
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
        "date": str(item.day),
        "text": "; ".join([title(item), *lines]).replace("\xa0", " "),
    }


def as_data(history: History) -> data.Json:
    return {
        "name": history.character.name,
        "damage_taken": history.damage_taken,
        "damage_dealt": history.damage_dealt,
        "events": [item_as_data(item, history.system) for item in history.story],
    }


def as_json(story: Story) -> Iterator[str]:
    """`as_data` as pieces of one line. The totals come last, by when they are known."""
    joint = '{"events": ['
    for _, item in story.items():
        yield joint + json.dumps(item_as_data(item, story.system))
        joint = ", "
    rest = {key: value for key, value in as_data(story.with_totals([])).items() if key != "events"}
    yield f"{joint.removeprefix(', ')}], {json.dumps(rest)[1:]}\n"


def as_csv(items: Iterable[Item], system: System) -> Iterator[str]:
    rows = (item_as_data(item, system) for item in items)
    for cells in chain(
        [CSV_COLUMNS], ([cell(row.get(key)) for key in CSV_COLUMNS] for row in rows)
    ):
        csv.writer(line := io.StringIO(), lineterminator="\n").writerow(cells)
        yield line.getvalue()


def cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which keeps it text."""
    if not isinstance(value, str):
        return value
    text = plain(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
