"""Taking a ratio fairly: the sides take turns, and the medians are compared."""

import gc
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple


class Result(NamedTuple):
    what: str
    figures: str
    ratio: float
    at_least: float | None = None
    at_most: float | None = None

    def __str__(self) -> str:
        target, verdict = "", ""
        if self.at_least is not None:
            target, verdict = (
                f"≥ {self.at_least:g}",
                "met" if self.ratio >= self.at_least else "**missed**",
            )
        elif self.at_most is not None:
            target, verdict = (
                f"≤ {self.at_most:g}",
                "met" if self.ratio <= self.at_most else "**missed**",
            )
        return f"| {self.what} | {self.figures} | {self.ratio:.2f} | {target} | {verdict} |"


def in_turns(rounds: int, *sides: Callable[[], object]) -> list[float]:
    """Each side's median time in seconds. Who goes first rotates."""
    gc.collect()
    gc.freeze()  # Or whichever side sets off a collection would pay to search the benchmark's data.
    times: list[list[float]] = [[] for _ in sides]
    for turn in range(rounds):
        for offset in range(len(sides)):
            index = (turn + offset) % len(sides)
            start = time.perf_counter()
            sides[index]()
            times[index].append(time.perf_counter() - start)
    gc.unfreeze()
    return [median(each) for each in times]


def milliseconds(ours: float, theirs: float) -> str:
    if max(ours, theirs) >= 1:
        return f"{ours:.3g} s against {theirs:.3g}"
    return f"{1000 * ours:.3g} ms against {1000 * theirs:.3g}"


class Usage(NamedTuple):
    seconds: float
    megabytes: float


# A child inherits its parent's peak memory on Linux, so a small process must stand between.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def usage(command: Sequence[str]) -> Usage:
    start = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-S", "-c", _MEASURE, *command])
    return Usage(
        time.perf_counter() - start, int(peak) / (2**20 if sys.platform == "darwin" else 2**10)
    )
