import pytest

RANGE = """
campaign new Range --system gurps
character add Ada dx=14
character add Brute
character add Clerk
weapon add Ada Rifle skill=12 damage="2d pi" range=100 acc=3
fight start Yard Ada Brute Clerk
"""


@pytest.mark.parametrize("line", ["act Ada aim Brute", "act Ada aim at bru", "act aim Brute"])
@pytest.mark.parametrize(("target", "needs"), [("Brute", 15), ("Clerk", 12)])
def test_a_name_after_a_known_maneuver_is_who_it_is_against(gm, line, target, needs):
    gm.play(RANGE + line)
    events = gm(f"attack Ada {target} --range 2 --roll 18")["events"]
    assert [event["target_number"] for event in events if event["type"] == "attack"] == [needs]


def test_any_other_words_are_the_maneuver(gm):
    gm.play(RANGE)
    assert "Ada: stand on the table" in gm.text("act Ada stand on the table")
