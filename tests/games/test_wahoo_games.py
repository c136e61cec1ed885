"""Whole games, played at random from a seed."""

import re
from itertools import product
from random import Random

import pytest

from fairtable_games.base import Decide, Over
from tests.games.positions import random_game

TABLES = [
    (board, players, partners)
    for board, most in [("classic", 4), ("wide", 4), ("six", 6)]
    for players in range(2, most + 1)
    for partners in ([False, True] if players in (4, 6) else [False])
]
HOUSE_RULES = {"pass_own": False, "centre_exit": "last", "one_rolls_again": True}
HOUSE_RULES |= {"three_sixes": True}
STYLES = [{}, {"shortcut": True}, {"shortcut": True, **HOUSE_RULES}]


def hole(picture, seat, place):
    """A name for a place that is the same whoever's marble stands there."""
    if place.isdigit():
        start = picture["seats"][seat]["arm"] * picture["perArm"]
        return (start + int(place)) % (picture["arms"] * picture["perArm"])
    return place if place == "c" else (seat, place)


def check_move(before, action, after):
    """No hole is shared, and only the chosen marble and its victim change places."""
    old, new = before.picture(), after.picture()
    taken = [
        hole(new, seat, place)
        for seat, drawn in enumerate(new["seats"])
        for place in drawn["marbles"]
        if place != "base"
    ]
    assert len(taken) == len(set(taken))
    changes = {
        seat: (was, now)
        for seat, drawn in enumerate(new["seats"])
        for was, now in zip(old["seats"][seat]["marbles"], drawn["marbles"], strict=True)
        if was != now
    }
    if action == "pass":
        assert not changes
        return
    last = new["last"]
    assert {"action": action, **last} in old["moves"]
    assert changes.pop(last["seat"]) == tuple(action.removeprefix("p:").split(">"))
    if last["captures"] is not None:
        was, now = changes.pop(last["captures"])
        assert now == "base"
        assert hole(new, last["captures"], was) == hole(new, last["seat"], last["to"])
        assert last["captures"] not in before.rules.team(last["seat"])
    assert not changes


@pytest.mark.parametrize(("table", "style"), list(product(TABLES, STYLES)), ids=str)
def test_random_games_keep_the_invariants(table, style):
    board, players, partners = table
    names = ["Ann"] * players
    steps = random_game(Random(str(table)), players, board=board, partners=partners, **style)
    for before, action, after in steps:
        legal = before.legal()
        assert len(legal) == len(set(legal))
        if isinstance(before.request, Decide):
            check_move(before, action, after)
        else:
            assert (legal, after.marbles) == ((), before.marbles)
        sentence = before.narrate(action).format(*names)
        assert re.fullmatch(r"Ann [A-Za-z1-6 ,.:']+[\w][.!]", sentence)
    assert isinstance(after.request, Over)
    assert len(after.request.winners) == (2 if partners else 1)
    for seat in after.request.winners:
        assert sorted(after.picture()["seats"][seat]["marbles"]) == ["h1", "h2", "h3", "h4"]


@pytest.mark.parametrize(("players", "expected"), [(2, 150), (4, 375)])
def test_the_average_length_of_a_random_game(players, expected):
    chooser, games = Random(players), 100
    decisions = sum(
        isinstance(before.request, Decide)
        for _ in range(games)
        for before, _, _ in random_game(chooser, players)
    )
    assert decisions / games == pytest.approx(expected, rel=0.08)


def test_a_seed_repeats_its_game():
    assert list(random_game(Random(1), 2)) == list(random_game(Random(1), 2))
    assert list(random_game(Random(1), 2)) != list(random_game(Random(2), 2))
