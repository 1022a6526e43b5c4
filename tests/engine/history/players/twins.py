"""Two campaigns that are played side by side, and differ only in their secrets.

An open line is kept if it comes out the same in both, and a pair of secrets if it leaves the time
and the players' own pools the same. That is judged from the true log, never by the players' view.
"""

from contextlib import ExitStack, suppress

from combatlog import Caller, Refused, Table
from combatlog.commands.main import program
from combatlog.commands.terminal.lines import split
from combatlog.commands.terminal.shell import Shell
from combatlog.engine.history.comparing import values
from combatlog.service.wounds import entrant

ADA, BO, OGRE, THUG, LURKER = (f"'#{number}'" for number in range(1, 6))
HEROES, FOES = [ADA, BO], [OGRE, THUG]
SECRET_NAMES = ["Duke", "Orlo", "Vesper", "Mask", "Quill"]
CAST = {
    "gurps": """
        character add Ada dx=13 hp=30 parry=9
        character add Bo dx=11 hp=30 dr=1
        character add Ogre speed=5.5 hp=40 npc=yes
        character add Thug speed=4 hp=12 npc=yes
        character add Lurker speed=3 npc=yes
    """
    + "".join(
        f'weapon add {who} Club skill=14 damage="2d cr"\n'
        f'weapon add {who} Bow skill=16 damage="2d cr" range=90\n'
        for who in (*HEROES, *FOES, LURKER)
    ),
    "megs": """
        character add Ada dex=7 str=7 body=20 hero_points=30
        character add Bo dex=5 str=6 body=20 hero_points=30
        character add Ogre initiative=10 dex=5 str=7 body=9 npc=yes
        character add Thug initiative=5 dex=3 str=4 body=3 npc=yes
        character add Lurker initiative=3 npc=yes
    """
    + "".join(
        f'power add {who} "Force Field" 2\npower add {who} "Martial Artist" 8\n'
        f"power add {who} Bomb 6 ammo=3 reliability=4\n"
        for who in (*HEROES, *FOES, LURKER)
    ),
}
KEYS = {
    "gurps": ["will", "per", "iq", "ht", "dr", "dodge", "fp"],
    "megs": ["will", "aura", "armor", "ov", "weight"],
}
EFFECTS = {"gurps": ["attack", "dr", "to_be_hit", "per_turn"], "megs": ["av", "rv", "per_turn"]}
CONDITIONS = {
    "gurps": ["prone", "crippled", "stunned", "cursed"],
    "megs": ["stunned", "dead", "cursed"],
}

_IN_PLAIN_SIGHT = {
    *("attacker", "target", "who", "against", "by", "into", "weapon", "defense", "location", "hit"),
    *("critical", "success", "amount", "distance", "condition", "until", "at", "round", "lethal"),
    *("name", "parts", "height"),
}
_SECRET_POWERS = ["switched=yes on=yes", "roles=speed", "rv=1"]
_HERO_IDS = ("#1", "#2")


class NotTwins(Exception):
    """Rolls both lines back."""


