"""What a game can ask for next. The answer is a string, which is passed to `State.apply`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Decide:
    """`seat` must choose one of the legal actions."""

    seat: int


@dataclass(frozen=True, slots=True)
class Roll:
    """`seat` must roll `count` dice. Answered by `roll 3 5 1`."""

    seat: int
    count: int = 1
    picks_starter: bool = False


@dataclass(frozen=True, slots=True)
class PickFirst:
    """Chance must pick one of `players` seats to start. Answered by `first 2`."""

    players: int


@dataclass(frozen=True, slots=True)
class Deal:
    """`cards` must be shuffled and dealt into equal hands. Answered by `DEALT`."""

    cards: tuple[str, ...]
    # For each hand, the seat that may look at it, or None if nobody may.
    holders: tuple[int | None, ...]

    @property
    def hand_size(self) -> int:
        return len(self.cards) // len(self.holders)


@dataclass(frozen=True, slots=True)
class Swap:
    """Two face-down cards must change places. Answered by `SWAPPED`.

    Each is a hand and a place in it, counted from 0. The holders then look, and shuffle.
    """

    taken: tuple[int, int]
    given: tuple[int, int]


@dataclass(frozen=True, slots=True)
class ShowAll:
    """Every card must be turned up. Answered by `show red blank ...`, hand after hand."""


# These answers name no card. Traces leave out those to `Deal` and `Swap`.
DEALT = "dealt"
SWAPPED = "swapped"


@dataclass(frozen=True, slots=True)
class Over:
    """The game has ended. `winners` are seats, in ascending order."""

    winners: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Choose:
    """Seats choose in secret, and the choices are shown together.

    Answered by `chosen rock | paper | ?`, which `by_seat` reads.
    """

    # For each seat, what it may choose. A seat with nothing to choose sits this out.
    choices: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class HideDice:
    """Each seat rolls dice that only it may see. Answered by `HIDDEN`."""

    counts: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class ShowDice:
    """The hidden dice are shown. Answered by `dice 1 3 5 | 2 2 | ?`, which `by_seat` reads."""


@dataclass(frozen=True, slots=True)
class DealHands:
    """All earlier cards are put away, and `cards` are shuffled and dealt. Answered by `DEALT`."""

    cards: tuple[str, ...]
    # How many each seat gets. The rest are the stock.
    sizes: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Draw:
    """`seat` takes the top `count` cards of the stock into its hand. Answered by `DRAWN`."""

    seat: int
    count: int = 1


@dataclass(frozen=True, slots=True)
class TurnUp:
    """The top card of the stock is turned face up. Answered by `up 8H`."""


@dataclass(frozen=True, slots=True)
class Pass:
    """Seats each choose `count` cards, and then all hand them on unseen. Answered by `PASSED`.

    A seat's own choice is `pass 2C 5D QS`, in the order of its hand. The state never hears it.
    """

    count: int
    # For each seat, the seat that gets its cards, or None if it gives none.
    to: tuple[int | None, ...]


@dataclass(frozen=True, slots=True)
class Restock:
    """`cards`, which lie face up, are shuffled and put under the stock. Answered by `DEALT`."""

    cards: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ShowHands:
    """Every hand is laid down face up. Answered by `hands 2C QS |  | 5D`, which `by_seat` reads."""


HIDDEN = "hidden"
DRAWN = "drawn"
PASSED = "passed"

# Cards that are dealt by `DealHands`, and those that are dealt by `Deal`, do not mix in one game.
HandRequest: TypeAlias = DealHands | Draw | TurnUp | Pass | Restock | ShowHands
SecretRequest: TypeAlias = Choose | HideDice | ShowDice
Request: TypeAlias = (
    Decide | Roll | PickFirst | Deal | Swap | ShowAll | Over | HandRequest | SecretRequest
)

_UNOPENED = "?"


def for_seats(word: str, parts: Iterable[str | None]) -> str:
    """Spells an answer that has a part for each seat."""
    return f"{word} " + " | ".join(_UNOPENED if part is None else part for part in parts)


def by_seat(answer: str) -> tuple[str | None, ...]:
    """Each seat's part of an answer.

    None stands for dice or a choice that their owner went without showing. It should forfeit the
    round, or a bluffer who is challenged could vanish at no cost.
    """
    parts = (part.strip() for part in answer.partition(" ")[2].split("|"))
    return tuple(None if part == _UNOPENED else part for part in parts)
