"""Print each dependency at the lowest version that is allowed, for `pip install -r`."""

import tomllib
from pathlib import Path

text = (Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8")
project = tomllib.loads(text)["project"]
for requirement in (*project["dependencies"], *project["optional-dependencies"]["postgres"]):
    assert ">=" in requirement, f"{requirement} has no lower bound."
    print(requirement.replace(">=", "=="))
