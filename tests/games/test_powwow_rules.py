"""Each rule and ruling, from positions set up by hand."""

from dataclasses import replace

import pytest

from fairtable_games.base import (
    DEALT,
    SWAPPED,
    Deal,
    Decide,
    IllegalActionError,
    Over,
    PickFirst,
    Roll,
    ShowAll,
    Swap,
)
from fairtable_games.catalogue import settle_options
from fairtable_games.powwow import GAME

COLOURS = ("red", "orange", "yellow", "green", "blue", "purple")
FORWARD = [f"move {segment}+" for segment in range(1, 6)]


def played(state, *actions):
    for action in actions:
        state = state.apply(action)
    return state


def opening(players):
    return GAME.start(players, settle_options(GAME, players, {}))


def to_move(red=0, players=2, **race):
    """Seat 0 leads and is to move, and everyone has taken a red die."""
    takes = ["take red"] * players
    state = played(opening(players), DEALT, "first 0", "roll" + " 1" * players, *takes)
    return replace(state, race=state.race._replace(runners=(red, 0, 0, 0, 0, 0), **race))


def seen(state, *fields):
    return [state.picture()[field] for field in fields]


@pytest.mark.parametrize(
    ("players", "blanks", "holders"),
    [(2, 0, (0, 1, None)), (3, 0, (0, 1, 2)), (4, 2, (0, 1, 2, 3)), (6, 6, (0, 1, 2, 3, 4, 5))],
)
def test_every_hand_is_dealt_two_cards_and_chance_picks_the_leader(players, blanks, holders):
    state = opening(players)
    assert state.request == Deal(COLOURS + ("blank",) * blanks, holders)
    assert state.apply(DEALT).request == PickFirst(players)
    assert played(state, DEALT, "first 1").request == Roll(1, players)
    assert seen(state, "leader", "dummy", "stones") == [None, players == 2, [0] * players]


def test_a_round_goes_from_the_leader_and_the_next_seat_leads_the_next():
    state = played(opening(3), DEALT, "first 2", "roll 3 6 3")
    assert (state.request, state.legal()) == (Decide(2), ("take yellow", "take purple"))
    state = state.apply("take yellow")
    assert seen(state, "offer", "taken") == [["purple", "yellow"], [None, None, "yellow"]]
    state = state.apply("take purple")
    assert (state.request, state.legal()) == (Decide(1), ("take yellow",))
    state = state.apply("take yellow")
    for seat, action in ((2, "move 1+"), (0, "move 3+"), (1, "move 4+")):
        assert state.request == Decide(seat)
        state = state.apply(action)
        assert state.picture()["taken"][seat] is None
    assert state.request == Roll(0, 3)
    runners = dict.fromkeys(COLOURS, 0) | {"yellow": 2, "purple": 2}
    assert seen(state, "runners", "markers", "leader") == [runners, [1, 0, 1, 1, 0], 0]


@pytest.mark.parametrize(("red", "back"), [(0, []), (1, ["move 2-"]), (2, ["move 2-", "move 5-"])])
def test_a_dark_space_moves_back_as_far_as_start(red, back):
    assert sorted(to_move(red).legal()) == sorted(FORWARD + back)


def test_the_picture_lists_the_open_moves_and_the_last_one():
    state = to_move(11, markers=(5, 5, 2, 5, 5))
    move = {"segment": 2, "runner": "red"}
    assert state.picture()["moves"] == [
        {"action": "move 3+", "steps": 4, "to": 15, **move},
        {"action": "move 3-", "steps": -4, "to": 7, **move},
    ]
    assert state.apply("move 3-").picture()["last"] == {"seat": 0, "from": 11, "to": 7, **move}


def test_the_markers_return_in_mid_round_once_all_are_out():
    state = to_move(markers=(5, 4, 5, 5, 5))
    assert state.legal() == ("move 2+",)
    assert state.narrate("move 2+").endswith("forward 7. The markers return to the middle.")
    state = state.apply("move 2+")
    assert (state.request, state.picture()["markers"]) == (Decide(1), [0] * 5)


@pytest.mark.parametrize(("red", "action"), [(2, "move 1+"), (4, "move 2-")])
def test_a_stone_space_gives_a_stone_while_the_supply_lasts(red, action):
    assert seen(to_move(red).apply(action), "stones", "supply") == [[1, 0], 24]
    empty = to_move(red, supply=0)
    assert seen(empty.apply(action), "stones", "supply") == [[0, 0], 0]
    assert empty.narrate(action).endswith("but no stone is left to take.")


def test_spaces_that_are_passed_over_do_nothing():
    state = to_move(markers=(0, 4, 0, 0, 0)).apply("move 2+")
    assert (state.request, state.picture()["stones"]) == (Decide(1), [0, 0])