class Twins:
    def __init__(self, databases, campaign, game, rng):
        self.game, self.rng, self.shells = game, rng, []
        for db in databases:
            self.shells.append(shell := Shell(program))
            shell.chosen |= {"db": db, "campaign": campaign}
            shell.write = lambda text, is_error: None
        self.kept = []
        self.told_a_seat = []
        """What each twin answered to the same try by a player."""

    def play(self, length):
        for who in (*FOES, LURKER):
            self.both(*(f"character set {who} {self._a_key()}" for _ in self.shells))
        self.both(*[f"fight start First {ADA} {BO} {OGRE} {THUG}"] * 2)
        with ExitStack() as stack:
            for shell in self.shells:
                stack.callback(shell.close)
                stack.enter_context(shell.log().transaction())
            for _ in range(length):
                self._a_line()

    def any_line(self):
        """For a test that needs just one campaign. Many will be refused."""
        is_open = self.rng.random() < 0.7
        return self._open() if is_open else f"{self.rng.choice(self._secrets())()} --secret"

    def _a_line(self):
        rng = self.rng
        if rng.random() < 0.25:
            self._by_a_seat(*self._a_try())
        if rng.random() < 0.6:
            self.both(*[self._open()] * 2)
            return
        kinds = self._secrets()
        same = rng.choice(kinds)
        if rng.random() < 0.04:
            cast = f"{ADA} {OGRE} --secret"
            self.both(*(f"fight start {rng.choice(SECRET_NAMES)} {cast}" for _ in self.shells))
            self.both(
                *(f"ruling {ADA} +{self._a_condition()} --reason x" for _ in self.shells),
                is_secret=True,
            )
            self.both(*[f"fight start Next{len(self.kept)} {ADA} {BO} {OGRE}"] * 2)
        else:
            self.both(f"{same()} --secret", f"{rng.choice([same, rng.choice(kinds)])()} --secret")

    def both(self, *lines, is_secret=False):
        with suppress(NotTwins), ExitStack() as stack:
            outcomes = []
            for shell, line in zip(self.shells, lines, strict=True):
                stack.enter_context(shell.log().transaction())
                before = _sizes(shell)
                if shell.attempt(split(line)):
                    raise NotTwins
                secret = is_secret or line.endswith("--secret")
                outcomes.append((_public(shell), None if secret else _outcome(shell, before)))
            if outcomes[0] != outcomes[1]:
                raise NotTwins
            self.kept.append(lines)

    def _by_a_seat(self, command, options):
        with suppress(NotTwins), ExitStack() as stack:
            told, outcomes = [], []
            for shell in self.shells:
                stack.enter_context(shell.log().transaction())
                seat, before = (
                    Table(shell.campaign(), Caller("Pat", "player", _HERO_IDS)),
                    _sizes(shell),
                )
                try:
                    told.append(seat.declare(command, options).as_data())
                except Refused as refusal:
                    told.append((type(refusal), refusal.advice, refusal.rule))
                outcomes.append((_public(shell), _outcome(shell, before)))
            if outcomes[0] != outcomes[1]:
                raise NotTwins
            self.told_a_seat.append(told)

    def _a_try(self):
        rng, who = self.rng, self.rng.choice(_HERO_IDS)
        target, dice = rng.choice(["#3", "#3", "#4", "#5", "Duke"]), rng.randint(3, 12)
        return rng.choice(
            [
                ("attack", {"attacker": who, "target": target, "roll": dice}),
                (
                    "attack",
                    {"attacker": who, "target": target, "maneuver": "grapple", "roll": dice},
                ),
                ("act", {"who": who, "maneuver": "wait"}),
                ("move", {"who": who, "at": self._a_point()}),
                ("roll", {"roll": dice}),
            ]
        )

    def _a_key(self):
        return f"{self.rng.choice(KEYS[self.game])}={self.rng.randint(1, 13)}"

    def _a_condition(self):
        return self.rng.choice(CONDITIONS[self.game])

    def _a_point(self):
        return f"{self.rng.randint(-4, 4)},{self.rng.randint(-4, 4)}"

    def _an_entry(self):
        return self.rng.randint(2, max(2, self.shells[0].fight().latest().entries))

    def _an_effect(self, name):
        rng = self.rng
        on = rng.choice(["", "--on foes", *(f"--on {who}" for who in (*HEROES, *FOES))])
        key = f"{rng.choice(EFFECTS[self.game])}={rng.choice([-1, 1])}"
        return f"effect add {name} {key} {on} {rng.choice(['', '--keep', '--keep', '--lasts 1'])}"

    def _a_power(self, who):
        verb, more = self.rng.choice(
            [("on", "Force"), ("on", "Force --aps 1"), ("off", "Force")]
            + [("use", f"Martial {role}") for role in ("av", "rv")]
        )
        return f"power {verb} {who} {more}"

    def _an_attack(self, attacker, target):
        rng = self.rng
        if self.game == "megs":
            near = f"--with Bomb --near {rng.choice([*HEROES, *FOES])}=1"
            more = rng.choice(["", "--with punch", "--maneuver grapple", near])
            return f"attack {attacker} {target} --roll {rng.randint(3, 19)} {more}"
        if rng.random() < 0.25:
            bodily = rng.choice(["grapple", "shove", "slam --velocity 4"])
            return f"attack {attacker} {target} --maneuver {bodily} --roll 8 --defense none"
        more = rng.choice(["Club", "Bow --range 3", "Bow"])
        more += rng.choice(
            ["", f" --defense-roll {rng.choice([4, 16])} --damage {rng.randint(2, 12)}"]
        )
        return f"attack {attacker} {target} --roll {rng.randint(7, 17)} --with {more}"

    def _open(self):
        rng, who = self.rng, self.rng.choice([*HEROES, *FOES])
        if rng.random() < 0.35:
            return self._an_attack(*rng.sample([*HEROES, *HEROES, *FOES, LURKER], 2))
        return rng.choice(
            [
                "next",
                "undo",
                "note rain",
                "fight end",
                f"roll {rng.randint(3, 12)}",
                f"roll {rng.randint(3, 12)}",
                f"fight start Fight{len(self.kept)} {ADA} {BO} {OGRE} "
                + rng.choice(["", THUG, "--rested"]),
                f"fight join {rng.choice([THUG, LURKER])} {rng.choice(['', '--count 1'])}",
                f"hurt {who} {rng.randint(1, 5)}",
                f"heal {who} 3",
                f"award {ADA} 2",
                f"move {who} {self._a_point()}",
                f"place {who} {self._a_point()}",
                f"move {who} --height {rng.choice([0, 2])}",
                self._a_power(who),
                f"collide {who} door",
                self._an_effect(rng.choice(["fog", "ward"])),
                f"effect end {rng.choice(['fog', 'ward'])}",
                f"hurt {rng.choice(['heroes', 'foes'])} 1",
                f"ruling {who} {rng.choice('+-')}{self._a_condition()} --reason seen",
                f"character set {who} {self._a_key()}",
                f"character rename {who} Open{len(self.kept)}",
                f"void {self._an_entry()} --reason slip",
                f"amend {self._an_entry()} --roll 12 --reason slip",
                f"hurt {ADA} 1 --after {self._an_entry()} --reason forgot",
            ]
        )

    def _secrets(self):
        rng, hero = self.rng, self.rng.choice(HEROES)

        def anyone():
            return rng.choice([*HEROES, *FOES])

        def word():
            return rng.choice(SECRET_NAMES)

        return [
            lambda: f"note {word()}",
            lambda: f"character rename {anyone()} {word()}",
            lambda: f"character set {anyone()} {self._a_key()}",
            lambda: f"weapon add {anyone()} {word()}",
            lambda: f"{rng.choice(['heal', 'hurt'])} {rng.choice(FOES)} {rng.randint(1, 12)}",
            lambda: f"hurt {hero} 2 --reason {word()}",
            lambda: f"ruling {anyone()} {rng.choice('++-')}{self._a_condition()} --reason {word()}",
            lambda: f"fight leave {rng.choice(FOES)}",
            lambda: f"fight join {rng.choice([THUG, LURKER])}",
            lambda: f"move {anyone()} {self._a_point()}",
            lambda: f"obstacle add {word()} at={self._a_point()}",
            lambda: self._an_attack(LURKER, rng.choice(FOES)),
            lambda: f"void {self._an_entry()} --reason {word()}",
            lambda: f"amend {self._an_entry()} --roll {rng.randint(5, 15)} --reason {word()}",
            lambda: f"amend --set {rng.choice(['Ada', 'Ogre'])}.{self._a_key()} --reason {word()}",
            lambda: "undo",
            lambda: self._a_power(anyone()),
            lambda: f"power add {anyone()} {word()} 9 {rng.choice(_SECRET_POWERS)}",
            lambda: f"move {anyone()} --height {rng.randint(1, 3)}",
            lambda: self._an_effect(word()),
            lambda: f"effect end {rng.choice(['fog', 'ward'])}",
        ]


