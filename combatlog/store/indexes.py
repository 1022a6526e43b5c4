"""The tables that are derived from the events, so that nothing need read a whole campaign."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import Table, bindparam, func, select

from combatlog.engine.kernel.characters import is_obstacle, original
from combatlog.games import installed
from combatlog.store import schema
from combatlog.store.chain import Row
from combatlog.store.database import Database
from combatlog.store.drivers import Prepared
from combatlog.store.errors import Damaged


class CampaignRow(NamedTuple):
    campaign: str
    seq: int
    name: str
    system: str


class FightRow(NamedTuple):
    campaign: str
    seq: int
    fight: int
    name: str
    interlude: bool


class Appearance(NamedTuple):
    campaign: str
    seq: int
    who: str
    fight: int


class RequestRow(NamedTuple):
    """An entry that was made under an idempotency key."""

    campaign: str
    seq: int
    key: str
    fight: int
    entry: int


IndexRow = CampaignRow | FightRow | Appearance | RequestRow

TABLES: dict[type[IndexRow], Table] = {
    CampaignRow: schema.campaigns,
    FightRow: schema.fights,
    Appearance: schema.appearances,
    RequestRow: schema.requests,
}
INDEXED_TYPES = frozenset(["campaign", "fight_started", "joined"])
RENAMING = "fight_label"


def derive(row: Row) -> IndexRow | None:
    if row.revision or not (row.position == 0 or row.type in INDEXED_TYPES):
        return None
    try:
        data = from_json(row.data)
        if row.type == "campaign":
            return CampaignRow(row.campaign, row.seq, data["name"], data["system"])
        if row.type == "fight_started":
            return FightRow(row.campaign, row.seq, row.fight, data["name"], "interlude" in data)
        if row.position == 0:
            key = data.get("meta", {}).get("key")
            return RequestRow(row.campaign, row.seq, key, row.fight, row.entry) if key else None
        who = original(data["character"]["id"])
        return None if is_obstacle(who) else Appearance(row.campaign, row.seq, who, row.fight)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Damaged(f"event {row.seq} cannot be read", row.fight, row.entry) from None


def new_name(row: Row) -> tuple[int, str] | None:
    """A fight's number and what it is called from now on, if that is what the row says."""
    if row.type != RENAMING:
        return None
    try:
        data = from_json(row.data)
        return (data["fight"], data["name"]) if "name" in data else None
    except (ValueError, LookupError, TypeError):
        raise Damaged(f"event {row.seq} cannot be read", row.fight, row.entry) from None


def add(database: Database, rows: Sequence[Row]) -> None:
    derived = defaultdict(list)
    for row in rows:
        if found := derive(row):
            derived[TABLES[type(found)]].append(found._asdict())
    for table, values in derived.items():
        database.write(table.insert(), values)
    for row in rows:
        if renamed := new_name(row):
            which = _fights.campaign == row.campaign, _fights.fight == renamed[0]
            database.write(schema.fights.update().where(*which).values(name=renamed[1]))


def clear(database: Database, campaign: str) -> None:
    for table in TABLES.values():
        database.write(table.delete().where(table.c.campaign == campaign))


def between(database: Database, campaign: str, after: int, until: int) -> set[IndexRow]:
    """What the tables hold for one stretch of a campaign."""
    return {
        kind(*row)
        for kind, table in TABLES.items()
        for row in database.read(
            select(table).where(
                table.c.campaign == campaign, table.c.seq > after, table.c.seq <= until
            )
        )
    }


_fights, _seen = schema.fights.c, schema.appearances.c
_FIGHTS = select(schema.fights).where(_fights.campaign == bindparam("campaign"))
_LATEST = _FIGHTS.order_by(_fights.fight.desc()).limit(1)
_NEWEST, _NEWEST_REAL = Prepared(_LATEST), Prepared(_LATEST.where(~_fights.interlude))
_BEFORE = Prepared(_LATEST.where(~_fights.interlude, _fights.fight < bindparam("fight")))
_AFTER = Prepared(
    _FIGHTS.where(~_fights.interlude, _fights.fight > bindparam("fight"))
    .order_by(_fights.fight)
    .limit(1)
)
_BETWEEN = Prepared(_FIGHTS.where(_fights.fight.between(bindparam("first"), bindparam("last"))))
_NUMBERED = Prepared(_FIGHTS.where(_fights.fight == bindparam("fight")))
_APPEARED = select(_seen.fight).where(
    _seen.campaign == bindparam("campaign"), _seen.who == bindparam("who")
)
_START = _FIGHTS.with_only_columns(func.min(_fights.seq)).where(_fights.fight >= bindparam("first"))
_THEIRS = Prepared(
    _FIGHTS.where(
        _fights.fight >= bindparam("first"),
        _fights.fight.in_(_APPEARED.where(_seen.seq > _START.correlate(None).scalar_subquery())),
    ).order_by(_fights.fight)
)


