"""What a campaign holds outside its fights: its game, its house rules and its characters."""

from collections.abc import Mapping
from typing import NamedTuple

from combatlog.engine.history.timeline import Meta
from combatlog.engine.kernel.characters import Character, check_name
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.keys import Values
from combatlog.engine.kernel.model import Name, Stored, by_type
from combatlog.engine.kernel.names import fold, pick


class Roster(NamedTuple):
    rules: Values = {}
    characters: Mapping[str, Character] = {}

    def find(self, typed: str) -> Character:
        if typed in self.characters:
            return self.characters[typed]
        return pick(typed, {one.name: one for one in self.characters.values()}, "character")

    def named(self, name: str) -> Character | None:
        return next((c for c in self.characters.values() if fold(c.name) == fold(name)), None)

    def next_id(self) -> str:
        return f"#{len(self.characters) + 1}"

    def check(self, character: Character) -> None:
        check_name(character.name)
        if (other := self.named(character.name)) and other.id != character.id:
            raise Refused(f"There is already a {other.name}. `character set` changes a sheet.")


class RosterEvent(Stored):
    meta: Meta

    def evolve(self, roster: Roster) -> Roster:
        raise NotImplementedError


class RulesSet(RosterEvent):
    type = "house_rules"
    rules: Values

    def evolve(self, roster: Roster) -> Roster:
        return roster._replace(rules=self.rules)


class CampaignCreated(RulesSet):
    type = "campaign"
    name: Name
    system: str


class CharacterSaved(RosterEvent):
    """A character as they are from now on, whole."""

    type = "character"
    character: Character

    def evolve(self, roster: Roster) -> Roster:
        return roster._replace(characters={**roster.characters, self.character.id: self.character})


ROSTER_EVENTS = by_type((CampaignCreated, RulesSet, CharacterSaved))
