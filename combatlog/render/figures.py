"""Statistics and the fairness of dice, as text and JSON."""

from collections.abc import Iterator, Mapping, Sequence

from combatlog.engine.kernel.core import System
from combatlog.engine.words.phrases import plural
from combatlog.render.data import Json
from combatlog.render.text import Cell, bar, say, table
from combatlog.service.fairness import FEWEST_ROLLS, Sample
from combatlog.service.history import SOURCES
from combatlog.service.stats import Breakdown, Longest, Share, Totals

_BAR, _SHORT_BAR = 26, 10


def totals_as_data(totals: Totals) -> Json:
    def record(best: Longest | None) -> Json | None:
        return best._asdict() if best else None

    return {
        **vars(totals),
        "damage_dealt": totals.dealt.total(),
        "damage_taken": totals.taken.total(),
        "dealt": {source: totals.dealt[source] for source in SOURCES},
        "taken": {source: totals.taken[source] for source in SOURCES},
        "spent": dict(totals.spent),
        "hit_rate": totals.hits / totals.attacks if totals.attacks else None,
        "longest_knockback": record(totals.longest_knockback),
        "longest_flight": record(totals.longest_flight),
    }


def stats_as_data(everyone: Mapping[str, Totals]) -> Json:
    return {"characters": {name: totals_as_data(totals) for name, totals in everyone.items()}}


def stats(everyone: Mapping[str, Totals], system: System, title: str) -> Iterator[str]:
    if not everyone:
        yield "Nobody has fought yet."
        return
    yield from say(title, "bold")
    dealt = {name: totals.dealt for name, totals in everyone.items()}
    taken = {name: totals.taken for name, totals in everyone.items()}
    for heading, by_source in (("damage dealt", dealt), ("damage taken", taken)):
        rows = (
            [name, *(str(points[source] or "") for source in SOURCES), str(points.total())]
            for name, points in by_source.items()
        )
        yield from ["", *table(rows, [heading, *SOURCES, "in all"], right=range(1, 7))]
    spendable = {name: pool.label for name, pool in system.pools.items() if not pool.capped}
    stuns = ["stunned"] if "stunned" in system.conditions else []
    heads = ["", "hits", "rate", *stuns, "knockouts", "knocked out", *spendable.values()]
    counts = (
        [
            name,
            f"{each.hits} of {each.attacks}",
            f"{each.hits / each.attacks:.0%}" if each.attacks else "",
            *(str(each.times_stunned or "") for _ in stuns),
            *(str(n or "") for n in (each.knockouts, each.knocked_out)),
            *(str(each.spent[pool] or "") for pool in spendable),
        ]
        for name, each in everyone.items()
    )
    yield from ["", *table(counts, heads, right=range(1, len(heads)))]

    def record(best: Longest | None) -> str:
        if best is None:
            return ""
        return f"{system.units.knockback(best.distance)}, {best.fight} #{best.entry}"

    records = [
        [n, record(t.longest_knockback), record(t.longest_flight)] for n, t in everyone.items()
    ]
    if records := [row for row in records if any(row[1:])]:
        yield from ["", *table(records, ["longest knockback", "dealt", "taken"])]


def dice_as_data(samples: Sequence[Sample]) -> Json:
    described = [s._asdict() | {"bins": [each._asdict() for each in s.bins]} for s in samples]
    return {"samples": described}


def dice(samples: Sequence[Sample]) -> Iterator[str]:
    if not samples:
        yield "No dice have been rolled: too few rolls to say."
    charted = [s for place, s in enumerate(samples) if place == 0 or s.p_value is not None]
    for place, sample in enumerate(charted):
        average = f"average {sample.mean:.1f} against {sample.expected_mean:.1f} expected"
        if place:
            yield ""
        yield from say(f"{_name(sample)}: {plural(sample.rolls, 'roll')}, {average}", "bold")
        most = max(max(each.seen, each.expected) for each in sample.bins)
        top = sample.bins[-1].high
        rows: list[list[Cell]] = [
            [
                str(low) if low == high else f"{low}+" if high == top else f"{low}-{high}",
                str(seen),
                (bar(seen, most, _BAR), "accent"),
                (f"{expected:.1f}", "dim"),
                (bar(expected, most, _BAR), "dim"),
            ]
            for low, high, seen, expected in sample.bins
        ]
        yield from table(rows, ["total", "seen", "", "expected", ""], right=[0, 1, 3], indent=2)
        yield from say(_verdict(sample), "warn" if sample.verdict == "unusual" else "")
    if rest := [f"{_name(s)} ({s.rolls})" for s in samples if s not in charted]:
        yield from ["", *say(f"Too few rolls to say: {'; '.join(rest)}.", "dim")]


def _name(sample: Sample) -> str:
    return f"{sample.dice}, {'typed' if sample.source == 'typed' else 'rolled by the program'}"


def _verdict(sample: Sample) -> str:
    if sample.p_value is None:
        return f"That is too few rolls to say. It takes at least {FEWEST_ROLLS}."
    often = "less than 0.1%" if sample.p_value < 0.001 else f"{sample.p_value:.1%}"
    chance = f"fair dice stray this far {often} of the time (chi-squared test)"
    return f"{sample.verdict.capitalize()}: {chance}."


def breakdown_as_data(found: Breakdown) -> Json:
    def share(each: Share) -> Json:
        told: Json = {"name": each.name, "dealt": each.dealt, "taken": each.taken}
        told |= {} if found.by == "foe" else {"attacks": each.attacks, "hits": each.hits}
        return told | ({"session": each.session, "date": str(each.day)} if each.session else {})

    return {"name": found.name, "by": list(map(share, found.shares)), "other_taken": found.other}


def breakdown(found: Breakdown, period: str) -> Iterator[str]:
    yield from say(", ".join(filter(None, [f"{found.name}, by {found.by}", period])), "bold")
    shares = [
        *found.shares,
        *([Share("falls and the like", taken=found.other)] if found.other else []),
    ]
    most = max((max(each.dealt, each.taken) for each in shares), default=0)

    def row(each: Share) -> Iterator[Cell]:
        yield from [str(each.session), str(each.day)] if found.by == "session" else []
        yield each.name
        yield from [f"{each.hits} of {each.attacks}" if each.attacks else ""] if has_hits else []
        yield from (str(each.dealt or ""), (bar(each.dealt, most, _SHORT_BAR), "accent"))
        yield from (str(each.taken or ""), (bar(each.taken, most, _SHORT_BAR), "bad"))

    has_hits = found.by != "foe"
    heads = ["", "date"] if found.by == "session" else []
    heads += [found.by, *(["hits"] if has_hits else []), "dealt", "", "taken", ""]
    right = [place for place, head in enumerate(heads) if head in ("hits", "dealt", "taken")]
    yield from (
        table((list(row(each)) for each in shares), heads, right=right)
        if shares
        else ["Nothing yet."]
    )
