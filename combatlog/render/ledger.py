"""A ledger, as text and JSON."""

from collections.abc import Iterator
from itertools import groupby

from combatlog.engine.kernel.names import listed
from combatlog.engine.words.phrases import with_reason, words
from combatlog.render.data import Json
from combatlog.render.text import hanging, paint, say
from combatlog.service.ledger import Ledger, LedgerLine

_KINDS = {
    "fight": "spent in fights",
    "advancement": "advancement",
    "spent": "spent between fights",
    "award": "awarded",
    "damage": "damage",
    "healed": "healed",
    "rested": "rested",
    "fresh": "fresh from the sheet",
    "ruling": "ruled",
    "sheet": "set on the sheet",
    "uncarried": "a correction that was not carried on",
    "unseen": "changed elsewhere",
}


def purpose(line: LedgerLine) -> str:
    """What it was for."""
    about, kind = line.about, _KINDS.get(line.kind, line.kind)
    by, weapon = about.get("by"), about.get("weapon")
    if "source" in about:
        what = f"{by}'s {weapon}" if by and weapon else by or weapon or kind
        return what if about["source"] in ("direct", "other") else f"{what} ({about['source']})"
    if "terms" not in about:
        return with_reason("spent" if line.kind == "fight" else kind, about.get("reason"))
    uses = [term.removeprefix("on ") for term in about["terms"] if term.startswith(("on ", "for "))]
    deed = about.get("maneuver") or (about.get("command") if not uses else None)
    arm = f"against {by}'s {weapon or 'attack'}" if by else weapon and f"with {weapon}"
    parts = listed(uses), deed and words(deed), arm
    return ", ".join(filter(None, parts)) or kind


def totals(ledger: Ledger) -> list[tuple[str, int]]:
    found = ledger.totals()
    return [(words, found[kind]) for kind, words in _KINDS.items() if kind in found]


def as_text(ledger: Ledger) -> Iterator[str]:
    yield from say(f"{ledger.name}'s {ledger.label}", "bold")
    if not ledger.lines:
        yield f"No change: {ledger.balance}."
        return
    numbers = (n for line in ledger.lines for n in (line.change, line.balance))
    width = max(len(f"{number:+}") for number in numbers)

    def row(entry: str, change: int | None, balance: int | None, text: str) -> list[str]:
        moved = (
            paint(f"{change:+{width}}", "good" if change > 0 else "bad") if change else " " * width
        )
        left = " " * width if balance is None else f"{balance:{width}}"
        return hanging(f"{paint(f'{entry:>6}', 'dim')}  {moved}  {left}  ", text)

    yield from row("", None, ledger.opening, "to begin with")
    for (fight, day), lines in groupby(ledger.lines, lambda line: (line.fight_number, line.day)):
        for place, line in enumerate(lines):
            if not place:
                yield from say(
                    f"{line.fight} (fight {fight}, {day})" if fight else "Since then", "accent"
                )
            yield from row(
                f"#{line.entry}" if line.entry else "", line.change, line.balance, purpose(line)
            )
    yield from ["", paint("In all", "bold")]
    for kind, change in totals(ledger):
        yield from row("", change, None, kind)
    yield from row("", None, ledger.balance, "left")


def as_data(ledger: Ledger) -> Json:
    lines = [
        {
            "change": line.change,
            "balance": line.balance,
            "for": purpose(line),
            "kind": line.kind,
            "fight": line.fight,
            "fight_number": line.fight_number,
            "entry": line.entry,
            "session": line.session,
            "date": line.day and str(line.day),
        }
        for line in ledger.lines
    ]
    whose = {"name": ledger.name, "pool": ledger.pool, "opening": ledger.opening}
    return whose | {"lines": lines, "totals": ledger.totals(), "balance": ledger.balance}
