"""What `play` asks when there is no campaign, nobody to fight, or no fight."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from combatlog.commands.prompt import Prompt
from combatlog.commands.shell import Shell
from combatlog.engine.characters import Character, Edit
from combatlog.engine.errors import Refused
from combatlog.engine.forms import Form, Values
from combatlog.engine.names import pick
from combatlog.render.text import say
from combatlog.service import characters, lineup
from combatlog.service.campaign import Campaign

T = TypeVar("T")


class Questions(NamedTuple):
    sheet: tuple[str, ...]
    weapon: tuple[tuple[str, str], ...] = ()
    """Each key, with the answer that Enter gives."""


_GAMES = {"GURPS": "gurps", "MEGS": "megs", "DC Heroes": "megs"}
_MAIN_NUMBERS = {
    "megs": Questions(("dex", "str", "body", "mind", "spirit", "hero_points")),
    "gurps": Questions(
        ("st", "dx", "ht", "dr"), (("skill", "12"), ("damage", "1d cr"), ("range", ""))
    ),
}


def set_up(shell: Shell, prompt: Prompt) -> None:
    Interview(shell, prompt).run()


class Interview:
    def __init__(self, shell: Shell, prompt: Prompt) -> None:
        self.shell, self.prompt = shell, prompt

    def run(self) -> None:
        campaign = self.shell.campaign() if self.shell.log().campaigns() else self._campaign()
        if campaign.newest() is not None:
            return
        if len(campaign.roster().characters) < 2:
            self._say("Who is fighting? Enter keeps the value in brackets.")
            while self._character(campaign):
                pass
        if names := list(campaign.roster().characters):
            self._ask(
                "Name of the fight",
                lambda name: lineup.start_fight(campaign, name, names),
                "First fight",
            )

    def _campaign(self) -> Campaign:
        self._say("There is no campaign yet, so here are a few questions. Ctrl-C leaves.")
        game = self._ask("Which game, GURPS or MEGS (DC Heroes)", lambda a: pick(a, _GAMES, "game"))
        log = self.shell.log()
        campaign = self._ask(
            "Name of the campaign", lambda a: log.new_campaign(a, game), "Campaign"
        )
        self.shell.use(campaign)
        return campaign

    def _character(self, campaign: Campaign) -> bool:
        roster, system = campaign.roster(), campaign.system

        def named(name: str) -> Character | None:
            if not name:
                return None
            roster.check(new := Character.of({"id": roster.next_id(), "name": name}))
            return new

        new = self._ask("Name" + " (Enter if that is everyone)" * bool(roster.characters), named)
        if new is None:
            return False
        questions = _MAIN_NUMBERS[system.name]
        usual = system.sheet({})
        sheet = self._keys(system.sheet, [(key, str(usual[key])) for key in questions.sheet])
        new, who = new.but(sheet=sheet), new.id
        if questions.weapon:
            edit = self._ask("  Weapon", lambda a: Edit.of({"who": who, "weapon": a}), "Punch")
            values = self._keys(system.weapon, list(questions.weapon), keep_defaults=True)
            new = new.edited(edit.but(values=values), system)
        characters.save(campaign, new)
        return True

    def _keys(
        self, form: type[Form], keys: list[tuple[str, str]], *, keep_defaults: bool = False
    ) -> Values:
        values: Values = {}
        for key, usual in keys:
            label = (
                form.fields()[key].label if key != "range" else "range in yards (Enter for melee)"
            )

            def read(answer: str, key: str = key, usual: str = usual) -> Values:
                typed = answer or usual * keep_defaults
                return form.revise(values, {key: typed})  # noqa: B023

            values = self._ask(f"  {label}" + f" [{usual}]" * bool(usual), read)
        return values

    def _ask(self, question: str, read: Callable[[str], T], usual: str = "") -> T:
        while True:
            answer = self.prompt.ask(question + f" [{usual}]" * bool(usual) + ": ").strip()
            try:
                return read(answer or usual)
            except Refused as refusal:
                self.shell.fail(refusal)

    def _say(self, text: str) -> None:
        self.shell.write("\n".join(say(text, "bold")), False)
