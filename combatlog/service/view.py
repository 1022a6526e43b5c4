"""A fight as one audience sees it. Whatever shows a fight to anyone reads it through here."""

from functools import cached_property

from combatlog.engine.history.players import Veil
from combatlog.engine.history.timeline import Step, Timeline
from combatlog.engine.kernel.core import State
from combatlog.engine.kernel.errors import Unknown
from combatlog.service.log import Fight


class View:
    def __init__(self, fight: Fight, *, players: bool = False) -> None:
        self.fight, self.players = fight, players

    @cached_property
    def timeline(self) -> Timeline:
        return self.fight.timeline()

    def steps(self, *, as_played: bool = False) -> list[Step]:
        """The corrected fight, or what the table saw. For the players, a secret fight has none."""
        steps = list(self.timeline.as_played() if as_played else self.timeline.steps())
        return list(self._veil(steps).steps(steps)) if self.players else steps

    def step(self, number: int) -> Step:
        if not self.players:
            return self.timeline.step(number)
        for step in self.steps():
            if step.entry.number == number:
                return step
        raise Unknown(f"There is no entry {number}.")

    def state(self, at: int | None = None) -> State:
        """Now, or just after entry `at`."""
        if at is not None:
            return self.step(at).after
        state = self.timeline.state if self.players else self.fight.state()
        if self.players:
            veil = self._veil(steps := list(self.timeline.steps()))
            if not list(veil.steps(steps)):
                raise Unknown("There is no such fight.")
            state = veil.state(state)
        return state.but(ended=True) if self.fight.is_superseded() else state

    @property
    def is_hidden(self) -> bool:
        """A fight that was started in secret is secret throughout."""
        return self.players and self.timeline[1].meta.secret

    def _veil(self, steps: list[Step]) -> Veil:
        # Someone who has been made an NPC since is hidden in their old fights too.
        roster = self.fight.campaign.roster().characters.values()
        return Veil((step.entry for step in steps), [c.id for c in roster if c.sheet.get("npc")])
