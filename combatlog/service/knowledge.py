"""What the players know across a campaign: who is who, and what each one brings to a fight."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from combatlog.engine.combat import events as ev
from combatlog.engine.combat.lineup import Entrant
from combatlog.engine.history.players.watching import Watched, watch, watch_as_played
from combatlog.engine.history.roster import CharacterSaved, Roster
from combatlog.engine.history.timeline import Meta, Step
from combatlog.engine.kernel.characters import Character, original
from combatlog.service.log import Campaign, Fight
from combatlog.store import codec, indexes
from combatlog.store.chain import ROSTER
from combatlog.store.indexes import FightRow

_ABOUT_CONDITIONS = (ev.Joined.type, ev.ConditionGained.type, ev.ConditionEnded.type)


class Known(NamedTuple):
    """A character as the players know them, from some row of the campaign on."""

    seq: int
    meta: Meta
    character: Character


class Knowledge:
    """It keeps what it has read, so make a new one for each question."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.roster = campaign, campaign.roster()
        self._conditions: dict[int, dict[str, set[str]]] = {}
        self._fights: dict[str, list[FightRow]] = {}

    def watch(self, fight: Fight) -> Watched:
        return watch(fight.timeline(), _Background(self, fight))

    def watch_as_played(self, fight: Fight) -> list[Step]:
        return list(watch_as_played(fight.timeline(), _Background(self, fight)))

    def is_npc(self, who: str) -> bool:
        """Someone who has been made one since is hidden in their old fights too."""
        sheets = (self.roster.characters.get(who), self.roster.known.get(who))
        return any(one.is_npc for one in sheets if one)

    def is_secret(self, row: FightRow) -> bool:
        """A fight that was started in secret is secret throughout."""
        header = self.campaign.stream.at(row.seq - 1)
        return codec.decode_meta(self.campaign.system, header).secret

    @cached_property
    def sheets(self) -> Mapping[str, list[Known]]:
        """For each character, every open change."""
        sheets: dict[str, list[Known]] = defaultdict(list)
        roster = Roster()
        for row in self.campaign.stream.rows(ROSTER):
            event = codec.decode_roster(row)
            before, roster = roster, event.evolve(roster)
            if isinstance(event, CharacterSaved):
                who = event.character.id
                if roster.known[who] != before.known.get(who):
                    sheets[who].append(Known(row.seq, event.meta, roster.known[who]))
        return sheets

    def character_at(self, who: str, seq: int) -> Character:
        known = self.sheets[who]
        return known[max(0, bisect_left(known, seq, key=lambda each: each.seq) - 1)].character

    # Conditions that are carried from fight to fight

    def carried(self, one: Entrant) -> tuple[str, ...]:
        """The lasting conditions that someone is thought to have now."""
        thought = self.misbeliefs(one.character.id, None, self.campaign.stream.head().seq + 1)
        return tuple(
            name for name in sorted({*one.conditions, *thought}) if thought.get(name, True)
        )

    def misbeliefs(self, who: str, arriving_in: int | None, seq: int) -> dict[str, bool]:
        """Each condition that they are wrong about, and whether they think that it is there.

        Only a secret can start one, so most earlier fights need not be read.
        """
        if who not in self._fights:
            self._fights[who] = indexes.fights_of(self.campaign.log.database, self.campaign.id, who)
        rows = [row for row in self._fights[who] if row.seq < seq and row.fight != arriving_in]
        thought: dict[str, bool] = {}
        for before, row in zip([None, *rows], rows, strict=False):
            if thought or (row.fight in self._with_secrets and self._may_mislead(who, before, row)):
                thought = self._misbeliefs_after(who, thought, before, row)
        return thought

    @cached_property
    def _with_secrets(self) -> set[int]:
        return self.campaign.stream.fights_with_secrets()

    def _may_mislead(self, who: str, *rows: FightRow | None) -> bool:
        """Whether a condition of theirs came or went there. The rest follow from true pools."""
        had = {name for row in rows if row for name in self._conditions_in(row.fight)[who]}
        return bool(had if self.is_npc(who) else had & self.campaign.system.lasting)

    def _conditions_in(self, fight: int) -> dict[str, set[str]]:
        if fight not in self._conditions:
            found = self._conditions[fight] = defaultdict(set)
            for row in self.campaign.stream.of_types(fight, _ABOUT_CONDITIONS):
                match codec.decode_event(self.campaign.system, row):
                    case ev.Joined(character=character, conditions=conditions):
                        found[character.id].update(conditions)
                    case ev.ConditionGained() | ev.ConditionEnded() as event:
                        found[event.target].add(event.condition)
        return self._conditions[fight]

    def _misbeliefs_after(
        self, who: str, thought: dict[str, bool], before: FightRow | None, row: FightRow
    ) -> dict[str, bool]:
        fight, system = self.campaign.fight_at(row), self.campaign.system
        timeline = fight.timeline()
        if who not in timeline.state.everyone:
            return thought
        watched = watch(timeline, _Background(self, fight, {who: thought}))
        if who in watched.state.everyone or (row.interlude and who in watched.open_state.everyone):
            believed = set(watched.open_state[who].conditions)
        else:  # They were not seen, so they are thought to be as they were.
            earlier = before and self.campaign.fight_at(before).state().everyone.get(who)
            had = {*(earlier.conditions if earlier else ()), *thought}
            believed = {name for name in had if thought.get(name, True)}
        carried = set(system.lasting)
        if self.is_npc(who):
            states = (step.after for step in timeline.steps() if who in step.after.everyone)
            carried = carried.union(thought, *(state.implied(state[who]) for state in states))
        mistaken = carried & (believed ^ set(timeline.state[who].conditions))
        return {name: name in believed for name in mistaken}


class _Background:
    def __init__(
        self,
        knowledge: Knowledge,
        fight: Fight,
        misbeliefs: Mapping[str, Mapping[str, bool]] | None = None,
    ) -> None:
        """Given `misbeliefs`, it looks for no others."""
        self._knowledge, self._fight, self._given = knowledge, fight, misbeliefs
        self._found: dict[str, Mapping[str, bool]] = {}

    def is_npc(self, who: str) -> bool:
        return self._knowledge.is_npc(who)

    def character(self, true: Character, entry: int) -> Character:
        who = original(true.id)
        if who not in self._knowledge.sheets:
            return true
        known = self._knowledge.character_at(who, self._fight.written_at(entry))
        return known if who == true.id else known.copy_number(int(true.id.partition(".")[2]))

    def misbeliefs(self, who: str, entry: int) -> Mapping[str, bool]:
        if self._given is not None:
            return self._given.get(who, {})
        if who not in self._found:
            seq = self._fight.written_at(entry)
            self._found[who] = self._knowledge.misbeliefs(who, self._fight.number, seq)
        return self._found[who]
