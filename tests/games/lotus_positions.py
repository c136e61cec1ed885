"""Lotus positions in the players' notation."""

from dataclasses import replace

from fairtable_games.catalogue import settle_options
from fairtable_games.lotus import GAME


def new_game(players=2, **options):
    return GAME.start(players, settle_options(GAME, players, options))


def position(text, players=2, **options):
    """`position("a1:10 5:0")`: each stack's owners from bottom to top, with seat 0 to move.

    All other pieces are off the board.
    """
    state = new_game(players, **options)
    given = dict(stack.split(":") for stack in text.split())
    stacks = tuple(tuple(map(int, given.pop(name, ""))) for name in state.board.names)
    assert not given
    off = [state.board.pieces - sum(stacks, ()).count(seat) for seat in range(players)]
    return replace(state, stacks=stacks, off=tuple(off), seat=0, opening=False)


def stacks(state):
    """The pieces, written as `position` takes them."""
    drawn = state.picture()["stacks"]
    return " ".join(f"{name}:{''.join(map(str, stack))}" for name, stack in drawn.items() if stack)
