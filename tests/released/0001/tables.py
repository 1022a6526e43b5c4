"""Random play, a command line at a time. `make.py` says when this runs."""

import re
import shlex
from pathlib import Path

from tests.released.frozen import stored_rows

NAMES = ["Ash", "Birch", "Cedar", "Damson"]
PRESETS = ["window", "door", "house-wall", "brick-wall", "steel-wall", "spikes"]
YES = ["yes"]


def spelled(options):
    """As they are typed. A list repeats its option, True is a flag, and None is left out."""
    words = []
    for name, given in options.items():
        for value in given if isinstance(given, list) else [given]:
            if value is not None:
                words.append("--" + name.rstrip("_").replace("_", "-"))
                words += [] if value is True else [shlex.quote(str(value))]
    return " ".join(words)


def pairs(values):
    return " ".join(f"{key}={shlex.quote(str(value))}" for key, value in values.items())


class Table:
    """One campaign's worth of lines. It knows the fight only from the program's replies."""

    def __init__(self, gm, name, rng):
        self.gm, self.name, self.rng = gm, name, rng
        self.lines, self.files, self.rows = [], {}, 0
        self.weapons, self.fliers, self.entries, self.count = {}, [], {}, 0
        self.mapped, self.scripted = self.chance(0.3), False

    # Chance

    def chance(self, odds):
        return self.rng.random() < odds

    def one(self, *choices):
        return self.rng.choice(choices)

    def some(self, odds, **choices):
        """Each key, at these odds, with one of its choices."""
        return {key: self.rng.choice(each) for key, each in choices.items() if self.chance(odds)}

    def dice(self, expression):
        found = re.match(r"(\d+)d(\d*)(?:x(\d+))?([+-]\d+)?(?:x(\d+))?", expression)
        count, sides, adds = int(found[1]), int(found[2] or 6), int(found[4] or 0)
        faces = [self.rng.randint(1, sides) for _ in range(count)]
        while sides == 10 and count == 2 and faces[-1] == faces[-2] != 1:
            faces += [self.rng.randint(1, 10), self.rng.randint(1, 10)]
        if len(faces) > 1 and self.chance(0.4):
            return ",".join(map(str, faces))
        return str(max(sum(faces) + adds, 1) * int(found[3] or found[5] or 1))

    def point(self):
        x, y = self.rng.randint(-3, 3), self.rng.randint(-2, 2)
        return self.one(f"{x},{y}", f"{x},0", f"{x},0", f"{x}.5,{y}", f"{3 * x}ft,{y}", f"{x},{y}m")

    # Typing

    def type(self, *words, **options):
        typed = " ".join(filter(None, [*map(str, words), spelled(options)]))
        reply = self.gm.attempt(f"--json {typed}")
        if reply.status:
            rule = reply.json.get("rule")
            if rule or self.scripted or self.chance(0.3):
                self.lines.append({"typed": typed, "refused": rule})
            can_force = "--force" in reply.json["error"] and "force" not in options
            if can_force and not self.scripted and self.chance(0.3):
                return self.type(*words, **options, force="the table agreed")
            return None
        rows = stored_rows(self.gm.db, self.name)
        self.lines.append({"typed": typed, "rows": rows[self.rows :]})
        self.rows, said = len(rows), reply.json
        if "entry" in said:
            self.count += 1
            self.entries[said["entry"]] = words[0], options
        for event in said.get("events", []):
            if event["type"] in ("knockback", "broke_through"):
                self.fliers.append(event["target"])
        return said

    def record(self, *words, **options):
        options |= self.some(0.03, secret=[True], note=["by the old well"], force=["just so"])
        if len(self.entries) > 3 and self.chance(0.05):
            options |= {"after": self.one(*self.entries), "reason": "it was forgotten"}
        return self.type(*words, **options)

    def look(self):
        status = self.gm("status")
        everyone = status["combatants"]
        out = {"stunned", "unconscious", "dead"}
        self.present, self.obstacles = list(everyone), list(status["obstacles"])
        self.able = [name for name in everyone if not out & set(everyone[name]["conditions"])]
        self.status, self.owed = status, status["owed"]

    def two(self):
        who = self.one(*(self.able if self.able and self.chance(0.93) else self.present))
        return who, self.one(*[name for name in self.present if name != who] or [who])

    def armed(self, who):
        return next((arms for name, arms in self.weapons.items() if who.startswith(name)), {})

    # A fight

    def play(self):
        self.set_up()
        length = self.rng.randint(10, 20)
        if self.mapped:
            self.lay_out()
        while self.count < length:
            self.look()
            if self.owed and self.chance(0.5):
                self.answer()
            elif self.fliers and self.chance(0.15 if self.mapped else 0.6):
                self.collide(self.fliers.pop())
            elif self.chance(0.55):
                self.attack()
            else:
                moves = self.moves()
                self.rng.choices(list(moves), list(moves.values()))[0]()
        if self.chance(0.3):
            self.afterwards()
        return self.written()

    def follow(self, lines):
        self.scripted = True
        for line in lines:
            self.type(line)
        return self.written()

    def written(self):
        return {"name": self.name, "files": self.files, "lines": self.lines}

    def moves(self):
        return {
            self.act: 6,
            self.next: 3,
            self.pools: 4,
            self.ruling: 2,
            self.fall: 2,
            self.amend: 6,
            self.void: 1.5,
            self.undo: 1.5,
            self.note: 0.7,
            self.lineup: 2,
            self.edit: 2,
            self.obstacle: 1,
            self.move: 3 if self.mapped else 0.3,
        }

    def rules(self, odds):
        return [f"{key}={value}" for key, value in self.some(odds, **self.RULES).items()]

    def set_up(self):
        self.type("campaign new", self.name, system=self.GAME, rule=self.rules(0.07))
        self.cast = NAMES[: self.one(2, 3, 3)]
        sheets = {name: self.sheet() for name in self.cast}
        if self.chance(0.08):
            keys = list(dict.fromkeys(key for sheet in sheets.values() for key in sheet))
            rows = [[name, *(sheet.get(key, "") for key in keys)] for name, sheet in sheets.items()]
            lines = [",".join(map(str, row)) + "\n" for row in [["Name", *keys], *rows]]
            self.files["cast.csv"] = "".join(lines)
            Path("cast.csv").write_text(self.files["cast.csv"], encoding="utf-8")
            self.type("character import cast.csv")
        else:
            for name, sheet in sheets.items():
                self.type("character add", name, pairs(sheet))
        for name in self.cast:
            for weapon in self.arms():
                self.arm(name, weapon)
        if rules := self.rules(0.04):
            self.type("rules", *rules)
        self.start("Brawl")

    def arm(self, who, weapon, **options):
        values = self.weapon(weapon)
        if self.type("weapon add", who, weapon, pairs(values), **options):
            self.weapons.setdefault(who, {})[weapon] = values

    def start(self, name, **options):
        self.entries, self.fliers = {}, []
        options |= self.some(0.04, secret=[True], note=["at dusk"])
        self.type("fight start", name, *self.cast, rule=self.rules(0.05), **options)

    def lay_out(self):
        for name in self.cast:
            self.type("place", name, self.point())
        for number in range(self.one(1, 2)):
            x = self.one(-5, -4, 1, 4, 5)
            place = {"from": f"{x},-9", "to": f"{x + self.one(0, 0, 2)},9"}
            place = place if self.chance(0.75) else {"at": f"{x},0"}
            like = self.one("window", "window", *PRESETS)
            self.type(f"obstacle add Pane{number} like={like}", pairs(place))

    def afterwards(self):
        self.type("fight end", **self.some(0.2, secret=[True], note=["a truce"], force=["late"]))
        self.look()
        if self.owed and self.chance(0.5):
            self.answer()
        else:
            self.between_fights()
        self.start("Return", **self.one({}, {}, {"rested": True}, {"fresh": True}))

    def between_fights(self):
        self.one(self.pools, self.pools, self.ruling, self.edit)()

    # What both games have

    def answer(self):
        owed = self.one(self.owed[0], *self.owed)
        options = {"for_": owed["for"], "who": owed["who"], "entry": owed["entry"]}
        if owed is self.owed[0]:
            options = {key: value for key, value in options.items() if self.chance(0.3)}
        if self.chance(0.1):
            self.record("roll", **options, waive=True)
        else:
            self.record("roll", self.dice(owed["dice"]), **options, **self.choices(owed))

    def bounces(self):
        surfaces = self.rng.sample(["wall", "ceiling", "lamp post"], self.one(1, 1, 2, 3))
        if self.mapped and self.chance(0.7):
            return [f"{surface}@{self.point()}" for surface in surfaces]
        return surfaces

    def parties(self):
        who, other = self.two()
        return who, self.one(*self.obstacles) if self.obstacles and self.chance(0.1) else other

    def as_played(self):
        outcomes = ["hit", "hit", "miss", "critical"]
        return self.some(0.04, outcome=outcomes, injury=range(9), distance=range(-1, 5))

    def into(self, who):
        others = [name for name in self.present if name != who]
        return self.one(*PRESETS, *self.obstacles, *others, *others)

    def next(self):
        self.record("next")

    def note(self):
        self.record("note", self.one("the lights go out", "a bell rings"))

    def pools(self):
        command = self.one("heal", "hurt", "hurt", "spend", "award")
        options = self.some(0.3, pool=self.POOLS, reason=["the fire"])
        if command == "hurt":
            options |= self.some(0.3, **self.HURT)
        amount = self.rng.randint(1, self.one(4, 9, 25))
        self.record(command, self.one(*self.present), amount, **options)

    def ruling(self):
        changes = self.rng.sample(self.RULINGS, self.one(1, 2))
        self.record("ruling", self.one(*self.present), *changes, reason="the GM says so")

    def obstacle(self):
        values = self.some(0.4, like=PRESETS, **self.OBSTACLE)
        self.record("obstacle add", self.one("Crate", "Cart", "Gate"), pairs(values))

    def move(self):
        who = self.one(*self.present)
        if self.obstacles and self.chance(0.25):
            self.record("place", self.one(*self.obstacles), self.point(), self.point())
        elif self.chance(0.4):
            self.record("place", who, self.one("none", self.point(), self.point()))
        else:
            self.record("move", who, self.point())

    def lineup(self):
        reset = self.one({}, {}, {"rested": True}, {"fresh": True})
        if self.status["left"] and self.chance(0.7):
            self.record("fight join", self.one(*self.status["left"]), **reset)
        elif len(self.present) > 2 and self.chance(0.6):
            self.record("fight leave", self.one(*self.present))
        elif NAMES[-1] not in self.weapons and self.chance(0.3):
            self.type("character add", NAMES[-1], pairs(self.sheet()))
            self.arm(NAMES[-1], self.one(*self.WEAPONS))
            self.record("fight join", NAMES[-1], **reset)
        else:
            self.record("fight join", self.one(*self.cast), count=self.one(1, 2, 3))

    def edit(self):
        who, how = self.one(*self.cast), self.some(0.2, secret=[True], note=["from the sheet"])
        arms = self.weapons.get(who)
        kind = self.one("sheet", "sheet", "rename", "add", "set", "remove") if arms else "sheet"
        if kind == "sheet":
            key, value = self.one(*self.sheet().items())
            self.type("character set", who, pairs({key: self.one(value, value, "")}), **how)
        elif kind == "rename":
            if self.type("character rename", who, f"{who}wood", **how):
                self.cast[self.cast.index(who)] = f"{who}wood"
        elif kind == "add":
            self.arm(who, self.one(*self.WEAPONS), **how)
        elif kind == "set":
            self.type("weapon set", who, self.one(*arms), self.one(*self.WEAPON_CHANGES), **how)
        else:
            weapon = self.one(*arms)
            if self.type("weapon remove", who, weapon, **how):
                del arms[weapon]

    # Corrections

    def how(self):
        return self.some(0.1, secret=[True], note=["after a look at the book"])

    def undo(self):
        self.type("undo", **self.how())

    def void(self):
        self.type("void", self.one("last", *self.entries), reason="it never was", **self.how())

    def amend(self):
        number = self.one(*self.entries)
        if self.chance(0.7):
            changes = self.changes(*self.entries[number])
        else:
            who, number = self.one(*self.present), self.one(number, "")
            key, value = self.one(*self.sheet().items())
            sets = [f"{who}.{key}={value}"]
            sets += [f"{who}.{name}.{self.one(*self.WEAPON_CHANGES)}" for name in self.armed(who)]
            changes = self.one({"set": sets[: self.one(1, 2)]}, {"rule": self.rules(0.3)})
        changes |= self.some(0.1, let_stand=[True], force=["the table agreed"]) | self.how()
        if any(changes.values()):
            self.type("amend", number, **changes, reason="it was misheard")

    def changes(self, command, options):
        """New options for an entry that was typed with these."""
        who, other = self.two()
        had = [name for name, value in options.items() if value and name not in ("for_", "reason")]
        if had and command in ("attack", "act", "collide", "fall") and self.chance(0.2):
            name = self.one(*had).rstrip("_").replace("_", "-")
            return {"without": "mod=darkness" if name == "mod" else name}
        amount = {"amount": self.rng.randint(1, 9)} | self.some(0.4, pool=self.POOLS, target=[who])
        usual = {
            **dict.fromkeys(["heal", "hurt", "spend", "award"], amount),
            **{key: {"at": self.point()} for key in ("place", "move")},
            "obstacle add": {"at": self.point(), "to": self.point()},
            "roll": self.one({"waive": True}, {"roll": self.rng.randint(3, 18)}),
            "note": {"text": "the lights come on"},
            "last-ditch": {"points": self.one(1, 2)},
            "ruling": self.one({"state": self.RULINGS[-2:]}, {"without": "stunned"}),
        }
        if command == "attack":
            fresh = self.attack_options(who, other) | self.some(0.2, attacker=[who], target=[other])
        elif command == "collide":
            fresh = self.collide_options() | self.some(0.3, target=[self.into(who)])
        elif command == "fall":
            fresh = self.fall_options() | {"height": self.height()}
        elif command == "act":
            fresh = self.check_options(other)
        else:
            return usual.get(command, {})
        return {name: value for name, value in fresh.items() if self.chance(0.5)}

    def collide(self, who):
        self.record("collide", who, self.into(who), **self.collide_options())

    def fall(self):
        self.record("fall", self.one(*self.present), self.height(), **self.fall_options())

    def height(self):
        yards = self.rng.randint(1, self.one(4, 20, 200))
        return self.one(f"{yards}yd", f"{3 * yards}ft", f"{yards}m", f"{yards % 5}ap")

    def attack(self):
        who, other = self.parties()
        options = self.attack_options(who, other)
        self.record("attack", "" if self.chance(0.07) else who, other, **options)


