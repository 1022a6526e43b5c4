"""A campaign as the GM knows it, or as the players do.

The players are never told a name that they have not seen, not even as `Did you mean...?`, so
whatever they ask for is looked up among what they know.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from combatlog.engine.history.roster import Roster
from combatlog.engine.history.timeline import Step
from combatlog.engine.kernel.characters import Character
from combatlog.engine.kernel.errors import Unknown
from combatlog.engine.kernel.names import matching
from combatlog.service.log import Campaign, Fight
from combatlog.service.view import View, knowledge_of
from combatlog.store import indexes, summaries
from combatlog.store.indexes import FightRow
from combatlog.store.summaries import Outline

if TYPE_CHECKING:
    from combatlog.service.knowledge import Knowledge

NEWEST = -1
"""In place of a fight's number: the latest that is known of."""


class Scope(NamedTuple):
    """Which part of a campaign is asked about, and by whom."""

    fight: str | int | None = None
    players: bool = False


class Listed(NamedTuple):
    row: FightRow
    began: str


class Audience:
    """Make a new one for each question."""

    def __init__(self, campaign: Campaign, *, players: bool = False) -> None:
        self.campaign, self.players, self._database = campaign, players, campaign.log.database

    @cached_property
    def knowledge(self) -> Knowledge:
        return knowledge_of(self.campaign)

    # Fights

    def view(self, fight: Fight) -> View:
        return View(fight, players=self.players)

    def knows_of(self, row: FightRow) -> bool:
        return not self.players or self.knowledge.knows_of(row)

    def listed(
        self, start: int | None = None, *, backwards: bool = False, who: str | None = None
    ) -> Iterator[Listed]:
        """From fight `start`, or else from one end. They are read only as they are wanted."""
        database, campaign = self._database, self.campaign
        reach = summaries.reach(database, campaign.id)
        for rows in indexes.fights_from(database, campaign.id, start, backwards=backwards, who=who):
            numbers = [row.fight for row in rows if row.fight <= reach]
            outlines = summaries.outlines(database, campaign.id, numbers)
            for row in rows:
                outline = outlines.get(row.fight)
                if not self.players or self._is_seen(row, outline, who):
                    yield Listed(row, outline.began if outline else campaign.opening(row).at)

    def _is_seen(self, row: FightRow, outline: Outline | None, who: str | None) -> bool:
        """Whether the players know of a fight, and that `who` was in it."""
        if not (outline.known if outline else self.knows_of(row)):
            return False
        if who and outline:
            left = summaries.latest_departure(self._database, self.campaign.id, who, row.fight)
            return bool(left and left.known_as)
        return not who or self.knowledge.name_in(row, who) is not None

    def fight(self, typed: str | int | None = None) -> Fight:
        """By its name or its number, or else the latest."""
        typed = None if typed == NEWEST else typed
        if not self.players:
            return self.campaign.fight(typed)
        if row := self.newest() if typed is None else next(self._meant(typed), None):
            return self.campaign.fight_at(row)
        raise Unknown("There is no such fight.")

    def newest(self) -> FightRow | None:
        row = indexes.newest_fight(self._database, self.campaign.id, interludes=False)
        while row and not self.knows_of(row):
            row = indexes.fight_before(self._database, self.campaign.id, row.fight)
        return row

    def _meant(self, typed: str | int) -> Iterator[FightRow]:
        if isinstance(typed, str):
            rows = reversed(self.campaign.fights())
            named = [row for row in rows if matching(typed, [row.name]) and self.knows_of(row)]
            names = matching(typed, {row.name for row in named})
            if len(names) == 1 and (names == [typed] or not typed.isdigit()):
                return (row for row in named if [row.name] == names)
        digits = re.fullmatch("#?([1-9][0-9]{0,8})", str(typed))
        row = digits and indexes.fight(self._database, self.campaign.id, int(digits[1]))
        return iter([row] if row and self.knows_of(row) else [])

    def fights(
        self, only: str | int | None = None, who: str | None = None, *, start: int = 0
    ) -> Iterator[tuple[Fight, list[Step]]]:
        """In order: one, or those that `who` was in, or all, from fight `start` on."""
        if only is not None:
            rows: Iterable[FightRow] = [self.fight(only).row]
        else:
            pages = indexes.fights_from(self._database, self.campaign.id, start, who=who)
            rows = chain.from_iterable(pages)
        for row in rows:
            if steps := self.steps_of(row):
                yield self.campaign.fight_at(row), steps

    def steps_of(self, row: FightRow) -> list[Step]:
        return self.view(self.campaign.fight_at(row)).steps() if self.knows_of(row) else []

    # Characters

    def sees_sheet(self, who: str) -> bool:
        return not (self.players and self.knowledge.is_npc(who))

    def known(self, who: str) -> Character | None:
        """The players know an NPC only if they have met, and by the name that they last heard."""
        if not self.players:
            return self.campaign.roster().characters.get(who)
        if self.sees_sheet(who):
            return self.knowledge.roster.known.get(who)
        name = self.knowledge.name_of(who)
        return Character(id=who, name=name) if name else None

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
