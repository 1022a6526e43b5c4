"""A later release may add to what `surface.json` lists, and may take nothing away."""

import json

import pytest

import combatlog
from tests.program import Program
from tests.released import surface
from tests.released.frozen import FOLDER, GAMES
from tests.web.server import Server, Table, ok

THEN = json.loads((FOLDER / "surface.json").read_text(encoding="utf-8"))


def no_longer_taken(then, now):
    """Names that have gone, and names that are newly required."""
    gone = {name.rstrip("!") for name in then} - {name.rstrip("!") for name in now}
    return sorted(gone | {name for name in now if name.endswith("!") and name not in then})


# Commands


@pytest.mark.parametrize("command", THEN["commands"])
def test_a_command_takes_the_arguments_and_options_that_it_did(gm, command):
    then, text = THEN["commands"][command], surface.help_of(gm, command.removeprefix("combatlog"))
    assert text.startswith(f"Usage: {command} [")
    options, arguments = surface.options_in(text), surface.arguments_in(text)
    for kind in ("flag", "value", "values"):
        kept = {kind, "values"} if kind == "value" else {kind}
        assert [name for name in then.get(kind, []) if options.get(name) not in kept] == [], kind
    assert arguments["fewest"] <= then["fewest"], arguments
    if arguments["most"] is not None:
        assert then["most"] is not None, arguments
        assert arguments["most"] >= then["most"], arguments


def below_the_usage(gm, words):
    return surface.help_of(gm, words).split("\n\n", 1)[1]


def test_a_command_can_be_shortened_as_far_as_it_could(gm):
    for command, shortest in THEN["shortest commands"].items():
        whole = below_the_usage(gm, command)
        for typed in surface.prefixes(command, shortest):
            assert below_the_usage(gm, typed) == whole, typed


def test_the_initials_mean_what_they_did(gm):
    for initial, command in THEN["initials"].items():
        assert below_the_usage(gm, initial) == below_the_usage(gm, command), initial


@pytest.mark.parametrize(
    "then", THEN["shortest values"], ids=lambda then: f"{then['game']} {then['option']}"
)
def test_a_value_can_be_shortened_as_far_as_it_could(then, tmp_path):
    trial = surface.Trials(tmp_path)
    for value, shortest in then["values"].items():
        whole = trial(then["game"], then["line"], value)
        assert whole.status == 0, (value, whole)
        for typed in surface.prefixes(value, shortest):
            assert trial(then["game"], then["line"], typed) == whole, typed


# The server


@pytest.fixture
def table(tmp_path):
    program = Program(str(tmp_path / "log.db"))
    program("campaign new Other --system megs")
    with Server(program.db, "--json") as server:
        yield Table(server.ready(), program)


def test_the_routes_and_the_actions_take_what_they_did(table):
    now = surface.described(ok(table.server.client().get("/openapi.json")))
    for name, then in THEN["routes"].items():
        route = now["routes"][name]
        assert route["operationId"] == then["operationId"]
        for part in ("query", "header", "body"):
            assert no_longer_taken(then.get(part, []), route.get(part, [])) == [], (name, part)
    for name, then in THEN["actions"].items():
        assert no_longer_taken(then, now["actions"][name]) == [], name


@pytest.mark.parametrize("role", ["gm", "player"])
def test_the_pages_are_where_they_were(table, role):
    browser = table.server.client()
    assert browser.get(table.link(role), follow_redirects=True).status_code == 200
    for page, media_type in THEN["pages"].items():
        path = page.format(campaign=table.name, fight=1, who="Ada")
        response = browser.get(path, follow_redirects=True)
        assert response.status_code == 200, page
        assert response.headers["content-type"].startswith(media_type), page


# JSON

CORRECTED = {"player: GET /{campaign}/fights/{fight}/entries 404"}
"""The release hid from a player what happened in the open between fights."""


@pytest.mark.parametrize("game", GAMES)
def test_every_answer_has_the_keys_that_it_had_with_their_types(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    now, faults = surface.scenario(game, tmp_path), []
    for then in THEN["json"][game]:
        for answer in set(then["answers"]) - CORRECTED:
            for types, paths in then["keys"].items():
                for path in paths:
                    if not set(types.split(" or ")) <= (found := now[answer][path]):
                        faults.append(f"{answer}: {path} was {types}, and is {found or 'gone'}")
    assert not faults, "\n".join(faults)


# The library


def assert_can_be_called_as_it_was(function, then):
    now = surface.parameters(function)
    for position, (name, kind) in enumerate(then.items()):
        assert name in now, (function, name)
        kinds = {kind.rstrip("=")} | (set() if "var_" in kind else {"positional_or_keyword"})
        assert now[name].rstrip("=") in kinds, (function, name)
        assert now[name].endswith("=") or not kind.endswith("="), (function, name)
        assert "keyword_only" in kind or "var_" in kind or list(now).index(name) == position
    added = [name for name in now if name not in then and "var_" not in now[name]]
    assert [name for name in added if not now[name].endswith("=")] == [], function


@pytest.mark.parametrize("name", THEN["functions"])
def test_a_function_can_be_called_as_it_was(name):
    assert name in combatlog.__all__
    assert_can_be_called_as_it_was(getattr(combatlog, name), THEN["functions"][name])


@pytest.mark.parametrize("name", THEN["classes"])
def test_a_class_has_all_that_it_had(name, tmp_path):
    assert name in combatlog.__all__
    then, kind = THEN["classes"][name], getattr(combatlog, name)
    assert set(then["bases"]) <= {base.__name__ for base in kind.__mro__}
    assert surface.fields(kind)[: len(then["fields"])] == then["fields"]
    with surface.instances(tmp_path) as instances:
        holder = instances.get(name, kind)
        assert [each for each in then["attributes"] if each not in dir(holder)] == []
    for method, parameters in then["methods"].items():
        function = kind if method == "__init__" else getattr(kind, method)
        assert_can_be_called_as_it_was(function, parameters)
