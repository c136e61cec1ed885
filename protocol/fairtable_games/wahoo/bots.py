"""The `easy` bot, which picks the action that leaves its team best placed."""

from typing import cast

from fairtable_games.base import Chooser, View
from fairtable_games.wahoo.board import BASE, CENTRE
from fairtable_games.wahoo.rules import FACES, Marbles, Rules
from fairtable_games.wahoo.state import WahooState

# Worth is counted in holes travelled.
_OUT_OF_BASE = 12
_SAFE_AT_HOME = 12
_WAIT_IN_CENTRE = 7


def easy(view: View, chooser: Chooser) -> str:
    state = cast(WahooState, view.state)
    team = state.rules.team(view.seat)
    scores = {action: _score(state.apply(action), team) for action in state.legal()}
    best = max(scores.values())
    return chooser.choice([action for action, score in scores.items() if score == best])


def _score(state: WahooState, team: tuple[int, ...]) -> float:
    """The team's worth, less its average rival's and what it stands to lose to the next rolls."""
    if state.winners:
        return float("inf")
    rules, marbles = state.rules, state.marbles
    rivals = [seat for seat in range(rules.players) if seat not in team]
    worth = [sum(_worth(rules, place) for place in places) for places in marbles]
    ours = sum(worth[seat] for seat in team)
    theirs = sum(worth[seat] for seat in rivals) * len(team) / len(rivals)
    return ours - theirs - sum(_threat(rules, marbles, rival, team) for rival in rivals)


def _threat(rules: Rules, marbles: Marbles, rival: int, team: tuple[int, ...]) -> float:
    """The worth that `rival` can expect to take from the team with one roll."""
    total = 0
    for face in FACES:
        for move in rules.moves(marbles, rival, face):
            met = move.lands_on(marbles)
            if met and met[0] in team:
                total += _worth(rules, met[1])
    return total / len(FACES)


def _worth(rules: Rules, place: int) -> int:
    if place == BASE:
        return 0
    if place == CENTRE:
        return _OUT_OF_BASE + rules.centre_exit - _WAIT_IN_CENTRE
    return _OUT_OF_BASE + place + (_SAFE_AT_HOME if place > rules.board.last_hole else 0)
