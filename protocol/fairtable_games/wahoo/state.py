"""The course of a game: the rolls for who starts, then turns of a roll and a move."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, final

from fairtable_games.base import (
    Counts,
    Decide,
    IllegalActionError,
    Layout,
    Over,
    Request,
    Roll,
    State,
)
from fairtable_games.options import Options
from fairtable_games.wahoo import sensors, telling
from fairtable_games.wahoo.board import BASE, CENTRE, MARBLES
from fairtable_games.wahoo.rules import FACES, PASS, Marbles, Move, Rules, rules_for

_FACE_OF = {f"roll {face}": face for face in FACES}
_ROLLS = tuple(Roll(seat) for seat in range(6))
_DECISIONS = tuple(Decide(seat) for seat in range(6))


class Opening(NamedTuple):
    """One round of rolls for who starts: the seats still in it, and their rolls so far."""

    seats: tuple[int, ...]
    faces: tuple[int, ...] = ()


class Moved(NamedTuple):
    move: Move
    captured: int | None


@final
@dataclass(frozen=True, slots=True)
class WahooState(State):
    rules: Rules
    marbles: Marbles
    seat: int
    # The face last rolled, and who rolled it.
    die: int | None = None
    die_seat: int | None = None
    # Consecutive sixes in this turn, counted only under the house rule.
    sixes: int = 0
    last: Moved | None = None
    # The moves that the die allows. Empty when a roll is due.
    moves: tuple[Move, ...] = ()
    winners: tuple[int, ...] = ()
    opening: Opening | None = None

    @property
    def request(self) -> Request:
        if self.moves:
            return _DECISIONS[self.seat]
        if self.winners:
            return Over(self.winners)
        return Roll(self.seat, picks_starter=True) if self.opening else _ROLLS[self.seat]

    def legal(self) -> tuple[str, ...]:
        actions = tuple([move.action for move in self.moves])
        return (*actions, PASS) if self._may_pass() else actions

    def apply(self, action: str) -> "WahooState":
        if self.moves:
            for move in self.moves:
                if move.action == action:
                    return self._move(move)
            if action == PASS and self._may_pass():
                return self._carry_on(self.marbles, self.last, self.die, self.sixes)
        elif not self.winners and (face := _FACE_OF.get(action)):
            return self._roll_to_start(self.opening, face) if self.opening else self._roll(face)
        raise IllegalActionError(telling.refusal(self, action))

    def narrate(self, action: str) -> str:
        return telling.narrate(self, action)

    def picture(self) -> dict[str, Any]:
        return telling.picture(self)

    def layout(self) -> Layout:
        return sensors.layout(self.rules.board)

    def counts(self) -> Counts:
        return sensors.counts(self.rules, self.marbles)

    def _may_pass(self) -> bool:
        """Nobody is forced to move a partner's marble, or to take the shortcut."""
        if not self.moves:
            return False
        first = self.moves[0]
        return first.owner != self.seat or (first.target == CENTRE and len(self.moves) == 1)

    def _roll_to_start(self, opening: Opening, face: int) -> "WahooState":
        seats, faces = opening.seats, (*opening.faces, face)
        if len(faces) == len(seats):
            best = max(faces)
            seats = tuple(seat for seat, rolled in zip(seats, faces, strict=True) if rolled == best)
            faces = ()
        rest = Opening(seats, faces) if len(seats) > 1 else None
        return replace(self, seat=seats[len(faces)], die=face, die_seat=self.seat, opening=rest)

    def _roll(self, face: int) -> "WahooState":
        rules, marbles, seat = self.rules, self.marbles, self.seat
        sixes = self.sixes + 1 if face == 6 and rules.three_sixes else 0
        if sixes == 3:
            return WahooState(rules, marbles, (seat + 1) % rules.players, face, seat, 0, self.last)
        if moves := rules.moves(marbles, seat, face):
            return WahooState(rules, marbles, seat, face, seat, sixes, self.last, moves)
        return self._carry_on(marbles, self.last, face, sixes)

    def _move(self, move: Move) -> "WahooState":
        marbles = _put(self.marbles, move.owner, move.source, move.target)
        captured = None
        if met := move.lands_on(marbles):
            captured, place = met
            marbles = _put(marbles, captured, place, BASE)
        last = Moved(move, captured)
        if move.target > self.rules.board.last_hole and (
            winners := self.rules.winners(marbles, move.owner)
        ):
            return replace(self, marbles=marbles, last=last, moves=(), winners=winners)
        return self._carry_on(marbles, last, self.die, self.sixes)

    def _carry_on(
        self, marbles: Marbles, last: Moved | None, face: int | None, sixes: int
    ) -> "WahooState":
        """The roll is spent: the same seat rolls again, or the next one rolls."""
        rules, seat = self.rules, self.seat
        following = seat if face in rules.rolls_again else (seat + 1) % rules.players
        return WahooState(rules, marbles, following, face, seat, sixes, last)


def _put(marbles: Marbles, seat: int, source: int, target: int) -> Marbles:
    places = list(marbles[seat])
    places[places.index(source)] = target
    seats = list(marbles)
    seats[seat] = tuple(places)
    return tuple(seats)


def start(players: int, options: Options) -> WahooState:
    marbles = ((BASE,) * MARBLES,) * players
    opening = Opening(tuple(range(players)))
    return WahooState(rules_for(players, **options), marbles, seat=0, opening=opening)
