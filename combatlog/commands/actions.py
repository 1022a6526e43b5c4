"""The commands that record what someone does."""

from typing import Any

import click

from combatlog.commands import completion
from combatlog.commands.options import ALWAYS, ATTACK, options, who
from combatlog.commands.recording import entry_number, record
from combatlog.commands.shell import Shell
from combatlog.commands.verbs import option, verb
from combatlog.engine.kernel.names import matching


def parties(names: tuple[str, ...]) -> dict[str, str]:
    if len(names) > 2:
        advice = "Dice go after --roll, and a name with a space needs quotes"
        raise click.UsageError(
            f"An attack takes [ATTACKER] TARGET, not {len(names)} names. {advice}."
        )
    return dict(zip(("target", "attacker"), reversed(names), strict=False))


@verb(
    "attack",
    "attack Anvil Thug --roll 13 --knockback\n"
    "attack Ada Brute --with Bolt --range 13 --bounce wall --roll 9",
)
@who("names", nargs=-1, required=True, metavar="[ATTACKER] TARGET")
@options(ATTACK, "auto", ALWAYS)
def attack_command(shell: Shell, names: tuple[str, ...], **typed: Any) -> None:
    """Record an attack. Without an attacker, it is by whoever is next to act.

    A roll that is not given is asked for on a terminal: Enter rolls it, and ? leaves it owed.

    MEGS maneuvers: critical-blow, devastating, flailing, pulled-punch, sweep, take-away,
    trick-shot.

    GURPS maneuvers: all-out-determined, all-out-strong, all-out-double, move-and-attack,
    telegraphic, deceptive.
    """
    record(shell, "attack", parties(names) | typed)


@verb("collide", "collide Thug brick-wall --roll 9 --other-roll 11\ncollide Brute door --damage 4")
@who()
@click.argument("into", shell_complete=completion.things_to_hit)
@options("sharp roll other_roll hero other_hero damage other_damage velocity auto", ALWAYS)
def collide_command(shell: Shell, **typed: Any) -> None:
    """WHO's latest knockback carries them into an obstacle or a character.

    The name of a preset makes that obstacle: window, door, house-wall, brick-wall, steel-wall,
    spikes, and in GURPS concrete-wall. In MEGS each party has a roll: --roll is against WHO.
    """
    record(shell, "collide", typed)


@verb("fall", "fall Thug 80ft --roll 15\nfall Brute 5yd --soft --damage 6")
@who()
@click.argument("height")
@options("sharp roll hero soft damage auto", ALWAYS)
def fall_command(shell: Shell, **typed: Any) -> None:
    """Record a fall. HEIGHT has a unit: 2ap, 30ft, 17yd or 9m."""
    record(shell, "fall", typed)


@verb("roll", "roll 12\nroll 4,3,2 --for knockdown --who Brute", words=r"-\d")
@click.argument("roll", required=False, metavar="[DICE]")
@option("--for", "kind", metavar="KIND", help="Such as defense, damage or knockdown.")
@option("--who", metavar="NAME", shell_complete=completion.combatants, help="Whose roll it is.")
@option("--entry", "origin", metavar="N", help="The entry that it arose from.")
@option("--waive", is_flag=True, help="Go on without the roll.")
@options("hero defense defense_mod retreat drop auto", ALWAYS)
def roll_command(shell: Shell, origin: str | None, **typed: Any) -> None:
    """Answer the oldest owed roll that matches. DICE is the total, the faces, or auto."""
    record(shell, "roll", {"origin": origin and entry_number(shell.fight(), origin), **typed})


@verb("next", "next")
@options("auto", ALWAYS)
def next_command(shell: Shell, **typed: Any) -> None:
    """Pass to the next turn (GURPS) or phase (MEGS).

    An action by someone whose turn it is not does this by itself.
    """
    record(shell, "next", typed)


@verb(
    "act",
    "act Ada aim at Brute\nact Thug dodge\n"
    "act Ada feint --against Brute --skill 14 --other-skill 12 --auto",
)
@click.argument(
    "words", nargs=-1, required=True, metavar="[WHO] MANEUVER", shell_complete=completion.acts
)
@options(
    "against weapon roll other_roll av ev ov rv hero skill other_skill mod interrupt same_turn",
    "auto",
    ALWAYS,
)
def act_command(shell: Shell, words: tuple[str, ...], **typed: Any) -> None:
    """Record a turn with no attack. MANEUVER can be any text, with a roll if there was one.

    MEGS knows dodge. GURPS knows aim, evaluate, all-out-defense, stand, lie-down, break-free and
    do-nothing.
    """
    first, *rest = words
    everyone = [one.name for one in shell.fight().state().combatants]
    if not rest and first.casefold() in map(str.casefold, everyone):
        raise click.UsageError(f"Say what {first} does.")
    known = shell.campaign().system.vocabulary["act"]
    actor = {"who": first} if rest and first.lower() not in known else {}
    maneuver, *more = rest if actor else words
    whom = " ".join(more).removeprefix("at ")
    if maneuver.lower() in known and len(matching(whom, everyone)) == 1:
        more, typed["against"] = [], whom
    record(shell, "act", {**actor, "maneuver": " ".join([maneuver, *more]), **typed})


@verb("initiative", "initiative --auto\ninitiative Anvil 7")
@who(required=False)
@click.argument("roll", required=False, metavar="[DIE]")
@options("auto", ALWAYS)
def initiative_command(shell: Shell, **typed: Any) -> None:
    """MEGS: roll initiative for WHO, or for all who have not yet in this phase.

    It is optional. It orders the status, and says who attacks when nobody is named.
    """
    record(shell, "initiative", typed)


_NEGATIVE = r"-[\d.]"


@verb("place", "place Ada 0,0\nplace Wall 6,-3 6,3\nplace Ada none", words=_NEGATIVE)
@who()
@click.argument("at", metavar="X,Y")
@click.argument("to", required=False, metavar="[X,Y]")
@options(ALWAYS)
def place_command(shell: Shell, at: str, **typed: Any) -> None:
    """Put a character or a post on the map, or with two points a wall. `none` takes them off.

    Coordinates are yards, unless they have a unit: 18ft,6ft or 5,2m. With positions, ranges are
    measured and knockbacks find their own collisions.
    """
    record(shell, "place", {"at": None if at.lower() == "none" else at, **typed})


@verb("move", "move Ada 4,2", words=_NEGATIVE)
@who()
@click.argument("at", metavar="X,Y")
@options(ALWAYS)
def move_command(shell: Shell, **typed: Any) -> None:
    """Move a character on the map. It takes no time, and how far is the GM's to judge."""
    record(shell, "move", typed)


@verb("note", "note the lights go out", words=r"-(?!-[a-z]|-$)")
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
@options(ALWAYS)
def note_command(shell: Shell, words: tuple[str, ...], **typed: Any) -> None:
    """Write something in the fight's log."""
    record(shell, "note", {"text": " ".join(words), **typed})
