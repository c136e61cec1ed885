"""Reads a settled board by comparing it with the picture that each legal action would leave.

Lifts and placings are never replayed: people hover, tap hole by hole, and change their minds.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from fairtable_games.base import Counts, State


@dataclass(frozen=True)
class Reading:
    # "behind" is an earlier position of this game, onto which moves must still be copied.
    verdict: Literal["right", "moved", "behind", "wrong"]
    # The legal actions that leave this picture. If there are several, the player must say which.
    actions: tuple[str, ...] = ()
    # For each place that differs from the game: how many pieces to add, or if negative to take.
    mend: Mapping[str, int] = field(default_factory=dict)


def read_board(seen: Counts, state: State, uncopied: Iterable[State], *, may_move: bool) -> Reading:
    """`uncopied` are the states since the board was last right."""
    mend = _differences(seen, state)
    if not mend:
        return Reading("right")
    # Asked first: a board that nobody has touched must never be taken for a move.
    if any(not _differences(seen, earlier) for earlier in uncopied):
        return Reading("behind", mend=mend)
    legal = state.legal() if may_move else ()
    actions = tuple(action for action in legal if not _differences(seen, state.apply(action)))
    return Reading("moved", actions) if actions else Reading("wrong", mend=mend)


def readable_actions(state: State) -> list[str]:
    """The legal actions that a board can tell from no action, and from each other."""
    after = {action: state.apply(action).counts() for action in state.legal()}
    pictures = [state.counts(), *after.values()]
    return [action for action, picture in after.items() if pictures.count(picture) == 1]


def _differences(seen: Counts, state: State) -> dict[str, int]:
    return {place: n - seen[place] for place, n in state.counts().items() if n != seen[place]}
