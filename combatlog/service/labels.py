"""Starting and ending sessions, and giving them and fights their names and dates."""

from datetime import date

from combatlog.engine.history.roster import (
    FightLabelled,
    Label,
    SessionEnded,
    SessionLabelled,
    SessionStarted,
)
from combatlog.engine.kernel.errors import Refused
from combatlog.service.days import read_day
from combatlog.service.log import Campaign, Fight
from combatlog.service.recording import Recording, meta_of
from combatlog.service.sessions import calendar_of

When = date | str | None


def start_session(campaign: Campaign, name: str | None, day: When, how: Recording) -> None:
    """It ends the one before."""
    _store(campaign, SessionStarted, how, name, day)


def end_session(campaign: Campaign, how: Recording) -> None:
    sessions = calendar_of(campaign).sessions
    if not sessions:
        raise Refused("There is no session yet. Start one with `session start`.")
    if sessions[-1].has_ended:
        raise Refused(f"Session {len(sessions)} has ended already. `checkpoint` prints its line.")
    campaign.add_to_roster(SessionEnded(meta=campaign.log.meta(**meta_of(how))))


def label_session(
    campaign: Campaign, number: int, name: str | None, day: When, how: Recording
) -> None:
    _require_one_of(name, day)
    _store(
        campaign,
        SessionLabelled,
        how,
        name,
        day,
        session=calendar_of(campaign).session(number).number,
    )


def label_fight(fight: Fight, name: str | None, day: When, how: Recording) -> None:
    _require_one_of(name, day)
    _store(fight.campaign, FightLabelled, how, name, day, fight=fight.number)


def _require_one_of(name: str | None, day: When) -> None:
    if name is None and day is None:
        raise Refused("Give a new name, or a --date.")


def _store(
    campaign: Campaign, kind: type[Label], how: Recording, name: str | None, day: When, **which: int
) -> None:
    if how.secret:
        raise Refused("A name or a date cannot be a secret.")
    meta, played = campaign.log.meta(**meta_of(how)), None if day is None else str(read_day(day))
    campaign.add_to_roster(kind.of({"meta": meta, "name": name, "date": played, **which}))
