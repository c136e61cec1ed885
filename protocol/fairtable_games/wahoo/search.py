"""The `strong` bot: expectimax over the next rolls, with every player choosing for its own side."""

from typing import cast

from fairtable_games.base import Chooser, View
from fairtable_games.wahoo.bots import score, worth_by_place
from fairtable_games.wahoo.rules import FACES, Move
from fairtable_games.wahoo.state import WahooState

ROLLS_AHEAD = 3
# In steps. Searching is spent only on actions whose first score is this close to the best.
_CLOSE = 12
# Finite, so that a small chance of winning can be weighed against the rest.
_WIN = 600
_ROLLS = tuple(f"roll {face}" for face in FACES)


def strong(view: View, chooser: Chooser) -> str:
    state = cast(WahooState, view.state)
    team = state.rules.team(view.seat)
    following = {action: state.apply(action) for action in state.legal()}
    first = {action: _expect(after, team, 0) for action, after in following.items()}
    close = [action for action in first if first[action] >= max(first.values()) - _CLOSE]
    if len(close) == 1:
        return close[0]
    return max(close, key=lambda action: _expect(following[action], team, ROLLS_AHEAD))


def _expect(state: WahooState, team: tuple[int, ...], rolls: int) -> float:
    """What a state in which a roll is due is worth to `team`."""
    if state.winners:
        return _WIN if state.winners == team else -_WIN
    if rolls == 0:
        return score(state, team)
    total = 0.0
    for rolled in map(state.apply, _ROLLS):
        if not rolled.moves:
            outcomes = [rolled]
        elif rolled.seat in team:
            outcomes = [rolled.apply(action) for action in rolled.legal()]
        else:
            outcomes = [rolled.apply(_greediest(rolled).action)]
        total += max(_expect(outcome, team, rolls - 1) for outcome in outcomes)
    return total / len(_ROLLS)


def _greediest(state: WahooState) -> Move:
    """A rival's likely move: the one that gains it most at once."""
    worth = worth_by_place(state.rules.board, state.rules.centre_exit)

    def gain(move: Move) -> float:
        met = move.lands_on(state.marbles)
        return worth[move.target] - worth[move.source] + (worth[met[1]] if met else 0)

    return max(state.moves, key=gain)