def _fetch(database: Database, query: Prepared, **values: object) -> list[FightRow]:
    found = database.fetch(query, **values)
    return [FightRow._make((*row, bool(interlude))) for *row, interlude in found]


def campaigns(database: Database) -> list[CampaignRow]:
    return sorted(map(CampaignRow._make, database.read(select(schema.campaigns))), key=_name)


def campaigns_in_the_log(database: Database) -> Iterator[CampaignRow]:
    """Without the index, for when that may be what is wrong. It reads every key."""
    for row in database.read(select(schema.events).where(schema.events.c.seq == 1)):
        with suppress(Damaged):
            if isinstance(found := derive(Row(*row)), CampaignRow) and found.system in installed():
                yield found


def _name(row: CampaignRow) -> str:
    return row.name.casefold()


def fights(database: Database, campaign: str) -> list[FightRow]:
    rows = database.read(_FIGHTS.order_by(_fights.fight), {"campaign": campaign})
    return list(map(FightRow._make, rows))


def fights_between(database: Database, campaign: str, first: int, last: int) -> list[FightRow]:
    return _fetch(database, _BETWEEN, campaign=campaign, first=first, last=last)


def fights_of(database: Database, campaign: str, who: str, first: int = 0) -> list[FightRow]:
    """From the fight `first` on."""
    return _fetch(database, _THEIRS, campaign=campaign, who=who, first=first)


def fights_from(
    database: Database,
    campaign: str,
    start: int | None,
    *,
    backwards: bool = False,
    who: str | None = None,
) -> Iterator[list[FightRow]]:
    """A few at a time, from fight `start` or else from one end. With `who`, only theirs."""
    number, step, size = _fights.fight, -1 if backwards else 1, 32
    query = _FIGHTS.order_by(number.desc() if backwards else number).limit(size)
    query = query.where(number.in_(_APPEARED)) if who else query
    while True:
        beyond = () if start is None else [number <= start if backwards else number >= start]
        rows = list(
            map(
                FightRow._make,
                database.read(query.where(*beyond), {"campaign": campaign, "who": who}),
            )
        )
        if rows:
            yield rows
        if len(rows) < size:
            return
        start = rows[-1].fight + step


def fight(database: Database, campaign: str, number: int) -> FightRow | None:
    return next(iter(_fetch(database, _NUMBERED, campaign=campaign, fight=number)), None)


def cast_of(database: Database, fight: FightRow) -> list[str]:
    """Every character who has ever joined it, or whose copy has."""
    seen = schema.appearances.c
    query = select(seen.who).where(seen.campaign == fight.campaign, seen.fight == fight.fight)
    return [row.who for row in database.read(query.distinct())]


def newest_fight(database: Database, campaign: str, *, interludes: bool) -> FightRow | None:
    query = _NEWEST if interludes else _NEWEST_REAL
    return next(iter(_fetch(database, query, campaign=campaign)), None)


def fight_before(database: Database, campaign: str, number: int) -> FightRow | None:
    return next(iter(_fetch(database, _BEFORE, campaign=campaign, fight=number)), None)


def fight_after(database: Database, campaign: str, number: int) -> FightRow | None:
    return next(iter(_fetch(database, _AFTER, campaign=campaign, fight=number)), None)


def requests(database: Database, campaign: str, key: str) -> list[RequestRow]:
    columns = schema.requests.c
    forms = key, f'"{key}"'  # A log of the first format has any quotes that came with it.
    query = select(schema.requests).where(columns.campaign == campaign, columns.key.in_(forms))
    return list(map(RequestRow._make, database.read(query.order_by(columns.seq))))


def appearances(
    database: Database,
    campaign: str,
    who: str,
    *,
    after: int = 0,
    before: int | None = None,
    limit: int | None = None,
) -> list[Appearance]:
    """In order. With `before`, the latest come first."""
    columns = schema.appearances.c
    query = select(schema.appearances).where(columns.campaign == campaign, columns.who == who)
    if before is None:
        query = query.where(columns.seq > after).order_by(columns.seq)
    else:
        query = query.where(columns.seq < before).order_by(columns.seq.desc())
    return list(map(Appearance._make, database.read(query.limit(limit))))
