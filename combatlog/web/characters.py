"""The routes about characters and their weapons."""

from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Query

from combatlog.engine.kernel.characters import Character, Edit
from combatlog.render import data
from combatlog.render import history as story
from combatlog.render.data import Json
from combatlog.service import characters, wounds
from combatlog.service.history import Filter, Moment, Revision
from combatlog.service.history import history as history_of
from combatlog.service.requests import Receipt
from combatlog.web import answers
from combatlog.web.answers import shaped
from combatlog.web.bodies import CharacterChange, NewCharacter, NewWeapon, Noted, WeaponChange
from combatlog.web.gate import Admitted, ForTheGM, ForTheTable
from combatlog.web.paging import Paged
from combatlog.web.visitor import Visitor
from combatlog.web.writer import Writer, Writing, entry_in

_PREFIX = "/campaigns/{campaign}/characters"
table = APIRouter(prefix=_PREFIX, tags=["Characters"], route_class=ForTheTable)
gm = APIRouter(prefix=_PREFIX, tags=["Characters"], route_class=ForTheGM)


def _as_data(visitor: Visitor, one: Character) -> Json:
    seen = visitor.sees_sheet(one)
    return {"id": one.id} | (
        data.character(one, visitor.campaign.system) if seen else {"name": one.name}
    )


@table.get("", **shaped(answers.Characters))
def list_characters(visitor: Admitted, paging: Paged) -> Json:
    everyone = visitor.campaign.roster().characters.values()
    page, cursor = paging.of(everyone, lambda one: one.id.removeprefix("#"), visitor.has_met)
    return {"characters": [_as_data(visitor, one) for one in page], "next": cursor}


@table.get("/{who}", **shaped(answers.Character))
def show_character(visitor: Admitted, who: str) -> Json:
    """A sheet with its defaults and weapons, and as `now` the wounds that are being carried."""
    one, campaign = visitor.character(who), visitor.campaign
    if not (visitor.sees_sheet(one) and one.id in campaign.roster().characters):
        return _as_data(visitor, one)
    now = wounds.entrant(campaign, one)
    # Players always see their own pools, but a condition may have been given in secret.
    conditions = {} if visitor.is_player else {"conditions": now.conditions}
    return _as_data(visitor, one) | {"now": {**now.pools, **conditions}}


@table.get("/{who}/history", **shaped(answers.History))
def history(
    visitor: Admitted,
    paging: Paged,
    who: str,
    types: Annotated[tuple[str, ...], Query(alias="type")] = (),
    condition: str | None = None,
    against: str | None = None,
    source: str | None = None,
    since: date | None = None,
    until: date | None = None,
    fight: str | None = None,
) -> Json:
    """A character's story across fights. The totals are of all of it, not of the page."""
    if against and visitor.is_player:
        against = visitor.character(against).name
    wanted = Filter(types, condition, against, source, since, until)
    found = history_of(visitor.campaign, visitor.character(who).id, wanted, visitor.scope(fight))
    page, cursor = paging.of(enumerate(found.story), lambda item: _place(*item))
    return story.as_data(found._replace(story=[item for _, item in page])) | {"next": cursor}


def _place(index: int, item: Moment | Revision) -> str:
    if isinstance(item, Revision):
        return str(index)
    return f"{item.fight_number}.{item.link.at.entry}.{item.link.at.position}"


def _saved(receipt: Receipt, who: str) -> Json:
    one = receipt.character(who)
    return {"id": one.id} | data.character(one, receipt.campaign.system) | entry_in(receipt)


def _edit(writer: Writer, who: str, body: Noted, *, new: bool = False, **changes: Any) -> Json:
    def write() -> None:
        edit = Edit.of({"who": writer.visitor.character(who).name, **changes})
        if edit.weapon is None:
            characters.edit_character(writer.campaign, edit, body.how())
        else:
            characters.edit_weapon(writer.campaign, edit, body.how(), new=new)

    return _saved(writer.once(body, write), who)


@gm.post("", **shaped(answers.Character, 201))
def add_character(writer: Writing, body: NewCharacter) -> Json:
    def write() -> None:
        characters.add_character(writer.campaign, body.name, body.sheet)

    return _saved(writer.once(body, write), body.name)


@gm.patch("/{who}", **shaped(answers.Character))
def change_character(writer: Writing, who: str, body: CharacterChange) -> Json:
    """Change a name or a sheet. If they are in the open fight, the answer has its entry too."""
    return _edit(writer, who, body, name=body.name, values=body.sheet)


@gm.post("/{who}/weapons", **shaped(answers.Character, 201))
def add_weapon(writer: Writing, who: str, body: NewWeapon) -> Json:
    return _edit(writer, who, body, new=True, weapon=body.name, values=body.values)


@gm.patch("/{who}/weapons/{weapon}", **shaped(answers.Character))
def change_weapon(writer: Writing, who: str, weapon: str, body: WeaponChange) -> Json:
    return _edit(writer, who, body, weapon=weapon, values=body.values)


@gm.delete("/{who}/weapons/{weapon}", **shaped(answers.Character))
def remove_weapon(writer: Writing, who: str, weapon: str, secret: bool = False) -> Json:
    return _edit(writer, who, Noted(secret=secret), weapon=weapon, remove=True)
