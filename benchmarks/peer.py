"""The same events in the `eventsourcing` library: its default `Aggregate`, and its Pydantic recipe.

Each fight is an aggregate, and each row of ours an event with the same JSON. The peer keeps that
JSON as plain dictionaries and folds in place, which is its quickest way.
"""

import json
from collections.abc import Iterable
from datetime import datetime
from itertools import groupby
from typing import Any
from uuid import UUID, uuid4

import orjson
from eventsourcing.application import Application
from eventsourcing.domain import (
    Aggregate,
    BaseAggregate,
    CanInitAggregate,
    CanMutateAggregate,
    event,
)
from eventsourcing.persistence import Mapper, StoredEvent, Transcoder
from eventsourcing.utils import get_topic, resolve_topic
from pydantic import BaseModel, ConfigDict
from sqlalchemy import make_url

from combatlog.store.chain import Row

Happenings = list[tuple[str, dict[str, Any]]]


def by_fight(rows: Iterable[Row]) -> list[Happenings]:
    fights = groupby((row for row in rows if row.fight), lambda row: row.fight)
    return [[(row.type, json.loads(row.data)) for row in theirs] for _, theirs in fights]


def fold(everyone: dict[str, Any], kind: str, data: dict[str, Any]) -> None:
    if kind == "joined":
        pools = dict(data["pools"])
        everyone[data["character"]["id"]] = {"pools": pools, "effects": {}, "taken": 0}
    elif kind == "damage":
        one = everyone[data["target"]]
        one["pools"][data["pool"]] -= data["amount"]["value"]
        one["taken"] += data["amount"]["value"]
    elif kind in ("condition", "mark", "knockback"):
        everyone[data["target"]]["effects"][data.get(kind, kind)] = data.get("level")
    elif kind in ("condition_ended", "mark_ended"):
        everyone[data["target"]]["effects"].pop(data[kind.removesuffix("_ended")], None)
    elif kind in ("turn", "acted"):
        everyone[kind] = data["who"]


class DefaultFight(Aggregate):
    def __init__(self) -> None:
        self.everyone: dict[str, Any] = {}

    @event("Happened")
    def happen(self, kind: str, data: dict[str, Any]) -> None:
        fold(self.everyone, kind, data)


class _Validated(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")
    originator_id: UUID
    originator_version: int
    timestamp: datetime


class PydanticFight(BaseAggregate[UUID]):
    class Event(_Validated, CanMutateAggregate[UUID]):
        pass

    class Created(Event, CanInitAggregate[UUID]):
        originator_topic: str

    class Happened(Event):
        kind: str
        data: dict[str, Any]

        def apply(self, aggregate: Any) -> None:
            fold(aggregate.everyone, self.kind, self.data)

    def __init__(self) -> None:
        self.everyone: dict[str, Any] = {}

    @staticmethod
    def create_id() -> UUID:
        return uuid4()

    def happen(self, kind: str, data: dict[str, Any]) -> None:
        self.trigger_event(self.Happened, kind=kind, data=data)


class OrjsonTranscoder(Transcoder):
    def encode(self, obj: Any) -> bytes:
        return orjson.dumps(obj)

    def decode(self, data: bytes) -> Any:
        return orjson.loads(data)


class PydanticMapper(Mapper[UUID]):
    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        state = self.transcoder.encode(domain_event.model_dump())
        place = domain_event.originator_id, domain_event.originator_version
        return StoredEvent(*place, get_topic(type(domain_event)), state)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        return resolve_topic(stored_event.topic)(**self.transcoder.decode(stored_event.state))


class Peer:
    def __init__(self, where: str, *, pydantic: bool = False) -> None:
        env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": where}
        if "://" in where:
            url = make_url(where)
            env = {
                "PERSISTENCE_MODULE": "eventsourcing.postgres",
                "POSTGRES_DBNAME": str(url.database),
                "POSTGRES_HOST": str(url.query["host"]),
                "POSTGRES_USER": str(url.username),
                "POSTGRES_PASSWORD": "unused",
            }
        if pydantic:
            env["MAPPER_TOPIC"] = get_topic(PydanticMapper)
            env["TRANSCODER_TOPIC"] = get_topic(OrjsonTranscoder)
        self.app: Application[UUID] = Application(env)
        self.kind = PydanticFight if pydantic else DefaultFight
        self.ids: list[UUID] = []

    def save(self, fights: Iterable[Happenings]) -> None:
        """A transaction for each fight."""
        for happenings in fights:
            fight = self.kind()
            for kind, data in happenings:
                fight.happen(kind, data)
            self.app.save(fight)
            self.ids.append(fight.id)

    def replay(self) -> int:
        """The damage that everyone has taken, to show that both sides folded the same."""
        states = (self.app.repository.get(each).everyone.values() for each in self.ids)
        return sum(one["taken"] for state in states for one in state if isinstance(one, dict))

    def close(self) -> None:
        self.app.close()
