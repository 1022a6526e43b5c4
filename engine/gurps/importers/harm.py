"""What an attack does: its dice, and all that its trait's modifiers and its notes add to them."""

import re
from dataclasses import dataclass, field

from combatlog.engine.gurps.importers.damage import Damage, damage_in, is_plain, kind_of
from combatlog.engine.gurps.importers.outline import Arm, Trait
from combatlog.engine.importing.found import tidy
from combatlog.engine.kernel.keys import Values
from combatlog.engine.kernel.model import MAX_NUMBER
from combatlog.engine.kernel.names import fold, undashed

FOLLOW_UP = re.compile(r"follow[ -]?up\b[:,]? ?", re.IGNORECASE)

_EFFECTS = (
    "agony", "choking", "coma", "daze", "ecstasy", "hallucinating", "paralysis", "retching",
    "seizure", "sleep", "unconscious",
)  # fmt: skip
_COST = re.compile(r"\bcosts ([0-9]{1,3}) fp(?: per use| to use)?(?![a-z/]| per)", re.IGNORECASE)
_SPELLED_OUT = re.compile(
    r"(?:^|[.,;]) ?((?:double|no) knockback|armor divisor \(?([0-9]{1,3}(?:\.[0-9])?)\)?)"
    r"(?=[.,;]| *$)",
    re.IGNORECASE,
)
_IGNORES_DR = re.compile(r"irresistible|ignores (?:all )?dr\b", re.IGNORECASE)
_IN_THE_FIGURES = re.compile(r"reach|range|1/2 ?d|melee attack|(?:in|de|re)[a-z]+ed damage|^long\b")
_DISCOUNT_AT, _DISCOUNT_EVERY = 15, 5


@dataclass
class _Working:
    arm: Arm
    damage: Damage | None = None
    keys: Values = field(default_factory=dict)
    unused: list[str] = field(default_factory=list)
    """The words that no key has a place for."""


def harm_of(arm: Arm, doubts: list[str]) -> Values:
    work, text = _Working(arm), undashed(tidy(arm.damage, 2_000))
    named_type = next(filter(None, map(kind_of, arm.trait.details)), "")
    worded = damage_in(text, named_type)
    if worded and not re.search(r"[0-9]d[^+]*$|[^ ,(+]\+$", worded.before):
        work.damage = worded.damage
        _take_words(worded.after, work)
        if re.search(r"[^\W_]", worded.before):  # They make no sense without the dice.
            work.unused = [text]
    else:
        _take_effect(text, work, doubts)
    _take_words(undashed(tidy(arm.notes, 2_000)), work)
    _take_a_follow_up_from_the_trait(work, doubts)
    if modifiers := [each for each in arm.trait.details if not _take_modifier(each, work)]:
        doubts.append(f"for the GM to apply: {'; '.join(modifiers)}.")
    if work.damage and any(fold(each).startswith("no wounding") for each in modifiers):
        work.unused.insert(0, f"{work.damage}, with no wounding")
        work.damage = None
    return _keys(work, doubts)


def _take_a_follow_up_from_the_trait(work: _Working, doubts: list[str]) -> None:
    """The rest of a trait's notes is usually the rule, and not about this attack."""
    trait = work.arm.trait
    if "follow_up" in work.keys or not (label := FOLLOW_UP.search(trait.notes)):
        return
    if trait.is_called("natural attacks"):
        doubts.append("the trait's notes speak of a follow-up, which is not applied.")
    elif not any(map(FOLLOW_UP.search, work.unused)):
        _take_words(undashed(trait.notes[label.start() :]), work)


def _keys(work: _Working, doubts: list[str]) -> Values:
    keys: Values = (
        {"damage": str(work.damage or "")} | work.keys | {"text": tidy(". ".join(work.unused))}
    )
    if work.unused and (work.damage or keys.keys() & {"binding", "affliction"}):
        doubts.append("what is in `text` is for the GM to apply.")
    if not work.damage:
        return {key: keys[key] for key in keys if not key.startswith(("follow_up", "per_point"))}
    keys.setdefault("per_point", work.damage.per_point or "")
    keys |= {"ignores_dr": True} if work.damage.divisor == "∞" else {}
    if keys["per_point"] and work.arm.spell_skill:
        past = work.arm.spell_skill - _DISCOUNT_AT
        keys["discount"] = 1 + past // _DISCOUNT_EVERY if past >= 0 else ""
    return keys


