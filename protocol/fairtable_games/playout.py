"""A whole game between bots, with no table and no protocol."""

from collections.abc import Iterator, Sequence

from fairtable_games.base import Bot, Chooser, Decide, Game, Over, State, View
from fairtable_games.options import Options

_FACES = ("1", "2", "3", "4", "5", "6")


def play(
    game: Game, players: int, options: Options, bots: Sequence[Bot], chooser: Chooser
) -> Iterator[tuple[State, str, State]]:
    """Each step as (before, action, after). `options` are settled, and `bots` has one per seat."""
    state = game.start(players, options)
    while not isinstance(request := state.request, Over):
        if isinstance(request, Decide):
            action = bots[request.seat](View(state, request.seat), chooser)
        else:
            action = "roll"
            for _ in range(request.count):
                action += " " + chooser.choice(_FACES)
        after = state.apply(action)
        yield state, action, after
        state = after
