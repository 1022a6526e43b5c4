"""Tokens as JSON, and their links."""

from combatlog.render.data import Json
from combatlog.service.log import Campaign
from combatlog.service.tokens import Issued
from combatlog.store.tokens import Token


def as_data(token: Token, campaign: Campaign) -> Json:
    told = {key: getattr(token, key) for key in ("id", "role", "name", "created", "revoked")}
    everyone = campaign.roster().characters
    return told | {"characters": [everyone[w].name for w in token.characters if w in everyone]}


def screen_link(secret: str, url: str) -> str:
    """A browser sends nothing after the `#`, so no proxy can log it."""
    return f"{url.rstrip('/')}/table#key={secret}"


def link(issued: Issued, url: str) -> str:
    if issued.token.characters:
        return screen_link(issued.secret, url)
    return f"{url.rstrip('/')}/?token={issued.secret}"


def issued_as_data(issued: Issued, campaign: Campaign, url: str) -> Json:
    return as_data(issued.token, campaign) | {"token": issued.secret, "link": link(issued, url)}
