import json
import re
import shutil
import subprocess

from tests.conftest import missing
from tests.program import ROOT


def test_the_manuals_curl_examples_record_the_shot(new_table):
    if not shutil.which("curl"):
        missing("curl is not installed.")
    table, manual = new_table(""), (ROOT / "docs/programmers/api.md").read_text(encoding="utf-8")
    examples = re.search(r"^api\(\).*?(?=```)", manual, re.DOTALL | re.MULTILINE)[0]
    setting = f"TOKEN={table.tokens['gm']['token']} API={table.server.url}{table.path}"
    script = f"export no_proxy='*'; {setting}\n{examples}"
    done = subprocess.run(["sh", "-ec", script], capture_output=True, text=True, timeout=60)
    answers = json.loads("[" + done.stdout.replace("}{", "},{") + "]")
    assert [answer for answer in answers if "detail" in answer] == []
    *_, supposed, status = answers
    assert [each["combatants"]["Brute"]["hp"] for each in (status, supposed["after"])] == [5, 14]
