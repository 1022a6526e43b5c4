"""What a `Table` gives back. `as_data` is its JSON, which has only what the caller may see."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from combatlog.engine.combat.lineup import Entrant, Start
from combatlog.engine.history.rework import Rework
from combatlog.engine.history.roster import Challenge
from combatlog.engine.history.timeline import Amend, Step
from combatlog.engine.kernel.characters import Character, KnownPower
from combatlog.engine.kernel.combatants import Effect
from combatlog.engine.kernel.core import State, System
from combatlog.engine.kernel.keys import Values
from combatlog.engine.kernel.names import listed
from combatlog.engine.kernel.questions import Sequel
from combatlog.render import data
from combatlog.render.data import Json
from combatlog.service.characters import PoolSet
from combatlog.service.dispute import Finding
from combatlog.service.log import Fight, Recorded
from combatlog.service.openings import StaleOpening
from combatlog.service.view import View
from combatlog.table.questions import Question, questions_in, sequels

if TYPE_CHECKING:
    from combatlog.service.carrying import Later
    from combatlog.service.mending import Mend


class Reply(Protocol):
    def as_data(self) -> Json:
        """What `--json` prints and the API answers."""


class Written(Reply, Protocol):
    @property
    def is_repeat(self) -> bool:
        """Whether it was stored earlier, under the same idempotency key."""


class EntryReply(NamedTuple):
    """Something was recorded."""

    recorded: Recorded
    stale: tuple[StaleOpening, ...] = ()
    """Later fights that opened with wounds which this has changed."""
    ended: tuple[Fight, State] | None = None
    """For a start: the fight that it has ended, as that then stood."""
    is_repeat: bool = False
    later: "Later | None" = None
    """For a change to an old fight: what it has done to later ones, or would if it were carried."""
    mends: "tuple[Mend, ...]" = ()
    """The sheets that an amendment has left as they were."""

    @property
    def questions(self) -> list[Question]:
        return questions_in(self.recorded.state)

    @property
    def offers(self) -> list[Sequel]:
        """What the table may want to do next."""
        _, step, state, rework = self.recorded
        return [] if rework or state.for_players else sequels(step.before, state)

    def as_data(self) -> Json:
        fight, step, state, rework = self.recorded
        told = {"fight": fight.name, "fight_number": fight.number, **data.entry(step)}
        told |= data.rework(rework) if rework else {}
        if isinstance(action := step.entry.action, Amend):  # It may have been let stand.
            told |= {"changed": list(action.changed), "moot": list(action.moot)}
        if isinstance(action, Start):
            told["ended_fight"] = self.ended and self.ended[0].name
            told["left_owed"] = data.all_owed(self.ended[1]) if self.ended else []
        return told | {
            "owed": data.all_owed(state),
            "questions": [question.as_data() for question in self.questions],
            "offers": list(map(data.sequel, self.offers)),
            "stale": list(map(str, self.stale)),
            **(_beyond(self.later, self.mends) if rework or self.later or self.mends else {}),
        }


def _beyond(later: "Later | None", mends: "Sequence[Mend]") -> Json:
    from combatlog.render import later as told

    return told.as_data(later) | {"sheets": list(map(told.mend_as_data, mends))}


class UndoReply(NamedTuple):
    """Something was undone, or redone."""

    what: str
    is_a_redo: bool
    in_its_fight: EntryReply | None
    """The entry that did it, unless there was only the roster or a fight's start to take back."""
    also: tuple[int, ...] = ()
    """The numbers of the later fights that it had been carried into."""
    goes_on: str | None = None
    """The fight that is going on again, now that the start of the next is undone."""
    fools_the_players: bool = False
    """Whether something that they were told was undone in secret."""
    is_repeat: bool = False

    @property
    def text(self) -> str:
        said = f"{'Redone' if self.is_a_redo else 'Undone'}: {self.what}."
        if self.fools_the_players:
            said += " The players' view still has it."
        if self.also:
            fights = "fights" if self.also[1:] else "fight"
            said += f" So is its carrying into {fights} {listed(map(str, self.also))}."
        return f"{said} {self.goes_on} goes on." if self.goes_on else said

    @property
    def rework(self) -> Rework | None:
        return self.in_its_fight and self.in_its_fight.recorded.rework

    def as_data(self) -> Json:
        told = {"redone" if self.is_a_redo else "undone": self.what, "said": self.text}
        no_entry: Json = {"before": None, "after": None, "changed": [], "moot": []}
        return (self.in_its_fight.as_data() if self.in_its_fight else no_entry) | told


