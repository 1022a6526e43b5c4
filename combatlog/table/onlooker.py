"""The part of a `Table` that looks at a fight, and at who is in the campaign.

What few commands need is imported where it is used, since start-up is most of a command's time.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from combatlog.engine.combat.lineup import Entrant
from combatlog.engine.history.roster import Challenge
from combatlog.engine.kernel.characters import Character
from combatlog.engine.kernel.errors import NotFound, Unknown
from combatlog.engine.kernel.options import action_of
from combatlog.service import challenges, characters, effects, wounds
from combatlog.service.audience import Audience, Scope
from combatlog.service.log import Campaign, Fight
from combatlog.service.progress import Progress, quietly
from combatlog.service.view import View
from combatlog.table.caller import Caller, NotAllowed
from combatlog.table.questions import Question, questions_in
from combatlog.table.replies import (
    ChallengeReply,
    CharacterReply,
    EffectsReply,
    KnownPowersReply,
    StatusReply,
    StoryReply,
)
from combatlog.table.seat import Seat
from combatlog.table.within import Within

if TYPE_CHECKING:
    from combatlog.service.audit import Audit
    from combatlog.table.findings import (
        OddsReply,
        ReasonsReply,
        WorkingsReply,
    )
    from combatlog.table.turns import Turn


class Onlooker:
    def __init__(
        self, campaign: Campaign, caller: Caller = Caller(), fight: str | int | None = None
    ) -> None:
        """Without `fight`, it follows the campaign from each fight to the next."""
        self.campaign, self.caller, self._named = campaign, caller, fight

    # One fight

    def fight_number(self) -> int:
        return self._fight().number

    def status(self, at: int | str | None = None) -> StatusReply:
        """Now, or just after an entry."""
        view = self._view()
        state = view.state(None if at is None else view.number(at))
        return StatusReply(state, view.fight.number, view.latest_entry)

    def questions(self) -> list[Question]:
        """The rolls that are owed, oldest first. A player has only those of the players."""
        return questions_in(self._view().state())

    def turn(self) -> Turn:
        """Who is up, and what the caller is asked or offered."""
        from combatlog.table import turns

        view = self._view()
        return turns.for_a_seat(view, self._seat()) if view.players else turns.for_the_gm(view)

    def effects(self) -> EffectsReply:
        """Those in force. Between fights, the GM has all that will be brought to the next."""
        state = self._view().state()
        borne = [(e, one.name) for one in state.combatants for e in one.effects.values()]
        if state.ended and self._named is None and not self.caller.is_player:
            borne = [(effect, one.name) for one, effect in effects.carried(self.campaign)]
        every = [*((effect, None) for effect in state.scene.values()), *borne]
        return EffectsReply(state, [each for each in every if each[0].keep or not state.ended])

    def view(self, since: int = 0, *, as_played: bool = False) -> StoryReply:
        """The entries that were recorded after entry `since`, as corrected or as first played."""
        view = self._view()
        steps = view.steps(as_played=as_played)
        return StoryReply(view, [step for step in steps if step.entry.number > since])

    def why(self, entry: int | str = "last") -> WorkingsReply:
        from combatlog.table.findings import WorkingsReply

        view = self._view()
        return WorkingsReply(view.step(view.number(entry)))

    def reasons(self, who: str, about: str | None = None) -> ReasonsReply:
        """What led to someone's state, or to one condition or pool."""
        from combatlog.engine.history.causes import reasons
        from combatlog.table.findings import ReasonsReply

        view = self._view()
        state = view.state()
        one = state.find(who)
        return ReasonsReply(one, state, reasons(view.steps(), state, one.id, about))

    def odds(self, options: Mapping[str, Any]) -> OddsReply:
        """Of an attack, with any dice among its options taken as rolled."""
        from combatlog.engine.history.odds import odds
        from combatlog.table.findings import OddsReply

        self._require_gm()
        proposal = self._fight().draft(action_of(self.campaign.system, "attack", options))
        return OddsReply(odds(proposal), proposal)

    # The campaign

    def characters(self) -> list[CharacterReply]:
        audience = self._audience()
        return [self._as_seen(one, audience) for one in audience.cast().characters.values()]

    def character(self, who: str) -> CharacterReply:
        """With the wounds that they are carrying."""
        audience, campaign = self._audience(), self.campaign
        with addressed():
            one = audience.character(who) if audience.players else characters.find(campaign, who)
        reply, true = self._as_seen(one, audience), campaign.roster().characters.get(one.id)
        if true is None or reply.system is None:
            return reply
        now = wounds.entrant(campaign, true)
        if audience.players:
            now = Entrant(
                character=one, pools=now.pools, conditions=audience.knowledge.carried(now)
            )
        return reply._replace(now=now)

    def _as_seen(self, one: Character, audience: Audience) -> CharacterReply:
        return CharacterReply(one, self.campaign.system if audience.sees_sheet(one.id) else None)

    def known_powers(self) -> KnownPowersReply:
        powers = self.campaign.system.sheets.powers
        return KnownPowersReply(powers.known() if powers else [])

    def challenges(self) -> list[ChallengeReply]:
        """Oldest first."""
        known = challenges.known_to(
            self._audience(), None if self._named is None else self.fight_number()
        )
        return list(map(self._as_told, known))

    def _as_told(self, challenge: Challenge) -> ChallengeReply:
        made, campaign = challenge.made, self.campaign
        changes = made.changes if made.by_a_player or not self.caller.is_player else None
        words = changes.in_words(campaign.system) if changes else ()
        return ChallengeReply(challenge, campaign.fight(made.fight).name, words)

    def audit(
        self, checkpoint: str | None = None, progress: Progress = quietly, processes: int = 1
    ) -> Audit:
        from combatlog.service.audit import audit

        self._require_gm()
        return audit(
            self.campaign,
            self._scope().fight,
            checkpoint=checkpoint,
            progress=progress,
            processes=processes,
        )

    # Who is asking, and about what

    def _require_gm(self) -> None:
        if self.caller.is_player:
            raise NotAllowed

    def _seat(self) -> Seat:
        return Seat(self._view(), self.caller.characters)

    def _audience(self) -> Audience:
        return Audience(self.campaign, players=self.caller.is_player)

    def _fight(self) -> Fight:
        return self._view().fight

    def _view(self) -> View:
        audience = self._audience()
        if self._named is None:
            return audience.view(audience.fight())
        with addressed():
            return audience.view(audience.fight(self._named))

    def _scope(self, within: Within = Within()) -> Scope:
        fight = None if self._named is None else self._fight().number
        return Scope(fight, self.caller.is_player, within.session, *within.days())


@contextmanager
def addressed() -> Iterator[None]:
    """Around the looking up of the very thing that is asked about."""
    try:
        yield
    except Unknown as missing:
        raise NotFound(str(missing)) from None
