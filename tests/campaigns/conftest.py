import pytest

from tests.campaigns.harbour import HARBOUR
from tests.program import Program


@pytest.fixture
def harbour(gm):
    gm.play(HARBOUR)
    return gm


@pytest.fixture
def harbour_anywhere(gm_anywhere):
    gm_anywhere.play(HARBOUR)
    return gm_anywhere


@pytest.fixture
def export(tmp_path):
    """The file that Harbour is exported to, from a database of its own."""
    source = Program(str(tmp_path / "source.db"))
    source.play(HARBOUR)
    source(["export", "-o", tmp_path / "harbour.jsonl"])
    return tmp_path / "harbour.jsonl"
