"""What every kind of step has in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from fairtable_games.base import View
from fairtable_protocol.crypto.keys import Seed
from fairtable_protocol.errors import IllegalEntryError
from fairtable_protocol.steps.position import Position
from fairtable_protocol.wire.records import Body, Capture

B = TypeVar("B", bound=Body)

# A step that proves something of fewer cards is done sooner than a thread could be asked.
MANY_CARDS = 8


@dataclass(frozen=True, slots=True)
class Writer:
    """A member's private inputs for writing an entry."""

    member: int
    seed: Seed
    # What its player chose, at a step that waits for a player.
    choice: str = ""
    # What its clock says.
    date: int = 0
    # What its camera saw, if the choice is a camera's throw.
    capture: Capture | None = None
    # What each of its seats chose, at a step at which several choose at once.
    choices: Mapping[int, str] = field(default_factory=dict)


class Outcome(NamedTuple):
    position: Position
    # What the step did in the game, as the trace spells it.
    action: str | None = None


class Step(ABC, Generic[B]):
    """One open step: who owes what, how to judge it, how to write it, and what it leads to."""

    body_type: type[B]

    def __init__(self, position: Position) -> None:
        self.position = position
        # By author, what has been worked out ahead of its turn.
        self._legal: dict[int, Body] = {}
        self.drafts: dict[int, B] = {}

    @property
    def is_laborious(self) -> bool:
        """Whether judging and writing take long. Neither may then run the game's code."""
        return False

    @property
    def owed(self) -> tuple[int, ...]:
        """The members whose entries close this step, in member order."""
        return self.position.live

    @property
    def first(self) -> tuple[int, ...]:
        """The members whose entries honest nodes await before writing. Validation ignores this."""
        # The maker may withdraw the charter until it has played, and a guest who had written by
        # then would not follow.
        return (0,) if self.position.step == 1 and not self.seats else ()

    @property
    def seat(self) -> int | None:
        """The seat whose player must give input. All other entries are written automatically."""
        return None

    @property
    def seats(self) -> tuple[int, ...]:
        """All seats that give input. A member writes its entry once each of its own has."""
        seat = self.seat
        return () if seat is None else (seat,)

    def choices(self) -> tuple[str, ...]:
        """The inputs that the player of `seat` may give, as far as everyone can tell."""
        return ()

    def allows(self, choice: str) -> bool:
        return choice in self.choices()

    def choices_for(self, view: View) -> tuple[str, ...]:
        """The inputs that one of `seats` may give, given what it holds."""
        return self.choices()

    def allows_for(self, view: View, choice: str) -> bool:
        return self.allows(choice)

    def judge(self, author: int, body: Body) -> None:
        """Raises `IllegalEntryError` unless `author` may write `body` now. It never looks at this
        step's other entries, so the order in which they arrive cannot decide who is blamed."""
        if self._legal.get(author) is body:
            return
        if author not in self.owed:
            raise IllegalEntryError(f"a {body.kind} out of turn")
        if not isinstance(body, self.body_type):
            due = self.body_type.model_fields["kind"].default
            raise IllegalEntryError(f"a {body.kind} where a {due} is due")
        self.check(author, body)

    def judge_ahead(self, author: int, body: Body) -> None:
        """As `judge`, which then has nothing left to do for this very body."""
        self.judge(author, body)
        self._legal[author] = body

    def write_ahead(self, writer: Writer) -> None:
        self.drafts[writer.member] = body = self.write(writer)
        self.judge_ahead(writer.member, body)

    @abstractmethod
    def check(self, author: int, body: B) -> None: ...

    @abstractmethod
    def write(self, writer: Writer) -> B: ...

    @abstractmethod
    def close(self, bodies: Mapping[int, B]) -> Outcome:
        """The step's result, from `bodies` that have passed `judge` and are in member order.

        The caller advances the position's `step` and `head`.
        """


class InformedStep(Step[B]):
    """A step at which a seat's choices depend on what it holds."""

    def choices_for(self, view: View) -> tuple[str, ...]:
        return view.legal()

    def allows_for(self, view: View, choice: str) -> bool:
        return choice in self.choices_for(view)


class SimultaneousStep(InformedStep[B]):
    """A step at which several seats choose at once. `Writer.choices` has their input."""

    @property
    @abstractmethod
    def seats(self) -> tuple[int, ...]: ...
