from random import Random

import pytest

from fairtable_games.base import View
from fairtable_games.catalogue import settle_options
from fairtable_games.lotus import GAME
from fairtable_games.playout import play
from tests.games.lotus_positions import position

EASY, RANDOM = GAME.bots["easy"], GAME.bots["random"]


@pytest.mark.parametrize(
    ("board", "action"),
    [
        pytest.param("5:110", "5>8>11", id="jumps"),
        pytest.param("4:0 9:0 10:1", "9>10", id="covers a rival"),
        pytest.param("4:000 9:0 13:1", "4>7", id="takes the long move"),
        pytest.param("14:01", "pass", id="does not hand over the game"),
    ],
)
def test_easy(board, action):
    assert {EASY(View(position(board), 0), Random(seed)) for seed in range(20)} == {action}


@pytest.mark.parametrize(("players", "share"), [(2, 0.9), (4, 0.35)])
def test_easy_beats_random_players(players, share):
    chooser, options, games, wins = Random(1), settle_options(GAME, players, {}), 60, 0
    for game in range(games):
        bots = [EASY if seat == game % players else RANDOM for seat in range(players)]
        *_, (_, _, end) = play(GAME, players, options, bots, chooser)
        wins += end.request.winners == (game % players,)
    assert wins >= share * games
