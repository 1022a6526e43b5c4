"""A copy of a whole database."""

from pathlib import Path

from sqlalchemy import select

from combatlog.service.log import Log
from combatlog.service.progress import Progress, quietly
from combatlog.service.transfer import _campaign_ids
from combatlog.store import schema, summaries
from combatlog.store.stream import Stream


def backup(log: Log, target: Path | str, progress: Progress = quietly) -> int:
    """Copy a whole database of either kind into a new SQLite file, and say how many events.

    Rows never change and each entry commits whole, so all up to any end of a chain is consistent,
    and no writer need wait.
    """
    streams = [Stream(log.database, campaign) for campaign in _campaign_ids(log)]
    ends = [stream.head().seq for stream in streams]
    copied = 0
    with Log(target, create=True) as copy, copy.transaction():
        for stream, end in zip(streams, ends, strict=True):
            for page in stream.pages():
                Stream(copy.database, stream.campaign).insert([r for r in page if r.seq <= end])
                copied += sum(row.seq <= end for row in page)
                progress(copied, sum(ends))
                if page[-1].seq >= end:
                    break
            summaries.copy(log.database, copy.database, stream.campaign)
            if stream.head().seq != end:  # They may be of rows that the copy lacks.
                summaries.clear(copy.database, stream.campaign)
        for table in (schema.tokens, *[schema.seats] * log.database.is_current()):
            if rows := log.database.read(select(table)):
                copy.database.write(table.insert(), [row._asdict() for row in rows])
    return copied
