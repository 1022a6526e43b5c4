"""What follows the figures of a stat block: attacks, traits, skills and notes."""

import re
from collections.abc import Iterator
from typing import Any

from combatlog.engine.gurps.importers.damage import damage_in
from combatlog.engine.gurps.importers.outline import Arm, Outline, Trait
from combatlog.engine.gurps.importers.statblock_lines import SECTIONS, TRAITS, Line
from combatlog.engine.importing.found import tidy
from combatlog.engine.kernel.names import fold, listed

_ATTACK = re.compile(
    r"""(?P<name>[^\W\d_](?:[^:.;]|\.(?=[0-9])){0,60}?)
    (?:\ ?\((?:skill\ )?(?P<skill>[0-9]{1,2})(?P<aside>[^()0-9d][^()]{0,60})?\)
        (?:\ ?[:.-]|(?=\ [0-9]+d))
    |[\ -](?P<level>[0-9]{1,2}):)""",
    re.VERBOSE | re.IGNORECASE,
)
_LABEL = re.compile(r"(?P<name>[^\W\d_a-z][^:.;,]{0,40}):(?: |$)")
_VARIANT = re.compile(r"(?i:^(?:as|same as) above)|\bST:? [0-9]+[,;] (?:DX|HP|IQ|HT)\b")
_BEARS_ON_A_FIGHT = re.compile(r"(?i:(?:double|half|no|extra) (?:damage|injury)|immune)|\bDR is")
_NUMBER = r"[x×]?[0-9](?:[0-9]|[,.][0-9])*"
_STATS = {
    "acc": r"acc(?:uracy)?:? ([0-9]+(?:\+[0-9]+)?)",
    "range": rf"range:? ({_NUMBER}(?:[/-]{_NUMBER}){{0,2}})(?: yards| yds?)?",
    "half": rf"1/2 ?d:? ({_NUMBER})",
    "most": rf"max(?: range)?:? ({_NUMBER})(?! fp)",
    "rof": r"rof:? ([0-9]+(?:[x×][0-9]+)?)",
    "shots": r"shots:? ((?:[0-9+]+|t)(?: ?\([0-9]+i?\))?)",
    "bulk": r"bulk:? (-?[0-9]+)",
    "rcl": r"(?:rcl|recoil):? ([0-9]+)",
    "parry": r"parry:? ([0-9]+[uf]?)",
}
_FILLER = re.compile(
    r"\breach:? (?:c|[0-9]+)\*?(?:(?:, ?|-)[0-9]+\*?)*|\branged(?: attack)?(?:,? with)?"
    r"|\b(?:delivers|does|deals|inflicts|damage):? (?=[0-9]+d)|\bdamage(?=[.,;]|$)",
    re.IGNORECASE,
)


def take_prose(lines: list[Line], outline: Outline) -> None:
    special, left = [], []
    for text in _paragraphs(lines):
        attack, label = _ATTACK.match(text), _LABEL.match(text)
        name, rest = (label["name"], text[label.end() :]) if label else ("", text)
        worded = damage_in(rest[:200])
        if label and not _is_about(name, SECTIONS) and _VARIANT.search(rest):
            outline.warnings.append(
                f"{name}, and all below it, is left out. Give it a block of its own."
            )
            break
        if _is_about(name, ("notes",)) and _BEARS_ON_A_FIGHT.search(rest):
            outline.warnings.append("The notes speak of damage or DR, which is not applied.")
        if _is_about(name, TRAITS):
            outline.traits += map(Trait.of, _items(rest))
        elif _is_about(name, ("skills",)):
            levels = re.findall(r"([^\W\d][^;,]{0,60}?)[- ]+([0-9]{1,2})\b", rest)
            outline.skills |= {skill: int(level) for skill, level in levels}
        elif attack:
            skill, rest = attack["skill"] or attack["level"], text[attack.end() :]
            outline.arms += _arms(attack["name"], skill, f"{rest} {attack['aside'] or ''}")
        elif _is_about(name, SECTIONS) or not label:
            left += [name or f"'{tidy(text, 40)}'"] if rest.strip() else []
        elif worded and not worded.before.strip():
            outline.arms += _arms(name, "", rest)
        else:
            special.append(name)
    if special:
        outline.warnings.append(f"For the GM to apply: {', '.join(special)}.")
    if left:
        outline.left.append(f"The text of {listed(left)}.")


