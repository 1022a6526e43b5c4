"""The fights in `examples/` end as the rules say, worked by hand."""

import pytest

from tests.program import ROOT

EXAMPLES = ROOT / "examples"
ENDINGS = {
    "toll-bridge.fight": {
        "Inés Vidal": {"hp": 11 - 3, "conditions": set()},
        "Björn": {"hp": 14 - 9 + 2, "fp": 12 - 1, "conditions": set()},
        "Warden": {
            "hp": 12 - 5 - 4 - 10 - 4,
            "conditions": {"reeling", "stunned", "prone", "unconscious"},
        },
        "Guard1": {"hp": 10 - 9 - 1, "conditions": {"reeling", "stunned", "prone", "unconscious"}},
    },
    "night-ferry.fight": {
        "Shrikewing": {"body": 5, "mind": 5 - 2, "hero_points": 30 - 2 - 2 + 5},
        "Tía Basalto": {"mind": 4, "hero_points": 20 - 3 - 15 + 5, "conditions": set()},
        "Mister Lull": {"body": 0, "damage_taken": 1 + 3, "conditions": {"unconscious"}},
        "Dockhand1": {"body": 0, "conditions": {"unconscious"}},
        "Dockhand2": {"body": 0, "conditions": {"unconscious"}},
    },
}


@pytest.mark.parametrize("name", sorted(path.name for path in EXAMPLES.glob("*.fight")))
def test_an_example_ends_as_the_rules_say_and_passes_its_audit(gm, name):
    gm.text(["run", EXAMPLES / name])
    status = gm("status")
    for who, expected in ENDINGS[name].items():
        state = status["combatants"][who]
        state["conditions"] = set(state["conditions"])
        assert {key: state[key] for key in expected} == expected, who
    assert status["owed"] == []
    assert any(f"{word} 5" in gm.text("status") for word in ("round", "phase"))
    assert gm("audit")["ok"]
