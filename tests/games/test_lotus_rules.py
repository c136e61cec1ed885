from collections import Counter
from random import Random

import pytest

from fairtable_games.base import Decide, IllegalActionError, Over, PickFirst
from tests.games.lotus_positions import new_game, position, stacks
from tests.games.positions import after


def count_sequences(state, counts, depth=0):
    legal = state.legal()
    counts[depth] += len(legal)
    if depth + 1 < len(counts):
        for action in legal:
            count_sequences(state.apply(action), counts, depth + 1)


@pytest.mark.parametrize(
    ("players", "options", "expected"),
    [
        (2, {}, [7, 53, 371, 2_932, 21_776, 174_944]),
        (2, {"opening": False}, [7, 49, 364, 2_704, 21_100, 164_756]),
        (3, {}, [6, 36, 216, 1_302, 7_848, 47_352]),
        (4, {}, [6, 36, 216, 1_296, 7_662, 45_280]),
    ],
)
def test_the_number_of_sequences_of_each_length(players, options, expected):
    counts = [0] * 6
    count_sequences(new_game(players, **options).apply("first 0"), counts)
    assert counts == expected


def test_the_set_up():
    two = "s0.4:0000 s0.3:000 s0.2:00 s0.1:0 s1.4:1111 s1.3:111 s1.2:11 s1.1:1"
    three = "s0.3:000 s0.2:00 s0.1:0 s1.3:111 s1.2:11 s1.1:1 s2.3:222 s2.2:22 s2.1:2"
    assert stacks(new_game(2)) == two
    assert stacks(new_game(3)) == three
    assert stacks(new_game(4)) == f"{three} s3.3:333 s3.2:33 s3.1:3"


def test_chance_picks_who_starts_and_the_turn_wraps_round():
    assert new_game(3).request == PickFirst(3)
    assert after(new_game(3), "first 2").request == Decide(2)
    assert after(new_game(3), "first 2", "s2.1>a1").request == Decide(0)


@pytest.mark.parametrize(
    ("board", "legal"),
    [
        pytest.param("4:0 5:01", "4>5", id="a covered piece cannot move"),
        pytest.param("4:110", "4>7", id="every colour counts towards the height"),
        pytest.param("s0.3:000 9:1", "s0.3>a3 s0.3>b3", id="a start stack has either lane"),
        pytest.param("s0.4:0000 9:1", "s0.4>4", id="one action where the lanes have joined"),
        pytest.param("s0.4:00 9:1", "s0.4>a2 s0.4>b2", id="a start stack keeps its name"),
        pytest.param("a1:10 b2:0", "a1>a3 b2>b3", id="a piece keeps to its lane"),
        pytest.param("a3:0 b3:10", "a3>4 b3>5", id="the lanes join at 4"),
        pytest.param("5:110", "5>8 5>8>11", id="the trampoline is optional"),
        pytest.param("7:10", "7>9", id="passing the trampoline gives no jump"),
        pytest.param("8:10", "8>10", id="leaving the trampoline gives no jump"),
        pytest.param("b2:111110", "b2>8 b2>8>14", id="a jump to the last space"),
        pytest.param("a1:1111110", "a1>8 a1>8>off", id="a jump off the board"),
        pytest.param("12:10 14:0", "12>14 14>off", id="14 is still on the board"),
        pytest.param("13:11110", "13>off", id="no exact count is needed"),
        pytest.param("4:01 9:1", "4>6 9>10 pass", id="with no free piece, anyone's or none"),
        pytest.param("6:01 s1.1:1", "6>8 6>8>10 s1.1>a1 s1.1>b1 pass", id="the mover chooses"),
    ],
)
def test_legal_actions(board, legal):
    assert sorted(position(board).legal()) == sorted(legal.split())


