import pytest

from tests.program import Program
from tests.service.harbour import HARBOUR


@pytest.fixture
def export(tmp_path):
    """The file that Harbour is exported to, from a database of its own."""
    source = Program(str(tmp_path / "source.db"))
    source.play(HARBOUR)
    source(["export", "-o", tmp_path / "harbour.jsonl"])
    return tmp_path / "harbour.jsonl"
