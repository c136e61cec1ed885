"""What a device at one node saw, offered to the node that holds the seat. It binds nobody."""

from typing import Annotated, Literal

from pydantic import Field

from fairtable_protocol.charter import Charter
from fairtable_protocol.encoding import Hex32, Word
from fairtable_protocol.signed import Signed


class Proposal(Signed):
    purpose = "proposal"

    type: Literal["proposal"] = "proposal"
    serial: Annotated[int, Field(ge=0, lt=2**53)]
    # The head at which it was seen, so that it can count at one step only.
    prev: Hex32
    device: Word
    # None takes back the one before, when a piece has been lifted again.
    choice: Word | None


class Proposals:
    """Only each member's latest is kept."""

    def __init__(self, charter: Charter) -> None:
        self._charter = charter
        self.latest: dict[int, Proposal] = {}

    def add(self, proposal: Proposal) -> bool:
        """Whether `proposal` was new. Raises `RefusedError`."""
        held = self.latest.get(proposal.author)
        if held is not None and proposal.serial <= held.serial:
            return False
        proposal.check_signature(self._charter)
        self.latest[proposal.author] = proposal
        return True
