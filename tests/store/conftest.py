import pytest

from tests.store.alley import ALLEY
from tests.store.raw import Raw


@pytest.fixture
def alley(gm_anywhere):
    gm_anywhere.play(ALLEY)
    return gm_anywhere


@pytest.fixture
def raw(db):
    with Raw(db) as raw:
        yield raw
