"""Finding entries across a campaign: where else did we apply this rule?"""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from combatlog.engine.combat import events as ev
from combatlog.engine.history.timeline import Step
from combatlog.engine.kernel.characters import Character, original
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.names import fold, unknown
from combatlog.engine.words.scene import TIME, Scene
from combatlog.games import game
from combatlog.service.audience import Scope
from combatlog.service.history import event_types
from combatlog.service.log import Campaign
from combatlog.service.period import Period
from combatlog.store.indexes import FightRow


class Match(NamedTuple):
    fight: str
    fight_number: int
    step: Step


class Matches(NamedTuple):
    found: list[Match]
    more: bool
    """Whether there are earlier ones beyond the limit."""


def search(
    campaign: Campaign,
    text: str = "",
    *,
    types: tuple[str, ...] = (),
    rule: str | None = None,
    limit: int = 100,
    scope: Scope = Scope(),
) -> Matches:
    """The latest entries in force that have all the words, one of the types, and the rule."""
    system = campaign.system
    if not (text.strip() or types or rule):
        raise Refused("Say what to look for: some text, a --type or a --rule.")
    if rule is not None and (rule := rule.upper()) not in system.clauses:
        raise unknown(rule, system.clauses, f"{system.title} rule")
    kinds, words = event_types(system, types), fold(text).split()
    period = Period(campaign, scope)
    roster = period.audience.cast().characters

    def fits(step: Step) -> bool:
        events = step.entry.events
        return (
            not step.entry.standing
            and (not kinds or any(event.type in kinds for event in events))
            and (not rule or any(rule in event.clauses() for event in events))
            and (not words or _mentions(step, words, roster))
        )

    def latest_first() -> Iterator[Match]:
        for row in _candidates(period, kinds, rule):
            steps = reversed(period.within(row.fight, period.audience.steps_of(row)))
            yield from (Match(row.name, row.fight, step) for step in steps if fits(step))

    found = list(islice(latest_first(), limit + 1))
    return Matches(found[:limit][::-1], len(found) > limit)


def _candidates(period: Period, kinds: set[str], rule: str | None) -> Iterator[FightRow]:
    """The fights that may have a match. The database rules out the rest without decoding them."""
    campaign, rows = period.campaign, list(period.rows())
    always = {kind for kind, event in campaign.system.events.items() if event.rule == rule}
    for row in reversed(rows):
        has_kind = not kinds or campaign.stream.holds(row.fight, kinds)
        if has_kind and (not rule or campaign.stream.holds(row.fight, always, f'"{rule}"')):
            yield row


def _mentions(step: Step, words: list[str], roster: Mapping[str, Character]) -> bool:
    """Someone who has been renamed answers to the name of the time, and to today's."""
    entry, everyone = step.entry, step.after.everyone
    said = [entry.action.type, entry.meta.note or "", entry.meta.reason or ""]
    declared = _texts(entry.action.model_dump(exclude_defaults=True, exclude={"entrants"}))
    said += (text for text in declared if text not in everyone)
    for event in entry.events:
        said += [everyone[who].name for who in event.parties() if who in everyone]
        said += [roster[who].name for who in map(original, event.parties()) if who in roster]
        if isinstance(event, ev.ConditionGained | ev.ConditionEnded):
            said.append(event.condition)
    missing = [word for word in words if word not in fold(" ".join(said))]
    shown = fold(" ".join(_as_shown(step))) if missing else ""
    return all(word in shown for word in missing)


def _as_shown(step: Step) -> Iterator[str]:
    """The words of its headline and its lines, as `replay` has them."""
    words = game(step.after.system.name).words()
    yield words.headline(step.entry.action, Scene(step.before, step.after))
    for event, before, after in step.moments():
        for line in words.lines(event, Scene(before, after)):
            if line.label != TIME:
                yield from (line.label, line.text, line.result)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
