"""The actions and events that every game has."""

from combatlog.engine import events
from combatlog.engine.actions import Action, Note
from combatlog.engine.lineup import AddObstacle, Change, End, Join, Leave, Start
from combatlog.engine.owed import Settled
from combatlog.engine.pools import Award, Heal, Spend
from combatlog.engine.positions import Move, Place
from combatlog.engine.timeline import Amend, Undo, Void

ACTIONS: tuple[type[Action], ...] = (
    *(Start, Join, Leave, End, Change, AddObstacle, Place, Move),
    *(Heal, Spend, Award, Note),
    *(Amend, Void, Undo),
)
EVENTS: tuple[type[events.Event], ...] = (
    *(events.FightStarted, events.FightEnded, events.RulesChanged),
    *(events.Joined, events.Left, events.SheetChanged, events.Acted, Settled),
    *(events.Healed, events.Spent, events.Awarded, events.Adjusted, events.Recounted),
    *(events.ConditionGained, events.ConditionEnded, events.Marked, events.Unmarked),
    *(events.Bounce, events.Knockback, events.BrokeThrough, events.Moved),
    *(events.Noted, events.Ruled, events.Amended, events.Voided, events.Undone),
)
