"""The plain game: who starts, moving, capturing, the home and winning."""

import pytest

from fairtable_games.base import Decide, IllegalActionError, Over, Roll
from tests.games.positions import after, moves, new_game, places, position


def test_every_seat_rolls_in_order_and_the_highest_starts():
    state = new_game(3)
    for seat, face in enumerate([1, 6, 5]):
        assert state.request == Roll(seat, picks_starter=True)
        state = after(state, face)
    assert state.request == Roll(1)
    assert places(state) == ["", "", ""]


def test_only_the_seats_tied_for_highest_roll_again():
    state = after(new_game(4), 2, 5, 2, 5)
    for seat, face in [(1, 1), (3, 1), (1, 1), (3, 2)]:
        assert state.request == Roll(seat, picks_starter=True)
        state = after(state, face)
    assert state.request == Roll(3)


@pytest.mark.parametrize("face", range(1, 7))
def test_only_a_one_or_a_six_leaves_the_base(face):
    assert moves(position("", ""), face) == ({"base>0"} if face in (1, 6) else set())


def test_a_marble_moves_exactly_the_roll():
    assert moves(position("3 17 44 h4", ""), 4) == {"3>7", "17>21", "44>h2"}
    assert moves(position("h1", ""), 2) == {"h1>h3"}


def test_a_marble_may_jump_its_own_colour_but_not_land_on_it():
    assert moves(position("3 5", ""), 3) == {"3>6", "5>8"}
    assert moves(position("3 5", ""), 2) == {"5>7"}


@pytest.mark.parametrize(("marbles", "face"), [("46 h2", 3), ("h1 h2 h4", 2), ("45 h1", 4)])
def test_a_marble_may_not_jump_in_the_home(marbles, face):
    assert moves(position(marbles, ""), face) == set()


def test_landing_on_an_opponent_sends_it_back():
    assert places(after(position("25", "4 9"), 3, "25>28")) == ["28", "9"]


def test_a_start_hole_is_not_safe():
    assert places(after(position("22", "0"), 2, "22>24")) == ["24", ""]


def test_entering_captures():
    assert places(after(position("", "24"), 1, "base>0")) == ["0", ""]


def test_the_home_is_safe():
    # Our 23 is the hole that the opponent's track would reach if it did not turn into h1.
    assert places(after(position("21", "h1"), 2, "21>23")) == ["23", "h1"]
    assert places(after(position("46", "23"), 1, "46>h1")) == ["h1", "23"]


def test_the_turn_passes_on_and_wraps_round():
    assert after(position("3", "", ""), 2, "3>5").request == Roll(1)
    assert after(position("", "", "3", turn=2), 2, "3>5").request == Roll(0)


def test_a_six_gives_another_roll_any_number_of_times():
    state = after(position("0", ""), 6, "0>6", 6, "6>12", 6, "12>18", 6, "18>24")
    assert state.request == Roll(0)


def test_a_one_gives_no_other_roll():
    assert after(position("", ""), 1, "base>0").request == Roll(1)


def test_four_marbles_home_win_at_once_even_on_a_six():
    state = after(position("", "41 h2 h3 h4", turn=1), 6, "41>h1")
    assert (state.request, state.legal()) == (Over((1,)), ())
    with pytest.raises(IllegalActionError, match="game is over"):
        after(state, 3)


def test_the_game_goes_on_when_the_only_marble_would_overshoot_home():
    state = after(position("46 h2 h3 h4", ""), 5)
    assert (state.request, state.legal()) == (Roll(1), ())


def test_an_overshooting_six_is_not_accepted():
    assert moves(position("45 10 h3 h4", ""), 6) == {"10>16"}
    with pytest.raises(IllegalActionError, match="not a legal move"):
        after(position("45", ""), 6, "45>h4")


def test_a_six_that_moved_nothing_gives_another_roll():
    assert after(position("45 h2 h3 h4", ""), 6).request == Roll(0)


@pytest.mark.parametrize("face", [3, 6])
def test_a_player_cannot_roll_again_in_place_of_moving(face):
    state = after(position("3", ""), face)
    assert state.request == Decide(0)
    with pytest.raises(IllegalActionError, match="must be played before"):
        after(state, 6)


def test_a_marble_never_runs_past_its_home():
    reached = [moves(position("46", ""), face) - {"base>0"} for face in range(1, 7)]
    assert reached == [{"46>h1"}, {"46>h2"}, {"46>h3"}, {"46>h4"}, set(), set()]


def test_a_marble_that_is_jumped_is_not_captured():
    assert places(after(position("25", "2 3 5"), 3, "25>28")) == ["28", "2 3 5"]


def test_a_marble_cannot_enter_onto_its_owners_marble():
    assert moves(position("0", ""), 6) == {"0>6"}
    with pytest.raises(IllegalActionError):
        after(position("0", ""), 1, "base>0")


def test_a_player_who_can_move_must():
    with pytest.raises(IllegalActionError, match=r"must move\. Choose from: 3>5\."):
        after(position("3", ""), 2, "pass")


@pytest.mark.parametrize("state", [new_game(), position("3", "")])
@pytest.mark.parametrize(
    "action",
    ["roll 03", "roll 7", "roll 0", "roll", "roll 3 ", "Roll 3", "roll 3 4", "roll ٣", "3>5", ""],
)
def test_a_roll_has_one_spelling(state, action):
    with pytest.raises(IllegalActionError, match=r"A roll is due.*roll 1 to roll 6"):
        state.apply(action)


@pytest.mark.parametrize("action", ["03>5", "3 > 5", "3>5\n", "p:3>5", "3>6", "4>6", "PASS", ""])
def test_a_move_has_one_spelling(action):
    with pytest.raises(IllegalActionError, match="not a legal move with a 2"):
        after(position("3", ""), 2, action)


def test_games_with_different_options_are_unequal():
    assert new_game() != new_game(shortcut=True)
