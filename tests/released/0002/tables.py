"""Random play under version 2 of the rules: that of version 1, with all that has been added."""

from importlib import import_module

first = import_module("tests.released.0001.tables")
YES, pairs = first.YES, first.pairs


class Newer:
    """What both games have gained."""

    def type(self, *words, **options):
        if words[0] == "campaign new":
            options["rule"] = [*options["rule"], "rules_version=2"]
        return super().type(*words, **options)

    def moves(self):
        return super().moves() | {self.effect: 5, self.fly: 0.7, self.newer_act: 10}

    def effect(self):
        name = self.one("smoke", "Bless", "venom")
        if self.chance(0.2):
            self.record("effect end", name)
            return
        options = self.some(0.4, on=[*self.present, "heroes"], lasts=[1, 2, 3])
        options |= self.some(0.15, against=self.present, keep=[True])
        keys = {key: self.one(-3, -1, 1, 2) for key in self.rng.sample(self.EFFECTS, 2)}
        self.record("effect add", name, pairs(keys), **options)

    def fly(self):
        self.record("move", self.one(*self.present), height=self.one("0", "3yd", "30ft"))

    def near(self, unit):
        return [f"{name}={self.rng.randint(0, 4)}{unit}" for name in self.present[:2]]


class Gurps(Newer, first.Gurps):
    RULES = first.Gurps.RULES | {
        "mooks": ["any-wound"],
        "standing": ["slow"],
        "critical_tables": ["off"],
    }
    EFFECTS = ["attack", "melee", "ranged", "defense", "dodge", "parry", "block", "damage", "ht"]
    EFFECTS += ["to_be_hit", "dr", "per_turn"]
    LOCATIONS = [*first.Gurps.LOCATIONS, "left-arm", "right-leg"]
    RULINGS = [*first.Gurps.RULINGS, "+kneeling", "+weapon-dropped", "fp=-2", "fp=0"]
    WEAPONS = first.Gurps.WEAPONS | {
        "Sword": {"damage": ["sw+1 cut"], "parry": [10, "11F"], "held": YES, "item": ["Blade"]},
        "Spear": {"damage": ["thr+2 imp"], "parry": ["9U", "no"], "held": YES, "item": ["Blade"]},
        "Club": {"damage": ["2d cr", "3d cr dkb"], "unarmed": ["yes", "no"], "usual": YES},
        "Gun": {
            **first.Gurps.WEAPONS["Gun"],
            "shots": ["4(1)", "3(1i)"],
            "bulk": [-4],
            "missile": ["bullet", "arrow", "thrown"],
        },
        "Scatter": {"damage": ["1d pi"], "range": ["40/2-200"], "rof": ["2x3"]},
        "Grenade": {"damage": ["2d cr ex", "2d cr ex [1d]"], "range": ["30"]},
        "Ember": {
            "damage": ["1d burn"],
            "range": ["25/50"],
            "per_point": [1],
            "discount": [0, 1],
            "cost": [0, 1],
        },
    }

    def sheet(self):
        switches = ["no_vitals", "no_brain", "unnatural", "master", "ambidextrous", "mook"]
        rare = dict.fromkeys([*switches, "low_pain_threshold", "combat_reflexes"], YES)
        rare |= {
            key: [1, 2] for key in ("hard_to_kill", "hard_to_subdue", "hardened", "extra_attacks")
        }
        rare |= {"fit": [-1, 2], "damage_reduction": [2], "vulnerable.cr": [2], "dr": ["4/2*"]}
        rare |= {"location.tail": ["hand -3 11-12"], "side": ["raiders"]}
        return super().sheet() | self.some(0.1, **rare)

    def dice(self, expression):
        """Damage that goes by ST is guessed at, and a wrong guess is a refusal worth having."""
        return super().dice(expression) if expression[0].isdigit() else str(self.rng.randint(3, 7))

    def ranged(self, weapon):
        options = super().ranged(weapon | {"rof": 2} if weapon.get("rof") == "2x3" else weapon)
        if " ex" in weapon.get("damage", ""):
            options |= self.some(0.7, near=[self.near("")])
        return options | ({"energy": self.one(1, 2)} if "per_point" in weapon else {})

    def melee(self):
        options = super().melee() | self.some(0.08, effort=["mighty", "feverish"], off_hand=[True])
        return options | self.some(0.15, maneuver=["rapid-strike", "dual-weapon"])

    def attack_options(self, who, other):
        return super().attack_options(who, other) | self.some(0.6, critical_roll=[self.dice("3d")])

    def choices(self, owed):
        options = super().choices(owed)
        options |= {"near": self.near("")} if owed["for"] == "damage" and self.chance(0.2) else {}
        return options

    def newer_act(self):
        who, other = self.two()
        rolls = self.some(0.7, roll=[self.dice("3d")])
        if self.chance(0.5):
            maneuver = self.one("grapple", "grapple", "slam", "shove")
            rolls |= {"velocity": self.rng.randint(2, 9)} if maneuver == "slam" else {}
            self.record(
                "attack", who, other, maneuver=maneuver, **rolls | {"roll": self.one(6, 8, 9)}
            )
        elif self.chance(0.3):
            self.record("act", who, self.one("break-free", "takedown"), against=other, **rolls)
        elif self.chance(0.2):
            self.record("act", who, "cast", skill=13, cost=self.one(2, 6), **rolls)
        else:
            self.record(
                "act",
                who,
                self.one("wait", "ready", "reload", "crouch", "kneel", "crawl", "release"),
            )