def _fights(shell):
    campaign = shell.campaign()
    return [campaign.fight_at(row) for row in campaign.fights()[-3:]]


def _sizes(shell):
    return {fight.number: len(fight.timeline().commits) for fight in _fights(shell)}


def _public(shell):
    """After each entry: its place, the time, and what the players' own characters have and owe."""

    def of(state):
        heroes = [state[who] for who in _HERO_IDS if who in state.everyone]
        owed = [(each.origin, each.key) for each in state.owed if each.who in _HERO_IDS]
        return state.round, state.turn, [(one.pools, one.damage_taken) for one in heroes], owed

    campaign = shell.campaign()
    carried = [entrant(campaign, campaign.roster().characters[who]).pools for who in _HERO_IDS]
    return carried + [
        (fight.number, step.entry.number, step.entry.meta.secret, of(step.after))
        for fight in _fights(shell)
        for step in fight.timeline().steps()
    ]


def _outcome(shell, before):
    """What the table saw come of the latest line, in its own entry and any that it revised."""
    return [
        (
            entry.number,
            entry.standing,
            entry.action.follows_from,
            [*filter(None, map(_seen, entry.events))],
        )
        for fight in _fights(shell)
        for commit in fight.timeline().commits[before.get(fight.number, 0) :]
        for entry in (commit.entry, *commit.revisions)
        if not entry.meta.secret
    ]


def _seen(event):
    if event.type in ("joined", "sheet_changed"):
        return event.type, event.subject
    fields = values(event, frozenset(["cause", "spare"]))
    owners = {event.attacker} if event.type == "attack" else set(event.parties())
    if all(who in _HERO_IDS or who.startswith("@") for who in owners):
        return event.type, fields
    if event.type.startswith(("owed", "mark", "settled", "heal", "adjust")):
        return None
    return event.type, {name: value for name, value in fields.items() if name in _IN_PLAIN_SIGHT}
