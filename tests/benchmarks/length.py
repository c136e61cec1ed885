"""What a log ten times as long as usual costs."""

import random
import time
from contextlib import ExitStack, closing
from functools import partial
from statistics import median

from fairtable_games.catalogue import GAMES, settle_options
from fairtable_games.playout import play
from fairtable_node.loop import run_loop
from fairtable_node.storage import Store
from fairtable_protocol.audit import audit
from fairtable_protocol.export import export_lines
from tests.benchmarks.driver import PLAYERS, node_on, until
from tests.benchmarks.figures import at_most, in_turn, row, timed
from tests.benchmarks.processes import delays, play_table, scratch


def _usual_steps():
    game = GAMES["wahoo"]
    setup = game, PLAYERS, settle_options(game, PLAYERS, {}), [game.bots["easy"]] * PLAYERS
    return median(len(list(play(*setup, random.Random(seed)))) for seed in range(11))


async def _resume(table):
    async with node_on(table.folders[-1]) as node:
        seconds, sitting = timed(node.resume)
        assert sitting.play.log.position.step == table.steps
        return seconds


async def _catch_up(table, folder):
    async with node_on(folder) as node:
        sitting = node.join(table.invite, watch=True)
        # Getting in takes the same time at any length, and would flatter the ratio.
        await until(node, lambda: sitting.play is not None)
        began = time.perf_counter()
        await until(node, lambda: sitting.play.log.position.step == table.steps)
        return time.perf_counter() - began


def _prepare(cleanup, table):
    """Stops one node, to be resumed, and returns the measure of this table."""
    table.processes[-1].kill()
    table.processes[-1].wait()
    with closing(Store(table.folders[-1])) as store:
        lines = list(export_lines(store.log_of(None)))
    return partial(_seconds, cleanup, table, lines)


def _seconds(cleanup, table, lines):
    auditing, report = timed(audit, lines)
    assert (report.verdict, report.steps) == ("unfinished", table.steps), report
    return {
        "Audit": auditing,
        "Resume": run_loop(_resume(table)),
        "A spectator's catch-up": run_loop(_catch_up(table, scratch(cleanup))),
    }


def measure(quick):
    usual = 15 if quick else _usual_steps()
    with ExitStack() as cleanup:
        tables = [play_table(cleanup, "dragging", steps, 0) for steps in (10 * usual, usual)]
        long, short = in_turn(quick, *(_prepare(cleanup, table) for table in tables))
    for name, seconds in long.items():
        work = f"{name}, {10 * usual:,} steps"
        yield row(work, "s", seconds, f"{usual:,} steps", short[name], at_most(11))
    moves = list(delays(tables[0].reports, "move").values())
    tenth = len(moves) // 10
    late, early = median(moves[-tenth:]), median(moves[:tenth])
    yield row(
        "A move in the last tenth of that game", "ms", late, "first tenth", early, at_most(1.1)
    )
