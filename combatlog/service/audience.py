"""A campaign as the GM knows it, or as the players do.

The players are never told a name that they have not seen, not even as `Did you mean...?`, so
whatever they ask for is looked up among what they know.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from combatlog.engine.combat.lineup import Join
from combatlog.engine.history.roster import Roster
from combatlog.engine.history.timeline import Step
from combatlog.engine.kernel.characters import Character, original
from combatlog.engine.kernel.errors import Unknown
from combatlog.engine.kernel.names import matching
from combatlog.service.log import Campaign, Fight
from combatlog.service.view import View, knowledge_of
from combatlog.store import indexes
from combatlog.store.indexes import FightRow

if TYPE_CHECKING:
    from combatlog.service.knowledge import Knowledge

NEWEST = -1
"""In place of a fight's number: the latest that is known of."""


class Scope(NamedTuple):
    """Which part of a campaign is asked about, and by whom."""

    fight: str | int | None = None
    players: bool = False


class Audience:
    """It keeps what it has read, so make a new one for each question."""

    def __init__(self, campaign: Campaign, *, players: bool = False) -> None:
        self.campaign, self.players = campaign, players
        self._names_in: dict[int, dict[str, str]] = {}

    @cached_property
    def knowledge(self) -> Knowledge:
        return knowledge_of(self.campaign)

    # Fights

    def view(self, fight: Fight) -> View:
        return View(fight, players=True, knowledge=self.knowledge) if self.players else View(fight)

    def knows_of(self, row: FightRow) -> bool:
        if not self.players:
            return True
        if not row.interlude:
            return not self.knowledge.is_secret(row)
        # An interlude may hold nothing but secrets, and then even its being there would tell.
        steps = self.view(self.campaign.fight_at(row)).steps()
        return any(not isinstance(step.entry.action, Join) for step in steps)

    def fight(self, typed: str | int | None = None) -> Fight:
        """By its name or its number, or else the latest."""
        typed = None if typed == NEWEST else typed
        if not self.players:
            return self.campaign.fight(typed)
        for row in self._meant(typed):
            return self.campaign.fight_at(row)
        raise Unknown("There is no such fight.")

    def _meant(self, typed: str | int | None) -> Iterator[FightRow]:
        rows = self.campaign.fights()[::-1]
        if typed is None:
            return (row for row in rows if not row.interlude and self.knows_of(row))
        if isinstance(typed, str):
            named = [row for row in rows if matching(typed, [row.name]) and self.knows_of(row)]
            names = matching(typed, {row.name for row in named})
            if len(names) == 1 and (names == [typed] or not typed.isdigit()):
                return (row for row in named if [row.name] == names)
        number = str(typed).removeprefix("#")
        return (row for row in rows if str(row.fight) == number and self.knows_of(row))

    def fights(
        self, only: str | int | None = None, who: str | None = None
    ) -> Iterator[tuple[Fight, list[Step]]]:
        """In order: one, or those that `who` was in, or all."""
        if only is not None:
            rows = [self.fight(only).row]
        elif who is not None:
            rows = indexes.fights_of(self.campaign.log.database, self.campaign.id, who)
        else:
            rows = self.campaign.fights()
        for row in rows:
            if steps := self.steps_of(row):
                yield self.campaign.fight_at(row), steps

    def steps_of(self, row: FightRow) -> list[Step]:
        fight = self.campaign.fight_at(row)
        steps = self.view(fight).steps() if self.knows_of(row) else []
        if self.players:
            self._names_in[row.fight] = self._names_seen(fight, steps)
        return steps

    def _names_seen(self, fight: Fight, steps: list[Step]) -> dict[str, str]:
        names = {who: one.name for who, one in steps[-1].after.everyone.items()} if steps else {}
        for step in steps:  # Someone who was there only as copies has the name that they had.
            for who in map(original, step.after.everyone):
                if who not in names and who in self.knowledge.sheets:
                    seq = fight.written_at(step.entry.number)
                    names[who] = self.knowledge.character_at(who, seq).name
        return names

    # Characters

    def sees_sheet(self, who: str) -> bool:
        return not (self.players and self.knowledge.is_npc(who))

    def known(self, who: str) -> Character | None:
        """The players know an NPC only if they have met, and by the name that they last heard."""
        if not self.players:
            return self.campaign.roster().characters.get(who)
        if self.sees_sheet(who):
            return self.knowledge.roster.known.get(who)
        for row in indexes.fights_of(self.campaign.log.database, self.campaign.id, who)[::-1]:
            if row.fight not in self._names_in and not row.interlude:
                self.steps_of(row)
            if name := self._names_in.get(row.fight, {}).get(who):
                return Character(id=who, name=name)
        return None

    def cast(self, among: Iterable[str] | None = None) -> Roster:
        roster = self.campaign.roster()
        if not self.players:
            return roster
        known = map(self.known, roster.characters if among is None else among)
        return Roster(roster.rules, {one.id: one for one in known if one})

    def character(self, typed: str) -> Character:
        """The rest of the cast is read only if a refusal needs them."""
        if self.players:
            ever_called = {
                who: [each.character.name for each in sheets]
                for who, sheets in self.knowledge.sheets.items()
            }
            with suppress(Unknown):
                likely = (
                    who
                    for who, names in ever_called.items()
                    if who == typed or matching(typed, names)
                )
                return self.cast(likely).find(typed)
        return self.cast().find(typed)
