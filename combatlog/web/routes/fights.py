"""The routes that read a fight."""

from fastapi import APIRouter

from combatlog.features.effects.listing import EffectsReply
from combatlog.features.fights.listing import ListedFight
from combatlog.features.replay.entries import StoryReply
from combatlog.features.status.questions import Question
from combatlog.features.status.reply import NumberedStatus
from combatlog.features.why.why import ReasonsReply, WorkingsReply
from combatlog.output.reply import Keyed, Reply
from combatlog.web.auth import Admitted, AnyTokenRoute
from combatlog.web.paging import Page, Paged

table = APIRouter(prefix="/campaigns/{campaign}/fights", tags=["Fights"], route_class=AnyTokenRoute)


class FightList(Page):
    fights: list[Keyed[ListedFight]]


class QuestionList(Reply):
    questions: list[Question]


class EntryList(StoryReply, Page):
    pass


@table.get("")
def list_fights(visitor: Admitted, paging: Paged) -> FightList:
    """Oldest first. Wherever a path has `fight`, give its number, its name, or `latest`."""
    page, cursor = paging.of(visitor.table().fights(paging.start), lambda one: one.number)
    return FightList(fights=page, next=cursor)


@table.get("/{fight}")
def status(visitor: Admitted, fight: str, at: int | None = None) -> NumberedStatus:
    """Everyone's pools and conditions, and what is owed: now, or just after entry `at`."""
    return visitor.table(fight).status(at).numbered()


@table.get("/{fight}/questions")
def questions(visitor: Admitted, fight: str) -> QuestionList:
    """The rolls that are owed, oldest first, each with what can be chosen and how to answer."""
    return QuestionList(questions=visitor.table(fight).questions())


@table.get("/{fight}/effects")
def effects(visitor: Admitted, fight: str) -> EffectsReply:
    """The effects that are in force, each with whom it is on and when it ends."""
    return visitor.table(fight).effects()


@table.get("/{fight}/entries")
def replay(visitor: Admitted, paging: Paged, fight: str, as_played: bool = False) -> EntryList:
    """The fight as corrected, or as the table saw it at the time."""
    story = visitor.table(fight).view(as_played=as_played)
    page, cursor = paging.of(story.steps, lambda step: step.entry.number)
    return EntryList(fight=story.fight, view=story.view, steps=page, next=cursor)


@table.get("/{fight}/entries/{entry}")
def why_entry(visitor: Admitted, fight: str, entry: int) -> WorkingsReply:
    """One entry, with every term of every number and the rules that had a part in it."""
    return visitor.table(fight).why(entry)


@table.get("/{fight}/why")
def why_state(visitor: Admitted, fight: str, who: str, about: str | None = None) -> ReasonsReply:
    """What led to someone's state, or to the one condition or pool that it is `about`."""
    return visitor.table(fight).reasons(who, about)
