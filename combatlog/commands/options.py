"""Every option of a recording command, once. What-if, amend and odds take the same ones."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import click

from combatlog.commands import completion
from combatlog.commands.verbs import F, option

MEGS, GURPS, EITHER, PLAYED = "MEGS", "GURPS", "Options", "What the table played instead"
RECORDING = "Recording"


class Spec(NamedTuple):
    section: str
    usage: str
    """The flag, then its value if it takes one, then `...` if it can be repeated."""
    about: str


OPTIONS = {
    "weapon": Spec(EITHER, "--with WEAPON", "By default their last, else punch or their first."),
    "roll": Spec(EITHER, "--roll DICE", "The total, the faces (4,3,2) or auto."),
    "bounce": Spec(EITHER, "--bounce SURFACE...", "What it bounces off: wall, or wall@6,0."),
    "via": Spec(EITHER, "--via RELAY...", "A mirror, camera or the like that it is aimed by."),
    "unaware": Spec(EITHER, "--unaware", "The target does not see it coming."),
    "maneuver": Spec(EITHER, "--maneuver NAME...", "See the lists above."),
    "against": Spec(EITHER, "--against WHO", "Who it is aimed at, or resisted by."),
    "sharp": Spec(EITHER, "--sharp", "What is hit cuts or impales."),
    "other_roll": Spec(EITHER, "--other-roll DICE", "The other party's roll."),
    "pool": Spec(EITHER, "--pool NAME", "Which pool, if not the usual one."),
    "knockback": Spec(MEGS, "--knockback", "Knock back on purpose, and do no damage."),
    "hero": Spec(MEGS, "--hero av=N,rv=N", "Hero Points on any of av, ev, ov and rv."),
    "other_hero": Spec(MEGS, "--other-hero ov=N,rv=N", "The other party's Hero Points."),
    "lethal": Spec(MEGS, "--lethal", "The damage goes on below 0."),
    "also": Spec(MEGS, "--also WHO...", "Another target of a multi-attack."),
    "team": Spec(MEGS, "--team N", "How many are attacking together."),
    "ov_shift": Spec(MEGS, "--ov-shift N", "Columns on the OV; plus favours the defender."),
    "rv_shift": Spec(MEGS, "--rv-shift N", "Columns on the RV."),
    "av": Spec(MEGS, "--av N", "The Acting Value, in place of the sheet's."),
    "ev": Spec(MEGS, "--ev N", "The Effect Value."),
    "ov": Spec(MEGS, "--ov N", "The Opposing Value."),
    "rv": Spec(MEGS, "--rv N", "The Resistance Value."),
    "max_knockback": Spec(MEGS, "--max-knockback N", "For a pulled punch, in APs."),
    "range": Spec(GURPS, "--range YARDS", "The whole path (13), or its legs (6+4+3)."),
    "mod": Spec(GURPS, '--mod "N REASON"...', "A modifier to the roll."),
    "location": Spec(GURPS, "--location NAME", "Such as skull, vitals, arm, or random."),
    "location_roll": Spec(GURPS, "--location-roll DICE...", "For a random one, for each hit."),
    "deceptive": Spec(GURPS, "--deceptive N", "-2 to hit for each -1 to the defense."),
    "shots": Spec(GURPS, "--shots N", "For rapid fire."),
    "interrupt": Spec(GURPS, "--interrupt", "In someone else's turn, as after a Wait."),
    "same_turn": Spec(GURPS, "--same-turn", "A further action in this turn."),
    "skill": Spec(GURPS, "--skill N", "The skill to roll against."),
    "other_skill": Spec(GURPS, "--other-skill N", "The other side's, for a Quick Contest."),
    "dice": Spec(GURPS, "--dice DAMAGE", 'Such as "2d cr", for an attack with no weapon.'),
    "located_by": Spec(GURPS, "--located-by HOW", "sight, sense, knowledge or none."),
    "sense_mod": Spec(GURPS, "--sense-mod N", "A modifier to the Sense roll, which calls for one."),
    "sense_roll": Spec(GURPS, "--sense-roll DICE", "The roll to locate the target."),
    "no_doubt": Spec(GURPS, "--no-doubt", "No Sense roll and no penalty, whatever the relays."),
    "defense": Spec(GURPS, "--defense KIND", "dodge (the default), parry, block or none."),
    "defense_mod": Spec(GURPS, '--defense-mod "N REASON"...', "A modifier to the defense."),
    "retreat": Spec(GURPS, "--retreat", "The defender steps back, in melee."),
    "drop": Spec(GURPS, "--drop", "The defender dodges and drops, at range."),
    "defense_roll": Spec(GURPS, "--defense-roll DICE", "The defender's roll."),
    "resist_roll": Spec(GURPS, "--resist-roll DICE", "Against an Affliction or a Malediction."),
    "damage": Spec(GURPS, "--damage DICE...", "The total with its adds, or the faces."),
    "other_damage": Spec(GURPS, "--other-damage DICE", "What a character who is struck takes."),
    "follow_up": Spec(GURPS, "--follow-up DICE...", "The follow-up's damage."),
    "dr": Spec(GURPS, "--dr N", "The DR, in place of the sheet's."),
    "velocity": Spec(GURPS, "--velocity N", "Yards a second: a slam, with no knockback."),
    "soft": Spec(GURPS, "--soft", "The landing is soft."),
    "outcome": Spec(PLAYED, "--outcome RESULT", "hit, miss or critical."),
    "injury": Spec(PLAYED, "--injury N", "The points that the target lost."),
    "distance": Spec(PLAYED, "--distance N", "The knockback, in APs or yards; -1 for none."),
    "auto": Spec(RECORDING, "--auto", "Have the program roll all that is missing."),
    "force": Spec(RECORDING, "--force REASON", "Allow what the rules forbid."),
    "secret": Spec(RECORDING, "--secret", "Keep it from the players."),
    "note": Spec(RECORDING, "--note TEXT", "A remark to store with it."),
    "after": Spec(RECORDING, "--after N", "It was forgotten: put it in after this entry."),
    "reason": Spec(RECORDING, "--reason TEXT", "Why. It is needed with --after."),
}

ATTACK = (
    "weapon roll bounce via unaware maneuver knockback hero lethal also team ov_shift rv_shift "
    "av ev ov rv max_knockback range mod location location_roll deceptive shots interrupt "
    "same_turn skill dice located_by sense_mod sense_roll no_doubt defense defense_mod retreat "
    "drop defense_roll resist_roll damage follow_up dr outcome injury distance"
)
ALWAYS = "force secret note after reason"


def options(*groups: str) -> Callable[[F], F]:
    """Add options by their names."""

    def add(command: F) -> F:
        for name in reversed(" ".join(groups).split()):
            section, usage, about = OPTIONS[name]
            flag, _, value = usage.partition(" ")
            settings: dict[str, Any] = {"is_flag": True}
            if value:
                settings = {"metavar": value, "multiple": value.endswith("...")}
                settings["type"] = int if value == "N" and name != "after" else str
                settings["shell_complete"] = completion.FOR_OPTION.get(name)
            command = option(flag, name, section=section, help=about, **settings)(command)
        return command

    return add


def given(values: Mapping[str, Any]) -> dict[str, Any]:
    """Those that were typed."""
    return {
        name: value
        for name, value in values.items()
        if value is not None and value is not False and value != ()
    }


def pairs(words: Iterable[str]) -> dict[str, Any]:
    """`KEY=VALUE` arguments."""
    found = {}
    for word in words:
        key, equals, value = word.partition("=")
        if not (key and equals):
            advice = "Put quotes round anything with a space in it"
            raise click.UsageError(f"'{word}' should be KEY=VALUE. {advice}.")
        found[key] = value
    return found


def who(name: str = "who", **settings: Any) -> Callable[[F], F]:
    return click.argument(name, shell_complete=completion.combatants, **settings)


def rule_option() -> Callable[[F], F]:
    settings = {"metavar": "KEY=VALUE...", "shell_complete": completion.house_rules}
    return option("--rule", "rules", multiple=True, help="A house rule.", **settings)
