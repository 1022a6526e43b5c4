"""The fault tests are short unless COMBATLOG_LONG=1."""

import os
from itertools import cycle, product

import pytest

from combatlog.games import BUILT_IN

LONG = os.environ.get("COMBATLOG_LONG") == "1"

_DATABASES = ("sqlite", "postgres")
_PAIRS = product(BUILT_IN, _DATABASES) if LONG else zip(BUILT_IN, cycle(_DATABASES))
in_each_game = pytest.mark.parametrize(("everything", "db"), list(_PAIRS), indirect=True)
"""On both databases in a long run, else on one each."""


def sampled(cases, few):
    """All the cases in a long run, else a few from evenly among them."""
    cases = list(cases)
    assert cases
    return cases if LONG else cases[:: max(1, len(cases) // few)]
