import shutil
import subprocess
import sys

from tests.program import ROOT


def test_the_launcher_works_in_a_checkout_that_has_no_symlinks(tmp_path):
    checkout = tmp_path / "100% checkout"
    for folder in ("combatlog", "engine", "migrations"):
        without = shutil.ignore_patterns("engine", "migrations", "__pycache__")
        shutil.copytree(ROOT / folder, checkout / folder, ignore=without)
    launcher = shutil.copy(ROOT / "cli.py", checkout)
    command = [sys.executable, launcher, "campaign", "new", "Harbour", "--system", "megs"]
    done = subprocess.run(command, cwd=checkout, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("Harbour is a new MEGS campaign.\n", "")
