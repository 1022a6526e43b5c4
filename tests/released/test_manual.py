"""A program that follows the released manual keeps working.

Each check is read from the frozen pages, so it holds only what they show. The wording and layout
of text on a terminal are free to change.
"""

import ast
import csv
import inspect
import json
import lzma
import re
import shutil
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

import combatlog
from combatlog import kit
from tests.conftest import missing
from tests.program import ROOT, Program
from tests.web.server import Server, events, ok

# Each deliberate break is an edit of a frozen page: its name, the text that it shows, the text
# that holds now, and the words by which CHANGELOG.md tells of the change.
BREAKS = []

PAGES = json.loads(lzma.decompress((Path(__file__).parent / "0002/manual.json.xz").read_bytes()))
for name, shown, now, announced in BREAKS:
    assert shown in PAGES[name]
    assert announced in (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    PAGES[name] = PAGES[name].replace(shown, now)


def found(pattern, text):
    """Every match, of which there must be some, so that no check passes by finding nothing."""
    matches = re.findall(pattern, text, re.MULTILINE)
    assert matches, (pattern, text)
    return matches


def blocks(text, language):
    return found(rf"(?s)^```{language}\n(.*?)^```", text)


def between(page, start, end):
    return found(rf"(?s){re.escape(start)}(.*?){re.escape(end)}", PAGES[page] + "\n")[0]


def rows(page, heading):
    """The cells of each row of the table whose headings begin so."""
    lines = between(page, f"\n| {heading} |", "\n\n").splitlines()[2:]
    return [line.strip("| ").split(" | ") for line in lines]


def names(text):
    return set(found(r"`(\w+)`", text))


def figures(text):
    """Count each number in some text, apart from those in times, hashes and rules' ids."""
    return Counter(re.findall(r"\b\d+", re.sub(r"\S+T[\d:]{8}Z|\b[0-9a-f]{8,}\b", "", text)))


def walk_through(gm, page):
    for line, shown in found(r"^\$ combatlog (.*)\n((?:(?!\$ |```).*\n)*)", PAGES[page]):
        reply = gm.attempt(line)
        is_refusal = bool(re.search(r"\([A-Z]\d+\)$", shown))
        assert reply.status == is_refusal, (line, reply)
        assert figures(shown) <= figures(reply.out + reply.err), (line, reply)


def python(code, *args, folder):
    command = [sys.executable, "-c", f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{code}"]
    done = subprocess.run(
        [*command, *args], cwd=folder, input="12\n", capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


# The command line


@pytest.mark.parametrize("page", ["tutorial.md", "disputes.md"])
def test_a_walkthrough_comes_to_the_same_figures(gm, page):
    walk_through(gm, page)


def test_the_fight_file_runs(gm, tmp_path):
    script = blocks(PAGES["play.md"], "text")[-1]
    (tmp_path / "alley.fight").write_text(script, encoding="utf-8")
    gm.text(["run", tmp_path / "alley.fight"])
    assert len(gm("replay")["entries"]) == len(found("^(fight|attack) ", script))


COMMANDS = dict(found(r"(?s)^### ([^\n]+)\n(.*?)(?=^##|\Z)", PAGES["commands.md"]))


def options(text):
    """Each option in a table or a usage line, with what stands for its value if it takes one."""
    text = re.sub(r"`(-\w), (--\w+) (\w+)`", r"`\1 \3` |\n| `\2 \3`", text)
    return re.findall(r"(?:^\| `|\[)(--?[\w-]+) ?([^`\]]*)", text, re.MULTILINE)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_takes_its_options_and_its_examples(gm, command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    section = COMMANDS[command]
    shared = between("commands.md", "These four options", "**Names")
    borrowed = COMMANDS["attack"].partition("| Option") if "the options of" in section else [""]
    for option, value in options(shared + section + borrowed[-1]):
        # The options are parsed before the help is given, and nothing is run.
        gm.text(f"{command} {option}{'=1' * bool(value)} --help")
        choices = re.findall(r"(?:\[|\\\|)(\w+)", value)
        assert {option, *choices} <= set(re.findall(r"[\w-]+", capsys.readouterr().out))
    keeps_running = command in ("table", "serve", "play", "demo")
    for line in re.findall(r"^combatlog (.*)", section, re.MULTILINE):
        reply = gm.attempt(f"{line} --help" if keeps_running else line)
        assert reply.status in (0, 1), reply  # It may be refused, but it is not wrong usage.


def test_json_has_its_main_keys(gm):
    walk_through(gm, "disputes.md")
    gm("attack Brute Ada --roll 10 --defense-roll 12")
    gm("fight start Stairs Brute Ada")
    replies = {
        "A recording command": [gm("roll 4 --for damage --fight Cellar")],
        "An error, on standard output": [
            gm.attempt("--json attack Brute Ada --range 9 --roll 9").json
        ],
        "`status`": [gm("status")],
        "`replay`": [(replay := gm("replay")) | replay["entries"][0]],
        "`odds`": [gm("odds Brute Ada")],
        "`audit`": [gm("audit")],
    }
    n = gm("hurt Brute 1")["entry"]
    disputes = [
        f"what-if {n} --amount 2",
        f"amend {n} --amount 2 --reason x",
        f"void {n} --reason x",
    ]
    replies["`what-if`, `amend`, `void`, `undo`"] = [gm(line) for line in [*disputes, "undo"]]
    for kind, keys in rows("commands.md", "With `--json`"):
        for reply in replies[kind]:
            assert names(keys) <= reply.keys(), kind


def test_an_import_of_characters_has_its_keys(gm, tmp_path):
    walk_through(gm, "disputes.md")
    sheet = tmp_path / "roster.csv"
    sheet.write_text(inspect.cleandoc(between("importing.md", "`character --help`.", "\n- ")))
    reply = gm(["character", "import", sheet])
    assert names(between("importing.md", "A file has", "A character")) <= reply["files"][0].keys()
    keys = names(between("importing.md", "A character has", "if one was recorded"))
    assert keys - {"added", "updated", "unchanged"} <= reply["characters"][0].keys()


def test_csv_and_exports_have_their_columns(gm, tmp_path):
    walk_through(gm, "disputes.md")
    columns = found(r"`(\w+)`", between("campaigns.md", "prints the columns", "`-o FILE`"))
    headings = next(csv.reader(gm.text("history Ada --format csv").splitlines()))
    assert headings[: len(columns)] == columns
    gm(["export", "-o", export := tmp_path / "foundry.jsonl"])
    lines = export.read_text(encoding="utf-8").splitlines()[:2]
    for line, (_, keys) in zip(lines, rows("keeping.md", "line"), strict=True):
        assert names(keys) <= json.loads(line).keys()


# SQL


def test_the_views_have_their_columns_and_the_query_finds_the_collision(db):
    walk_through(Program(db), "tutorial.md")
    (_, shared), *views = rows("keeping.md", "view")
    columns = {view.strip("`"): names(shared + own) for view, own in views}
    columns |= dict.fromkeys(names(between("keeping.md", "are built on two", "```")), ("1",))
    columns["events"] = [column.strip("`") for column, _ in rows("format.md", "column")]
    with closing((psycopg if db.startswith("postgres") else sqlite3).connect(db)) as database:
        for table, wanted in columns.items():
            assert database.execute(f"SELECT {', '.join(wanted)} FROM {table}").fetchall(), table
        (query,) = blocks(PAGES["keeping.md"], "sql")
        assert database.execute(query).fetchall() == [("Thug", 2)]  # The tutorial's 4 → 2 Body.


def test_the_verify_script_prints_the_checkpoint(gm, tmp_path):
    walk_through(gm, "disputes.md")
    (script,) = blocks(PAGES["format.md"], "python")
    assert python(script, gm.db, folder=tmp_path).strip() == gm("checkpoint")["checkpoint"]


# The library


def test_the_librarys_examples_run_and_print_the_same(tmp_path):
    page = PAGES["library.md"]
    (example,), (printed,), (bot,) = (blocks(page, kind) for kind in ("python", "text", "py"))
    assert python(example, folder=tmp_path) == printed
    opening = "import combatlog; campaign = combatlog.open('harbour.db').campaign()\n"
    ending = "assert [step.entry.action.type for step in combatlog.View(campaign.fight()).steps()]"
    python(f"{opening}{bot}{ending}[-2:] == ['attack', 'roll']", folder=tmp_path)


# `name_or_number` describes an argument, and was never a keyword.
LIBRARY = re.sub(r"(?s)```.*?```|(?<=name_or_number)=None", "", PAGES["library.md"])


def test_each_call_in_the_librarys_tables_takes_its_arguments():
    before, _, after = LIBRARY.partition("## The Table")
    owners = {"log": combatlog.Log, "campaign": combatlog.Campaign}
    for text, usual in ((before, combatlog), (after, combatlog.Table)):
        for cell in found(r"^\| (`.*?) \|", text):
            for shown in found(r"`(?:with )?(.*?):?`", cell):
                whole = ast.parse(re.sub(r"=(?=[,)])", "=None", shown), mode="eval").body
                call = whole if isinstance(whole, ast.Call) else ast.Call(whole, [], [])
                prefix, _, name = ast.unparse(call.func).rpartition(".")
                owner = combatlog if name[0].isupper() else owners.get(prefix, usual)
                function = getattr(owner, name)
                if call.args or call.keywords:
                    itself = [None] * inspect.isclass(owner)
                    keywords = {each.arg: None for each in call.keywords if each.arg}
                    inspect.signature(function).bind_partial(*itself, *call.args, **keywords)


def test_each_class_that_the_library_names_has_its_members(gm):
    walk_through(gm, "disputes.md")
    with combatlog.open(gm.db) as log:
        step, *_ = combatlog.View(log.campaign().fight()).steps()
    for passage in re.findall(r"`[A-Z](?:.|\n(?![\n|]))*", LIBRARY):
        members = {"with", "record", *(dir(step) if "steps()" in passage else ())}
        for name in found(r"(?:`|, )([A-Z]\w+)[`(]", passage):
            kind = getattr(combatlog, name)
            members |= {*dir(kind), *inspect.signature(kind.__init__).parameters}
            members |= {field for base in kind.__mro__ for field in inspect.get_annotations(base)}
        assert set(re.findall(r"`([a-z]\w*)[`(]", passage)) <= members, passage


# The server


@pytest.fixture
def server(gm):
    gm("campaign new Foundry --system gurps")
    with Server(gm.db, "--json") as running:
        yield running.ready()


def test_the_curl_examples_run(gm, server):
    if not shutil.which("curl"):
        missing("curl is not installed.")
    (script,) = blocks(PAGES["api.md"], "sh")
    token = gm("token new gm --name Dicebot")["token"]
    script = script.replace("clog_...", token).replace("http://127.0.0.1:8000", server.url)
    script = "export no_proxy='*'\n" + script.replace("curl ", r"curl --fail-with-body -w '\n' ")
    done = subprocess.run(["sh", "-ec", script], capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(answers) == len(found("^api ", script))
    *_, shot, _, status = answers
    assert shot["entry"] == status["latest_entry"] == 2
    assert names(between("api.md", "`questions`. Each", ": add")) <= shot["questions"][0].keys()

    (stream,) = blocks(PAGES["api.md"], "console")
    client = server.client(token, "/api/v1/campaigns/Foundry")
    with client.stream("GET", found(r"\$API(\S+)", stream)[0] + "?after=1") as response:
        assert set(found(r'"(\w+)":', stream)) <= next(events(response))[1].keys()


def test_each_route_exists(server):
    paths = ok(server.client().get("/openapi.json"))["paths"]
    routes = {
        (method.upper(), re.sub(r"\{.*?\}", "*", path).removeprefix("/api/v1/campaigns/*"))
        for path, methods in paths.items()
        for method in methods
    }
    for cell, *_ in rows("api.md", "Route"):
        cell = re.sub(r"(?<=/)[A-Z]+", "*", cell.replace("` the campaign itself", " /`"))
        methods, first = [], found(r"/[^`?]*", cell)[0].split("/")
        for verbs, path in found(r"((?:[A-Z]+`, `)*[A-Z]+ )?(?:\.\.\.)?(/[^`?]*)", cell):
            methods = re.findall("[A-Z]+", verbs) or methods
            # A later path in a row may leave out a beginning that it shares with the first.
            meant = ["/".join(first[:n]) + path.rstrip("/") for n in range(1, len(first) + 1)]
            for method in methods:
                assert routes & {(method, each) for each in meant}, (method, path)


# Another game


def test_the_kit_has_the_names_that_adding_a_game_shows():
    page = PAGES["adding-a-game.md"]
    code = re.sub(r'".*?"', "", "".join(blocks(page, "python")))
    shown = found(r"\bkit\.(\w+)", code) + found(r"`([A-Z][a-z]\w+)`", page)
    shown += found(r"(?<![\w.])(?<!def )(?<!class )([A-Z][a-z]\w+|\w+(?=\())", code)
    the_examples_own = {"At", "AttackOwed", "HouseRules", "False", "None"}
    assert set(shown) - the_examples_own <= set(vars(kit))