class Gurps(Table):
    GAME = "gurps"
    POOLS, HURT = ["hp", "fp"], {}
    RULES = {
        "ricochet": ["simple", "simple", "off", "full"],
        "bounce_loss": ["compound", "compound", "additive"],
        "spent_affliction": ["nothing", "nothing", "resist"],
        "knockback_multiplier": [0, 2, 3],
        "knockdown_penalty": ["always", "always", "major"],
    }
    OBSTACLE = {"dr": range(6), "hp": range(1, 20), "sharp": YES, "soft": YES}
    RULINGS = [
        *("-stunned", "+stunned", "+prone", "-unconscious", "+dazzled", "+bound", "-bound"),
        *("shock=2", "bound_st=5", "damage_taken=3", "fp=2", "hp=-3", "hp=5", "prone=no"),
    ]
    WEAPON_CHANGES = ["skill=12", "skill=20", "acc=3", "acc="]
    LOCATIONS = ["torso", "vitals", "skull", "eye", "face", "neck", "groin"]
    LOCATIONS += ["arm", "leg", "hand", "foot", "random", "random", "random"]
    MELEE = ["Club", "Sword", "Spear"]
    WEAPONS = {
        "Club": {"damage": ["2d cr", "3d cr dkb", "1d-2 cr", "2d+2 cr nkb"]},
        "Sword": {"damage": ["2d+1 cut", "1d+2 cut", "2d(0.5) cut"]},
        "Spear": {"damage": ["1d+2 imp", "2d(2) imp", "1d fat"]},
        "Gun": {
            "damage": ["2d pi", "2d-1 pi-", "2d pi+", "2d(2) pi++"],
            "range": ["10/100"],
            "rof": [3, 10, 30],
            "rcl": [1, 2, 3],
            "acc": [2, 4],
        },
        "Ram": {"damage": ["3d+4 cr dkb", "4d cr", "2dx2 cr dkb"], "range": ["100", "8/40"]},
        "Beam": {"damage": ["2d burn", "2d cor", "1d tox"], "range": ["20/200"], "acc": [3]},
        "Dart": {
            "damage": ["1d+1 pi", "1d imp"],
            "range": ["10/50"],
            "rof": [1, 3],
            "follow_up": ["1d tox", "2d burn"],
            "follow_up_external": ["yes", "no"],
        },
        "Net": {"binding": [1, 9, 14], "range": ["30"], "text": ["sticky strands"]},
        "Flash": {"affliction": [1, 1, 3, 5], "range": ["5/50"], "effect": ["stunned", "blind"]},
        "Ghost": {"damage": ["1d+1 burn"], "range": ["50"], "ignores_dr": YES},
        "Curse": {"affliction": [1, 3], "malediction": YES, "effect": ["stunned", "asleep"]},
        "Hex": {"damage": ["1d+1 tox"], "malediction": YES},
    }

    def sheet(self):
        usual = {"st": range(7, 15), "dx": range(9, 15), "ht": range(9, 14), "dr": range(6)}
        rare = {"dr.skull": [2, 6], "dr.torso.cr": [1, 7], "dr.arm": [0, 3], "sm": [-1, 1, 2]}
        rare |= {key: range(9, 16) for key in ("iq", "fp", "will", "per", "vision", "balance")}
        rare |= dict.fromkeys(["flexible_dr", "high_pain_threshold", "perfect_balance", "npc"], YES)
        rare |= {"speed": [5, 6.25, 7], "dodge": range(6, 12)}
        rare["injury_tolerance"] = ["none", "unliving", "homogenous", "diffuse"]
        common = self.some(0.7, hp=range(10, 40), parry=range(7, 12), block=range(7, 12))
        return self.some(1, **usual) | common | self.some(0.13, **rare)

    def arms(self):
        return [self.one(*self.MELEE), self.one("Ram", "Gun", *list(self.WEAPONS)[3:])]

    def weapon(self, name):
        skills = range(9, 19) if name in self.MELEE else range(14, 22)
        return self.some(1, skill=skills, **self.WEAPONS[name])

    def choices(self, owed):
        if owed["for"] != "defense":
            return {}
        return self.defense(0.3) | self.some(0.25, **{self.one("retreat", "drop"): [True]})

    def defense(self, odds):
        mods = [["+1 high ground"], ["-2 mud", "+1 shield"]]
        return self.some(odds, defense=["dodge", "parry", "block", "none"], defense_mod=mods)

    def attack_options(self, who, other):
        arms = self.armed(who)
        if arms and self.chance(0.95):
            name = self.one(*arms)
            weapon, options = arms[name], {"with_": name}
        else:
            name, weapon = "Club", {"damage": "2d cr"}
            options = {"skill": self.rng.randint(9, 16), "dice": "2d cr"}
        if self.chance(0.9):
            options["roll"] = self.dice("3d") if self.chance(0.8) else self.one(3, 4, 5, 6, 17, 18)
        options |= self.melee() if name in self.MELEE else self.ranged(weapon)
        if "malediction" not in weapon:
            options |= self.defense(0.12) | self.some(0.12, unaware=[True])
            options |= self.some(0.5, defense_roll=[self.dice("3d"), self.rng.randint(10, 18)])
        if "affliction" in weapon or "malediction" in weapon:
            options |= self.some(0.5, resist_roll=[self.dice("3d")])
        hits = range(self.one(1, 2) if "shots" in options else 1)
        for key in ("damage", "follow_up"):
            if key in weapon and self.chance(0.65):
                options[key] = [self.dice(weapon[key]) for _ in hits]
        options |= self.some(0.3, location=self.LOCATIONS)
        if options.get("location") == "random" and self.chance(0.5):
            options["location_roll"] = [self.dice("3d") for _ in hits]
        options |= self.some(0.1, mod=[["-2 darkness"], ["+2 flank", "-1 darkness"]])
        options |= self.some(0.04, interrupt=[True], same_turn=[True], dr=range(8), skill=[3, 15])
        return options | self.as_played()

    def melee(self):
        others = ["all-out-determined", "all-out-strong", "all-out-double", "move-and-attack"]
        maneuvers = [self.one(*others)] if self.chance(0.3) else []
        options = self.some(0.12, retreat=[True]) | self.some(0.04, range=[1, 4], bounce=["wall"])
        if self.chance(0.45):
            maneuvers.append("telegraphic")
            options |= self.some(0.7, roll=[5, 6, 17])
        elif self.chance(0.15):
            maneuvers.append("deceptive")
        else:
            options |= self.some(0.15, deceptive=[1, 2])
        return options | {"maneuver": maneuvers}

    def ranged(self, weapon):
        options = {"bounce": self.bounces()} if self.chance(0.4) else {}
        legs = [self.rng.randint(1, 4) for _ in range(len(options.get("bounce", [])) + 1)]
        if self.chance(0.2 if self.mapped else 0.97):
            whole = self.one(sum(legs), sum(legs), 12, self.rng.randint(2, 120))
            options["range"] = self.one("+".join(map(str, legs)), whole)
        if weapon.get("rof", 1) > 1 and self.chance(0.7):
            options["shots"] = self.one(2, 3, weapon["rof"])
        options |= self.some(
            0.22 if "bounce" in options else 0.03,
            via=[["mirror"], ["mirror", "camera"]],
            sense_mod=[-3, -1, 2],
            sense_roll=[self.dice("3d")],
            located_by=["sight", "sense", "knowledge", "none"],
        )
        if "via" in options and self.chance(0.3):
            options["no_doubt"] = True
        maneuvers = ["all-out-determined", "move-and-attack", "all-out-strong", "telegraphic"]
        return options | self.some(0.12, drop=[True], maneuver=maneuvers)

    def collide_options(self):
        damage = self.some(0.3, damage=range(2, 7), other_damage=range(1, 6))
        return damage | self.some(0.15, sharp=[True], velocity=range(1, 12))

    def fall_options(self):
        return self.some(0.25, sharp=[True], soft=[True], damage=range(4, 13))

    def check_options(self, other):
        options = {"skill": self.rng.randint(8, 16)} | self.some(0.6, roll=[self.dice("3d")])
        if self.chance(0.6):
            options |= {"against": other, "other_skill": self.rng.randint(8, 16)}
            options |= self.some(0.6, other_roll=[self.dice("3d")])
        return options | self.some(0.3, mod=["-2 darkness"])

    def act(self):
        who, other = self.two()
        options = self.some(0.07, interrupt=[True], same_turn=[True])
        maneuver = self.one("aim", "evaluate", "all-out-defense", "stand", "lie-down", "do-nothing")
        bound = [name for name in self.present if self.status["combatants"][name]["bound_st"]]
        if bound:
            rolls = self.some(0.6, roll=[self.dice("3d")], other_roll=[self.dice("3d")])
            self.record("act", self.one(*bound), "break-free", **rolls)
        elif self.chance(0.3):
            self.record("act", who, "feint", **options, **self.check_options(other))
        elif self.chance(0.35) and self.armed(who):
            weapon = self.one(*self.armed(who))
            maneuver = "evaluate" if weapon in self.MELEE else "aim"
            options |= self.some(0.4, against=[other], with_=[weapon])
            for _ in range(self.one(1, 1, 2)):
                self.record("act", who, maneuver, **options)
            more = {} if weapon in self.MELEE else {"range": 9}
            self.record("attack", who, other, with_=weapon, roll=self.dice("3d"), **more)
        else:
            self.record("act", self.one(who, who, ""), maneuver, **options)

    def moves(self):
        return super().moves() | {self.slam: 1}

    def slam(self):
        who = self.one(*self.present)
        into = self.one("concrete-wall", self.into(who), self.into(who))
        self.record("collide", who, into, velocity=self.rng.randint(1, 15))


