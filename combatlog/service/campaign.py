"""One campaign: its roster, and finding its fights."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from combatlog.engine.errors import Refused, Unknown
from combatlog.engine.forms import Value, Values
from combatlog.engine.names import listed, matching, unknown
from combatlog.engine.roster import Roster, RosterEvent, RulesSet
from combatlog.engine.system import System
from combatlog.service.fight import Fight
from combatlog.store import codec, indexes
from combatlog.store.chain import ROSTER, Link, Record, Row
from combatlog.store.indexes import FightRow
from combatlog.store.stream import Stream

if TYPE_CHECKING:
    from combatlog.service.log import Log

_FIGHTS_KEPT = 8
"""How many fights stay folded in memory, so that the next command reads only what is new."""


class Campaign:
    def __init__(self, log: Log, campaign_id: str, name: str, system: System) -> None:
        self.log = log
        self.id = campaign_id
        self.name = name
        self.system = system
        self.stream = Stream(log.database, campaign_id)
        self._fights: dict[int, Fight] = {}
        self.forget()

    def forget(self) -> None:
        """Drop all that has been read."""
        self._roster, self._roster_size, self._roster_end = Roster(), 0, Link()
        self.epoch = object()  # A fight that sees a new one starts its reading again.

    def writing(self) -> AbstractContextManager[None]:
        """Read, decide and append under one lock."""
        return self.log.transaction(self.id)

    def append(self, records: Iterable[Record]) -> list[Row]:
        self.log.writes += 1
        return self.stream.append(records)

    # The roster

    def roster(self) -> Roster:
        for row in self.stream.rows(ROSTER, self._roster_end):
            self._roster = codec.decode_roster(row).evolve(self._roster)
            self._roster_size, self._roster_end = row.entry, Link(row.seq, row.hash)
        return self._roster

    def add_to_roster(self, event: RosterEvent) -> None:
        with self.writing():
            self.roster()
            self.append([codec.encode_roster(event, self._roster_size + 1)])
            self.roster()  # Nothing is committed that cannot be read back.

    def house_rules(self) -> Values:
        return self.system.house_rules(self.roster().rules).filled()

    def set_house_rules(self, changes: Mapping[str, Value]) -> None:
        """For fights that have not started."""
        with self.writing():
            rules = self.system.house_rules.revise(self.roster().rules, changes)
            if rules != self.roster().rules:
                self.add_to_roster(RulesSet(meta=self.log.meta(), rules=rules))

    # Fights

    def fights(self) -> list[FightRow]:
        return indexes.fights(self.log.database, self.id)

    def fight(self, name: str | int | None = None) -> Fight:
        """The fight of that name or number, or else the latest."""
        if name is None:
            if fight := self.newest():
                return fight
            raise Unknown("There is no fight yet. Start one with `fight start NAME WHO...`.")
        if isinstance(name, int):
            row = indexes.fight(self.log.database, self.id, name) if 0 < name < 2**31 else None
            if row is None:
                raise Unknown(f"There is no fight {name}. `fight list` shows them.")
            return self.fight_at(row)
        rows = self.fights()
        number = name.removeprefix("#")
        if number.isascii() and number.isdigit() and all(row.name != name for row in rows):
            return self.fight(int(number[:12]))
        names = set(matching(name, {row.name for row in rows}))
        found = [row for row in rows if row.name in names]
        if len(found) > 1:
            choices = listed((f"{row.fight} ({row.name})" for row in found), "or")
            raise Refused(f"'{name}' could be fight {choices}. Give its number.")
        if not found:
            raise unknown(name, (row.name for row in rows), "fight")
        return self.fight_at(found[0])

    def newest(self, *, interludes: bool = False) -> Fight | None:
        row = indexes.newest_fight(self.log.database, self.id, interludes=interludes)
        return row and self.fight_at(row)

    def open_fight(self) -> Fight | None:
        fight = self.newest()
        return fight if fight and not fight.state().ended else None

    def fight_at(self, row: FightRow) -> Fight:
        fight = self._fights.pop(row.fight, None)
        if fight is None or fight.row[2:] != row[2:]:
            fight = Fight(self, row)
        self._fights[row.fight] = fight
        if len(self._fights) > _FIGHTS_KEPT:
            del self._fights[next(iter(self._fights))]
        return fight
