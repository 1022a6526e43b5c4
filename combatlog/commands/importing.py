"""`character import`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from combatlog.commands.recording import as_data
from combatlog.commands.shell import Shell
from combatlog.commands.verbs import verb
from combatlog.engine.kernel.core import System
from combatlog.render import data
from combatlog.render.telling import pairs
from combatlog.render.text import Tone, hanging, pad, paint, plural, say

if TYPE_CHECKING:
    from combatlog.service.importing import ImportedCharacter, ImportedFile


@verb("import", "character import ada.gcs brute.gcs\ncharacter import roster.xlsx")
@click.argument(
    "files",
    nargs=-1,
    required=True,
    metavar="FILE...",
    type=click.Path(allow_dash=True, readable=False),
)
def import_characters(shell: Shell, files: tuple[str, ...]) -> None:
    """Import GCS sheets, spreadsheets or MEGS stat blocks.

    A spreadsheet is CSV, TSV or xlsx, with a Name column and one for each key. - is standard input.
    A character who is already there is updated, and keeps their history. It is all or nothing.
    """
    from combatlog.service import importing  # The other `character` commands need no readers.

    campaign = shell.campaign()
    results = importing.import_characters(campaign, files)
    shell.reply(
        lambda: _as_data(results, campaign.system),
        lambda: (line for file in results for line in _file_text(file)),
    )


def _as_data(results: list[ImportedFile], system: System) -> data.Json:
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
            }
            | (as_data(one.recorded) if one.recorded else {})
            for file in results
            for one in file.characters
        ],
    }


def _file_text(file: ImportedFile) -> Iterator[str]:
    yield from say(
        f"{file.name}: {file.format}, {plural(len(file.characters), 'character')}", "dim"
    )
    yield from _labelled("left", file.left)
    for one in file.characters:
        yield from _character_text(one)


def _character_text(one: ImportedCharacter) -> Iterator[str]:
    who = one.character
    entry = f", and entry #{one.recorded.entry.number} tells the fight" if one.recorded else ""
    yield from say(f"{who.name}: {one.outcome}{entry}", "bold")
    yield from _labelled("sheet", [pairs(who.sheet) or "all the defaults"])
    yield from _labelled(
        "weapons", [f"{arm.name}: {pairs(arm.values) or 'no figures'}" for arm in who.weapons]
    )
    yield from _labelled("left", one.left)
    yield from _labelled("warning", one.warnings, "warn")


def _labelled(label: str, items: list[str], tone: Tone = "") -> Iterator[str]:
    for index, item in enumerate(items):
        yield from hanging(paint(pad("" if index else f"  {label}", 11), "dim"), item, tone)
