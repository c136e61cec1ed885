"""The `strong` bot: expectimax over the next rolls, with every player choosing for its own side."""

from operator import itemgetter
from typing import cast

from fairtable_games.base import Chooser, View
from fairtable_games.wahoo.prospects import Prospects, prospects_for
from fairtable_games.wahoo.rules import FACES
from fairtable_games.wahoo.state import WahooState

ROLLS_AHEAD = 2
_ROLLS = tuple(f"roll {face}" for face in FACES)


def strong(view: View, chooser: Chooser) -> str:
    state = cast(WahooState, view.state)
    legal, prospects = state.legal(), prospects_for(state.rules)
    if len(legal) == 1:
        return legal[0]
    return max(legal, key=lambda a: _expect(state.apply(a), prospects, ROLLS_AHEAD)[view.seat])


def _expect(state: WahooState, prospects: Prospects, rolls: int) -> list[float]:
    """Each seat's chance of winning, from a state in which a roll is due."""
    if state.winners:
        return [float(seat in state.winners) for seat in range(state.rules.players)]
    if rolls == 0:
        return prospects.chances(state.marbles)
    by_face = []
    for rolled in map(state.apply, _ROLLS):
        outcomes = [rolled.apply(action) for action in rolled.legal()] or [rolled]
        chances = [_expect(outcome, prospects, rolls - 1) for outcome in outcomes]
        by_face.append(max(chances, key=itemgetter(state.seat)))
    return [sum(of_seat) / len(_ROLLS) for of_seat in zip(*by_face, strict=True)]