def _is_about(label: str, sections: tuple[str, ...]) -> bool:
    """`Advantages/Disadvantages` is about both."""
    return any(word in sections for word in re.findall("[a-z]+", fold(label)))


def _paragraphs(lines: list[Line]) -> list[str]:
    """Wrapped lines are joined, and so are the bullets of a list of traits."""
    paragraphs: list[str] = []
    for line in lines:
        text, last = line.text, paragraphs[-1] if paragraphs else ""
        is_a_list = _is_about(last.partition(":")[0], (*TRAITS, "skills")) and ":" in last
        attack = _ATTACK.match(text)
        is_an_attack = attack and not text[0].islower() and (not is_a_list or attack[0][-1] == ":")
        if line.is_a_section or line.is_heading:
            paragraphs.append(f"{text.rstrip(': ')}: ")
        elif is_a_list and line.is_item and not _is_about(text.partition(":")[0], SECTIONS):
            paragraphs[-1] = f"{last}; {text}"
        elif not last or is_an_attack or _LABEL.match(text) or line.is_item:
            paragraphs.append(text)
        elif last.endswith("/"):
            paragraphs[-1] = last + text
        elif re.search(r"[^\W\d]-$", last):
            is_one_word = text[0].islower() and not last.lower().endswith("follow-")
            paragraphs[-1] = last[: -1 if is_one_word else None] + text
        else:
            paragraphs[-1] = f"{last.rstrip()} {text}"
    return paragraphs


def _items(text: str) -> Iterator[str]:
    """Between semicolons, or between commas if it has none."""
    separator = ";" if ";" in re.sub(r"\([^()]*\)", "", text) else ","
    items = re.findall(rf"(?:\([^()]{{0,200}}\)|[^{separator}])+", text)
    costless = (re.sub(r"\[-?[0-9]+\]", "", item).strip(" .") for item in items)
    return filter(None, costless)


def _arms(name: str, skill: str, text: str) -> Iterator[Arm]:
    """Each way of using one thing."""
    stats: dict[str, Any] = {}
    text = text[:2_000]
    for key, pattern in _STATS.items():
        if found := re.search(rf"(?<![\w/]){pattern}", text, re.IGNORECASE):
            stats[key], text = found[1], text.replace(found[0], "", 1)
    ends = "/".join(stats.pop(key) for key in ("half", "most") if key in stats)
    stats["range"] = stats.get("range") or ends
    is_ranged = bool(stats["range"] or re.search(r"\branged\b", text, re.IGNORECASE))
    is_both = is_ranged and re.search(r"(?i)\breach\b", text) and re.search(r"(?i)\bthrow", text)
    text = re.sub(r"\([ ,;]*\)|(?<=[ ,.;])[,.;]", "", _FILLER.sub("", text))
    text = " ".join(text.split()).strip(" ,.;")
    ways = _ways(text)
    for mode, damage in ways.items():
        figures = {"parry": stats.get("parry", "")} if is_both else stats
        yield Arm(
            name, mode, is_ranged=is_ranged and not is_both, skill=skill, damage=damage, **figures
        )
    if is_both:
        stats["parry"], damage = "", next(iter(ways.values()))
        yield Arm(name, "Thrown", is_ranged=True, skill=skill, damage=damage, **stats)


def _ways(text: str) -> dict[str, str]:
    """`1d cutting or 1d-1 impaling`, or `2d cutting or impaling`, by type."""
    first = damage_in(text)
    other = first and re.match(",? ?or ", first.after)
    if first and other:
        rest = first.after[other.end() :]
        second = damage_in(rest if rest[:1].isdigit() else f"{first.damage.dice} {rest}")
        if second and not second.before and second.damage.type != first.damage.type:
            both = first.damage, second.damage
            return {each.type: f"{first.before}{each}{second.after}" for each in both}
    return {"": text}