def _take_effect(text: str, work: _Working, doubts: list[str]) -> None:
    """For an attack with no dice. GCS gives it a damage type all the same."""
    trait = work.arm.trait
    if spelled_out := re.match(r"(binding|affliction) (?:st )?([0-9]{1,6})", text, re.IGNORECASE):
        trait = Trait(spelled_out[1], int(spelled_out[2]), (text,))
    for kind in ("affliction", "binding"):
        if trait.is_called(kind):
            work.keys[kind] = min(max(1, trait.level or 1), MAX_NUMBER)
            words = fold(str(trait)) if kind == "affliction" else ""
            work.keys |= next(({"effect": each} for each in _EFFECTS if each in words), {})
            if not text or kind_of(text):
                return
            if spelled_out:
                _take_words(text[spelled_out.end() :], work)
                return
    work.unused += [text] if text else []
    doubts.append(
        f"'{tidy(text, 60)}' is not plain dice with a type, so it is kept as text."
        if text
        else "the sheet gives no damage."
    )


def _take_words(text: str, work: _Working) -> None:
    """A follow-up, a cost, a modifier in words, and dice that a spell adds to a touch."""
    if cost := _COST.search(text):
        work.keys["cost"] = int(cost[1])
        text = _COST.sub("", text, count=1)
    for said in _SPELLED_OUT.finditer(FOLLOW_UP.split(text)[0]):
        if work.damage and (changed := _modified(work.damage, fold(said[1]), said[2] or "")):
            work.damage, text = changed, text.replace(said[0], "", 1)
    if work.damage and re.fullmatch(r"(?i)[ ,.(]*ignores (all )?dr[ .)]*", text):
        work.keys["ignores_dr"], text = True, ""
    if work.damage and "follow_up" not in work.keys:
        label = FOLLOW_UP.search(text)
        second = damage_in(text[label.end() :] if label else text.lstrip(" +"))
        if second and not second.before.strip(" [+") and (label or second.damage.per_point):
            work.keys["follow_up"] = str(second.damage)
            if second.damage.per_point:
                work.keys |= {"follow_up_external": True, "per_point": second.damage.per_point}
            text = text[: label.start() if label else 0].rstrip(" +") + second.after.removeprefix(
                "]"
            )
    if re.search(r"[^\W_]", text):
        work.unused.append(" ".join(text.split()).strip(" .,;+"))


def _take_modifier(modifier: str, work: _Working) -> bool:
    """Tells whether it is in the weapon's keys, by this or by the sheet's own figures."""
    words, arm = fold(modifier), work.arm
    figure = re.search(r"[0-9]{1,3}(?:\.[0-9])?", words)
    level = figure[0] if figure else ""
    if words.startswith("malediction"):
        work.keys["malediction"] = True
    elif _IGNORES_DR.search(words):
        work.keys["ignores_dr"] = True
    elif words.startswith("costs fatigue"):
        work.keys["cost"] = int(float(level or 1))
    elif FOLLOW_UP.match(words):
        if "follow_up" not in work.keys and damage_in(words):
            _take_words(words, work)
        return "follow_up" in work.keys
    elif work.damage and (changed := _modified(work.damage, words, level)):
        work.damage = changed
    else:
        shown = {"accura": arm.acc, "rapid fire": arm.rof.removeprefix("1"), "recoil": arm.rcl}
        return bool(
            kind_of(words)
            or words.startswith(str(work.keys.get("effect", "?")))
            or _IN_THE_FIGURES.search(words)
            or any(name in words and stat for name, stat in shown.items())
            or words in fold(arm.name)
        )
    return True


def _modified(damage: Damage, words: str, level: str) -> Damage | None:
    if words.startswith("double knockback"):
        damage = damage._replace(knockback="dkb")
    elif words.startswith("no knockback"):
        damage = damage._replace(knockback="nkb")
    elif words.startswith("explosion") and level in ("", "1"):
        damage = damage._replace(explosive=True)
    elif words.startswith("fragmentation") and level.isdigit():
        damage = damage._replace(explosive=True, fragments=damage.fragments or f"[{level}d]")
    elif words.startswith("armor divisor") and (damage.divisor or level):
        damage = damage._replace(divisor=damage.divisor or level)
    else:
        return None
    return damage if is_plain(str(damage)) else None
