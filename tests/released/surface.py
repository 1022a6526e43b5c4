"""What a user or a script can see of the program, read in the same way then and now."""

import dataclasses
import inspect
import io
import json
import os
import re
import shutil
from collections import defaultdict
from contextlib import contextmanager, redirect_stdout

import combatlog
from tests.program import Program
from tests.released.frozen import FOLDER, OLD_LOGS, as_released, load_old_logs
from tests.web.server import Server, events

API = "/api/v1/campaigns"
GROUPS = ("campaign", "character", "weapon", "fight", "obstacle", "token")
BY_NAME = ("combatants", "obstacles", "left", "characters")
JSON_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", type(None): "null"}

# Commands


def help_of(gm, words):
    with redirect_stdout(io.StringIO()) as printed:
        reply = gm.attempt(f"{words} --help")
    assert reply.status == 0, reply
    return reply.out + printed.getvalue()


def options_in(text):
    """Each option is a `flag`, or takes a `value`, or `values`, which help marks with dots."""
    sections = text[re.search(r"^\S.*:$", text, re.MULTILINE).start() :]
    found = {}
    for flags, value in re.findall(r"^  ((?:-\w, )?--[\w-]+)((?: \S+)*)", sections, re.MULTILINE):
        kind = "values" if "..." in value else "value" if value else "flag"
        found |= dict.fromkeys(flags.split(", "), kind)
    return found


def arguments_in(text):
    """The usage line's arguments, with the fewest and the most that it allows."""
    usage = " ".join(text.split("\n\n")[0].partition("[OPTIONS]")[2].split())
    each = re.findall(r"(?:\[[^]]*]|[^\s[])+", usage)
    fewest = sum(not word.startswith("[") for word in each)
    return {"usage": usage, "fewest": fewest, "most": None if "..." in usage else len(each)}


def prefixes(word, shortest):
    return [word[:length] for length in range(len(shortest), len(word))]


class Trials:
    """Lines tried on the old logs, which have every type of event. Nothing is stored."""

    def __init__(self, folder):
        self.gm, self.file = Program(str(folder / "old.db")), folder / "trial.fight"
        load_old_logs(self.gm.db)
        self.gm.play("""
            --campaign GURPS fight start Again Ada Brute --fresh
            --campaign MEGS fight start Again Anvil Thug --fresh
        """)

    def __call__(self, game, line, value):
        self.file.write_text(line.replace("VALUE", value), encoding="utf-8")
        reply = self.gm.attempt(["--json", "--campaign", game, "run", self.file, "--dry-run"])
        return reply._replace(out=re.sub(r'"at": "[^"]*"', "", reply.out))


# The server


def described(document):
    """The routes and the actions of an OpenAPI document. A name with `!` after it is required."""

    def keys(schema):
        if "$ref" in schema:
            return keys(document["components"]["schemas"][schema["$ref"].split("/")[-1]])
        if "anyOf" in schema:  # One of the actions, or a body that may be left out.
            first, *others = [keys(each) for each in schema["anyOf"] if each.get("type") != "null"]
            return [key for key in first if all(key in other for other in others)]
        return [key + "!" * (key in schema.get("required", ())) for key in schema["properties"]]

    routes = {}
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            route = routes[f"{method.upper()} {path}"] = {"operationId": operation["operationId"]}
            for each in operation.get("parameters", ()):
                if each["in"] != "path":
                    name = each["name"] + "!" * each.get("required", False)
                    route.setdefault(each["in"], []).append(name)
            if body := operation.get("requestBody", {}).get("content", {}).get("application/json"):
                route["body"] = keys(body["schema"])
    actions = {
        name: keys(schema)
        for name, schema in document["components"]["schemas"].items()
        if re.fullmatch(r"(gurps|megs)\.[a-z-]+", name)
    }
    return {"routes": routes, "actions": actions}


# JSON


