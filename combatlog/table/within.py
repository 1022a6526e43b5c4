"""The part of a campaign that a question is about."""

from datetime import date
from typing import NamedTuple

from combatlog.service.days import in_words, read_days


class Within(NamedTuple):
    session: int | None = None
    since: date | str | None = None
    until: date | str | None = None
    """Both count. As text, either can be a day, a month or a year."""

    def days(self) -> tuple[date | None, date | None]:
        since = None if self.since is None else read_days(self.since)[0]
        return since, None if self.until is None else read_days(self.until)[1]

    def __str__(self) -> str:
        since, until = self.days()
        parts = (
            self.session and f"session {self.session}",
            since and f"since {in_words(since)}",
            until and f"until {in_words(until)}",
        )
        return ", ".join(part for part in parts if part)
