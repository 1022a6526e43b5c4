"""What `character import` has done, as text and JSON."""

from collections.abc import Callable, Iterator
from itertools import compress

from combatlog.engine.kernel.core import System
from combatlog.engine.words.phrases import Tone, plural
from combatlog.engine.words.scene import pairs
from combatlog.render import data
from combatlog.render.listings import pool_set, power_in_words
from combatlog.render.text import hanging, pad, paint, say
from combatlog.service.importing import ImportedCharacter, ImportedFile
from combatlog.service.log import Recorded


def as_data(
    results: list[ImportedFile], system: System, told: Callable[[Recorded], data.Json]
) -> data.Json:
    return {
        "files": [
            {"file": file.name, "format": file.format, "left": file.left} for file in results
        ],
        "characters": [
            data.character(one.character, system)
            | {
                "file": file.name,
                "outcome": one.outcome,
                "left": one.left,
                "warnings": one.warnings,
                "pools_set": [each._asdict() for each in one.pools],
            }
            | (told(one.recorded) if one.recorded else {})
            for file in results
            for one in file.characters
        ],
    }


def file_text(file: ImportedFile, system: System) -> Iterator[str]:
    yield from say(
        f"{file.name}: {file.format}, {plural(len(file.characters), 'character')}", "dim"
    )
    yield from _labelled("left", file.left)
    for one in file.characters:
        yield from _character_text(one, system)


def _character_text(one: ImportedCharacter, system: System) -> Iterator[str]:
    who = one.character
    entry = f", and entry #{one.recorded.entry.number} tells the fight" if one.recorded else ""
    yield from say(f"{who.name}: {one.outcome}{entry}", "bold")
    yield from _labelled("set", [pool_set(each, system) for each in one.pools], "warn")
    yield from _labelled("sheet", [pairs(who.sheet) or "all the defaults"])
    yield from _labelled(
        "weapons", [f"{arm.name}: {pairs(arm.values) or 'no figures'}" for arm in who.weapons]
    )
    told = [power_in_words(power, system.sheets) for power in who.powers]
    is_read = [bool(system.sheets.require_powers().does(power)) for power in who.powers]
    yield from _labelled("powers", [": ".join(each) for each in compress(told, is_read)])
    if kept := [name for (name, _), counts in zip(told, is_read, strict=True) if not counts]:
        yield from _labelled("kept", [f"For the GM to apply: {', '.join(kept)}."])
    yield from _labelled("left", one.left)
    yield from _labelled("warning", one.warnings, "warn")


def _labelled(label: str, items: list[str], tone: Tone = "") -> Iterator[str]:
    for index, item in enumerate(items):
        yield from hanging(paint(pad("" if index else f"  {label}", 11), "dim"), item, tone)
