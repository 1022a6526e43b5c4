"""Who may use the server.

    secret ──SHA-256──▶ reading key ──SHA-256──▶ digest

The secret is shown once, a browser keeps the reading key, and the database keeps the digest.
So a stolen cookie cannot write, and a stolen database opens no server.
"""

import secrets
from collections.abc import Iterable
from hashlib import sha256
from typing import Literal, NamedTuple

from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.model import Model, Name
from combatlog.engine.kernel.names import fold, listed, unknown
from combatlog.service.log import Campaign, Log
from combatlog.store import tokens
from combatlog.store.tokens import Token

Role = Literal["gm", "player"]

_USUAL_NAMES: dict[Role, str] = {"gm": "GM", "player": "Players"}


class Issued(NamedTuple):
    token: Token
    secret: str


class _Holder(Model):
    role: Role
    name: Name


def new_secret() -> str:
    return f"clog_{secrets.token_urlsafe(32)}"


def digest_of(secret: str) -> str:
    return _hashed(reading_key(secret))


def reading_key(secret: str) -> str:
    return _hashed(secret)


def _hashed(text: str) -> str:
    # A secret is 256 random bits, so there is nothing for a salt or a slow hash to protect.
    return sha256(text.encode(errors="replace")).hexdigest()


def issue(
    campaign: Campaign, role: Role, name: str | None = None, characters: Iterable[str] = ()
) -> Issued:
    """`name` is the author of whatever the token records. With `characters`, it is a seat."""
    theirs = {one.id: one for one in map(campaign.roster().find, characters)}
    if theirs and role == "gm":
        raise Refused("A GM's token acts for everyone. --as is for a player's.")
    for one in (one for one in theirs.values() if campaign.roster().hides(one.id)):
        raise Refused(f"{one.name} is an NPC, whose sheet a player cannot see.")
    usual = next((f"{one.name[:100]}'s player" for one in theirs.values()), _USUAL_NAMES.get(role))
    holder = _Holder.of({"role": role, "name": name or usual})
    secret, now = new_secret(), campaign.log.meta().at
    whose = campaign.id, holder.role, holder.name
    token = Token(digest_of(secret), secrets.token_hex(4), *whose, now, None, tuple(theirs))
    with campaign.writing():
        tokens.add(campaign.log.database, token)
    return Issued(token, secret)


def issue_first(campaign: Campaign) -> list[Issued]:
    """One of each role, if the campaign has none in force."""
    with campaign.writing():
        if any(not token.revoked for token in all_of(campaign)):
            return []
        return [issue(campaign, role) for role in _USUAL_NAMES]


def all_of(campaign: Campaign) -> list[Token]:
    return tokens.of_campaign(campaign.log.database, campaign.id)


def seated(campaign: Campaign) -> set[str]:
    """The characters whose players can answer for themselves."""
    return {who for token in all_of(campaign) if not token.revoked for who in token.characters}


def revoke(campaign: Campaign, typed: str) -> Token:
    """By its id, its whole name, or the secret itself."""
    with campaign.writing():
        known, digest = all_of(campaign), digest_of(typed)
        found = [token for token in known if typed == token.id or digest == token.digest] or [
            token for token in known if fold(token.name) == fold(typed) and not token.revoked
        ]
        if len(found) > 1:
            ids = listed((token.id for token in found), "or")
            raise Refused(f"'{typed}' could be token {ids}. Give its id.")
        if not found:
            said = "clog_..." if "clog_" in typed else typed
            raise unknown(said, (token.id for token in known if not token.revoked), "token")
        token = found[0]._replace(revoked=found[0].revoked or campaign.log.meta().at)
        tokens.revoke(campaign.log.database, token.digest, str(token.revoked))
        return token


def holder_of(log: Log, key: str) -> Token | None:
    """The token that a reading key belongs to, unless it has been revoked."""
    return tokens.in_force(log.database, _hashed(key))
