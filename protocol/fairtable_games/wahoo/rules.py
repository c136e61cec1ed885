"""How marbles move. Every move of a board is worked out once, so that play only looks it up."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TypeAlias

from fairtable_games.wahoo.board import BASE, BOARDS, CENTRE, Board

FACES = range(1, 7)
PASS = "pass"
_LEAVING_FACES = (1, 6)

# For each seat, the places of its four marbles.
Marbles: TypeAlias = tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True)
class Move:
    action: str
    owner: int
    source: int
    target: int
    # The places where one of the owner's marbles would forbid this move.
    needs_clear: frozenset[int]
    # The target as each other seat numbers it: (seat, place).
    meets: tuple[tuple[int, int], ...]

    def lands_on(self, marbles: Marbles) -> tuple[int, int] | None:
        """The seat and place of another player's marble that stands on the target."""
        for seat, place in self.meets:
            if place in marbles[seat]:
                return seat, place
        return None


# For one seat's marbles: face, then place, gives the moves that an empty board would allow.
Routes: TypeAlias = dict[int, dict[int, tuple[Move, ...]]]


@dataclass(frozen=True)
class Rules:
    """The settings of one game, and all that follows from them."""

    players: int
    board: Board
    shortcut: bool
    partners: bool
    pass_own: bool
    centre_exit: int
    rolls_again: tuple[int, ...]
    three_sixes: bool

    @cached_property
    def arms(self) -> tuple[int, ...]:
        return self.board.seating(self.players)

    @cached_property
    def routes(self) -> tuple[Routes, ...]:
        """For each seat, the routes of its own marbles."""
        return tuple(self._routes(seat, "") for seat in range(self.players))

    @cached_property
    def _partner_routes(self) -> tuple[Routes, ...]:
        return tuple(self._routes(self.partner(seat), "p:") for seat in range(self.players))

    def partner(self, seat: int) -> int:
        return (seat + self.players // 2) % self.players

    def team(self, seat: int) -> tuple[int, ...]:
        """The seats that win if `seat` does, in ascending order."""
        return tuple(sorted((seat, self.partner(seat)))) if self.partners else (seat,)

    def moves(self, marbles: Marbles, seat: int, face: int) -> tuple[Move, ...]:
        """What `seat` may move with this roll: its own marbles, or failing that its partner's."""
        own = self._open_moves(marbles, seat, self.routes[seat][face])
        if own or not self.partners:
            return own
        return self._open_moves(marbles, self.partner(seat), self._partner_routes[seat][face])

    def winners(self, marbles: Marbles, seat: int) -> tuple[int, ...]:
        """The team of `seat` if all its marbles are home, or else nobody."""
        team, last_hole = self.team(seat), self.board.last_hole
        return team if all(min(marbles[member]) > last_hole for member in team) else ()

    def _open_moves(
        self, marbles: Marbles, owner: int, routes: dict[int, tuple[Move, ...]]
    ) -> tuple[Move, ...]:
        mine = marbles[owner]
        moves = []
        # A set, because the marbles in the base share one move.
        for place in sorted(set(mine)):
            for move in routes[place]:
                if move.needs_clear.isdisjoint(mine) and not (
                    self.partners and self._lands_on_partner(marbles, move)
                ):
                    moves.append(move)
        return tuple(moves)

    def _lands_on_partner(self, marbles: Marbles, move: Move) -> bool:
        met = move.lands_on(marbles)
        return met is not None and met[0] == self.partner(move.owner)

    def _routes(self, owner: int, prefix: str) -> Routes:
        board = self.board
        meets = {place: tuple(self._meets(owner, place)) for place in board.places}

        def move(source: int, target: int, jumped: range) -> Move:
            action = f"{prefix}{board.spell(source)}>{board.spell(target)}"
            barred = [hole for hole in jumped if hole > board.last_hole or not self.pass_own]
            return Move(action, owner, source, target, frozenset([*barred, target]), meets[target])

        return {
            face: {
                place: tuple(move(place, *path) for path in self._paths(place, face))
                for place in board.places
            }
            for face in FACES
        }

    def _paths(self, place: int, face: int) -> Iterator[tuple[int, range]]:
        """Each target that `face` reaches from `place`, with the holes jumped on the way."""
        if place in (BASE, CENTRE):
            if face in _LEAVING_FACES:
                yield 0 if place == BASE else self.centre_exit, range(0)
            return
        jumped = range(place + 1, place + face)
        if place + face < self.board.home.stop:
            yield place + face, jumped
        if self.shortcut and place + face == self.board.first_corner + 1:
            yield CENTRE, jumped

    def _meets(self, owner: int, place: int) -> Iterator[tuple[int, int]]:
        for seat, arm in enumerate(self.arms):
            theirs = self.board.renumber(place, self.arms[owner], arm)
            if seat != owner and theirs is not None:
                yield seat, theirs


@cache  # Games with the same settings share their tables. There are under 600 settings.
def rules_for(
    players: int,
    *,
    board: str,
    shortcut: bool,
    partners: bool,
    pass_own: bool,
    centre_exit: str,
    one_rolls_again: bool,
    three_sixes: bool,
) -> Rules:
    layout = BOARDS[board]
    return Rules(
        players=players,
        board=layout,
        shortcut=shortcut,
        partners=partners,
        pass_own=pass_own,
        centre_exit=layout.last_corner if centre_exit == "last" else layout.diagonal_corner,
        rolls_again=(1, 6) if one_rolls_again else (6,),
        three_sixes=three_sixes,
    )
