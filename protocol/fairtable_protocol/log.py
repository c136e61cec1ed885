"""The one validator. It judges our entries, peers' entries, the stored log and audited files."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from fairtable_games.base import Over
from fairtable_protocol.chain import Chain, Link
from fairtable_protocol.charter import Charter
from fairtable_protocol.encoding import MAX_STEPS
from fairtable_protocol.errors import IllegalEntryError, RefusedError
from fairtable_protocol.position import Position
from fairtable_protocol.records import Entry, Equivocation, Evidence, Record

MAX_EVIDENCE_PER_MEMBER = 8


class EquivocationError(RefusedError):
    """The entry contradicts an earlier one by its author, and the two are a proof."""

    def __init__(self, proof: Equivocation) -> None:
        super().__init__(f"two different entries for step {proof.first.step}")
        self.proof = proof


@dataclass(frozen=True)
class Offence:
    """Proved cheating. `reason` completes the sentence "The member signed ..."."""

    member: int
    step: int
    reason: str
    proof: Equivocation | Evidence


class Log:
    def __init__(self, charter: Charter, window: int = MAX_STEPS) -> None:
        self.charter = charter
        self.chain = Chain(charter, window)
        # One proof against a member is enough, so a cheat cannot make these grow.
        self.equivocations: dict[int, Offence] = {}
        self.illegal: dict[tuple[int, int], Offence] = {}

    @classmethod
    def restored(cls, charter: Charter, records: Iterable[Record]) -> Self:
        log = cls(charter)
        for record in records:
            log.add(record)
        return log

    @property
    def open(self) -> Link:
        return self.chain.open

    @property
    def position(self) -> Position:
        return self.chain.open.before

    def add(self, record: Record) -> bool:
        """Whether `record` was new. Raises a `RefusedError`, and then changes nothing."""
        match record:
            case Entry():
                return self._add_entry(record)
            case Equivocation():
                return self._add_equivocation(record)
            case Evidence():
                return self._add_evidence(record)

    def records(self) -> Iterator[Record]:
        """The log in the order of an export."""
        for step in self.chain.links:
            yield from self.records_at(step)
        for member in sorted(self.equivocations):
            yield self.equivocations[member].proof

    def records_at(self, step: int) -> list[Record]:
        """Evidence comes first, so that a reader can judge it without remembering the past."""
        offences = (self.illegal.get((m, step)) for m in range(len(self.charter.members)))
        return [*(o.proof for o in offences if o), *self.chain.links[step].records()]

    @property
    def offences(self) -> list[Offence]:
        return [*self.equivocations.values(), *self.illegal.values()]

    @property
    def winners(self) -> tuple[int, ...] | None:
        """The result, which may still be provisional; None while the game goes on."""
        request = self.position.game.request
        return request.winners if isinstance(request, Over) else None

    @property
    def final(self) -> bool:
        """Whether the result stands, whatever turns up later."""
        live = self.position.live
        if self.winners is None:
            return False
        if self.position.sealed or len(live) <= 2:
            return True
        # Two majorities can overlap in one cheat alone, so a proved cheat's seal does not count.
        return 2 * len(self.open.entries.keys() - self.equivocations.keys()) > len(live)

    @property
    def halted_by(self) -> Offence | None:
        """The proof that stops play. None counts once the result stands: no loser voids a game."""
        proved = [self.equivocations[m] for m in self.position.live if m in self.equivocations]
        return proved[0] if proved and not self.final else None

    def _check_signature(self, entry: Entry) -> None:
        if entry.table != self.charter.table:
            raise RefusedError("it belongs to another table")
        if entry.author >= len(self.charter.members):
            raise RefusedError("its author is not a member of this table")
        if not entry.is_signed_by(self.charter.members[entry.author].key):
            raise RefusedError("its signature is not its author's")

    def _add_entry(self, entry: Entry) -> bool:
        if entry.table != self.charter.table:
            raise RefusedError("it belongs to another table, or the charter has been changed")
        link = self.chain.link_at(entry.step, entry.prev)
        held = link.entries.get(entry.author)
        if held == entry:
            return False
        self._check_signature(entry)
        if held is not None and held.content == entry.content:
            return False
        # Judged first, so that an illegal entry is evidence and no more, however late it comes.
        link.step.judge(entry.author, entry.body)
        if held is not None:
            raise EquivocationError(Equivocation(first=held, second=entry))
        self.chain.append(entry)
        return True

    def _add_equivocation(self, proof: Equivocation) -> bool:
        first, second = proof.first, proof.second
        if first.author in self.equivocations:
            return False
        self._check_signature(first)
        self._check_signature(second)
        same_place = (first.author, first.step, first.prev) == (
            second.author,
            second.step,
            second.prev,
        )
        if not same_place or first.content == second.content:
            raise RefusedError("its two entries do not contradict each other")
        reason = str(EquivocationError(proof))
        self.equivocations[first.author] = Offence(first.author, first.step, reason, proof)
        return True

    def _add_evidence(self, evidence: Evidence) -> bool:
        entry = evidence.entry
        kept = sum(member == entry.author for member, _ in self.illegal)
        if (entry.author, entry.step) in self.illegal or kept == MAX_EVIDENCE_PER_MEMBER:
            return False
        self._check_signature(entry)
        link = self.chain.link_at(entry.step, entry.prev)
        try:
            link.step.judge(entry.author, entry.body)
        except IllegalEntryError as error:
            offence = Offence(entry.author, entry.step, str(error), evidence)
            self.illegal[entry.author, entry.step] = offence
            return True
        raise RefusedError("the entry that it accuses is legal")
