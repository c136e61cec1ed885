"""What every game must tell a sensor board."""

from itertools import combinations

import pytest

from fairtable_games.catalogue import GAMES
from fairtable_games.conformance.showing import MAX_PLACES
from fairtable_games.powwow.board_file import MAX_TRACK
from fairtable_games.wahoo.board import BOARDS as WAHOO_BOARDS
from tests.games.test_conformance import GAMES as EVERY_VERSION
from tests.games.test_conformance import every_table, new_game, played

# With no places, but with its ending and a longer sequence number than any that is sent.
BOARD_LINE = "$BOARD,4294967295,*FFFF\r\n"


def assert_fits(state):
    places = state.layout().places
    assert len({place.id for place in places}) == len(places)
    assert len({place.label for place in places}) == len(places)
    assert all(place.sensors >= 1 for place in places)
    assert len(places) <= MAX_PLACES == 256 - len(BOARD_LINE)
    assert state.counts().keys() <= {place.id for place in places}


def totals(name, players):
    return [sum(state.counts().values()) for state in played(name, players)]


def look_alikes(name, players):
    """The pairs of actions, legal at one moment, that a board cannot tell apart."""
    for state in played(name, players)[::3]:
        pictures = {action: state.apply(action).counts() for action in state.legal()}
        yield from ((a, b) for a, b in combinations(pictures, 2) if pictures[a] == pictures[b])


@every_table
def test_a_layouts_name_stands_for_one_set_of_places(name, players):
    ours = new_game(name, players).layout()
    layouts = (
        new_game(id_, n).layout() for id_, game in EVERY_VERSION.items() for n in game.players
    )
    assert {layout for layout in layouts if layout.name == ours.name} == {ours}


@pytest.mark.parametrize("board", WAHOO_BOARDS)
def test_every_wahoo_board_fits(board):
    assert_fits(new_game("wahoo", 2, {"board": board}))


def test_the_longest_pow_wow_track_fits():
    (board,) = GAMES["powwow"].options
    assert_fits(new_game("powwow", 2, {"board": board.default | {"track": MAX_TRACK}}))


@pytest.mark.parametrize("players", GAMES["wahoo"].players)
def test_wahoo_keeps_every_marble_and_has_a_sensor_for_it(players):
    assert set(totals("wahoo", players)) == {4 * players}
    for state in played("wahoo", players)[::10]:
        counts = state.counts()
        assert all(counts.get(place.id, 0) <= place.sensors for place in state.layout().places)


@pytest.mark.parametrize("players", GAMES["lotus"].players)
def test_lotus_pieces_only_leave_and_one_at_a_time(players):
    pieces = totals("lotus", players)
    assert {pieces[index] - left for index, left in enumerate(pieces[1:])} == {0, 1}


@pytest.mark.parametrize("players", GAMES["powwow"].players)
def test_pow_wow_shows_every_runner_that_has_not_finished(players):
    for state in played("powwow", players):
        on_track = sum(count for place, count in state.counts().items() if place.isdigit())
        assert on_track + sum(at > state.race.board.track for at in state.race.runners) == 6


def test_some_actions_look_alike_so_a_board_must_be_able_to_ask():
    assert any(look_alikes("powwow", 3))


@pytest.mark.parametrize("name", ["wahoo", "lotus"])
def test_no_two_actions_of_a_sampled_race_look_alike(name):
    assert not [pair for players in GAMES[name].players for pair in look_alikes(name, players)]
