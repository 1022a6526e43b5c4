"""The routes about characters, their weapons and their powers."""

from typing import Annotated

from fastapi import APIRouter, Query

from combatlog.render import history as story
from combatlog.render.data import Json
from combatlog.service.history import Filter
from combatlog.web import answers
from combatlog.web.answers import shaped
from combatlog.web.bodies import CharacterChange, NewCharacter, NewWeapon, Noted, WeaponChange
from combatlog.web.gate import Admitted, ForTheGM, ForTheTable
from combatlog.web.paging import Paged
from combatlog.web.periods import Narrowed
from combatlog.web.writer import Writing

_PREFIX = "/campaigns/{campaign}/characters"
table = APIRouter(prefix=_PREFIX, tags=["Characters"], route_class=ForTheTable)
gm = APIRouter(prefix=_PREFIX, tags=["Characters"], route_class=ForTheGM)


@table.get("", **shaped(answers.Characters))
def list_characters(visitor: Admitted, paging: Paged) -> Json:
    page, cursor = paging.of(
        visitor.table().characters(), lambda one: one.character.id.removeprefix("#")
    )
    return {"characters": [one.as_data() for one in page], "next": cursor}


@table.get("/{who}", **shaped(answers.Character))
def show_character(visitor: Admitted, who: str) -> Json:
    """A sheet with its defaults and weapons, and as `now` the wounds that are being carried."""
    return visitor.table().character(who).as_data()


@table.get("/{who}/history", **shaped(answers.History))
def history(
    visitor: Admitted,
    paging: Paged,
    within: Narrowed,
    who: str,
    types: Annotated[tuple[str, ...], Query(alias="type")] = (),
    condition: str | None = None,
    against: str | None = None,
    source: str | None = None,
    fight: str | None = None,
) -> Json:
    """A character's story across fights. The totals are of all of it, not of the page."""
    wanted = Filter(types, condition, against, source)
    found = visitor.table(fight).story_of(who, wanted, within)
    page, cursor = paging.of(found.items(paging.start or 0), lambda item: item[0])
    return story.as_data(found.with_totals([item for _, item in page])) | {"next": cursor}


@gm.post("", **shaped(answers.Character, 201))
def add_character(writer: Writing, body: NewCharacter) -> Json:
    return writer.answer(writer.table().add_character(body.name, body.sheet, writer.how(body)))


@gm.patch("/{who}", **shaped(answers.Character))
def change_character(writer: Writing, who: str, body: CharacterChange) -> Json:
    """Change a name or a sheet. If they are in the open fight, the answer has its entry too."""
    return writer.answer(
        writer.table().change_character(who, body.sheet, writer.how(body), name=body.name)
    )


@gm.post("/{who}/weapons", **shaped(answers.Character, 201))
def add_weapon(writer: Writing, who: str, body: NewWeapon) -> Json:
    return writer.answer(
        writer.table().change_weapon(who, body.name, body.values, writer.how(body), add=True)
    )


@gm.patch("/{who}/weapons/{weapon}", **shaped(answers.Character))
def change_weapon(writer: Writing, who: str, weapon: str, body: WeaponChange) -> Json:
    return writer.answer(writer.table().change_weapon(who, weapon, body.values, writer.how(body)))


@gm.delete("/{who}/weapons/{weapon}", **shaped(answers.Character))
def remove_weapon(writer: Writing, who: str, weapon: str, secret: bool = False) -> Json:
    how = writer.how(Noted(secret=secret))
    return writer.answer(writer.table().change_weapon(who, weapon, {}, how, remove=True))


@gm.post("/{who}/powers", **shaped(answers.Character, 201))
def add_power(writer: Writing, who: str, body: NewWeapon) -> Json:
    """Its level is among the `values`, under the game's own key for that."""
    return writer.answer(
        writer.table().change_power(who, body.name, body.values, writer.how(body), add=True)
    )


@gm.patch("/{who}/powers/{power}", **shaped(answers.Character))
def change_power(writer: Writing, who: str, power: str, body: WeaponChange) -> Json:
    return writer.answer(writer.table().change_power(who, power, body.values, writer.how(body)))


@gm.delete("/{who}/powers/{power}", **shaped(answers.Character))
def remove_power(writer: Writing, who: str, power: str, secret: bool = False) -> Json:
    how = writer.how(Noted(secret=secret))
    return writer.answer(writer.table().change_power(who, power, {}, how, remove=True))