def test_a_player_rerolls_as_often_as_they_can_pay_and_the_last_roll_stands():
    state = to_move(stones=(2, 0), supply=23)
    for face in (5, 4):
        state = state.apply("reroll")
        assert state.request == Roll(0, 1)
        state = state.apply(f"roll {face}")
    assert seen(state, "stones", "supply", "taken") == [[0, 0], 25, ["green", "red"]]
    assert list(state.legal()) == FORWARD
    assert state.apply("move 1+").picture()["last"]["runner"] == "green"


@pytest.mark.parametrize(("red", "action"), [(5, "move 1+"), (7, "move 2-")])
@pytest.mark.parametrize(("players", "hands"), [(2, ["1", "dummy"]), (4, ["1", "2", "3"])])
def test_moccasins_force_a_swap_with_any_other_hand(red, action, players, hands):
    state = to_move(red, players).apply(action)
    assert state.request == Decide(0)
    assert state.legal() == tuple(f"swap {h} {i} {j}" for h in hands for i in "12" for j in "12")


def test_a_swap_is_requested_by_place_and_kept_in_the_public_history():
    state = played(to_move(5), "move 1+", "swap dummy 2 1")
    swap = Swap(taken=(2, 1), given=(0, 0))
    assert (state.request, state.legal()) == (swap, ())
    state = state.apply(SWAPPED)
    assert (state.request, state.swaps) == (Decide(1), (swap,))
    last = {"seat": 0, "hand": "dummy", "took": 2, "gave": 1}
    assert seen(state, "swaps", "lastSwap") == [1, last]


def test_the_last_space_is_not_the_finish():
    state = to_move(39).apply("move 1+")
    assert (state.request, state.picture()["finisher"]) == (Decide(1), None)


@pytest.mark.parametrize(
    ("cards", "winners", "verdict"),
    [
        ("blue green yellow red orange purple", (1,), "{1} holds the red card and wins!"),
        ("blue green yellow orange red purple", (), "holds the red card, so nobody wins."),
    ],
)
def test_the_game_ends_at_once_and_the_holder_of_the_card_wins(cards, winners, verdict):
    state = to_move(40).apply("move 3+")
    assert (state.request, state.picture()["runners"]["red"]) == (ShowAll(), 41)
    assert seen(state, "finisher", "shown") == ["red", None]
    assert state.narrate(f"show {cards}").endswith(verdict)
    state = state.apply(f"show {cards}")
    assert state.request == Over(winners)
    assert state.picture()["shown"] == [cards.split()[at : at + 2] for at in (0, 2, 4)]


ROLLING = played(opening(2), DEALT, "first 0")
SHOWING = to_move(40).apply("move 1+")
SHOW = "show " + " ".join(COLOURS)


@pytest.mark.parametrize(
    ("state", "actions", "reason"),
    [
        (opening(2), ["first 0", SWAPPED, ""], "the deal"),
        (opening(2).apply(DEALT), ["first 2", "first 01", DEALT], "first 0 to first 1"),
        (ROLLING, ["roll 1", "roll 1 2 3", "roll 0 1", "roll 1 7", "roll  1 2"], "of 2 dice"),
        (ROLLING.apply("roll 1 2"), ["take blue", "move 1+"], "take red, take orange"),
        (to_move(), ["reroll", "move 1-", "move 2-", "move 6+", "roll 1"], "move 1\\+"),
        (to_move(stones=(1, 0)).apply("reroll"), ["roll 1 2", "move 1+"], "one die"),
        (to_move(5).apply("move 1+"), ["swap 0 1 1", "swap 2 1 1", SWAPPED], "swap dummy 1 1"),
        (played(to_move(5), "move 1+", "swap 1 1 1"), ["swap 1 1 1"], "the exchange"),
        (SHOWING, ["show red", SHOW.replace("blue", "red"), "move 1+"], "these cards"),
        (SHOWING.apply(SHOW), [SHOW, "roll 1 2"], "The game is over"),
    ],
)
def test_an_illegal_action_is_refused_with_what_is_due(state, actions, reason):
    for action in actions:
        with pytest.raises(IllegalActionError, match=reason):
            state.apply(action)


def test_a_round_is_told_in_sentences():
    state = opening(2)
    for action, sentence in [
        (DEALT, "The cards are shuffled and dealt."),
        ("first 1", "{1} leads the first round."),
        ("roll 2 2", "{1} rolls orange and orange."),
        ("take orange", "{1} takes an orange die."),
        ("take orange", "{0} takes an orange die."),
        ("move 3+", "{1} moves the orange runner forward 2."),
        ("move 1+", "{0} moves the orange runner forward 1 and takes a stone."),
        ("roll 1 5", "{0} rolls red and blue."),
        ("take red", "{0} takes a red die."),
        ("take blue", "{1} takes a blue die."),
        ("reroll", "{0} pays a stone to roll again."),
        ("roll 2", "{0} rolls orange."),
        ("move 3+", "{0} moves the orange runner forward 3, onto moccasins, and must swap a card."),
        ("swap 1 1 2", "{0} swaps a card with {1}."),
    ]:
        assert state.narrate(action) == sentence
        state = state.apply(action)
