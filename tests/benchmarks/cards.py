"""The time of a deal and of a swap among six node processes on loopback.

Each time runs from the first node's report of the step before the work to the last node's report
of the last shuffle.
"""

import statistics
import tempfile
import time
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path

from fairtable_node.cli.logs import audit_file
from fairtable_protocol.steps.showing import ShowStep
from fairtable_protocol.steps.shuffling import ShuffleStep
from tests.benchmarks.figures import at_most, row, runs
from tests.e2e.nodes import Node

NAMES = ("Ann", "Ben", "Cleo", "Dev", "Eve", "Finn")
BOARD = Path(__file__).parents[1] / "data" / "powwow-short.json"
# The pause keeps the next move from competing with the end of a swap.
BOTS = ("--auto", "random", "--pace", 0.1)


class Arrivals(set):
    """A node's reported steps, with the moment at which each was read."""

    def __init__(self):
        super().__init__()
        self.times = {}

    def add(self, report):
        step, _ = report
        self.times[step] = time.perf_counter()
        super().add(report)


def play(folder):
    """Plays one game. Returns its closed steps, and when each node reported them."""
    # A Node refuses to listen beyond loopback.
    maker, *guests = nodes = [Node(folder / name, name) for name in NAMES]
    with ExitStack() as cleanup:
        for node in nodes:
            node.reported = Arrivals()
            cleanup.callback(node.kill)
        maker.start("new", "powwow", "--players", len(nodes), "--option", f"board={BOARD}", *BOTS)
        for guest in guests:
            guest.start("join", maker.invite, *BOTS)
        for node in nodes:
            node.finish()
    links = []
    report = audit_file(maker.export(), links.append, quiet=True)
    assert report.verdict == "valid", report
    return links, [node.reported.times for node in nodes]


def is_card_work(link):
    return isinstance(link.step, ShuffleStep | ShowStep)


def durations(links, arrivals):
    """The seconds that each unbroken run of work on the cards took: the deal, then the swaps."""
    for is_work, run in groupby(links, is_card_work):
        if is_work:
            steps = [link.before.step for link in run]
            began = min(times[steps[0] - 1] for times in arrivals)
            yield max(times[steps[-1]] for times in arrivals) - began


def measure(quick):
    deals, swaps = [], []
    for _ in runs(quick):
        with tempfile.TemporaryDirectory() as folder:
            deal, *rest = durations(*play(Path(folder)))
        deals.append(deal)
        swaps += rest
    for name, seconds, limit in (("deal", deals, 1.5), ("swap", swaps, 0.2)):
        # A short game may have no swap.
        if seconds:
            work = f"A Pow Wow {name} among six nodes"
            yield row(work, "s", statistics.median(seconds), target=at_most(limit))
