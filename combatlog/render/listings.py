"""Sheets, house rules and audits, as text."""

from collections.abc import Mapping

from combatlog.engine.combat.lineup import Entrant
from combatlog.engine.kernel.characters import Character
from combatlog.engine.kernel.core import System
from combatlog.engine.kernel.keys import KeyValues, Values, written
from combatlog.engine.kernel.names import listed, matching
from combatlog.engine.words.phrases import Tone, plural, with_parts
from combatlog.engine.words.scene import pairs
from combatlog.render.status import points_in
from combatlog.render.text import Cell, hanging, pad, paint, say, table
from combatlog.service.audit import Audit

_TONES: Mapping[str, Tone] = {"error": "bad", "warning": "warn", "info": "dim"}


def sheet(character: Character, system: System, now: Entrant | None = None) -> list[str]:
    filled = system.sheets.of(character).filled()
    usual = {
        k: v
        for k, v in filled.items()
        if k not in character.sheet and v not in (0, "none") and k != "side"
    }
    rows: list[list[Cell]] = [[("sheet", "dim"), pairs(character.sheet)]] if character.sheet else []
    rows += [[("defaults", "dim"), (pairs(usual), "dim")]] if usual else []
    rows += [[weapon.name, pairs(weapon.values)] for weapon in character.weapons]
    rows += [[("now", "dim"), wounds(now, system)]] if now else []
    return say(character.name, "bold") + table(rows, indent=2)


def changed(character: Character, weapon: str | None) -> list[str]:
    """What was typed for a sheet or for one weapon, as it now stands."""
    if weapon is None:
        return say(f"{character.name}: {pairs(character.sheet) or 'all the defaults'}")
    weapons = {each.name: each for each in character.weapons}
    if len(found := matching(weapon, weapons)) == 1:
        values = pairs(weapons[found[0]].values)
        return say(f"{character.name}'s {found[0]}: {values or 'all the defaults'}")
    return say(f"{character.name} has {listed(weapons) or 'no weapon'}.")


def wounds(one: Entrant, system: System) -> str:
    sheet = system.sheets.of(one.character)
    pools = (points_in(name, points, sheet, system) for name, points in one.pools.items())
    conditions = (with_parts(name, one.parts.get(name, ())) for name in one.conditions)
    rounds = (f"{left} in the {weapon}" for weapon, left in one.rounds.items())
    return ", ".join([*pools, *conditions, *(effect.name for effect in one.effects), *rounds])


def house_rules(rules: type[KeyValues], values: Values) -> list[str]:
    usual = rules({}).filled()
    rows: list[list[Cell]] = [
        [name, (written(values[name]), "" if values[name] == usual[name] else "warn"), key.about]
        for name, key in rules.fields().items()
    ]
    return table(rows, ["house rule", "is", "meaning"])


def audit(report: Audit) -> list[str]:
    lines = []
    for severity, message, fight, entry in report.findings:
        place = " ".join(filter(None, (fight, f"#{entry}" if entry else None)))
        lead = paint(pad(severity, 9), _TONES[severity])
        lines += hanging(lead, f"{place}: {message}" if place else message)
    checked = (
        f"{plural(report.events, 'event')} in the chain, and "
        f"{plural(report.entries, 'entry', 'entries')} decided again "
        f"in {plural(report.fights, 'fight')}"
    )
    if report.checkpoint is not None:
        lines += say(
            f"The checkpoint holds: nothing up to event {report.checkpoint} has changed.", "good"
        )
    if report.ok:
        return lines + say(f"The audit passes: {checked}.", "good")
    errors = sum(finding.severity == "error" for finding in report.findings)
    return lines + say(f"The audit fails with {plural(errors, 'error')}: {checked}.", "bad")
