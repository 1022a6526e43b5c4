"""Telling a file's format from what is in it, whatever it is called."""

from pathlib import PurePath

from combatlog.engine.importing.found import Reading, at, tidy
from combatlog.engine.importing.importer import Format
from combatlog.engine.kernel.core import System
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.names import listed
from combatlog.games import every_game, game
from combatlog.sheets import spreadsheet
from combatlog.sheets.files import decoded

MAX_TYPED = 2**20
"""Characters of CSV, TSV or stat blocks."""

PASTED = "What was pasted"
"""In place of a file's name."""
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read(raw: bytes, name: str, system: System) -> Reading:
    """The characters in the file called `name`, which must be for that game."""
    with at(shown(name)):
        reading = _read(
            raw, "" if name in ("-", PASTED) else tidy(PurePath(name).stem), system.name
        )
        if reading.game != system.name:
            raise Refused(
                f"It is for {game(reading.game).title}, and this campaign plays {system.title}."
            )
        if not reading.characters:
            raise Refused("It has headings, but no character under them.")
        return reading


def shown(name: str) -> str:
    return "standard input" if name == "-" else name


def _read(raw: bytes, stem: str, likeliest: str) -> Reading:
    if raw.startswith(_ZIP):
        from combatlog.sheets import workbook  # openpyxl is slow to import.

        return spreadsheet.read_worksheets(workbook.worksheets(raw), likeliest)
    if raw.startswith(_OLD_OFFICE):
        raise Refused("It is an old Office file, or has a password. Save it as xlsx or CSV.")
    text = decoded(raw, "It")
    start = text.lstrip()[:200]
    if not start:
        raise Refused("It is empty.")
    if start.lower().startswith(("<!doctype", "<html")):
        raise Refused("It is a web page. Download the file itself, or paste the text into one.")
    # Another game's formats are tried too, so that the refusal can say whose the file is.
    games = sorted(every_game(), key=lambda each: each.name != likeliest)
    formats = [each for one in games for each in one.importer().formats]
    if reading := _first([each for each in formats if not each.is_typed], text, stem):
        return reading
    if len(text) > MAX_TYPED:
        raise Refused(f"It is too large for typed text: the limit is {MAX_TYPED // 2**20} MB.")
    typed = [each for each in formats if each.is_typed]
    if reading := spreadsheet.read_text(text, likeliest) or _first(typed, text, stem):
        return reading
    kinds = listed((f"a {each.called}" for each in formats), "or")
    raise Refused(f"It is not {kinds}, and does not have {spreadsheet.NO_HEADINGS}.")


def _first(formats: list[Format], text: str, stem: str) -> Reading | None:
    return next(filter(None, (each.read(text, stem) for each in formats)), None)
