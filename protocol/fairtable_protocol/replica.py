"""Keeps one table's log in step with its peers'. Time is an argument, and peers are keys."""

from dataclasses import dataclass

from fairtable_protocol import catch_up
from fairtable_protocol.effects import Effects
from fairtable_protocol.messages import (
    MAX_RECORDS_PER_MESSAGE,
    Fetch,
    PlayMessage,
    Records,
    Status,
)
from fairtable_protocol.records import Entry, Record
from fairtable_protocol.table import Table

PING_SECONDS = 1.0
SILENCE_SECONDS = 5.0
# How long a restarted node listens for entries of its own before it signs anything.
RECOVERY_SECONDS = 3.0


@dataclass
class Peer:
    # None for a spectator.
    member: int | None
    heard_at: float | None = None
    status: Status | None = None
    # One unprompted fetch per ping is enough, however much a peer provokes.
    fetched: bool = False


class Replica:
    def __init__(self, table: Table, now: float, *, restarted: bool) -> None:
        self.table = table
        self.log = table.log
        self.peers = {
            member.transport: Peer(index)
            for index, member in enumerate(self.log.charter.members)
            if index != table.member
        }
        # The data folder may be from a backup, and so lack entries that we have already sent.
        table.may_sign = not restarted
        self._recovery_ends = now + RECOVERY_SECONDS

    def admit_spectator(self, transport: str) -> None:
        self.peers.setdefault(transport, Peer(None))

    def is_connected(self, member: int) -> bool:
        return member == self.table.member or member in self._heard_members()

    @property
    def done(self) -> bool:
        """Whether play has ended, by a result or a proof, and every connected peer knows it."""
        log = self.log
        statuses = [peer.status for peer in self.peers.values() if peer.heard_at is not None]
        if offence := log.halted_by:
            return all(s is not None and offence.member in s.accused for s in statuses)
        return (
            log.final
            and self.table.may_sign
            and not any(self.is_connected(member) for member in log.open.missing)
            and all(s is not None and catch_up.holds_everything(s, log) for s in statuses)
        )

    def act(self, step: int, choice: str) -> Effects:
        effects = Effects()
        self.table.act(step, choice, effects)
        return self._spread(effects)

    def greet(self, transport: str) -> Effects:
        """To be called when a connection comes up, so that catching up need not wait for a ping."""
        return Effects(send=[(transport, self._status())])

    def tick(self, now: float) -> Effects:
        """To be called at the start, and then every `PING_SECONDS`."""
        for peer in self.peers.values():
            peer.fetched = False
            if peer.heard_at is not None and now - peer.heard_at > SILENCE_SECONDS:
                peer.heard_at = peer.status = None
        effects = Effects()
        self._end_recovery(now, effects)
        self.table.advance(effects)
        self._spread(effects)
        self._ping(effects)
        return effects

    def receive(self, transport: str, message: PlayMessage, now: float) -> Effects:
        effects = Effects()
        peer = self.peers[transport]
        newly_heard, peer.heard_at = peer.heard_at is None, now
        fetch = False
        match message:
            case Status():
                peer.status = message
                fetch = catch_up.lacks_something(self.log, message) and not peer.fetched
            case Fetch():
                effects.send.append((transport, catch_up.page_for(self.log, message)))
            case Records():
                forked = self.table.receive(transport, message.records, effects)
                fetch = (message.more and bool(effects.store)) or (forked and not peer.fetched)
                if message.more and effects.store:
                    self._recovery_ends = now + RECOVERY_SECONDS
        # Spectators sign nothing, but what they relay is signed, so they are asked like anyone.
        if fetch:
            peer.fetched = True
            effects.send.append((transport, catch_up.fetch_for(self.log)))
        self._end_recovery(now, effects)
        self._spread(effects, source=transport)
        if newly_heard:
            self._ping(effects)
        return effects

    def _end_recovery(self, now: float, effects: Effects) -> None:
        if self.table.may_sign:
            return
        statuses = [p.status for p in self.peers.values() if p.member in self.log.position.live]
        level = all(s is not None and not catch_up.lacks_something(self.log, s) for s in statuses)
        if level or now >= self._recovery_ends:
            self.table.may_sign = True
            self.table.advance(effects)

    def _heard_members(self) -> tuple[int, ...]:
        heard = (peer for peer in self.peers.values() if peer.heard_at is not None)
        return tuple(peer.member for peer in heard if peer.member is not None)

    def _status(self) -> Status:
        return catch_up.status_of(self.log, self._heard_members())

    def _ping(self, effects: Effects) -> None:
        status = self._status()
        effects.send += [(transport, status) for transport in self.peers]

    def _spread(self, effects: Effects, source: str | None = None) -> Effects:
        """Sends on what is new: our entries and proofs to all, others' to whoever is cut off."""
        if not effects.store:
            return effects
        for transport, peer in self.peers.items():
            news = [r for r in effects.store if self._is_news_to(peer, r, transport == source)]
            for start in range(0, len(news), MAX_RECORDS_PER_MESSAGE):
                batch = tuple(news[start : start + MAX_RECORDS_PER_MESSAGE])
                effects.send.append((transport, Records(records=batch)))
        if self.log.winners is not None or self.log.halted_by:
            self._ping(effects)
        return effects

    def _is_news_to(self, peer: Peer, record: Record, is_source: bool) -> bool:
        if not isinstance(record, Entry):
            return True
        if peer.status is not None and record.step < peer.status.step:
            return False
        if record.author == self.table.member:
            return True
        if is_source or peer.status is None or record.author == peer.member:
            return False
        return record.author not in peer.status.hears
