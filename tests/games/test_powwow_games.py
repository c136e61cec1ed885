"""Whole games: a recorded one, seeded random ones, and the bots."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from fairtable_games import trace
from fairtable_games.base import DEALT, SWAPPED, Decide, Swap, View
from fairtable_games.catalogue import settle_options
from fairtable_games.playout import play
from fairtable_games.powwow import GAME
from tests.games.test_powwow_rules import to_move

EXAMPLE = Path(__file__).parents[1] / "data" / "powwow.jsonl"
OPTIONS = settle_options(GAME, 2, {})
RANDOM, EASY = GAME.bots["random"], GAME.bots["easy"]


def game(bots, seed):
    return list(play(GAME, len(bots), OPTIONS, bots, Random(seed)))


def test_the_example_trace_replays_with_identical_legal_moves():
    header, *lines, ending = map(json.loads, EXAMPLE.read_text(encoding="utf-8").splitlines())
    assert header == trace.header(GAME, 2, {})
    state = GAME.start(2, OPTIONS).apply(DEALT)
    for recorded in lines:
        line = trace.line(state, recorded["action"])
        assert Counter(line.pop("legal", [])) == Counter(recorded.pop("legal", []))
        assert (line, trace.ending(state)) == (recorded, None)
        state = state.apply(line["action"])
        if isinstance(state.request, Swap):
            state = state.apply(SWAPPED)
    assert trace.ending(state) == ending


@pytest.mark.parametrize("players", GAME.players)
def test_a_random_game_has_about_52_moves_and_8_swaps(players):
    games = [game([RANDOM] * players, seed) for seed in range(200)]
    verbs = Counter(action.split()[0] for steps in games for _, action, _ in steps)
    assert verbs["move"] / len(games) == pytest.approx(52, abs=3)
    assert verbs["swap"] / len(games) == pytest.approx(8, abs=1)


@pytest.mark.parametrize("players", GAME.players)
def test_stones_are_conserved_and_no_card_is_known_before_the_end(players):
    for before, action, after in game([RANDOM] * players, seed=players):
        picture = before.picture()
        assert picture["supply"] + sum(picture["stones"]) == 25
        assert picture["shown"] is None
        assert {before.apply(action)} == {after}
    assert len(after.picture()["shown"]) == max(players, 3)


def test_easy_beats_three_random_players_most_of_the_time():
    endings = [game([EASY, RANDOM, RANDOM, RANDOM], seed)[-1][2] for seed in range(100)]
    assert sum(ending.request.winners == (0,) for ending in endings) >= 60


def test_easy_finishes_its_own_runner_and_holds_back_another():
    state = to_move(39, markers=(5, 5, 5, 5, 0))
    assert EASY(View(state, 0, ("red", "blue")), Random(0)) == "move 5+"
    assert EASY(View(state, 0, ("green", "blue")), Random(0)) == "move 5-"


def test_easy_gives_away_its_worse_card():
    state = to_move(5, players=4).apply("move 1+")
    assert EASY(View(state, 0, ("red", "blank")), Random(0)).endswith(" 2")
    assert EASY(View(state, 0, ("blue", "red")), Random(0)).endswith(" 1")


@pytest.mark.parametrize("hand", [(), (None, None), ("red", None)])
@pytest.mark.parametrize("level", ["easy", "strong"])
def test_a_bot_plays_on_without_seeing_its_cards(level, hand):
    for state, _, _ in game([RANDOM] * 3, seed=0):
        if isinstance(state.request, Decide):
            view = View(state, state.request.seat, hand)
            assert GAME.bots[level](view, Random(0)) in state.legal()
