"""Everything has a limit, and what is past it is refused by name before any work is done."""

import pytest

from tests.commands.replies import head

SHOT = "attack Ada Brute --range 2 --roll 9"
HUGE = "9" * 5_000


def short(value):
    return value[:60]


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ('weapon add Ada Gun skill=9 damage="999999999d cr"', "1 to 1000 dice"),
        (f'{SHOT} --dice "1001d cr"', "1 to 1000 dice"),
        (f"{SHOT} --shots 501", "at most 500"),
        (f"{SHOT}{' --bounce wall' * 101}", "the limit is 100"),
        (f"{SHOT}{' --via mirror' * 101}", "the limit is 100"),
        (f"{SHOT}{' --mod +1' * 101}", "the limit is 100"),
        (f"{SHOT} --skill 1000001", "at most 1000000"),
        ("fight join Clerk --count 999999999", "1 to 500"),
        ("fight join Clerk --count 498", "at most 500"),
        ("hurt Brute 1000001", "at most 1000000"),
        ("character add Giant st=1000001", "to 1000000"),
        ("collide Brute door --velocity 1000000", "the limit is 1000"),
        ("place Ada 1000001,0", "1,000,000 yd"),
        (f"character add {'x' * 121}", "120 characters"),
        (f"fight start {'x' * 121} Ada", "120 characters"),
        (f"note {'x' * 10_001}", "10000 characters"),
        (f"next --note {'x' * 10_001}", "10000 characters"),
        (f"amend --rule ricochet=off --reason {'x' * 10_001}", "10000 characters"),
    ],
    ids=short,
)
def test_what_is_past_a_limit_is_refused_with_the_limit(gantry, line, limit):
    before = head(gantry)
    assert limit in gantry.refusal(line)
    assert head(gantry) == before


@pytest.mark.parametrize(
    "line",
    [
        "attack Ada Brute --range 2 --roll {}",
        "attack Ada Brute --roll 9 --range {}",
        SHOT + " --mod {}",
        SHOT + " --dr {}",
        "hurt Brute {}",
        "hurt {} 1",
        "fall Brute {}yd",
        "ruling Brute hp={} --reason why",
        "character set Brute speed={}",
        "character set Brute {}=1",
        "place Ada {},0",
        "status --at {}",
        "status --fight {}",
        "why {}",
        "{}",
    ],
)
def test_a_number_of_thousands_of_digits_gets_a_short_refusal(gantry, line):
    assert len(gantry.refusal(line.format(HUGE))) < 500


def test_a_command_of_very_many_words_is_refused_before_it_is_parsed(gantry, tmp_path):
    assert "10,000 words" in gantry.refusal(["note", *["a"] * 80_000])
    for word, limit in ((" a", "10,000 words"), ('""a', "200,000 characters")):
        (tmp_path / "long.fight").write_text("note " + word * 80_000)
        assert limit in gantry.refusal(["run", tmp_path / "long.fight"])


def test_what_is_at_a_limit_is_accepted(gantry):
    gantry.play(
        f"""
        character add {"x" * 120} st=1000000
        note {"x" * 10_000}
        attack Ada Brute --range 2 --skill 300 --roll 9{" --bounce wall" * 100}
        attack Ada Clerk --skill 12 --dice "1000d cr" --roll 9 --defense none --damage auto
        hurt Brute 1000000
        """
    )
    assert gantry("audit")["ok"]
