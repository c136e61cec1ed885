from random import Random

import pytest

from fairtable_games.base import View
from fairtable_games.catalogue import settle_options
from fairtable_games.playout import play
from fairtable_games.wahoo import GAME
from tests.games.positions import after, position

EASY, RANDOM = GAME.bots["easy"], GAME.bots["random"]


def choices(bot, state, face):
    view = View(after(state, face), 0)
    return {bot(view, Random(seed)) for seed in range(20)}


def test_random_plays_every_legal_action():
    assert choices(RANDOM, position("3 20", ""), 1) == {"base>0", "3>4", "20>21"}


@pytest.mark.parametrize(
    ("state", "face", "action"),
    [
        pytest.param(position("5 20", "32"), 3, "5>8", id="captures"),
        pytest.param(position("10 20", "32"), 5, "10>15", id="runs from danger"),
        pytest.param(position("10 22", "1"), 5, "10>15", id="keeps out of danger"),
        pytest.param(position("10", ""), 1, "base>0", id="enters"),
        pytest.param(position("10 44", ""), 4, "44>h2", id="goes home"),
        pytest.param(position("0 10", "", shortcut=True), 5, "0>c", id="takes the shortcut"),
        pytest.param(position("", "", "5", "", partners=True), 2, "p:5>7", id="helps its partner"),
    ],
)
def test_easy(state, face, action):
    assert choices(EASY, state, face) == {action}


def test_easy_beats_three_random_players():
    chooser, options, wins = Random(1), settle_options(GAME, 4, {}), 0
    for game in range(60):
        bots = [EASY if seat == game % 4 else RANDOM for seat in range(4)]
        *_, (_, _, end) = play(GAME, 4, options, bots, chooser)
        wins += end.request.winners == (game % 4,)
    assert wins >= 33  # 55%, where a random player would win 25%
