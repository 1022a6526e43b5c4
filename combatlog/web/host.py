"""What the program that starts a server can give it."""

from collections.abc import Callable
from hmac import compare_digest
from typing import NamedTuple

from combatlog.service import tokens
from combatlog.service.log import Campaign
from combatlog.service.recording import Signature
from combatlog.store.tokens import Token

HOST = "host"
"""In place of a token's id."""

Obey = Callable[[Campaign, str, Signature], str]
"""Carries out a line as `play` would, and gives what it prints."""


class Host(NamedTuple):
    """Whoever ran `combatlog table`. Their key is never stored, and opens every campaign."""

    key: str
    """The reading key."""
    name: str
    campaign: str | None = None
    """The id of the one to open first."""

    @classmethod
    def holding(cls, secret: str, name: str, campaign: str | None) -> "Host":
        return cls(tokens.reading_key(secret), name, campaign)

    def is_among(self, keys: list[str]) -> bool:
        return any(compare_digest(key.encode(errors="replace"), self.key.encode()) for key in keys)

    def token_for(self, campaign: str) -> Token:
        return Token(HOST, HOST, campaign, "gm", self.name, "")
