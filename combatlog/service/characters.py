"""Adding and changing characters. A change reaches the open fight as an entry of its own."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import NamedTuple

from combatlog.engine.combat.lineup import Change
from combatlog.engine.history.roster import CharacterSaved
from combatlog.engine.history.timeline import Entry
from combatlog.engine.kernel.characters import SHELVES, USUAL, Character, Edit, Sheets, original
from combatlog.engine.kernel.core import State, System
from combatlog.engine.kernel.errors import Refused
from combatlog.engine.kernel.keys import FOES, SWITCHES, Value, Values, spelled, written
from combatlog.engine.kernel.names import fold, matching, pick
from combatlog.engine.kernel.options import action_of
from combatlog.service import lineup, wounds
from combatlog.service.log import Campaign, Fight, Recorded
from combatlog.service.recording import Recording, meta_of
from combatlog.service.view import View, if_it_can_be_made


class PoolSet(NamedTuple):
    """To give a value for a pool with no maximum is to set it, whatever had been spent or won."""

    pool: str
    before: int
    after: int


class Saved(NamedTuple):
    character: Character
    recorded: Recorded | None = None
    pools: tuple[PoolSet, ...] = ()


def add_character(
    campaign: Campaign,
    name: str,
    sheet: Mapping[str, Value] | None = None,
    how: Recording = Recording(),
) -> Character:
    values = _new_sheet(campaign.system, sheet or {})
    with campaign.writing():
        new = Character.of({"id": campaign.roster().next_id(), "name": name, "sheet": values})
        return save(campaign, new, how).character


def _new_sheet(system: System, given: Mapping[str, Value]) -> Values:
    """A foe or a mook is an NPC unless `npc` is given too, so that their numbers are hidden."""
    values = system.sheets.character.revise({}, given)
    is_the_gms = values.get("mook") or values.get("side") == FOES
    return values | {"npc": True} if is_the_gms and "npc" not in map(spelled, given) else values


def edit_character(campaign: Campaign, edit: Edit, how: Recording = Recording()) -> Saved:
    """Change a name, a sheet, a weapon or a power. A copy's changes last only for its fight."""
    with campaign.writing():
        edited = character = find(campaign, edit.who)
        edits = [edit.but(who=character.id)]
        edits += _no_longer_usual(campaign.system.sheets, character, edit)
        for each in edits:
            edited = campaign.system.sheets.edited(edited, each)
        if character.id in campaign.roster().characters:
            given = () if edit.item else campaign.system.sheets.spelled(edits[0]).values
            return save_with_pools(campaign, edited, given, how, edits)
        return Saved(edited, campaign.fight().record(Change(edits=tuple(edits)), how))


def _no_longer_usual(sheets: Sheets, owner: Character, edit: Edit) -> list[Edit]:
    """Only one attack is the usual one."""
    said = written(sheets.spelled(edit).values.get(USUAL, False)) if edit.item else ""
    if not SWITCHES.get(said.strip().lower()):
        return []
    return [
        Edit.on(owner.id, shelf, item.name, values={USUAL: False})
        for shelf in SHELVES
        for item in owner.items(shelf)
        if item.values.get(USUAL) and fold(item.name) != fold(edit.item or "")
    ]


def edit_item(
    campaign: Campaign, edit: Edit, how: Recording = Recording(), *, new: bool = False
) -> Saved:
    """A power that is an attack can be changed as a weapon too."""
    with campaign.writing():
        sheets, owner, typed = campaign.system.sheets, find(campaign, edit.who), edit.item or ""
        shelves = owner.shelves() | {item.name: edit.shelf for item in owner.items(edit.shelf)}
        name = (edit.power and sheets.require_powers().proper_name(typed)) or typed
        if not new:
            things = owner.powers if edit.power else sheets.attacks(owner)
            names = {thing.name: thing.name for thing in things}
            name = names.get(name) or pick(typed, names, f"{edit.shelf} of {owner.name}'s")
        elif had := next((each for each in shelves if fold(each) == fold(name)), None):
            raise Refused(f"{owner.name} already has {name}. `{shelves[had]} set` changes it.")
        shelf = shelves.get(name, edit.shelf)
        edit = Edit.on(edit.who, shelf, name, values=edit.values, remove=edit.remove)
        return edit_character(campaign, edit, how)


def find(campaign: Campaign, typed: str) -> Character:
    """A character of the campaign's, or a copy or an obstacle in the open fight."""
    roster = campaign.roster()
    known = {one.name: one for one in roster.characters.values()}
    if not matching(typed, known) and typed not in roster.characters:
        fight = campaign.open_fight()
        for one in fight.state().everyone.values() if fight else ():
            known.setdefault(one.name, one.character)
        return pick(typed, known, "character")
    return roster.find(typed)


