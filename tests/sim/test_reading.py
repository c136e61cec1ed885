"""Gathering a throw, reading a picture, and learning the wiring."""

from collections import Counter

import pytest

from fairtable_games.base import Layout, Place
from fairtable_games.catalogue import find_game, settle_options
from fairtable_hardware.device import Cocked, Rolled
from fairtable_hardware.reading import Reading, read_board, readable_actions
from fairtable_hardware.throws import Throw
from fairtable_hardware.wiring import Setup, Wiring
from fairtable_sim.playing import sensed_for

LAYOUT = Layout("small", (Place("a", "hole A"), Place("base", "the base", 2)))


def played(name, *actions):
    game = find_game(name)
    state = game.start(2, settle_options(game, 2, {}))
    for action in actions:
        state = state.apply(action)
    return state


@pytest.mark.parametrize(
    ("events", "faces", "remark"),
    [
        ([Rolled((3, 5), 10)], (3, 5), None),
        ([Rolled((3,), 11), Rolled((3,), 12)], (3, 3), None),
        ([Rolled((3, 5), 9.9)], (), "before its turn"),
        ([Rolled((3, 5), None)], (), "before its turn"),
        ([Rolled((3,), 11), Cocked()], (), "cocked"),
        ([Rolled((3,), 11), Rolled((1, 2), 12)], (), "too many"),
        ([Rolled((3, 5), 11), Rolled((6, 6), 12)], (3, 5), "first throw"),
        ([Rolled((3, 5), 11), Cocked()], (3, 5), "first throw"),
    ],
)
def test_a_throw_of_two_dice(events, faces, remark):
    throw = Throw(wanted=2, since=10)
    for event in events:
        throw, said = throw.hear(event)
    assert (throw.faces, throw.complete) == (faces, len(faces) == 2)
    assert said is None if remark is None else remark in said


def test_a_picture_is_right_or_a_move_or_wrong():
    state = played("lotus", "first 0")
    moved = state.apply("s0.4>4").counts()
    assert read_board(state.counts(), state, [], may_move=True) == Reading("right")
    assert read_board(moved, state, [], may_move=True) == Reading("moved", ("s0.4>4",))
    back = Reading("wrong", mend={"s0.4": 1, "4": -1})
    assert read_board(moved, state, [], may_move=False) == back
    lifted = {**moved, "4": 0}
    assert read_board(lifted, state, [], may_move=True) == Reading("wrong", mend={"s0.4": 1})


def test_an_uncopied_position_is_never_taken_for_a_move():
    state = played("lotus", "first 0")
    same_as_a_move = state.apply("s0.4>4")
    reading = read_board(same_as_a_move.counts(), state, [same_as_a_move], may_move=True)
    assert (reading.verdict, reading.actions) == ("behind", ())


def test_what_moves_no_piece_cannot_be_read():
    second_move = played("lotus", "first 0", "s0.4>4")
    assert set(second_move.legal()) - set(readable_actions(second_move)) == {"pass"}
    assert readable_actions(played("powwow", "dealt", "first 0", "roll 1 2")) == []


def test_a_base_counts_its_marbles_whichever_holes_they_are_in():
    wiring = Wiring.standard(LAYOUT, 4)
    assert wiring.counts([1, 0, 1, 1]) == wiring.counts([1, 1, 0, 0]) == Counter(a=1, base=1)
    assert wiring.lights({"base"}) == [False, True, True, False]
    assert sensed_for(LAYOUT, {"a": 3, "base": 1}) == [3, 1, 0]


def test_the_set_up_learns_only_from_one_new_sensor_and_can_go_back():
    setup = Setup(LAYOUT, (0, 0, 0, 0)).see((1, 1, 0, 0)).see((0, 0, 0, 0))
    assert setup.asking.id == "a"
    setup = setup.see((0, 1, 0, 0)).back().see((0, 0, 0, 1)).see((0, 0, 0, 2))
    assert (setup.learnt, setup.asking.id) == ((3,), "base")
    setup = setup.see((0, 0, 1, 2)).see((1, 0, 1, 2))
    assert (setup.asking, setup.wiring()) == (None, Wiring(("base", None, "base", "a")))
