"""MEGS stat blocks as they are pasted from a book or a web page: a name, then labelled figures."""

import re
from collections.abc import Iterator
from itertools import pairwise

from combatlog.engine.importing.found import MAX_ROWS, Found, Reading, at, tidy
from combatlog.engine.kernel.characters import MAX_WEAPONS
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.keys import Values
from combatlog.engine.kernel.names import fold, listed, undashed
from combatlog.engine.megs.importers.headings import HEADINGS
from combatlog.engine.megs.sheets import Sheet

MAX_LINE = 5_000

_ATTRIBUTES = ("dex", "str", "body", "int", "will", "mind", "infl", "aura", "spirit")
_TOTALS = ("initiative", "hero_points")
_FIGURE = re.compile(
    r"""\b(?P<label>hero\ ?p(?:oin)?ts|[a-z]{2,12})\b\.?
    (?:\ ?[:=]\ ?|\ (?=-?[0-9]))
    (?P<value>(?:[^\s,;|(/]|,(?=[0-9]))*)(?P<other>\ ?(?:\([0-9]+\)|/[0-9]+))?""",
    re.VERBOSE | re.IGNORECASE,
)
_SECTION = re.compile(
    r"""(powers|skills|advantages|drawbacks|equipment|gadgets|bonuses|limitations|connections
    |motivation|occupation|wealth|resources|background|alter\ ego)\ ?(?::\ ?|$)""",
    re.VERBOSE | re.IGNORECASE,
)
_RATED = re.compile(r"\b(?P<name>[^\W\d][^:]{0,60}?)(?: ?: ?| )(?P<aps>[0-9]{1,6})\b(?![.,][0-9])")
_GADGET = re.compile(r"(?<![^\]\n,;])(?P<name>[^\[\]\n,;]*+)\[(?P<stats>[^\[\]]{0,1000})\]")

_BLASTS = {
    "physical": (
        "bio-energy blast", "disintegration", "energy blast", "flame project", "heat vision",
        "ice production", "laser beam", "lightning", "projectile weapon", "projectile weapons",
        "sonic beam", "starbolt",
    ),
    "mental": ("mental blast", "mind blast"),
    "mystical": ("magic blast", "mystic blast"),
}  # fmt: skip
_SWITCHED_ON = {"growth": "growth", "density increase": "density_increase"}


def read(text: str, file_name: str) -> Reading | None:
    """None if no line begins with an attribute."""
    if text.count("\n") > MAX_ROWS:
        raise Refused(f"There are too many lines: the limit is {MAX_ROWS:,}.")
    lines = [_bare(line, number) for number, line in enumerate(text.split("\n"), 1)]
    starts = list(_starts(lines))
    if not starts:
        return None
    titles = [_title(lines, after, start) for after, start in pairwise([-1, *starts])]
    ends = [start if title is None else title for title, start in zip(titles, starts, strict=True)]
    reading = Reading("stat block", "megs")
    for title, start, end in zip(titles, starts, [*ends[1:], len(lines)], strict=True):
        found = Found(_name(lines[title]) if title is not None else "", f"line {start + 1}")
        if not found.name and len(starts) == 1 and file_name:
            found.name = file_name
            found.warnings.append("The block has no name, so the file's is used.")
        _take_figures(lines[start:end], start + 1, found)
        with at(found.place):
            if not found.name:
                raise Refused("The stat block has no name. Put one on the line above it.")
            _take_powers(lines[start:end], found)
            reading.add(found)
    return reading


def _bare(line: str, number: int) -> str:
    """Without bullets, Markdown, or the asterisk that marks a linked power."""
    if len(line) > MAX_LINE:
        raise Refused(f"Line {number} is too long: the limit is {MAX_LINE:,} characters.")
    return " ".join(re.sub("[*`]", "", line).split()).strip("#>•·|-–—=_ ")


def _figures(line: str) -> Iterator[tuple[str, re.Match[str]]]:
    for figure in _FIGURE.finditer(undashed(line)):
        if (key := HEADINGS.key_for(figure["label"])) in (*_ATTRIBUTES, *_TOTALS, "weight"):
            yield str(key), figure


def _outside_brackets(lines: list[str]) -> list[str]:
    """What is in square brackets is a gadget's, and may run over several lines."""
    text = re.sub(r"\[[^\[\]]*\]", lambda inside: "\n" * inside[0].count("\n"), "\n".join(lines))
    return text.split("\n")


