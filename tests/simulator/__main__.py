"""python -m tests.simulator --games N [--first-seed S], or --seed S to watch one game."""

import argparse
import gc
import sys
import time
import traceback
from collections import Counter

from tests.simulator.world import simulate

_GAMES_PER_PROGRESS_LINE = 100


def run(seeds, verbose=False):
    counts, failed = Counter(), []
    for played, seed in enumerate(seeds, 1):
        try:
            counts.update(simulate(seed, verbose))
        except Exception:
            failed.append(seed)
            traceback.print_exc(limit=-3, file=sys.stdout)
            print(f"Seed {seed} failed. Rerun it: python -m tests.simulator --seed {seed}")
        if played % _GAMES_PER_PROGRESS_LINE == 0:
            spent = f"{time.process_time():.0f} s of CPU"
            print(f"{played} of {len(seeds)} games, {len(failed)} failed, {spent}", flush=True)
    for name, count in sorted(counts.items()):
        print(f"{count:>10,}  {name}")
    print(f"{len(seeds) - len(failed):,} of {len(seeds):,} games passed.")
    if failed:
        print("Failed seeds:", *failed)
    return 1 if failed else 0


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.simulator")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--games", type=int, help="how many games to play")
    what.add_argument("--seed", type=int, help="play this one game, and print all that happens")
    parser.add_argument("--first-seed", type=int, default=0, help="the first game's seed")
    given = parser.parse_args(arguments)
    if given.seed is not None:
        return run([given.seed], verbose=True)
    if given.games < 1:
        parser.error("--games must be at least 1")
    return run(range(given.first_seed, given.first_seed + given.games))


if __name__ == "__main__":
    # A game makes many objects and few cycles, so the collector need not look so often.
    gc.set_threshold(100_000)
    sys.exit(main())
