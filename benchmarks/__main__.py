"""Print the table of docs/performance.md. It needs the extra `benchmarks`, and Postgres."""

import shutil
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import click

import combatlog
from benchmarks import against_peer, at_scale, campaigns, odds
from benchmarks.timing import Result
from tests.cluster import HOW_TO_GET_IT, Cluster, programs

PARTS = ("peer", "campaign", "fight", "start-up", "odds", "bulk")


@click.command()
@click.option("--events", default=1_000_000, help="The size of the large campaign.")
@click.option("--keep", type=click.Path(path_type=Path), help="A folder to keep the campaigns in.")
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
def main(events: int, keep: Path | None, parts: tuple[str, ...]) -> None:
    """Run the benchmarks, or only some PARTS of them."""
    click.echo("| what | figures | ratio | target | |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for result in _results(events, keep or Path(folder), Path(folder), parts or PARTS):
            click.echo(result)


def _results(events: int, store: Path, scratch: Path, parts: tuple[str, ...]) -> Iterator[Result]:
    def campaign(size: int) -> Path:
        if not (path := store / f"campaign-{size}.db").exists():
            click.echo(f"Playing a campaign of {size:,} events...", err=True)
            campaigns.large(scratch / "unfinished.db", size)
            store.mkdir(exist_ok=True)
            shutil.move(scratch / "unfinished.db", path)
        return path

    if "peer" in parts:
        yield from _against_the_peer(campaign(events // 10), scratch)
    if "campaign" in parts:
        yield from at_scale.in_a_large_campaign(campaign(events), campaign(0), scratch)
    if "fight" in parts:
        yield from at_scale.in_a_long_fight(scratch)
    if "start-up" in parts:
        yield from at_scale.start_up(scratch)
    if "odds" in parts:
        yield from odds.quick_odds(scratch)
    if "bulk" in parts:
        yield from at_scale.in_bulk(campaign(events), campaign(events // 10), campaign(0), scratch)


def _against_the_peer(db: Path, scratch: Path) -> Iterator[Result]:
    if not programs():
        raise click.ClickException(HOW_TO_GET_IT)
    export, numbers = scratch / "for-the-peer.jsonl", count()
    with combatlog.open(db) as log, export.open("w", encoding="utf-8") as file:
        file.writelines(combatlog.export_lines(log.campaign()))
    yield from against_peer.compare("SQLite", lambda: str(scratch / f"{next(numbers)}.db"), export)
    cluster = Cluster()
    cluster.start()
    try:
        yield from against_peer.compare("Postgres", cluster.new_database, export)
    finally:
        cluster.stop()
        shutil.rmtree(cluster.folder)


main()