def _starts(lines: list[str]) -> Iterator[int]:
    """Each block opens with the attribute that the first one opens with."""
    opening = None
    for index, line in enumerate(_outside_brackets(lines)):
        first = _FIGURE.match(line)
        key = HEADINGS.key_for(first["label"]) if first else None
        if key in _ATTRIBUTES and key == (opening := opening or key):
            yield index


def _title(lines: list[str], after: int, start: int) -> int | None:
    """The nearest line above that is not `Label: value`, in the paragraph before the figures."""
    is_in_paragraph = False
    for index in range(start - 1, after, -1):
        line = lines[index]
        if line and not re.search(r"[:\[\]]", _name(line)) and not _SECTION.match(line):
            return index
        if is_in_paragraph and not line and after >= 0:
            break
        is_in_paragraph |= bool(line)
    return None


def _name(line: str) -> str:
    return re.sub(r"(?i)^name ?: ?", "", line).rstrip(": ")


def _take_figures(lines: list[str], first_number: int, found: Found) -> None:
    is_past_attributes = False
    for number, line in enumerate(_outside_brackets(lines), first_number):
        is_past_attributes |= bool(_SECTION.match(line)) and set(_ATTRIBUTES) <= set(found.sheet)
        for key, figure in _figures(line):
            if is_past_attributes and (key not in _TOTALS or key in found.sheet):
                continue
            value = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)|\.$", "", figure["value"])
            if key == "weight":
                unit = re.match(r" ?(lb|kg|ap)", line[figure.end() :], re.IGNORECASE)
                value += unit[1] if unit else ""
            with at(f"line {number}"):
                if key in found.sheet:
                    raise Refused(f"{key} is given twice for {found.name or 'one block'}.")
                found.sheet |= Sheet.revise({}, {key: value or "(nothing)"})
            if figure["other"]:
                found.left.append(f"The second figure in '{tidy(figure[0])}'.")
    missing = [key for key in _ATTRIBUTES if key not in found.sheet]
    if missing:
        raise Refused(f"{found.place}: The stat block has no {listed(missing, 'or')}.")
    found.sheet = dict.fromkeys(_TOTALS, "") | found.sheet


def _take_powers(lines: list[str], found: Found) -> None:
    found.weapons = {}
    sections, unused = _sections(_outside_brackets(lines)), []
    for item in re.split(r"[,;\n]", sections.pop("powers", "")):
        unused += [
            tidy(power["name"])
            for power in _RATED.finditer(item)
            if not _take_power(power["name"], int(power["aps"]), found)
        ]
    for gadget in _GADGET.finditer("\n".join(lines)):
        name = _SECTION.sub("", gadget["name"]).strip(": ")
        if values := _gadget(gadget["stats"]):
            _arm(found, name, values)
        elif name:
            unused.append(tidy(name))
    if unused:
        found.left.append(f"Powers and gadgets that are not known attacks: {listed(unused)}.")
    if others := [name for name in sections if name not in ("equipment", "gadgets")]:
        found.left.append(f"The {listed(others)}.")


def _sections(lines: list[str]) -> dict[str, str]:
    sections: dict[str, list[str]] = {}
    current: list[str] = []
    for line in lines:
        if heading := _SECTION.match(line):
            current, line = sections.setdefault(heading[1].lower(), []), line[heading.end() :]
        current.append(line)
    return {name: "\n".join(text) for name, text in sections.items()}


def _take_power(typed: str, aps: int, found: Found) -> bool:
    name = fold(typed.partition("(")[0])
    if values := _attack(name, aps):
        _arm(found, name.title(), values)
    elif name in ("skin armor", "skin armour"):
        found.sheet["armor"] = aps
    elif key := _SWITCHED_ON.get(name):
        found.left.append(f"{name.title()} {aps}: set {key}={aps} while it is switched on.")
    else:
        return False
    return True


def _attack(power: str, aps: int) -> Values:
    for kind, powers in _BLASTS.items():
        if power in powers:
            return {"av": aps, "ev": aps, "kind": kind, "ranged": True}
    return {"ev": aps} if power == "claws" else {}


def _gadget(stats: str) -> Values:
    rated = {fold(stat["name"]): int(stat["aps"]) for stat in _RATED.finditer(stats)}
    if "ev" in rated:
        return {"av": rated.get("av", ""), "ev": rated["ev"], "ranged": "range" in rated or ""}
    return next(filter(None, (_attack(power, aps) for power, aps in rated.items())), {})


def _arm(found: Found, name: str, values: Values) -> None:
    if len(found.weapons or ()) == MAX_WEAPONS:
        raise Refused(f"{found.name} has too many weapons: the limit is {MAX_WEAPONS}.")
    found.arm(name, values)
