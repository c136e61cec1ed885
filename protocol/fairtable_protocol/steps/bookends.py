"""The first step, in which all consent to the charter, and the last, which seals the result."""

from collections.abc import Mapping
from dataclasses import replace

from fairtable_protocol.errors import IllegalEntryError
from fairtable_protocol.position import Position
from fairtable_protocol.records import Join, Seal
from fairtable_protocol.steps.base import Outcome, Step, Writer
from fairtable_protocol.steps.chance import next_commitment, standing_after


class JoinStep(Step[Join]):
    body_type = Join

    def check(self, author: int, body: Join) -> None:
        """Any commitment will do: one that its author cannot open is caught at the first roll."""

    def write(self, writer: Writer) -> Join:
        return Join(commitment=next_commitment(self.position, writer))

    def close(self, bodies: Mapping[int, Join]) -> Outcome:
        commitments = {m: standing_after(self.position, m, b.commitment) for m, b in bodies.items()}
        return Outcome(replace(self.position, commitments=commitments))


class SealStep(Step[Seal]):
    body_type = Seal

    def __init__(self, position: Position, winners: tuple[int, ...]) -> None:
        super().__init__(position)
        self.winners = winners

    @property
    def owed(self) -> tuple[int, ...]:
        return () if self.position.sealed else self.position.live

    def check(self, author: int, body: Seal) -> None:
        if body.winners != self.winners:
            raise IllegalEntryError("a seal that names the wrong winners")

    def write(self, writer: Writer) -> Seal:
        return Seal(winners=self.winners)

    def close(self, bodies: Mapping[int, Seal]) -> Outcome:
        return Outcome(replace(self.position, sealed=True))
