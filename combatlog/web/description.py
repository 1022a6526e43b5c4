"""The OpenAPI document: what FastAPI finds, with tokens, problems and each game's actions."""

from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi

from combatlog.engine.games import GAMES, game
from combatlog.engine.kernel.core import Action
from combatlog.render.data import Json
from combatlog.web import problems
from combatlog.web.answers import Problem
from combatlog.web.bodies import OWN_ROUTES, Placed
from combatlog.web.envelope import MAX_BODY

_SCHEMAS = "#/components/schemas/"
_PROBLEMS = {
    "401": "There is no valid token.",
    "403": "The token is a player's, or another campaign's.",
    "404": "There is nothing of that name or number.",
    "422": "The input is wrong, or the rules forbid it.",
    "503": "The database cannot be used.",
}
_WRITING_PROBLEMS = {
    "400": "The body cannot be read.",
    "409": "The fight has moved on from `expected_entry`.",
    "413": f"The body is over {MAX_BODY} bytes.",
}


def describe(app: FastAPI) -> Json:
    document = get_openapi(title=app.title, version=app.version, routes=app.routes)
    components = document["components"]
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    document["security"] = [{"token": []}]
    content = {problems.MEDIA_TYPE: {"schema": _ref("Problem")}}
    for path in document["paths"].values():
        for method, operation in path.items():
            possible = _PROBLEMS | ({} if method == "get" else _WRITING_PROBLEMS)
            for status, about in possible.items():
                operation["responses"][status] = {"description": about, "content": content}
    schemas = components["schemas"]
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    schemas["Problem"] = Problem.model_json_schema()
    actions = {
        f"{name}.{command}": _declaration(name, kind, schemas)
        for name in GAMES
        for command, kind in game(name).actions.items()
        if command not in OWN_ROUTES
    }
    schemas |= actions
    about = schemas["Declaration"]["description"]
    schemas["Declaration"] = {"description": about, "anyOf": list(map(_ref, actions))}
    return document


def _ref(name: str) -> Json:
    return {"$ref": _SCHEMAS + name}


def _declaration(game: str, kind: type[Action], schemas: Json) -> Json:
    """An action's own schema. The parts that it refers to are added to `schemas`."""
    schema = kind.model_json_schema(ref_template=f"{_SCHEMAS}{game}.{{model}}")
    schemas |= {f"{game}.{name}": part for name, part in schema.pop("$defs", {}).items()}
    options = {name: _or_as_typed(kind, name, part) for name, part in schema["properties"].items()}
    shared = Placed.model_json_schema()["properties"]
    return schema | {
        "title": f"{kind.type} ({game})",
        "properties": {"command": {"const": kind.type}, **shared, **options},
        "required": ["command", *schema.get("required", ())],
    }


def _or_as_typed(kind: type[Action], name: str, schema: Json) -> Json:
    """The models give the stored form, but they also read `-2 darkness`, `30ft` and the like."""
    field = kind.model_fields[name]
    text: list[Any] = [{"type": "string"}, {"type": "integer"}]
    if field.default == ():
        return {"anyOf": [*text, schema | {"items": {"anyOf": [*text, schema["items"]]}}]}
    if field.exclude or name == "height" or "$ref" in str(schema):
        return {"anyOf": [*text, schema]}
    return schema
