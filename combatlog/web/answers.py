"""The shapes of the answers, for the API's description. Other keys may stand beside these."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from combatlog.engine.kernel.keys import Values


def shaped(shape: type[BaseModel], status: int = 200) -> dict[str, Any]:
    """A route's settings. The shape describes what `render` gives, and does not filter it."""
    return {"status_code": status, "response_model": None, "responses": {status: {"model": shape}}}


class Shape(BaseModel):
    model_config = ConfigDict(extra="allow", use_attribute_docstrings=True)


class Problem(Shape):
    """RFC 9457."""

    type: str
    title: str
    status: int
    detail: str
    rule: str | None = None
    """The clause that forbids it."""
    latest_entry: int | None = None
    """With 409."""


class Page(Shape):
    next: str | None
    """The `cursor` of the next page, or null on the last."""


class Campaign(Shape):
    id: str
    name: str
    system: str
    role: Literal["gm", "player"]
    rules: Values


class Campaigns(Page):
    campaigns: list[Campaign]


class Character(Shape):
    name: str
    sheet: dict[str, Any] = {}
    """With `weapons` and `powers`, left out of an NPC for the players."""
    weapons: list[dict[str, Any]] = []
    """With the powers that are attacks."""
    powers: list[dict[str, Any]] = []


class KnownPowers(Shape):
    powers: list[dict[str, Any]]


class Characters(Page):
    characters: list[Character]


class Fight(Shape):
    number: int
    name: str
    open: bool
    interlude: bool
    """It holds what happened between two fights."""
    began: str
    date: str
    """On which it was played."""
    session: int
    outcome: str
    secret: bool


class Fights(Page):
    fights: list[Fight]


class Owed(Shape):
    entry: int
    kind: str = Field(alias="for")
    who: str
    dice: str
    target_number: int | None = None


class Effect(Shape):
    name: str
    keys: Values
    against: str | None
    ends: str


class BorneEffect(Effect):
    on: list[str]
    scene: bool
    """Whether it is also on whoever joins."""


class Effects(Shape):
    effects: list[BorneEffect]


class Combatant(Shape):
    """The game's pools stand beside these. An obstacle has only its conditions."""

    conditions: list[str]
    side: str | None = None
    effects: list[Effect] = []
    parts: dict[str, list[str]] = {}
    """The limbs or weapons that a condition is about."""
    rounds: dict[str, int] = {}
    height: float = 0
    powers: list[dict[str, Any]] = []
    """Each with whether it `is_on`, and any `level` and `role`."""
    threshold: dict[str, Any] | None = None
    """The next level of the first pool that matters: `at`, and `what` happens there."""


class Status(Shape):
    fight: str
    ended: bool
    combatants: dict[str, Combatant]
    obstacles: dict[str, Combatant]
    owed: list[Owed]


class Question(Shape):
    text: str
    dice: str
    target_number: int | None
    choices: list[dict[str, Any]]
    """Each is an `option` and its `value`, which the roller may add to the answer."""
    answer: dict[str, Any]
    """Add `roll`, and post it as an entry."""


class Questions(Shape):
    questions: list[Question]


class Standing(Status):
    fight_number: int
    latest_entry: int
    """What a write gives as `expected_entry`, and a stream as `after`."""


class Event(Shape):
    type: str


class Entry(Shape):
    entry: int
    command: str
    text: str
    events: list[Event]
    rolls: list[dict[str, Any]]
    at: str
    by: str
    token: str | None
    """The id of the token that made it."""


class Entries(Page):
    fight: str
    entries: list[Entry]


class Recorded(Entry):
    fight: str
    fight_number: int
    owed: list[Owed]
    questions: list[Question]
    offers: list[dict[str, Any]]
    """What the table may want next. Post one's `answer` as an entry to take it up."""
    stale: list[str]
    """Warnings that later fights opened with wounds which this has changed."""
    later: list[dict[str, Any]] = []
    """For a change to an old fight: how it alters the first ten later ones, or would if carried."""
    carried: bool = False
    ended_fight: str | None = None
    """For a start: the fight that it has ended."""
    sheets: list[dict[str, Any]] = []
    """Values that were amended in a fight and not on the sheet, with the `command` to mend each."""


class Difference(Shape):
    before: Status
    after: Status
    changed: list[int]
    moot: list[int]


class Corrected(Recorded, Difference):
    pass


class Undone(Shape):
    """If it has made an entry in a fight, it has all the keys of a Corrected too."""

    before: Status | None
    after: Status | None
    changed: list[int]
    moot: list[int]

    said: str
    """What happened, in a sentence or two."""
    undone: str = ""
    redone: str = ""
    """One of the two says what it was."""


class Challenge(Shape):
    id: int
    fight: str
    fight_number: int
    entry: int
    by: str
    reason: str
    changes: list[str]
    outcome: Literal["open", "accepted", "let stand", "rejected"]
    verdict: dict[str, Any] | None
    """Its `by`, `reason`, and the `entry` of any amendment."""


class Challenges(Page):
    challenges: list[Challenge]


class Token(Shape):
    id: str
    role: Literal["gm", "player"]
    name: str
    characters: list[str]
    revoked: str | None


class Tokens(Shape):
    tokens: list[Token]


class Issued(Token):
    token: str
    link: str
    qr: dict[str, Any]
    """The link as a QR code: its `size` in modules, and an SVG `path` of the dark ones."""


class Imported(Shape):
    files: list[dict[str, Any]]
    characters: list[Character]


class Odds(Shape):
    hit: float
    past_defense: float
    damage: dict[str, float]
    knockback: dict[str, float]
    conditions: dict[str, float]
    not_counted: list[str]
    """The kinds of roll that may follow for the target, and are not in these figures."""
    exact: dict[str, Any]
    """The same, as fractions."""


class Reasons(Shape):
    who: str
    state: Combatant
    reasons: list[dict[str, Any]]


class History(Page):
    name: str
    damage_taken: int
    damage_dealt: int
    events: list[Event]


class Stats(Shape):
    characters: dict[str, dict[str, Any]] = {}
    by: list[dict[str, Any]] = []
    """In place of `characters`, if it was asked for: each has `name`, `dealt` and `taken`."""


class Session(Shape):
    number: int
    name: str
    date: str
    open: bool
    has_ended: bool
    fights: list[str]
    fight_numbers: list[int]


class Labelled(Shape):
    number: int
    name: str
    date: str
    checkpoint: str | None = None
    """Of a session that has been ended."""


class Sessions(Page):
    sessions: list[Session]


class Recap(Shape):
    title: str
    view: Literal["gm", "players"]
    sections: list[dict[str, Any]]
    """Each has `paragraphs` and `items`, whose sentences give their `fight` and `entries`."""
    markdown: str
    messages: list[str]
    """The same, in pieces of at most 2,000 characters for a chat."""


class Ledger(Shape):
    pool: str
    opening: int
    lines: list[dict[str, Any]]
    """Each has its `change`, the `balance`, what it was `for`, and its `kind`."""
    totals: dict[str, int]
    balance: int


class Dice(Shape):
    samples: list[dict[str, Any]]


class Found(Shape):
    entries: list[Entry]
    more: bool


class Audit(Shape):
    ok: bool
    findings: list[dict[str, Any]]


class Checkpoint(Shape):
    checkpoint: str