class WhatIfReply(NamedTuple):
    finding: Finding
    later: "Later | None" = None
    """What it would do to later fights, if it were carried."""

    def as_data(self) -> Json:
        return data.rework(self.finding.rework) | _beyond(self.later, ())


class StatusReply(NamedTuple):
    state: State
    fight_number: int
    latest_entry: int

    def as_data(self) -> Json:
        """Without the two numbers, so that it can be compared with a what-if's `after`."""
        return data.status(self.state)

    def with_its_place(self) -> Json:
        return self.as_data() | {
            "fight_number": self.fight_number,
            "latest_entry": self.latest_entry,
        }


class EffectsReply(NamedTuple):
    state: State
    effects: list[tuple[Effect, str | None]]
    """Each with the name of a bearer, or with None if it is on the scene."""

    def grouped(self) -> list[tuple[Effect, list[str]]]:
        groups: dict[str, tuple[Effect, list[str]]] = {}
        for effect, name in self.effects:
            alike = effect.model_dump_json(exclude={"cause"})
            groups.setdefault(alike, (effect, []))[1].extend(filter(None, [name]))
        return list(groups.values())

    def as_data(self) -> Json:
        return {
            "effects": [
                data.effect(effect, self.state) | {"on": names, "scene": effect.is_on_the_scene}
                for effect, names in self.grouped()
            ]
        }


class StoryReply(NamedTuple):
    view: View
    steps: list[Step]

    def as_data(self) -> Json:
        return {"fight": self.view.fight.name, "entries": list(map(data.entry, self.steps))}


class ListedFight(NamedTuple):
    number: int
    name: str
    open: bool
    interlude: bool
    began: str
    """When its first entry was recorded, in UTC."""
    date: str
    """On which it was played, as `2026-03-14`."""
    session: int
    outcome: str
    """In brief, so far."""
    secret: bool


class ListedSession(NamedTuple):
    number: int
    name: str
    date: str
    open: bool
    """Whether it was started, and has not ended. A sitting is neither."""
    has_ended: bool
    fights: list[str]
    fight_numbers: list[int]


class SessionReply(NamedTuple):
    session: ListedSession
    checkpoint: str | None = None
    """When it has been ended."""
    is_repeat: bool = False

    def as_data(self) -> Json:
        return _label(self.session) | ({"checkpoint": self.checkpoint} if self.checkpoint else {})


class FightReply(NamedTuple):
    fight: ListedFight
    is_repeat: bool = False

    def as_data(self) -> Json:
        return _label(self.fight)


def _label(it: ListedFight | ListedSession) -> Json:
    return {"number": it.number, "name": it.name, "date": it.date}


class CharacterReply(NamedTuple):
    character: Character
    system: System | None
    """None if the caller may know only the name."""
    now: Entrant | None = None
    """The wounds that they are carrying."""
    entry: EntryReply | None = None
    """After a change, the entry that told the open fight."""
    is_repeat: bool = False
    pools: tuple[PoolSet, ...] = ()

    @property
    def is_npc(self) -> bool:
        return self.system is None or self.character.is_npc

    def as_data(self) -> Json:
        one = self.character
        told: Json = {"id": one.id} | (
            data.character(one, self.system) if self.system else {"name": one.name}
        )
        if self.now:
            told["now"] = {**self.now.pools, "conditions": list(self.now.conditions)}
        if self.pools:
            told["pools_set"] = [each._asdict() for each in self.pools]
        return told | (self.entry.as_data() if self.entry else {})


class KnownPowersReply(NamedTuple):
    powers: list[KnownPower]

    def as_data(self) -> Json:
        return {"powers": [power._asdict() for power in self.powers]}


class ChallengeReply(NamedTuple):
    challenge: Challenge
    fight: str
    changes: tuple[str, ...]
    """As options of `amend`. The players are not told those that the GM has proposed."""
    amendment: EntryReply | None = None
    is_repeat: bool = False

    def as_data(self) -> Json:
        number, made, verdict = self.challenge
        return {
            "id": number,
            "fight": self.fight,
            "fight_number": made.fight,
            "entry": made.entry,
            "by": made.meta.by,
            "at": made.meta.at,
            "reason": made.reason,
            "changes": list(self.changes),
            "outcome": self.challenge.outcome,
            "verdict": verdict
            and {
                "by": verdict.meta.by,
                "at": verdict.meta.at,
                "reason": verdict.reason,
                "entry": verdict.entry,
            },
        } | (_beyond(self.amendment.later, self.amendment.mends) if self.amendment else {})


class RulesReply(NamedTuple):
    rules: Values
    is_repeat: bool = False

    def as_data(self) -> Json:
        return {"rules": self.rules}
