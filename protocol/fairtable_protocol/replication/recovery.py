"""When a node that has restarted may sign again.

Its data folder may come from a backup, and lack entries that it has already sent. Signing one of
those steps anew would be proof of cheating, so it first asks the others what they hold.
"""

from collections.abc import Iterable

from fairtable_protocol.log.validator import Log
from fairtable_protocol.replication import sync
from fairtable_protocol.replication.presence import Peer
from fairtable_protocol.wire.messages import Status
from fairtable_protocol.wire.records import Entry

# How long to wait for everyone, before a majority is enough.
RECOVERY_SECONDS = 3.0


class Recovery:
    def __init__(self, log: Log, member: int | None, now: float, stranded: Iterable[Entry]) -> None:
        """`stranded` are the stored entries that follow a damaged record."""
        self._log = log
        self._member = member
        self.stranded: dict[int, list[Entry]] = {}
        for entry in stranded:
            self.stranded.setdefault(entry.step, []).append(entry)
        self._answered = {member}
        self.overridden = False
        self.grace_ends = now + RECOVERY_SECONDS

    @property
    def unanswered(self) -> list[int]:
        return [member for member in self._log.staying if member not in self._answered]

    def is_over(self, peers: Iterable[Peer], now: float, *, promised: bool = False) -> bool:
        """`promised` says that a `yes` of ours stands at the open step."""
        log = self._log
        for peer in peers:
            # After a fork the logs never match, and the proof that both hold is answer enough.
            if (status := peer.status) and (
                not sync.lacks_something(log, self._within_reach(status) if promised else status)
                or (status.accused and set(status.accused) <= log.accused.keys())
            ):
                self._answered.add(peer.member)
        live = log.staying
        # In format 2 we may have returned since the backup was made.
        onlooker = self._member is None or (self._member not in live and log.charter.format == 1)
        if onlooker or not self.unanswered:
            return True
        majority = 2 * len(self.unanswered) < len(live)
        return now >= self.grace_ends and (majority or self.overridden) and not self._signed_later

    def _within_reach(self, status: Status) -> Status:
        """Our `yes` keeps out the entry that would close the step, however often we fetch it."""
        missing = self._log.open.missing
        if status.head != self._log.position.head or len(missing) != 1 or self._member in missing:
            return status
        holds = tuple(author for author in status.holds if author not in missing)
        return status.model_copy(update={"holds": holds})

    @property
    def _signed_later(self) -> bool:
        """Whether our damaged log shows that we signed a step that we have yet to reach again."""
        later = (
            e for step, es in self.stranded.items() if step > self._log.position.step for e in es
        )
        return any(entry.author == self._member for entry in later)