class Megs(Newer, first.Megs):
    RULES = first.Megs.RULES | {"mooks": ["any-wound"], "collision_armor": ["no"]}
    EFFECTS = [
        "av",
        "ev",
        "ov",
        "rv",
        "weight",
        "initiative",
        "ov_shift",
        "rv_shift",
        "attack_shift",
        "per_turn",
    ]
    POWERS = ["Force Field", "Skin Armor", "Growth", "Martial Artist", "Superspeed", "Flight"]
    POWERS += ["Energy Blast", "Bomb", "Weaponry", "Acrobatics", "Density Increase"]
    WEAPONS = first.Megs.WEAPONS | {
        "Gun": {
            "av": range(4, 9),
            "ev": range(4, 9),
            "ranged": YES,
            "ammo": [1, 3],
            "reliability": [5, 9],
        },
        "Grenade": {"av": [7], "ev": range(5, 10), "ranged": YES, "explosive": YES},
    }

    def sheet(self):
        return super().sheet() | self.some(0.1, mook=YES, side=["raiders"])

    def start(self, name, **options):
        self.powers = getattr(self, "powers", {})
        for who in (who for who in self.cast if who[:3] not in self.powers):
            self.powers[who[:3]] = self.rng.sample(self.POWERS, 3)
            for power in self.powers[who[:3]]:
                self.type("power add", who, f'"{power}"', self.rng.randint(2, 9))
        super().start(name, **options)

    def attack_options(self, who, other):
        options = super().attack_options(who, other)
        options |= self.some(0.2, with_=self.powers.get(who[:3], ["punch"]))
        options |= self.some(0.2, maneuver=["charge", "grapple"])
        if options["with_"] in ("Grenade", "Bomb"):
            options |= self.some(0.8, near=[self.near("")])
        return options | ({"speed": 6} if options.get("maneuver") == "charge" else {})

    def newer_act(self):
        who = self.one(*self.present)
        power = f'"{self.one(*self.powers.get(who[:3], self.POWERS))}"'
        roll = self.some(0.7, roll=[self.roll()])
        if self.chance(0.35):
            self.record(f"power {self.one('on', 'on', 'off')}", who, power)
        elif self.chance(0.3):
            self.record("power use", who, power, self.one("av", "ev", "ov", "rv", "none"))
        elif self.chance(0.4):
            self.record("act", who, "push", with_="str", aps=self.one(1, 2), **roll)
        else:
            self.record(
                "act",
                who,
                self.one("break-free", "break-free", "release", "reload", "repair"),
                **roll,
            )
