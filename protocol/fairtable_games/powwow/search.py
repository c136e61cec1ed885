"""The `strong` bot. It samples hands that fit what its seat has seen, and for each plays every
action on to the end of the round, with each player looking one move ahead for its own cards."""

from dataclasses import replace
from math import exp, sqrt
from typing import cast

from fairtable_games.base import SWAPPED, Chooser, View
from fairtable_games.powwow.beliefs import Hands, sample_hands
from fairtable_games.powwow.board import COLOURS, HAND_SIZE, holders
from fairtable_games.powwow.bots import easy
from fairtable_games.powwow.race import Race
from fairtable_games.powwow.state import PowWowState
from fairtable_games.powwow.turns import REROLL

# Rounds played out for one decision, shared among its actions.
ROUNDS = 100
# What a stone adds to the chance of winning, while there is time to spend it.
_STONE = 0.02


def strong(view: View, chooser: Chooser) -> str:
    state = cast(PowWowState, view.state)
    legal = state.legal()
    if len(legal) == 1 or not view.hand:
        return easy(view, chooser)
    samples = sample_hands(view, chooser, ROUNDS // len(legal) + 1)
    future = _Future(view.seat, samples, state.race)
    # Every action meets the same luck, so that only their difference is measured.
    lucks = [chooser.random() for _ in samples]

    def worth(action: str) -> float:
        pairs = zip(samples, lucks, strict=True)
        return sum(future.after(state, action, hands, luck) for hands, luck in pairs)

    return max(legal, key=worth)


def _odds(race: Race) -> dict[str, float]:
    """Each runner's chance of winning. A lead counts for more as the end nears."""
    if race.finisher is not None:
        return {COLOURS[race.finisher]: 1.0}
    front = max(race.runners)
    spread = 0.7 + 1.2 * sqrt(race.board.track + 1 - front)
    weights = [exp((place - front) / spread) for place in race.runners]
    total = sum(weights)
    return {colour: weight / total for colour, weight in zip(COLOURS, weights, strict=True)}


def _chances(race: Race, hand: list[str]) -> list[float]:
    odds = _odds(race)
    return [odds.get(card, 0.0) for card in hand]


class _Future:
    def __init__(self, seat: int, samples: list[Hands], race: Race) -> None:
        self._seat = seat
        others = [hand for hand in range(len(samples[0])) if hand != seat]
        # We would swap with whoever most likely holds a good card, never knowing the sample.
        self._victim = max(others, key=lambda h: sum(sum(_chances(race, s[h])) for s in samples))
        self._greedy: dict[tuple[object, ...], tuple[float, str]] = {}

    def after(self, state: PowWowState, action: str, hands: Hands, luck: float) -> float:
        if action == REROLL:
            paid = state.apply(action)
            rolled = [paid.apply(f"roll {face + 1}") for face in range(len(COLOURS))]
            return sum(self._finish(each, hands, luck) for each in rolled) / len(rolled)
        return self._finish(state.apply(action), hands, luck)

    def _finish(self, state: PowWowState, dealt: Hands, luck: float) -> float:
        hands = [list(hand) for hand in dealt]
        while state.phase not in ("roll", "show"):
            if state.exchange is not None:
                (one, at), (other, other_at) = state.exchange.taken, state.exchange.given
                hands[one][at], hands[other][other_at] = hands[other][other_at], hands[one][at]
                state = replace(state, swaps=()).apply(SWAPPED)
            else:
                state = state.apply(self._choice(state, hands, luck))
        stones = 0 if state.phase == "show" else state.race.stones[self._seat]
        return sum(_chances(state.race, hands[self._seat])) + _STONE * sqrt(stones)

    def _choice(self, state: PowWowState, hands: Hands, luck: float) -> str:
        race, seat, hand = state.race, state.seat, hands[state.seat]
        if state.phase == "take":
            runner = max(set(state.dice.offer), key=lambda r: self._move(race, seat, hand, r)[0])
            return f"take {COLOURS[runner]}"
        if state.phase == "move":
            return self._move(race, seat, hand, state.runner)[1]
        others = [other for other in range(len(hands)) if other != seat]
        pick, place = divmod(int(luck * len(others) * HAND_SIZE), HAND_SIZE)
        victim = holders(state.players)[self._victim if seat == self._seat else others[pick]]
        chances = _chances(race, hand)
        whose = "dummy" if victim is None else victim
        return f"swap {whose} {place + 1} {chances.index(min(chances)) + 1}"

    def _move(self, race: Race, seat: int, hand: list[str], runner: int) -> tuple[float, str]:
        """The best move of `runner` for `hand`, looking no further, and what it is worth."""
        key = race.runners, race.markers, runner, *sorted(hand)
        if key not in self._greedy:
            moves = ((race.move(seat, runner, action), action) for action in race.actions(runner))
            unseen = max(len(COLOURS), HAND_SIZE * len(race.stones)) - HAND_SIZE
            options = []
            for move, action in moves:
                chances = _chances(race.after(move), hand)
                worth = sum(chances) + _STONE * (move.target in race.board.stone_spaces)
                if move.target in race.board.moccasin_spaces:
                    worth = max(chances) + (1 - sum(chances)) / unseen
                options.append((worth, action))
            self._greedy[key] = max(options)
        return self._greedy[key]
