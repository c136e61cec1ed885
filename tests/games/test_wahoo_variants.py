"""The boards, the shortcut, partners, the house rules, and the options that choose them."""

import pytest

from fairtable_games.base import Decide, Over, Roll
from fairtable_games.catalogue import settle_options
from fairtable_games.options import SetupError
from fairtable_games.wahoo import GAME
from tests.games.positions import after, moves, new_game, places, position

HOME = "h1 h2 h3 h4"


@pytest.mark.parametrize(
    ("board", "corner", "last_hole", "diagonal", "last_corner"),
    [("classic", 4, 46, 28, 40), ("wide", 5, 54, 33, 47), ("six", 5, 82, 47, 75)],
)
def test_the_landmarks_of_each_board(board, corner, last_hole, diagonal, last_corner):
    def moves_of(marble, face, **options):
        return moves(position(str(marble), "", board=board, shortcut=True, **options), face)

    assert moves_of(last_hole, 1) == {"base>0", f"{last_hole}>h1"}
    assert moves_of(0, corner + 1) == {"0>c", f"0>{corner + 1}"}
    assert moves_of("c", 1) == {"base>0", f"c>{diagonal}"}
    assert moves_of("c", 6, centre_exit="last") == {"base>0", f"c>{last_corner}"}


@pytest.mark.parametrize(
    ("board", "per_arm", "arms"),
    [
        ("classic", 12, [0, 2]),
        ("classic", 12, [0, 1, 2]),
        ("classic", 12, [0, 1, 2, 3]),
        ("wide", 14, [0, 2]),
        ("wide", 14, [0, 1, 2]),
        ("wide", 14, [0, 1, 2, 3]),
        ("six", 14, [0, 3]),
        ("six", 14, [0, 2, 4]),
        ("six", 14, [0, 1, 3, 4]),
        ("six", 14, [0, 1, 2, 3, 4]),
        ("six", 14, [0, 1, 2, 3, 4, 5]),
    ],
)
def test_seating_decides_where_marbles_meet(board, per_arm, arms):
    assert [seat["arm"] for seat in new_game(len(arms), board=board).picture()["seats"]] == arms
    for seat, arm in list(enumerate(arms))[1:]:
        seats = [str(arm * per_arm), *[""] * (len(arms) - 1)]
        state = after(position(*seats, turn=seat, board=board), 1, "base>0")
        assert places(state)[0] == ""


def test_the_centre_is_closed_without_the_shortcut():
    assert moves(position("0", ""), 5) == {"0>5"}


@pytest.mark.parametrize("hole", range(47))
def test_the_centre_is_entered_from_the_first_stretch_on_the_exact_roll(hole):
    state = position(str(hole), "", shortcut=True)
    faces = [face for face in range(1, 7) if f"{hole}>c" in moves(state, face)]
    assert faces == ([5 - hole] if hole <= 4 else [])


def test_the_centre_holds_one_marble():
    assert places(after(position("2", "c", shortcut=True), 3, "2>c")) == ["c", ""]
    assert moves(position("2 c", "", shortcut=True), 3) == {"2>5"}


@pytest.mark.parametrize("face", range(1, 7))
def test_only_a_one_or_a_six_leaves_the_centre(face):
    state = position("c h2 h3 h4", "", shortcut=True)
    assert moves(state, face) == ({"c>28"} if face in (1, 6) else set())


def test_leaving_the_centre_captures_or_is_blocked_like_any_move():
    assert places(after(position("c", "4", shortcut=True), 1, "c>28")) == ["28", ""]
    assert moves(position("c 28", "", shortcut=True), 1) == {"base>0", "28>29"}


def test_the_centre_may_be_declined_when_it_is_the_only_move():
    state = position("2 5 h3 h4", "", "8", "", shortcut=True, partners=True)
    assert moves(state, 3) == {"2>c", "5>8"}
    state = position("2", "", "29", "", shortcut=True, partners=True)
    assert moves(state, 3) == {"2>c", "pass"}
    assert after(state, 3, "pass").request == Roll(1)
    assert places(after(state, 3, "pass")) == places(state)


def teams(*seats, **options):
    return position(*seats, partners=True, **options)


def test_no_marble_lands_on_a_partners():
    assert moves(teams("25 10", "", "4", ""), 3) == {"10>13"}
    assert moves(teams("10", "", "24", ""), 1) == {"10>11"}
    assert moves(teams("2", "", "c", "", shortcut=True), 3) == {"2>5"}


