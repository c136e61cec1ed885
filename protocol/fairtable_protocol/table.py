"""One node's place at a table: it takes in records, and writes the entries that it owes."""

from collections.abc import Iterable

from fairtable_games.base import View
from fairtable_protocol.effects import Effects, Refusal
from fairtable_protocol.encoding import MAX_STEPS
from fairtable_protocol.errors import (
    CannotActError,
    IllegalEntryError,
    RefusedError,
    TooEarlyError,
    UnknownHistoryError,
)
from fairtable_protocol.hands import Hands
from fairtable_protocol.keys import Identity, Seed
from fairtable_protocol.log import EquivocationError, Log
from fairtable_protocol.records import Entry, Evidence, Record
from fairtable_protocol.steps.base import Writer

# Entries overtake each other on different connections. Any further ahead are fetched later.
MAX_STEPS_AHEAD = 4


class Table:
    def __init__(self, log: Log, identity: Identity, seed: Seed) -> None:
        self.log = log
        self._identity = identity
        self._seed = seed
        # None for a spectator.
        self.member = log.charter.member_with(seed.transport.public)
        self.may_sign = True
        self._hands = Hands(self.member, seed)
        for link in log.chain.links.values():
            if link is not log.open:
                self._hands.follow(link)
        # Filed by sender and not yet verified, so a forgery can displace only its sender's own.
        self._early: dict[int, dict[tuple[str, int], Entry]] = {}

    @property
    def owes(self) -> bool:
        """Whether the open step waits for an entry that we are free to write."""
        log = self.log
        # A finished game is sealed even so, or a loser could void it by accusing itself.
        halted = log.halted_by is not None and log.winners is None
        free = self.may_sign and not halted and log.position.step < MAX_STEPS
        return free and self.member in log.open.missing

    @property
    def turn(self) -> int | None:
        """The seat of ours whose player must act now."""
        seat = self.log.open.step.seat
        ours = seat is not None and self.log.position.holder(seat) == self.member
        return seat if ours and self.owes else None

    def view(self, seat: int) -> View:
        return self._hands.view(self.log.position, seat)

    def act(self, step: int, choice: str, effects: Effects) -> None:
        """Our player's `choice` at `step`. Naming the step makes a double click harmless."""
        if step != self.log.position.step:
            raise CannotActError("The game has moved on since then.")
        if self.turn is None:
            raise CannotActError("It is not your turn.")
        choices = self.log.open.step.choices()
        if choice not in choices:
            raise CannotActError(f"That is not allowed now. Choose from: {', '.join(choices)}.")
        self._write(choice, effects)
        self.advance(effects)

    def receive(self, peer: str, records: Iterable[Record], effects: Effects) -> bool:
        """Takes in a peer's records. Returns whether any showed a history that we lack."""
        forked = [self._take(peer, record, effects) for record in records]
        self.advance(effects)
        return any(forked)

    def advance(self, effects: Effects) -> None:
        """Goes on for as long as that needs neither a player nor a peer."""
        while True:
            if due := [step for step in self._early if step <= self.log.position.step]:
                for (peer, _), entry in self._early.pop(min(due)).items():
                    self._take(peer, entry, effects)
            elif self.owes and self.turn is None:
                self._write("", effects)
            else:
                return

    def _write(self, choice: str, effects: Effects) -> None:
        assert self.member is not None
        at = self.log.position
        body = self.log.open.step.write(Writer(self.member, self._seed, choice))
        entry = Entry.signed(self._identity, at.charter.table, at.step, at.head, self.member, body)
        self._add(entry, effects)
        effects.durable = True

    def _add(self, record: Record, effects: Effects) -> None:
        link = self.log.open
        if self.log.add(record):
            effects.store.append(record)
        if self.log.open is not link:
            self._hands.follow(link)
            effects.closed.append(link)

    def _take(self, peer: str, record: Record, effects: Effects) -> bool:
        try:
            self._add(record, effects)
        except TooEarlyError:
            if (
                isinstance(record, Entry)
                and record.step <= self.log.position.step + MAX_STEPS_AHEAD
            ):
                self._early.setdefault(record.step, {})[peer, record.author] = record
        except RefusedError as error:
            effects.refusals.append(Refusal(peer, str(error)))
            if isinstance(error, EquivocationError):
                self._add(error.proof, effects)
            elif isinstance(error, IllegalEntryError) and isinstance(record, Entry):
                self._add(Evidence(entry=record), effects)
            return isinstance(error, UnknownHistoryError)
        return False
