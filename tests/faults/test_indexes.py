"""Every table that is derived from the events is changed, a column at a time."""

from combatlog.store import schema
from tests.faults.length import in_each_game, sampled

DERIVED = sorted(schema.metadata.tables.keys() - {"events", "tokens", "seats"})
LOSING_A_SUMMARY = {("summaries", None), ("summaries", "campaign"), ("summaries", "stale")}
"""That need be no error: the fight is then read from its events."""


def changed(value):
    if isinstance(value, str) or value is None:
        return f"{value}x"
    return value + 1_000


def damages():
    for table in DERIVED:
        yield from ((table, column) for column in (None, *schema.metadata.tables[table].columns))


def answers(gm):
    return [gm(line) for line in ("stats", "stats --players", "session list", "fight list")]


@in_each_game
def test_a_change_to_any_column_of_any_index_is_named_and_mended(everything, raw):
    before, answered = raw.contents(), answers(everything)
    for table, column in sampled(damages(), few=8):
        names = [each.name for each in schema.metadata.tables[table].columns]
        row = dict(
            zip(names, min(before[table], key=lambda row: (None in row, str(row))), strict=True)
        )
        known = {name: value for name, value in row.items() if value is not None}
        which = " AND ".join(f"{name} = ?" for name in known)
        if column is None:
            raw(f"DELETE FROM {table} WHERE {which}", *known.values())
        else:
            old = row[column.name]
            new = not old if column.type.python_type is bool else changed(old)
            raw(f"DELETE FROM {table} WHERE {which}", *known.values())
            raw(
                f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))}) ON CONFLICT DO NOTHING",
                *(row | {column.name: new}).values(),
            )
        reply = everything.attempt("--json audit")
        said = [finding["message"] for finding in reply.json.get("findings", [])]
        if (table, getattr(column, "name", None)) in LOSING_A_SUMMARY and reply.status == 0:
            assert answers(everything) == answered
        else:
            assert any(f"index table {table} is wrong" in each for each in said), (
                table,
                column,
                reply,
            )
        everything("reindex")
        assert raw.contents() == before