def test_a_player_with_no_move_may_move_for_the_partner_or_pass():
    state = teams("", "", "7", "22")
    assert moves(state, 3) == {"p:7>10", "pass"}
    assert after(state, 3).request == Decide(0)
    assert moves(state, 1) == {"base>0"}


def test_a_partners_marble_moves_as_the_partner_could_have_moved_it():
    assert places(after(teams("", "", "10", "1"), 3, "p:10>13")) == ["", "", "13", ""]
    assert moves(teams("46 h2 h3 h4", "", "19 3", ""), 3) == {"p:3>6", "pass"}
    assert moves(teams("", "", "2", "", shortcut=True), 3) == {"p:2>5", "p:2>c", "pass"}


def test_the_roll_is_lost_when_neither_partner_can_move():
    assert after(teams("", "5", "", "5"), 3).request == Roll(1)


@pytest.mark.parametrize("action", ["p:base>0", "pass"])
def test_a_finished_player_rolls_for_the_partner_and_keeps_the_extra_roll(action):
    assert after(teams(HOME, "", "", ""), 6, action).request == Roll(0)


def test_a_team_wins_with_all_eight_home():
    assert after(teams("46 h2 h3 h4", "", "", ""), 1, "46>h1").request == Roll(1)
    state = teams("", "46 h2 h3 h4", "", HOME, turn=3)
    assert after(state, 1, "p:46>h1").request == Over((1, 3))


def test_six_players_make_three_teams():
    state = teams("", "", HOME, "", "", "82 h2 h3 h4", turn=2)
    assert after(state, 1, "p:82>h1").request == Over((2, 5))


def test_without_pass_own_a_marble_cannot_jump_its_colour():
    assert moves(position("3 5", "", pass_own=False), 3) == {"5>8"}
    assert moves(position("2 4", "", pass_own=False, shortcut=True), 3) == {"4>7"}
    assert moves(position("2 4", "", shortcut=True), 3) == {"2>c", "2>5", "4>7"}


def test_without_pass_own_other_colours_do_not_block():
    assert moves(teams("25", "15", "2", "", pass_own=False), 3) == {"25>28"}


def test_without_pass_own_the_way_out_of_the_centre_jumps_nothing():
    assert "c>28" in moves(position("c 27", "", pass_own=False, shortcut=True), 6)


def test_one_rolls_again():
    assert after(position("", "", one_rolls_again=True), 1, "base>0").request == Roll(0)
    assert after(position("28", "", one_rolls_again=True), 2, "28>30").request == Roll(1)


def test_the_third_six_moves_nothing_and_ends_the_turn():
    state = after(position("0", "", three_sixes=True), 6, "0>6", 6, "6>12", 6)
    assert (state.request, places(state)) == (Roll(1), ["12", ""])
    assert after(state, 6, "base>0", 6).request == Decide(1)


def test_sixes_that_moved_nothing_count_towards_three():
    assert after(position("45 h2 h3 h4", "", three_sixes=True), 6, 6, 6).request == Roll(1)


def test_another_roll_resets_the_count_of_sixes():
    state = position("0", "", three_sixes=True, one_rolls_again=True)
    assert after(state, 6, "0>6", 6, "6>12", 1, "12>13", 6, "13>19", 6).request == Decide(0)


def test_opening_sixes_do_not_count_towards_three():
    assert after(new_game(three_sixes=True), 6, 6, 6, 1, 6, "base>0", 6).request == Decide(0)


@pytest.mark.parametrize(("players", "board"), [(2, "classic"), (4, "classic"), (5, "six")])
def test_the_defaults(players, board):
    assert settle_options(GAME, players, {}) == {
        "board": board,
        "shortcut": False,
        "partners": False,
        "pass_own": True,
        "centre_exit": "diagonal",
        "one_rolls_again": False,
        "three_sixes": False,
    }


@pytest.mark.parametrize(
    ("players", "options", "allowed"),
    [
        (1, {}, "2 to 6 players"),
        (7, {}, "2 to 6 players"),
        (5, {"board": "classic"}, "Choose from: six"),
        (6, {"board": "wide"}, "Choose from: six"),
        (2, {"board": "round"}, "classic, wide, six"),
        (2, {"partners": True}, "4 or 6 players"),
        (3, {"partners": True}, "4 or 6 players"),
        (5, {"partners": True}, "4 or 6 players"),
        (2, {"shortcut": "maybe"}, "true, false"),
        (2, {"centre_exit": True}, "diagonal, last"),
        (2, {"jokers": True}, "board, shortcut, partners"),
    ],
)
def test_a_bad_setting_is_told_what_is_allowed(players, options, allowed):
    with pytest.raises(SetupError, match=allowed):
        settle_options(GAME, players, options)
