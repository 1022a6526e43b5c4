"""The server's tokens. They are no part of any campaign's events, and only digests are kept."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import select

from combatlog.store.database import Database
from combatlog.store.schema import tokens


class Token(NamedTuple):
    digest: str
    id: str
    campaign: str
    role: str
    name: str
    created: str
    revoked: str | None = None


def add(database: Database, token: Token) -> None:
    database.write(tokens.insert(), [token._asdict()])


def of_campaign(database: Database, campaign: str) -> list[Token]:
    query = select(tokens).where(tokens.c.campaign == campaign)
    in_order = query.order_by(tokens.c.created, tokens.c.role, tokens.c.name)
    return list(map(Token._make, database.read(in_order)))


def in_force(database: Database, digest: str) -> Token | None:
    query = select(tokens).where(tokens.c.digest == digest, tokens.c.revoked.is_(None))
    return next(map(Token._make, database.read(query)), None)


def revoked_among(database: Database, digests: Collection[str]) -> set[str]:
    query = select(tokens.c.digest).where(tokens.c.digest.in_(digests), tokens.c.revoked.is_(None))
    return set(digests) - {row.digest for row in database.read(query)}


def revoke(database: Database, digest: str, when: str) -> None:
    database.write(tokens.update().where(tokens.c.digest == digest).values(revoked=when))
