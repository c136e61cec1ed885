"""Wahoo positions in the players' notation."""

from fairtable_games.catalogue import settle_options
from fairtable_games.playout import play
from fairtable_games.wahoo import GAME


def new_game(players=2, **options):
    return GAME.start(players, settle_options(GAME, players, options))


def position(*seats, turn=0, **options):
    """`position("3 h4", "c")`: each seat's marbles in its own numbering, the rest in the base.

    On the classic board, an opposite seat's hole 0 is our 24, and the next seat's is our 12.
    """
    state = new_game(len(seats), **options)
    board = state.rules.board
    named = {board.spell(place): place for place in board.places}
    marbles = tuple(
        tuple(named[name] for name in [*seat.split(), *["base"] * 4][:4]) for seat in seats
    )
    return state._replace(marbles=marbles, seat=turn, opening=None)


def after(state, *actions):
    """The state after some actions, of which a number is a roll."""
    for action in actions:
        state = state.apply(f"roll {action}" if isinstance(action, int) else action)
    return state


def moves(state, face):
    return set(after(state, face).legal())


def places(state):
    """The marbles, written as `position` takes them."""
    seats = state.picture()["seats"]
    return [" ".join(place for place in seat["marbles"] if place != "base") for seat in seats]


def random_game(chooser, players, **options):
    settled = settle_options(GAME, players, options)
    return play(GAME, players, settled, [GAME.bots["random"]] * players, chooser)
