"""The characters that most MEGS tests use.

Anvil's punch (AV 6, EV 8) against Thug (OV 4, RV 12, weight 2) needs a 9, and gives:

    total           9   11  13  15  18  21  24  28  32
    column shifts   0   1   2   3   4   5   6   7   8
    RAPs            0   0   2   3   4   5   8   9   10
"""

from tests.engine.bare import character, given

WEAPONS = {
    "Disc": {"ranged": "yes"},
    "Axe": {"lethal": "yes"},
    "Scream": {"kind": "mental", "av": 6, "ev": 8},
    "Hex": {"kind": "mystical", "av": 6, "ev": 8},
}


def anvil(**sheet):
    return character("Anvil", WEAPONS, **{"dex": 6, "str": 8, "body": 7, "hero_points": 20} | sheet)


def thug(name="Thug", **sheet):
    usual = {"dex": 4, "body": 12, "mind": 3, "spirit": 4, "hero_points": 20}
    return character(name, **usual | sheet)


def brawl(*others, **house_rules):
    """Anvil against these, or against the usual Thug."""
    return given("megs", anvil(), *(others or [thug()]), **house_rules)


def punch(total, fight=None, **options):
    return (fight or brawl()).attack("Anvil", "Thug", roll=total, **options)


def distances(outcome):
    return [event.distance for event in outcome.all("knockback")]


def hero(powers=None, weapons=None, name="Hero", **sheet):
    usual = {"dex": 6, "str": 4, "body": 5, "hero_points": 30}
    return character(name, weapons, powers, **usual | sheet)


def four(event):
    return event.av, event.ev, event.ov, event.rv


def switch(fight, who, power, **options):
    return fight.do("power-on", who=who, power=power, **options)


def use(fight, who, power, role):
    return fight.do("power-use", who=who, power=power, role=role)


def on(fight, who):
    """The switched Powers that are on."""
    return [each["name"] for each in fight[who].powers if each["is_on"] and each["is_switched"]]
