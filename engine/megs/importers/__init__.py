"""MEGS characters from stat blocks and spreadsheets."""

from combatlog.engine.importing.importer import Format, Importer
from combatlog.engine.kernel.characters import USUAL
from combatlog.engine.kernel.keys import Values
from combatlog.engine.megs.importers import statblock
from combatlog.engine.megs.importers.headings import HEADINGS


def _changes(old: Values, found: Values) -> Values:
    """The GM's word on whether it is the usual attack stands."""
    return {key: value for key, value in found.items() if key != USUAL or USUAL not in old}


IMPORTER = Importer(
    HEADINGS,
    [Format(statblock.read, "stat block with lines like 'Dex: 7'", is_typed=True)],
    weapon_changes=_changes,
)