def save_with_pools(
    campaign: Campaign,
    character: Character,
    given: Collection[str],
    how: Recording,
    edits: list[Edit] | None = None,
) -> Saved:
    """`given` are the keys that were typed or read, whether or not the sheet had those values."""
    system, old = campaign.system, campaign.roster().characters.get(character.id)
    loose = [name for name, pool in system.pools.items() if not pool.capped and name in given]
    if not (loose and old and any(wounds.fights_before(campaign, old.id))):
        return save(campaign, character, how, edits)
    had, full = wounds.entrant(campaign, old).pools, system.sheets.full_pools(character)
    pools = tuple(PoolSet(name, had[name], full[name]) for name in loose if had[name] != full[name])
    saved = save(campaign, character, how, edits)
    for name, points in wounds.entrant(campaign, character).pools.items():
        if (
            name in loose and points != full[name]
        ):  # The sheet has not changed, so a ruling sets it.
            reason = f"{system.pools[name].label} set on the sheet, from {points} to {full[name]}"
            ruling = {"who": character.id, "numbers": {name: full[name]}, "reason": reason}
            recorded = lineup.record(campaign, action_of(system, "ruling", ruling), how)
            saved = saved._replace(recorded=recorded)
    return saved._replace(pools=pools)


def pools_set_by(campaign: Campaign, old: Character, new: Character, seq: int) -> list[PoolSet]:
    """What a save at that row of the campaign did, by giving the sheet a new value."""
    pools, (was, now) = campaign.system.pools, map(campaign.system.sheets.full_pools, (old, new))
    changed = [name for name in now if not pools[name].capped and was[name] != now[name]]
    last = next(wounds.fights_before(campaign, old.id, seq), None) if changed else None
    if last is None:
        return []
    then = wounds.Supposed({last.number: last.timeline_before(seq)})
    had = wounds.entrant(campaign, old, None, seq, then).pools
    return [PoolSet(name, had[name], now[name]) for name in changed if had[name] != now[name]]


def save(
    campaign: Campaign,
    character: Character,
    how: Recording = Recording(),
    edits: list[Edit] | None = None,
    known: Character | None = None,
) -> Saved:
    """Store a character whole, and bring them and their copies up to date in the open fight.

    `known` is what the players are to know of them, if the edits do not say.
    """
    with campaign.writing():
        roster = campaign.roster()
        roster.check(character)
        old = roster.characters.get(character.id)
        meta = campaign.log.meta(**meta_of(how._replace(reason=None)))
        saved = CharacterSaved(meta=meta, character=character)
        if edits and not how.secret:  # To say again in the open what was secret is to tell it.
            told = map(campaign.system.sheets.spelled, edits)
            known = roster.known[character.id].learning(told, character)
        if known not in (None, saved.evolve(roster).known[character.id]):
            saved = saved.but(known=known)
        if character != old or saved.known:
            campaign.add_to_roster(saved)
        if old is None or not (fight := campaign.open_fight()):
            return Saved(character)
        changes = [
            edit.but(who=one.id)
            for one in fight.state().everyone.values()
            for edit in (old.edits_to(character) if edits is None else edits)
            if one.id == character.id or (original(one.id) == character.id and not edit.name)
        ]
        recorded = fight.record(Change(edits=tuple(changes)), how) if changes else None
        return Saved(character, recorded)


@contextmanager
def sheets_following(fight: Fight, entry: Entry, how: Recording) -> Iterator[None]:
    """Around the taking out of an entry, make the campaign's sheets follow those in the fight.

    A change in mid-fight went on both. Whatever has been changed again since is left alone.
    """
    if not isinstance(entry.action, Change):
        yield
        return
    campaign, ambiguous = fight.campaign, _ambiguous_names(fight)
    without_secrets = View(fight, players=True).without_secrets
    before = fight.state(), if_it_can_be_made(without_secrets)
    yield
    after = fight.state(), if_it_can_be_made(without_secrets)
    for who in dict.fromkeys(edit.who for edit in entry.action.edits):
        roster = campaign.roster()
        if who in roster.characters:
            true = _following(roster.characters[who], before[0], after[0])
            known = _following(roster.known[who], before[1], after[1])
            with suppress(Refused):  # Its old name may have been taken.
                save(campaign, true, Recording(signature=how.signature), [], known)
    for name in sorted(_ambiguous_names(fight) - ambiguous):
        raise Refused(f"That would leave two characters called {name}. Rename the other first.")


def _following(saved: Character, before: State | None, after: State | None) -> Character:
    was, now = (state and state.everyone.get(saved.id) for state in (before, after))
    return saved.following(was.character, now.character) if was and now else saved


def _ambiguous_names(fight: Fight) -> set[str]:
    """Those that mean one character in the current fight, and another on the roster."""
    if fight.is_superseded():
        return set()
    roster, everyone = fight.campaign.roster(), fight.state().everyone.values()
    return {
        one.name for one in everyone if (other := roster.named(one.name)) and other.id != one.id
    }
