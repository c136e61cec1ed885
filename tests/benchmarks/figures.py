"""What every benchmark shares: runs taken in turn, and the rows of the table."""

import time
from statistics import median
from typing import NamedTuple

RUNS = 5
HEADING = "| Work | Fairtable | Beside | Ratio | Target |\n|---|---|---|---|---|"


class Target(NamedTuple):
    words: str
    limit: float

    def judge(self, value):
        met = value >= self.limit if self.words == "at least" else value <= self.limit
        return f"{self.words} {self.limit:g}: {'met' if met else '**missed**'}"


def at_most(limit):
    return Target("at most", limit)


def at_least(limit):
    return Target("at least", limit)


def row(work, unit, ours, peer="", theirs=None, target=None):
    """The target applies to the ratio or, with nothing to compare, to our own figure."""
    judged, beside, ratio = ours, "", ""
    if theirs is not None:
        judged = ours / theirs
        beside, ratio = f"{peer}: {_amount(theirs, unit)}", f"{judged:.2f}"
    cells = work, _amount(ours, unit), beside, ratio, target.judge(judged) if target else ""
    return f"| {' | '.join(cells)} |"


def _amount(value, unit):
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def runs(quick):
    return range(1 if quick else RUNS)


def in_turn(quick, *measures, times=1):
    """Alternates, so that a change of load hits all alike. Each measure returns named figures,
    and the result is the median of each."""
    rounds = [[measure() for measure in measures] for _ in runs(quick) for _ in range(times)]
    return [
        {name: median(run[name] for run in taken) for name in taken[0]}
        for taken in zip(*rounds, strict=True)
    ]


def timed(work, *arguments):
    """The seconds that `work` took, and its result."""
    began = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - began, result
