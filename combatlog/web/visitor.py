"""A campaign as one token's holder knows it.

A player is never told a name that they have not seen, not even as `Did you mean...?`, so their
names are looked up among what they know. Whatever is then shown comes through a `View` or `Scope`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from starlette.exceptions import HTTPException

from combatlog.engine.kernel.characters import Character, original
from combatlog.engine.kernel.errors import Unknown
from combatlog.engine.kernel.names import fold, matching, pick
from combatlog.service import browsing, characters
from combatlog.service.browsing import Scope
from combatlog.service.log import Campaign, Fight
from combatlog.service.view import View
from combatlog.store.indexes import FightRow
from combatlog.store.tokens import Token

LATEST = "latest"


class Visitor(NamedTuple):
    token: Token
    campaign: Campaign

    @property
    def is_player(self) -> bool:
        return self.token.role != "gm"

    def is_at(self, typed: str) -> bool:
        return typed == self.campaign.id or fold(typed) == fold(self.campaign.name)

    # Fights

    def knows_of(self, row: FightRow) -> bool:
        if not self.is_player:
            return True
        # An interlude may hold nothing but secrets, and then even its being there would tell.
        return not (row.interlude or View(self.campaign.fight_at(row), players=True).is_hidden)

    def fight(self, typed: str) -> Fight:
        """By its number or its name, or `latest`."""
        number = int(typed[:12]) if typed.isascii() and typed.isdigit() else None
        if self.is_player:
            return self.campaign.fight_at(self._public_fight(typed, number))
        try:
            return self.campaign.fight(None if typed == LATEST else number or typed)
        except Unknown as missing:
            raise HTTPException(404, str(missing)) from None

    def _public_fight(self, typed: str, number: int | None) -> FightRow:
        rows = self.campaign.fights()[::-1]
        if number is not None:
            rows = [row for row in rows if row.fight == number]
        elif typed != LATEST:
            rows = [row for row in rows if matching(typed, [row.name]) and self.knows_of(row)]
            names = matching(typed, [row.name for row in rows])
            rows = [row for row in rows if [row.name] == names]
        for row in filter(self.knows_of, rows):
            return row
        raise HTTPException(404, "There is no such fight.")

    def view(self, fight: str) -> View:
        return View(self.fight(fight), players=self.is_player)

    def scope(self, fight: str | None = None) -> Scope:
        return Scope(None if fight is None else self.fight(fight).number, self.is_player)

    # Characters

    def sees_sheet(self, character: Character) -> bool:
        return not (self.is_player and character.sheet.get("npc"))

    def has_met(self, character: Character) -> bool:
        """Players know an NPC who has been seen in a fight, under the name that they now have."""
        return self.sees_sheet(character) or any(
            original(one.id) == character.id and one.name.startswith(character.name)
            for fight, steps in browsing.fights(self.campaign, self.scope(), character.id)
            if not fight.is_interlude
            for one in steps[-1].after.everyone.values()
        )

    def cast(self) -> Iterator[Character]:
        return filter(self.has_met, self.campaign.roster().characters.values())

    def character(self, typed: str) -> Character:
        roster = self.campaign.roster()
        try:
            if not self.is_player:
                return characters.find(self.campaign, typed)
            exact = roster.characters.get(typed) or roster.named(typed)
            if exact and self.has_met(exact):
                return exact
            return pick(typed, {one.name: one for one in self.cast()}, "character")
        except Unknown as missing:
            raise HTTPException(404, str(missing)) from None
