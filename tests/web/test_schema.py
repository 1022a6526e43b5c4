import re
import subprocess
import sys

from tests.faults.length import LONG
from tests.web.server import ok

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance,ignored_auth"
)


def test_the_schema_has_each_games_actions_with_their_options(server):
    schemas = ok(server.client().get("/openapi.json"))["components"]["schemas"]
    assert {"$ref": "#/components/schemas/megs.last-ditch"} in schemas["Declaration"]["anyOf"]
    assert {"shots", "auto", "expected_entry"} <= schemas["gurps.attack"]["properties"].keys()
    assert "shots" not in schemas["megs.attack"]["properties"]
    assert "gurps.start" not in schemas


def test_generated_requests_get_only_the_answers_that_the_schema_promises(table, tmp_path):
    real = {"campaign": table.name, "fight": "1", "who": "Ada", "entry": "2", "weapon": "Bolt"}
    fixed = (f'"path.{name}" = "{value}"' for name, value in real.items())
    (tmp_path / "schemathesis.toml").write_text("\n".join(["[parameters]", *fixed]))
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{table.server.url}/openapi.json"]
    command += ["--header", f"Authorization: Bearer {table.tokens['gm']['token']}"]
    command += ["--seed", "7", "--max-examples", "40" if LONG else "5", "--phases", "fuzzing"]
    command += ["--checks", CHECKS, "--suppress-health-check", "all", "--no-shrink"]
    command += ["--exclude-operation-id", "stream"]  # It never ends.
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=1200)
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"Tested: (\d+)", done.stdout)[1]) > 20
    assert table.cli("audit")["ok"]
