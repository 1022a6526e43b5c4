"""The pages that look back: a character's, a ledger, a recap and a search."""

from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, NamedTuple, get_args

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from combatlog.engine.words.scene import Line
from combatlog.render import history as story
from combatlog.render import ledger, recap
from combatlog.render.story import passage
from combatlog.service.history import SOURCES, Moment
from combatlog.service.recaps import Recap
from combatlog.service.stats import By, Share, Totals
from combatlog.table.replies import ListedFight
from combatlog.web.gate import Admitted, ForTheTable
from combatlog.web.periods import Narrowed
from combatlog.web.templates import leaf_of, live_on, page_of
from combatlog.web.visitor import Visitor

_CHAPTERS_SHOWN, _SHARES_SHOWN, _LINES_SHOWN, _MATCHES_SHOWN = 5, 12, 500, 50

table = APIRouter(prefix="/campaigns/{campaign}", route_class=ForTheTable)


class Told(NamedTuple):
    """What an entry had to do with one character."""

    number: int
    headline: str
    lines: list[Line]


@table.get("/characters/{who}")
def character_page(visitor: Admitted, who: str, cursor: str | None = None) -> HTMLResponse:
    """Only the latest fight on the page is told, with whatever has come after it."""
    one = visitor.table().story_of(who).character
    leaf = leaf_of(visitor, cursor, _CHAPTERS_SHOWN, one.id)

    def totals_in(fight: int | None) -> Totals:
        (totals,) = visitor.table(str(fight) if fight else None).stats(one.id).totals.values()
        return totals

    totals, real = totals_in(None), [each for each in leaf.fights if not each.interlude]
    in_each = ((each, totals_in(each.number)) for each in leaf.fights)
    told = leaf.fights[: leaf.fights.index(real[0]) + 1] if real else leaf.fights
    page = page_of(
        "character.html",
        one.name,
        live_on(visitor, ""),
        visitor=visitor,
        who=one.id,
        totals=totals,
        leaf=leaf,
        by_fight=[(each, here.dealt.total(), here.taken.total()) for each, here in in_each],
        shares={by: _shares(visitor, one.id, by) for by in get_args(By)},
        has_a_ledger=visitor.table().character(one.id).system is not None,
        sources=[name for name in SOURCES if totals.dealt[name] or totals.taken[name]],
        distance=lambda record: visitor.campaign.system.units.knockback(record.distance),
        chapters=[(each, list(_entries(visitor, one.id, each))[::-1]) for each in told],
    )
    return HTMLResponse(page)


def _shares(visitor: Visitor, who: str, by: By) -> list[Share]:
    shares = visitor.table().stats_by(by, who).breakdown.shares
    return [each for each in shares if each.dealt or each.taken or by == "session"][:_SHARES_SHOWN]


def _entries(visitor: Visitor, who: str, fight: ListedFight) -> Iterator[Told]:
    found = visitor.table(str(fight.number)).history(who).history.story
    moments = (item for item in found if isinstance(item, Moment))
    for entry, in_entry in groupby(moments, lambda moment: moment.link.at.entry):
        alike = list(in_entry)
        lines = [line for moment in alike for line in story.moment_lines(moment)]
        yield Told(entry, story.title(alike[0]), lines)


@table.get("/characters/{who}/ledger")
def ledger_page(
    visitor: Admitted, within: Narrowed, who: str, pool: str | None = None
) -> HTMLResponse:
    one = visitor.table().character(who).character
    found = visitor.table().ledger(one.id, pool, within).ledger
    page = page_of(
        "ledger.html",
        f"{found.name}'s {found.label}",
        visitor=visitor,
        who=one.id,
        ledger=found,
        within=within,
        lines=[(line, ledger.purpose(line)) for line in found.lines[::-1][:_LINES_SHOWN]],
        totals=ledger.totals(found),
    )
    return HTMLResponse(page)


@table.get("/recap")
def recap_page(visitor: Admitted) -> HTMLResponse:
    return _recap_page(visitor, visitor.table().recap(everything=True).recap)


@table.get("/sessions/{number}")
def session_page(visitor: Admitted, number: int) -> HTMLResponse:
    return _recap_page(visitor, visitor.table().recap(number).recap)


@table.get("/fights/{fight}/recap")
def fight_recap_page(visitor: Admitted, fight: str) -> HTMLResponse:
    return _recap_page(visitor, visitor.table(fight).recap().recap)


def _recap_page(visitor: Visitor, told: Recap) -> HTMLResponse:
    body = recap.as_html(told, lambda fight, entry: f"{visitor.address('fights', fight)}#{entry}")
    markdown = "\n".join(recap.as_markdown(told))
    return HTMLResponse(
        page_of("recap.html", told.sections[0].title, visitor=visitor, body=body, markdown=markdown)
    )


@table.get("/sessions")
def sessions_page(visitor: Admitted) -> HTMLResponse:
    sessions = visitor.table().sessions()[::-1]
    return HTMLResponse(page_of("sessions.html", "Sessions", visitor=visitor, sessions=sessions))


@table.get("/search")
def search_page(
    visitor: Admitted, text: Annotated[str, Query(max_length=1000)] = ""
) -> HTMLResponse:
    found, more = (
        visitor.table().search(text, limit=_MATCHES_SHOWN).matches if text.strip() else ([], False)
    )
    told = [(match, passage(match.step)) for match in reversed(found)]
    return HTMLResponse(
        page_of("search.html", "Search", visitor=visitor, text=text, told=told, more=more)
    )
