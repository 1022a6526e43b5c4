"""Everything that the page shows, worked out beforehand."""

from collections.abc import Sequence

from combatlog.engine.timeline import Step
from combatlog.render.data import Json
from combatlog.render.story import passage
from combatlog.service.view import View


def replay_data(view: View, steps: Sequence[Step]) -> Json:
    return {"name": steps[-1].after.name, "frames": [passage(step).headline for step in steps]}
