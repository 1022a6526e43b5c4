"""The release's surface, as `surface.json` lists it. `make.py` says when this runs."""

import inspect
import json
from collections import defaultdict
from contextlib import chdir
from pathlib import Path

import click

import combatlog
from combatlog.commands.main import program
from combatlog.games import game as system_of
from combatlog.service.history import SOURCES
from combatlog.web import pages
from combatlog.web.app import application
from tests.program import Program
from tests.released import surface
from tests.released.frozen import GAMES

WIDTH = 100
LINES = {
    "gurps": {
        "location": "attack Ada Brute --skill 19 --dice '1d imp' --roll 9 --location VALUE",
        "maneuver": "attack Ada Brute --skill 19 --dice '1d imp' --roll 9 --maneuver VALUE",
        "pool": "spend Ada 1 --pool VALUE",
        "type": "history Brute --type VALUE",
        "source": "history Brute --source VALUE",
    },
    "megs": {
        "maneuver": "attack Anvil Thug --roll 24 --maneuver VALUE",
        "pool": "spend Anvil 1 --pool VALUE",
        "type": "history Thug --type VALUE",
        "source": "history Thug --source VALUE",
    },
}


def shortest(word, works):
    while len(word) > 1 and word[-2] != " " and works(word[:-1]):
        word = word[:-1]
    return word


def every_command(command=program, name="combatlog"):
    yield name, command
    if isinstance(command, click.Group):
        for each in command.list_commands(None):
            yield from every_command(command.load(each), f"{name} {each}")


def commands(gm):
    """From Click's own objects, which also proves that the help is read rightly."""
    for name, command in every_command():
        text, kinds = surface.help_of(gm, name.removeprefix("combatlog")), {"--help": "flag"}
        for each in command.params:
            if isinstance(each, click.Option):
                kind = "flag" if each.is_flag else "values" if each.multiple else "value"
                kinds |= dict.fromkeys(each.opts, kind)
        assert surface.options_in(text) == kinds, name
        found = surface.arguments_in(text)
        for flag, kind in kinds.items():
            found.setdefault(kind, []).append(flag)
        yield name, found


def shortest_commands(gm):
    for name, _ in list(every_command())[1:]:
        command = name.removeprefix("combatlog ")

        def works(typed, name=name):
            try:
                return surface.help_of(gm, typed).startswith(f"Usage: {name} [")
            except AssertionError:
                return False

        yield command, shortest(command, works)


def shortest_values():
    trial = surface.Trials(Path.cwd())
    for game, lines in LINES.items():
        system = system_of(game)
        types = [kind for kind in (*system.events, "renamed") if not kind.startswith("owed")]
        words = {**system.vocabulary, "pool": system.pools, "type": types, "source": SOURCES}
        for option, line in lines.items():
            values = {}
            for value in words[option]:
                whole = trial(game, line, value)
                assert whole.status == 0, (line, value, whole)

                def works(typed, game=game, line=line, whole=whole):
                    return trial(game, line, typed) == whole

                # An empty answer is alike for many values, so stop short of another's name.
                others = set(words[option])
                values[value] = shortest(value, lambda t, o=others: t not in o and works(t))
            yield {"game": game, "option": option, "line": line, "values": values}


def page_types():
    paths = [route.path for router in (pages.door, pages.table) for route in router.routes]
    return {path: "application/json" if "frames" in path else "text/html" for path in paths}


def shapes(game, routes):
    """Answers of one shape are listed together. A path implies the objects and arrays on it."""
    Path(game).mkdir()
    with chdir(game):
        found = surface.scenario(game, Path.cwd())
    reached = {answer.partition(": ")[2] for answer in found}
    names = [name for name, it in every_command() if not isinstance(it, click.Group)]
    wanted = {name.removeprefix("combatlog ") for name in names}
    wanted |= {f"event {kind.partition('.')[0]}" for kind in system_of(game).events}
    print(f"Not in the {game} scenario:", *sorted(wanted - reached))
    for route in routes:
        short = route.replace(surface.API, "").replace("GET ", "GET /").replace("//", "/")
        assert {f"gm: {short} 200", f"gm: {short} 201"} & set(found), route
    alike = defaultdict(list)
    for answer, paths in found.items():
        keys = defaultdict(list)
        for path, types in sorted(paths.items()):
            is_implied = any(other.startswith((f"{path}.", f"{path}[")) for other in paths)
            if len(types) > 1 or not is_implied:
                keys[" or ".join(sorted(types))].append(path)
        alike[json.dumps(keys, sort_keys=True)].append(answer)
    return [{"answers": answers, "keys": json.loads(keys)} for keys, answers in alike.items()]


def a_class(kind, instance):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("combatlog")]
    names = {name for base in ours for name in vars(base)} | set(getattr(instance, "__dict__", ()))
    special = ("__init__", "__enter__", "__exit__", "__iter__", "__len__", "__getitem__")
    names = {n for n in names if n in special or not n.startswith(("_", "model_"))}
    methods = {name for name in names if inspect.isroutine(inspect.getattr_static(kind, name, 0))}
    methods = {name for name in methods if callable(getattr(kind, name))}
    if not issubclass(kind, Exception):
        methods.add("__init__")
    bases = [base.__name__ for base in kind.__mro__[1:]]
    return {
        "bases": [name for name in bases if name in (*combatlog.__all__, "tuple", "Exception")],
        "fields": surface.fields(kind),
        "attributes": sorted(names - methods - set(surface.fields(kind))),
        "methods": {
            name: surface.parameters(kind if name == "__init__" else getattr(kind, name))
            for name in sorted(methods)
        },
    }


def library():
    functions, classes = {}, {}
    with surface.instances(Path.cwd()) as instances:
        for name in combatlog.__all__:
            it = getattr(combatlog, name)
            if inspect.isclass(it):
                classes[name] = a_class(it, instances.get(name))
            else:
                functions[name] = surface.parameters(it)
    return {"functions": functions, "classes": classes}


def laid_out(value, indent="", used=0):
    """As JSON, with as much on a line as fits."""
    if used + len(flat := json.dumps(value)) < WIDTH or not isinstance(value, dict | list):
        return flat
    inner, is_object = indent + " ", isinstance(value, dict)
    labels = [f"{json.dumps(key)}: " for key in value] if is_object else [""] * len(value)
    items = list(value.values()) if is_object else value
    plain, lines = not any(isinstance(item, dict | list) for item in items), []
    for label, item in zip(labels, items, strict=True):
        text = label + laid_out(item, inner, len(inner + label))
        if plain and lines and len(lines[-1] + text) + 3 <= WIDTH:
            lines[-1] += f", {text}"
        else:
            lines.append(inner + text)
    return flat[0] + "\n" + ",\n".join(lines) + f"\n{indent}{flat[-1]}"


def survey():
    gm, api = Program("unused.db"), surface.described(application("unused.db").openapi())
    found = {
        "commands": dict(commands(gm)),
        "shortest commands": dict(shortest_commands(gm)),
        "initials": {"a": "attack", "r": "roll", "n": "next", "s": "status", "u": "undo"},
        "shortest values": list(shortest_values()),
        **api,
        "pages": page_types(),
        **library(),
        "json": {game: shapes(game, api["routes"]) for game in GAMES},
    }
    return (laid_out(found) + "\n").encode()
