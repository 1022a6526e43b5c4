from fractions import Fraction

from tests.commands.replies import head, prose


def exact(gm, attack):
    def read(value):
        if isinstance(value, dict):
            return {key: Fraction(chance) for key, chance in value.items()}
        return Fraction(value)

    return {key: read(value) for key, value in gm(f"odds {attack}")["exact"].items()}


def test_gurps_odds_are_exact(gantry):
    """Of 216 rolls, 160 are 12 or less, and 4 of those are critical. 135 fail a Dodge of 9.

    The club does 3 to 8. From 6 it is a major wound, and HT 10 is then missed by 1 to 4 on 88
    rolls and by more on 20. An 8 is a yard of knockback.
    """
    gantry("amend --rule critical_tables=off --reason simpler")
    odds = exact(gantry, "Brute Ada")
    through = Fraction(4, 216) + Fraction(156, 216) * Fraction(135, 216)
    assert (odds["hit"], odds["past_defense"]) == (Fraction(160, 216), through)
    assert odds["damage"] == {"0": 1 - through} | {str(n): through / 6 for n in range(3, 9)}
    assert odds["knockback"] == {"1": through / 6}
    assert odds["stun"] == through / 2 * Fraction(88, 216)
    assert odds["conditions"]["unconscious"] == through / 2 * Fraction(20, 216)
    assert odds["remainder"] == 0


def test_options_count_as_they_would_in_the_attack(gantry):
    odds = exact(gantry, 'Brute Ada --mod "-2 dark" --unaware')
    assert odds["hit"] == odds["past_defense"] == Fraction(1, 2)


def test_dice_that_are_given_are_taken_as_rolled(gantry):
    odds = exact(gantry, "Brute Ada --roll 10")
    assert (odds["hit"], odds["past_defense"]) == (1, Fraction(135, 216))


def test_each_hit_of_a_burst_has_its_own_damage(gantry):
    """A 10 against 12 scores both shots, and two dice fall as two dice do."""
    gantry('weapon add Ada Gun skill=12 damage="1d pi" range=100 rof=3 rcl=1')
    odds = exact(gantry, "Ada Brute --with Gun --range 2 --shots 2 --roll 10 --unaware --dr 0")
    assert odds["damage"] == {str(n): Fraction(6 - abs(n - 7), 36) for n in range(2, 13)}


def test_megs_odds_follow_doubles_and_state_what_is_left_out(alley):
    """AV 8 against OV 0 needs 4. It fails on 1,2 or 2,1, and on double 1s in any pair.

    Nine doubles in a hundred roll on, and four pairs are followed.
    """
    odds = exact(alley, "Anvil Thug --av 8 --ov 0")
    again = Fraction(9, 100)
    misses = Fraction(2, 100) + sum(again**pair * Fraction(1, 100) for pair in range(4))
    assert odds["remainder"] == again**4
    assert odds["hit"] == 1 - misses - again**4
    assert sum(odds["damage"].values()) == 1 - again**4


def test_megs_odds_of_a_stun_are_those_of_the_roll_that_it_takes(alley):
    """Thug is stunned from 3 APs, which takes 5 RAPs, one shift and so an 11."""
    needs_eleven = exact(alley, "Anvil Thug --ov 6")["hit"]
    assert exact(alley, "Anvil Thug --knockback")["stun"] == needs_eleven


def test_the_odds_are_drawn_and_the_remainder_is_stated(alley):
    told = prose(alley.text("odds Anvil Thug --av 8 --ov 0"))
    assert "hits 96.9% ███" in told
    assert "0.0066%" in told


def test_a_forbidden_attack_has_no_odds(gantry):
    assert "G2" in gantry.refusal("odds Ada Brute --range 201")


def test_odds_store_nothing(alley):
    before = head(alley)
    alley("odds Anvil Thug --hero av=3")
    assert head(alley) == before