class Shapes:
    """For each kind of answer, its key paths and the types that were found at each.

    Events, the terms of workings and the two sides of a dispute come in many answers, so they are
    kinds of their own. A history adds keys to its events, and so keeps them.
    """

    def __init__(self):
        self.found = defaultdict(lambda: defaultdict(set))

    def add(self, who, what, value, path=""):
        if path:
            self.found[f"{who}: {what}"][path].add(JSON_TYPES.get(type(value), "number"))
        if path.endswith("events[]") and "history" not in what:
            self.add(who, f"event {value['type']}", value)
        elif path in ("before", "after") and isinstance(value, dict):
            self.add(who, "before or after", value)
        elif path.endswith("[]") and isinstance(value, dict) and {"op", "reason"} <= set(value):
            self.add(who, "term", value)
        elif isinstance(value, dict):
            for key, each in value.items():
                key = "*" if path.rpartition(".")[2] in BY_NAME else key
                self.add(who, what, each, f"{path}.{key}" if path else key)
        elif isinstance(value, list):
            for each in value:
                self.add(who, what, each, f"{path}[]")


def scenario(game, folder):
    """Play the game's script, and give the shapes of all its answers. Files go in `folder`."""
    shapes, gm = Shapes(), Program(str(folder / "log.db"))
    text = (FOLDER / f"{game}.script").read_text(encoding="utf-8")
    lines = [line for line in text.splitlines() if line and not line.startswith("#")]
    lines[0] += as_released(game, folder)
    (folder / "cast.csv").write_text("Name,npc\nDora,no\n", encoding="utf-8")
    (folder / "more.fight").write_text("note A bell rings.\n", encoding="utf-8")
    shutil.copy(OLD_LOGS / f"{game}.jsonl", folder / "old.jsonl")
    for line in lines:
        if line[0].islower() or line[0] == "!":
            _type(gm, line, shapes)
    demo = gm.process("--json", "demo", env=os.environ | {"TMPDIR": str(folder)}).json
    shapes.add("cli", "demo", demo | {"replies": demo["replies"][:0]})
    with Server(gm.db, "--json") as server:
        shapes.add("cli", "serve", server.ready().said)
        tokens = {each["role"]: each["token"] for each in server.said["tokens"]}
        clients = {role: server.client(tokens[role]) for role in ("player", "gm")}
        for line in lines:
            if line[0].isupper():
                for role, client in clients.items():
                    _request(role, client, line, shapes)
    return shapes.found


def _type(gm, line, shapes):
    reply = gm.attempt(f"--json {line.removeprefix('!')}")
    assert bool(reply.status) == line.startswith("!"), (line, reply)
    words = line.split()
    command = "refusal" if reply.status else " ".join(words[: 1 + (words[0] in GROUPS)])
    shapes.add("cli --players" if "--players" in words else "cli", command, reply.json)


def _request(role, client, line, shapes):
    method, target, *body = line.split(" ", 2)
    path = target.format(campaign="Harbour", fight="latest", who="Ada", weapon="Sling", entry=2)
    sent = json.loads(body[0]) if body else None
    with client.stream(method, API + path.removesuffix("/"), json=sent) as response:
        route = re.sub(r"fights/\w+", "fights/{fight}", target.partition("?")[0])
        what = f"{method} {route} {response.status_code}"
        if "/stream" in path and response.status_code == 200:
            shapes.add(role, what, next(events(response))[1])
        else:
            shapes.add(role, what, json.loads(response.read()))


# The library


def parameters(function):
    """In order, each with its kind, and `=` if it has a default."""
    return {
        name: each.kind.name.lower() + "=" * (each.default is not each.empty)
        for name, each in inspect.signature(function).parameters.items()
        if name not in ("self", "cls")
    }


def fields(kind):
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind)]
    return list(getattr(kind, "_fields", ()))


@contextmanager
def instances(folder):
    """One of each class that has attributes which only an instance shows."""
    with combatlog.open(folder / "library.db", create=True) as log:
        campaign = log.new_campaign("Harbour", "megs")
        combatlog.add_character(campaign, "Anvil", {})
        fight = combatlog.start_fight(campaign, "Alley", ["Anvil"]).fight
        others = [combatlog.View(fight), combatlog.Changes(), combatlog.stats(campaign)["Anvil"]]
        yield {type(each).__name__: each for each in [log, campaign, fight, *others]}
