"""The `easy` bot, which picks the action that leaves the runners on its cards best placed."""

from collections.abc import Sequence
from math import exp
from typing import cast

from fairtable_games.base import Chooser, View
from fairtable_games.powwow.board import COLOURS
from fairtable_games.powwow.race import Race
from fairtable_games.powwow.state import PowWowState
from fairtable_games.powwow.turns import REROLL, swaps_open_to

# A runner this many spaces ahead of another is taken to be e times as likely to win.
_LEAD = 5
# How much a reroll must be expected to add to the chance of winning.
_STONE = 0.01

_Hand = Sequence[str | None]


def easy(view: View, chooser: Chooser) -> str:
    state = cast(PowWowState, view.state)
    legal = state.legal()
    if len(legal) == 1 or not view.hand:
        return chooser.choice(legal)
    scores = {action: _score(state, view.hand, action) for action in legal}
    best = max(scores.values())
    return chooser.choice([action for action in legal if scores[action] == best])


def _score(state: PowWowState, hand: _Hand, action: str) -> float:
    race, seat = state.race, state.seat
    if state.phase == "swap":
        _, place = swaps_open_to(state.players, seat)[action].given
        return -_chances(race, hand)[place]
    if state.phase == "take":
        return _best(race, seat, hand, COLOURS.index(action.removeprefix("take ")))
    if action == REROLL:
        outcomes = [_best(race, seat, hand, runner) for runner in range(len(COLOURS))]
        return sum(outcomes) / len(outcomes) - _STONE
    return _outcome(race, seat, hand, state.runner, action)


def _best(race: Race, seat: int, hand: _Hand, runner: int) -> float:
    return max(_outcome(race, seat, hand, runner, action) for action in race.actions(runner))


def _outcome(race: Race, seat: int, hand: _Hand, runner: int, action: str) -> float:
    """The chance of winning after a move, counting the stone or the swap that it brings."""
    move = race.move(seat, runner, action)
    after = race.after(move)
    chances = _chances(after, hand)
    chance = sum(chances)
    if move.target in race.board.moccasin_spaces:
        unseen = max(len(COLOURS), len(hand) * len(race.stones)) - len(hand)
        return max(chances) + (1 - chance) / unseen
    return chance + _STONE * (after.stones[seat] - race.stones[seat])


def _chances(race: Race, hand: _Hand) -> list[float]:
    """For each card, a guess at the chance that its runner wins."""
    if race.finisher is not None:
        return [float(card == COLOURS[race.finisher]) for card in hand]
    odds = [exp(place / _LEAD) for place in race.runners]
    return [odds[COLOURS.index(card)] / sum(odds) if card in COLOURS else 0 for card in hand]
