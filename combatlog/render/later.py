"""What a correction means beyond its own fight: for later ones, and for the campaign's sheets."""

import shlex
from collections.abc import Iterator

from combatlog.engine.combat.lineup import Join
from combatlog.engine.kernel.keys import written
from combatlog.engine.kernel.names import listed
from combatlog.engine.words.scene import entries
from combatlog.render import data
from combatlog.render.data import Json
from combatlog.render.dispute import endings, ends_beside
from combatlog.render.text import hanging, plain, say
from combatlog.service.carrying import Carried, Later
from combatlog.service.mending import Mend


def _title(each: Carried) -> str:
    changes = each.rework
    arrivals = {
        step.entry.number
        for _, step in changes.differences()
        if isinstance(step.entry.action, Join)
    }
    changed = [number for number in changes.changed if number not in arrivals]
    found = [f"{entries(changed)} {'change' if changed[1:] else 'changes'}"] if changed else []
    found += [f"{entries(changes.moot)} can no longer happen"] if changes.moot else []
    return f"{each.fight.name} (fight {each.fight.number})" + (
        f": {listed(found)}" if found else ""
    )


def as_text(later: Later) -> Iterator[str]:
    if later.fights:
        yield from [
            "",
            *say("Carried on into" if later.is_stored else "Carried on, it would change", "bold"),
        ]
    for each in later.fights:
        yield from hanging("  ", _title(each), "accent")
        yield from ends_beside(each.rework) or hanging("    ", "It ends just as it did.", "dim")
    if later.more:
        yield from hanging("  ", "And more fights after those.")


def as_rows(later: Later) -> list[Json]:
    """As `dispute.as_rows` gives them."""
    parts = [
        {
            "title": plain(f"Later, in {_title(each)}"),
            "rows": [[[plain(was)], [plain(now)]] for was, now in endings(each.rework)],
        }
        for each in later.fights
    ]
    return parts + ([{"title": "And more fights after those", "rows": []}] if later.more else [])


def as_data(later: Later | None) -> Json:
    later = later or Later()
    fights = [
        {"fight": fight.name, "fight_number": fight.number, "entry": entry, **data.rework(changes)}
        for fight, changes, entry in later.fights
    ]
    return {"later": fights, "more_later": later.more, "carried": later.is_stored}


def mending_command(mend: Mend) -> list[str]:
    edit = mend.edit
    whose = (
        [edit.shelf, "set", mend.character.name, edit.item]
        if edit.item
        else ["character", "set", mend.character.name]
    )
    return [*whose, *(f"{key}={written(value)}" for key, value in edit.values.items())]


def mend_in_words(mend: Mend) -> str:
    ((key, value),) = mend.edit.values.items()
    was = f"no {key}" if mend.was is None else f"{key}={written(mend.was)}"
    whose = f"{mend.character.name}'s {mend.edit.item or 'sheet'}"
    return f"{whose} still has {was}, though {mend.fight} was amended to {key}={written(value)}."


def mend_as_data(mend: Mend) -> Json:
    edit = mend.edit
    item: Json = {edit.shelf: edit.item} if edit.item else {}
    told = {"text": mend_in_words(mend), "command": shlex.join(mending_command(mend))}
    return told | {"who": mend.character.name, **item, "values": edit.values}
