"""Random games of Wahoo, beside OpenSpiel's C++ Mensch ärgere dich nicht."""

import random
import time
from functools import partial

import pyspiel

from fairtable_games import bots
from fairtable_games.catalogue import GAMES, settle_options
from fairtable_games.playout import play
from tests.benchmarks.driver import PLAYERS
from tests.benchmarks.figures import at_least, in_turn, row

WAHOO = GAMES["wahoo"]
OPTIONS = settle_options(WAHOO, PLAYERS, {})
ROLLS = [f"roll {face}" for face in range(1, 7)]
MAEDN = pyspiel.load_game(f"maedn(players={PLAYERS})")


def _ours(chooser):
    state, actions, rolls = WAHOO.start(PLAYERS, OPTIONS), 0, 0
    while not state.winners:
        if legal := state.legal():
            actions += 1
        else:
            rolls += 1
        state = state.apply(chooser.choice(legal or ROLLS))
    return actions, rolls


def _with_bots(chooser):
    actions = rolls = 0
    for before, _, _ in play(WAHOO, PLAYERS, OPTIONS, [bots.random] * PLAYERS, chooser):
        if before.legal():
            actions += 1
        else:
            rolls += 1
    return actions, rolls


def _theirs(chooser):
    state, actions, rolls = MAEDN.new_initial_state(), 0, 0
    while not state.is_terminal():
        if state.is_chance_node():
            rolls += 1
        else:
            actions += 1
        # The die is even, so chance needs no weights.
        state.apply_action(chooser.choice(state.legal_actions()))
    return actions, rolls


def _rates(game, seconds):
    chooser, counts, began = random.Random(0), [], time.perf_counter()
    while (spent := time.perf_counter() - began) < seconds:
        counts.append(game(chooser))
    actions, rolls = map(sum, zip(*counts, strict=True))
    return {"players' actions": actions / spent, "rolls": rolls / spent}


def measure(quick):
    # The first game works out the board's routes.
    _ours(random.Random(0))
    games = (partial(_rates, game, 0.05) for game in (_ours, _with_bots, _theirs))
    # Many short runs, since the machine's speed drifts within a second.
    ours, with_bots, theirs = in_turn(quick, *games, times=20)
    for work, rates, name, target in (
        ("Random playouts", ours, "players' actions", at_least(0.5)),
        ("Random playouts", ours, "rolls", None),
        ("The same through `play`, with bots", with_bots, "players' actions", None),
    ):
        yield row(f"{work}, {name}", "a second", rates[name], "OpenSpiel", theirs[name], target)