class Megs(Table):
    GAME = "megs"
    POOLS, HURT = ["body", "mind", "spirit", "hero_points"], {"lethal": [True]}
    RULES = {
        "column_shifts": ["exceed", "exceed", "reach"],
        "late_double_ones": ["stop", "stop", "fail"],
        "knockback": ["planned", "off", "on"],
        "knockback_at_zero": ["no"],
        "knockback_needs_damage": ["no"],
        "planned_knockback_cap": ["no"],
        "chain_knockback": ["no"],
        "lethal_collisions": ["always", "always", "sharp"],
        "lethal_fall_height": [1, 5],
        "stun_from_damage": YES,
        "last_ditch_cost": [2, 3],
        "desperation_cost": [0, 5],
        "ricochet": ["off", "on"],
    }
    OBSTACLE = {"body": range(1, 9), "sharp": YES, "thin": YES}
    RULINGS = [
        *("-stunned", "+stunned", "-unconscious", "+dazzled", "damage_taken=3", "hero_points=30"),
        *("mind=1", "body=-2", "body=5", "stunned=no"),
    ]
    WEAPON_CHANGES = ["av=5", "ev=14", "ev=", "lethal=yes"]
    MANEUVERS = ["critical-blow", "devastating", "flailing", "pulled-punch", "sweep"]
    MANEUVERS += ["take-away", "trick-shot"]
    WEAPONS = {
        "Disc": {"av": range(6, 12), "ev": range(6, 13), "ranged": YES},
        "Ray": {"av": range(6, 12), "ev": range(8, 16), "ranged": YES, "kind": ["physical"]},
        "Blade": {"ev": range(5, 10), "lethal": YES},
        "Scream": {"kind": ["mental"], "av": range(4, 9), "ranged": ["yes", "no"]},
        "Charm": {"kind": ["mystical"], "ev": range(4, 9)},
    }

    def sheet(self):
        usual = {"dex": range(3, 10), "str": range(4, 13), "body": range(4, 14)}
        common = {key: range(3, 9) for key in ("mind", "spirit")} | {"hero_points": range(5, 60)}
        rare = {key: range(9) for key in ("int", "will", "infl", "aura", "ov", "initiative")}
        powers = ("armor", "knockback_resistance", "growth", "density_increase")
        rare |= {key: range(1, 4) for key in powers} | {"weight": [0, 3, "180lb", "300kg", "1ap"]}
        rare |= {"knockback_immune": ["yes", "no"], "npc": YES}
        return self.some(1, **usual) | self.some(0.85, **common) | self.some(0.13, **rare)

    def arms(self):
        return self.rng.sample(list(self.WEAPONS), self.one(1, 1, 2))

    def weapon(self, name):
        return self.some(1, **self.WEAPONS[name])

    def roll(self):
        return self.one(
            *[self.dice("2d10")] * 6, *[self.rng.randint(12, 32)] * 5, self.one("4,4,1,1", "2", 61)
        )

    def hero(self, *values):
        chosen = self.rng.sample(values, self.one(1, 2))
        return ",".join(f"{value}={self.rng.randint(1, 4)}" for value in chosen)

    def choices(self, owed):
        values = {"collision": ("ov", "rv"), "attack": ("av", "ev", "ov", "rv")}
        return self.some(0.3, hero=[self.hero(*values.get(owed["for"], ("av", "ev")))])

    def attack_options(self, who, other):
        arms = self.armed(who)
        name = self.one("punch", None, *arms, *arms)
        options = {"with_": name} | self.some(0.92, roll=[self.roll()])
        if self.chance(0.5 if name in ("Disc", "Ray") else 0.03):
            options["bounce"] = self.bounces()
        if self.chance(0.3):
            options["maneuver"] = self.rng.sample(self.MANEUVERS, self.one(1, 1, 2))
        if "pulled-punch" in options.get("maneuver", []) or self.chance(0.01):
            options |= self.some(0.7, max_knockback=range(4))
        if self.chance(0.15):
            options["also"] = [name for name in self.present if name not in (who, other)]
        options |= self.some(0.2, knockback=[True], hero=[self.hero("av", "ev", "ov", "rv")])
        options |= self.some(0.07, lethal=[True], unaware=[True], via=["mirror"], team=range(2, 11))
        options |= self.some(0.07, ov_shift=range(-3, 4), rv_shift=range(-3, 4))
        return options | self.values(0.06) | self.as_played()

    def values(self, odds):
        values = [*range(14), 23, 40, 58, 66, 85]
        return self.some(odds, av=values, ev=values, ov=values, rv=values)

    def collide_options(self):
        heroes = {key: [self.hero("ov", "rv")] for key in ("hero", "other_hero")}
        rolls = self.some(0.65, roll=[self.roll()], other_roll=[self.roll()])
        return rolls | self.some(0.15, sharp=[True], **heroes)

    def fall_options(self):
        options = self.some(0.25, sharp=[True], hero=[self.hero("ov", "rv")])
        return options | self.some(0.7, roll=[self.roll()])

    def check_options(self, other):
        options = self.some(0.7, roll=[self.roll()]) | self.values(0.35)
        return options | self.some(0.35, against=[other], hero=[self.hero("av", "ev")])

    def act(self):
        who, other = self.two()
        if self.chance(0.5):
            self.record("act", self.one(who, who, ""), "dodge")
        else:
            self.record("act", who, "climb", **self.check_options(other))

    def moves(self):
        return super().moves() | {self.initiative: 2.5, self.last_ditch: 5, self.recover: 3}

    def between_fights(self):
        self.one(self.recover, super().between_fights)()

    def wounded(self):
        everyone = self.status["combatants"]
        return self.one(*[name for name in everyone if everyone[name]["damage_taken"]] or everyone)

    def initiative(self):
        who = self.one(*self.present)
        self.record("initiative", *self.one([], [who], *[[who, self.dice("1d10")]] * 2))

    def last_ditch(self):
        hit = self.some(0.3, for_=list(self.entries)[-2:])
        self.record("last-ditch", self.wounded(), self.one(1, 1, 2, 4), **hit)

    def recover(self):
        options = self.some(0.3, pool=self.POOLS[:3], hero=[self.hero("av", "ev")])
        self.record("recover", self.wounded(), **options, **self.some(0.7, roll=[self.roll()]))