@pytest.mark.parametrize(
    ("board", "action", "result"),
    [
        ("4:10 5:1 6:01", "4>6", "4:1 5:1 6:010"),
        ("6:10 8:1", "6>8", "6:1 8:10"),
        ("6:10 8:1 10:1", "6>8>10", "6:1 8:1 10:10"),
        ("4:01", "4>6", "4:0 6:1"),
        ("4:01", "pass", "4:01"),
    ],
)
def test_a_piece_lands_on_top_and_the_turn_passes(board, action, result):
    state = position(board).apply(action)
    assert (stacks(state), state.request) == (result, Decide(1))


def test_one_stack_may_hold_every_piece():
    state = position("4:1 5:00000011111222222333333", 4).apply("pass").apply("4>5")
    assert stacks(state) == "5:000000111112222223333331"
    assert state.legal() == ("5>off", "pass")


def test_a_player_with_a_free_piece_must_move_one():
    state = position("4:0 9:1")
    with pytest.raises(IllegalActionError, match=r"must move\. Choose from: 4>5\."):
        state.apply("pass")
    with pytest.raises(IllegalActionError, match=r"not a legal move\. Choose from: 4>5\."):
        state.apply("9>10")


def test_the_first_with_no_piece_left_wins_at_once():
    assert position("4:1 13:0 14:0").apply("14>off").request == Decide(1)
    assert position("4:1 14:0").apply("14>off").request == Over((0,))


def test_the_owner_wins_when_someone_else_moves_the_last_piece():
    assert position("4:01 14:2", 3).apply("14>off").request == Over((2,))


def test_professional_rules_skip_players_with_no_free_piece():
    board = "4:0 5:12 9:3"
    assert position(board, 4).apply("4>5").request == Decide(1)
    assert position(board, 4, professional=True).apply("4>5").request == Decide(3)
    assert position("4:0 5:1", professional=True).apply("4>5").request == Decide(0)


@pytest.mark.parametrize("professional", [False, True])
def test_the_second_move_is_optional_with_another_piece_and_heights_afresh(professional):
    state = after(new_game(professional=professional), "first 1", "s1.4>4")
    assert state.request == Decide(1)
    assert {"s1.4>a3", "s1.1>b1", "pass"} <= set(state.legal())
    for action in ("4>5", "s1.4>4"):
        with pytest.raises(IllegalActionError):
            state.apply(action)
    for action in ("pass", "s1.4>a3"):
        assert after(state, action).request == Decide(0)
        assert "pass" not in after(state, action).legal()
        assert after(state, action, "s0.1>a1").request == Decide(1)
        assert after(state, action, "s0.1>a1", "4>5").request == Decide(0)


@pytest.mark.parametrize(("players", "opening"), [(2, False), (3, True), (4, True)])
def test_there_is_no_second_move_without_the_opening_or_with_more_players(players, opening):
    assert after(new_game(players, opening=opening), "first 0", "s0.1>a1").request == Decide(1)


@pytest.mark.parametrize("professional", [False, True])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_random_games_lose_no_piece_and_move_only_the_one_shown(players, professional):
    chooser = Random(players)
    state = new_game(players, professional=professional).apply("first 0")
    while legal := state.legal():
        old, action = state.picture(), chooser.choice(legal)
        assert [move["action"] for move in old["moves"]] == [a for a in legal if a != "pass"]
        if professional:
            assert {move["seat"] for move in old["moves"]} == {state.seat}
        state = state.apply(action)
        new, expected = state.picture(), old["stacks"] | {"off": []}
        if action != "pass":
            assert {"action": action, **new["last"]} in old["moves"]
            expected[new["last"]["to"]].append(expected[new["last"]["from"]].pop())
        del expected["off"]
        assert new["stacks"] == expected
        left = Counter(seat for stack in expected.values() for seat in stack)
        totals = {left[seat] + off for seat, off in enumerate(new["off"])}
        assert totals == {10 if players == 2 else 6}
    assert state.request == Over(tuple(seat for seat in range(players) if not left[seat]))
