"""Keeps one table's log in step with its peers'. Time is an argument, and peers are keys."""

from collections.abc import Iterable

from fairtable_protocol.errors import CannotActError, RefusedError
from fairtable_protocol.replication import sync
from fairtable_protocol.replication.chat import Conversation
from fairtable_protocol.replication.effects import Effects, Refusal
from fairtable_protocol.replication.latest import Latest
from fairtable_protocol.replication.participant import Participant
from fairtable_protocol.replication.presence import Presence
from fairtable_protocol.replication.recovery import RECOVERY_SECONDS, Recovery
from fairtable_protocol.wire.messages import (
    MAX_CHAT_CHARACTERS,
    Chat,
    Fetch,
    Leaving,
    Mark,
    PlayMessage,
    Proposal,
    Records,
    Status,
)
from fairtable_protocol.wire.records import Capture, EndingKind, Entry, Record
from fairtable_protocol.wire.votes import Ballot, Motion

PING_SECONDS = 1.0


class Replica:
    def __init__(
        self,
        participant: Participant,
        now: float,
        *,
        restarted: bool,
        stranded: Iterable[Entry] = (),
    ) -> None:
        self.participant = participant
        self.log = participant.log
        self.presence = Presence(self.log.charter, participant.member, now)
        self.peers = self.presence.peers
        self.conversation = Conversation(self.log.charter)
        self.proposals = Latest[Proposal](self.log.charter)
        self.marks = Latest[Mark](self.log.charter)
        # None once we may sign.
        self.recovery: Recovery | None = None
        self._has_listened = not restarted
        if restarted:
            self.recover(now, stranded)

    def recover(self, now: float, stranded: Iterable[Entry] = ()) -> None:
        """Signs nothing more until the others have said what they hold."""
        self.recovery = Recovery(self.log, self.participant.member, now, stranded)
        self.participant.may_sign = False

    def sign_alone(self, now: float) -> Effects:
        """Our player vouches that the data folder is up to date."""
        effects = Effects()
        if self.recovery is not None:
            self.recovery.overridden, self.recovery.grace_ends = True, now
            self._end_recovery(now, effects)
            self.participant.advance(effects)
        return self._broadcast(effects)

    @property
    def done(self) -> bool:
        """Whether play has ended, in whatever way, and every connected peer knows it."""
        log = self.log
        if not log.staying and log.winners is None:
            return self._has_listened
        if not (log.accused or log.endings or log.position.has_ended):
            return False
        statuses = [peer.status for peer in self.presence.connected()]
        if log.position.breaches:
            return self.is_shared
        if offence := log.halted_by:
            return all(s is not None and offence.member in s.accused for s in statuses)
        sealed = log.final and not any(map(self.presence.reaches, log.open.missing))
        return (sealed or log.ending is not None) and self.is_shared

    @property
    def is_shared(self) -> bool:
        """Whether every connected peer holds all of our log."""
        statuses = (peer.status for peer in self.presence.connected())
        return self._has_listened and all(
            status is not None and sync.holds_everything(status, self.log) for status in statuses
        )

    def act(
        self, step: int, choice: str, capture: Capture | None = None, seat: int | None = None
    ) -> Effects:
        effects = Effects()
        self.participant.act(step, choice, effects, capture, seat)
        return self._broadcast(effects)

    def go_on(self) -> Effects:
        """To be called after effects that leave us `owing`."""
        effects = Effects()
        self.participant.advance(effects)
        return self._broadcast(effects)

    def vote(self, step: int, absent: Iterable[int], yes: bool) -> Effects:
        return self.vote_on(step, Motion(tuple(sorted(set(absent)))), yes)

    def vote_on(self, step: int, motion: Motion, yes: bool) -> Effects:
        effects = Effects()
        self.participant.vote(step, motion, yes, effects)
        return self._broadcast(effects)

    def refuse(self, ballot: Ballot) -> Effects:
        effects = Effects()
        self.participant.refuse(ballot, effects)
        return self._broadcast(effects)

    def leave_game(self) -> Effects:
        effects = Effects()
        self.participant.leave(effects)
        return self._broadcast(effects)

    def publish_mark(self, mark: Mark, now: float) -> Effects:
        effects = Effects()
        self._hear_unlogged("", mark, now, effects)
        return effects

    def end(self, kind: EndingKind) -> Effects:
        effects = Effects()
        self.participant.end(kind, effects)
        return self._broadcast(effects)

    def say(self, text: str, serial: int, now: float) -> Effects:
        """`serial` must grow across restarts, as a wall clock does."""
        member, table = self.participant.member, self.log.charter.table
        if member is None:
            raise CannotActError(
                "chat.spectator", "Spectators can read the chat, but not write in it."
            )
        if not 1 <= len(text) <= MAX_CHAT_CHARACTERS:
            raise CannotActError(
                "chat.length",
                "A message needs from 1 to {most} characters.",
                most=MAX_CHAT_CHARACTERS,
            )
        serial = max(serial, self.conversation.serials[member] + 1)
        chat = Chat.by(
            self.participant.identity, table=table, author=member, serial=serial, text=text
        )
        effects = Effects()
        self._hear_unlogged("", chat, now, effects)
        if effects.refusals:
            raise CannotActError("chat.too-fast", "That is a lot of messages. Wait a moment.")
        return effects

    def propose(
        self,
        device: str,
        choice: str | None,
        serial: int,
        now: float,
        capture: Capture | None = None,
    ) -> Effects:
        """Offers what our device saw for the open step. `serial` is as for `say`."""
        at, member = self.log.position, self.participant.member
        if member is None:
            raise CannotActError(
                "device.spectator", "A spectator's device cannot offer a roll or a move."
            )
        held = self.proposals.latest.get(member)
        proposal = Proposal.by(
            self.participant.identity,
            table=at.charter.table,
            author=member,
            serial=max(serial, held.serial + 1) if held else serial,
            prev=at.head,
            device=device,
            choice=choice,
            capture=capture,
        )
        effects = Effects()
        self._hear_unlogged("", proposal, now, effects)
        return effects

    def leave(self) -> Effects:
        return Effects(send=[(transport, Leaving()) for transport in self.peers])

    def greet(self, transport: str) -> Effects:
        """To be called when a connection comes up, so that catching up need not wait for a ping."""
        effects = Effects()
        self._repeat([transport], effects)
        self._repeat_marks([transport], effects)
        self._ping([transport], effects)
        return effects

    def tick(self, now: float) -> Effects:
        """To be called at the start, and then every `PING_SECONDS`."""
        self.presence.tick(now)
        effects = Effects()
        self._end_recovery(now, effects)
        self.participant.advance(effects)
        self._broadcast(effects)
        self._repeat(self.peers, effects)
        # At a table of format 1 there may be a first release, which reports each mark as junk.
        if self.log.charter.format > 1:
            self._repeat_marks(self.peers, effects)
        self._ping(self.peers, effects)
        return effects

    def receive(self, transport: str, message: PlayMessage, now: float) -> Effects:
        effects = Effects()
        peer = self.peers[transport]
        heard_before = peer.heard_at is not None
        peer.heard_at = peer.last_heard_at = now
        peer.left = False
        match message:
            case Records():
                self._hear_records(transport, message, now, effects)
            case Status():
                peer.status = message
                if sync.lacks_something(self.log, message) and not peer.fetched:
                    self._fetch(transport, effects)
            case Fetch():
                effects.send.append((transport, sync.page_for(self.log, message, peer.status)))
            case Chat() | Proposal() | Mark():
                self._hear_unlogged(transport, message, now, effects)
            case Leaving():
                peer.heard_at, peer.status, peer.left = None, None, True
        if self.recovery and self._end_recovery(now, effects):
            self.participant.advance(effects)
        self._broadcast(effects, source=transport)
        if heard_before == peer.left:
            # Whom we hear has changed, and the others decide by that what to relay.
            self._ping(self.peers, effects)
        return effects

    def _hear_records(self, transport: str, page: Records, now: float, effects: Effects) -> None:
        forked = self.participant.receive(transport, page.records, effects)
        if page.more and effects.closed:
            if self.recovery:
                self.recovery.grace_ends = now + RECOVERY_SECONDS
            self._fetch(transport, effects)
        elif forked and not self.peers[transport].fetched:
            self._fetch(transport, effects)

    def _hear_unlogged(
        self, source: str, said: Chat | Proposal | Mark, now: float, effects: Effects
    ) -> None:
        """Takes in a line of chat, a proposal or a mark, and relays it. None is stored."""
        try:
            match said:
                case Chat():
                    new = self.conversation.add(said, now)
                case Proposal() if said.capture and not self.log.charter.has("camera"):
                    raise RefusedError("it has a camera's picture, at a table without that feature")
                case Proposal():
                    new = self.proposals.add(said)
                case Mark():
                    new = self.marks.add(said)
        except RefusedError as error:
            effects.refusals.append(Refusal(source, str(error)))
            return
        if new:
            effects.chat += [said] if isinstance(said, Chat) else []
            others = (t for t in self.peers if self._goes_to(t, said.author, source))
            effects.send += [(transport, said) for transport in others]

    def _fetch(self, transport: str, effects: Effects) -> None:
        self.peers[transport].fetched = True
        effects.send.append((transport, sync.fetch_for(self.log)))

    def _end_recovery(self, now: float, effects: Effects) -> bool:
        """Whether it ended just now."""
        recovery = self.recovery
        if recovery is None:
            return False
        while entries := recovery.stranded.pop(self.log.position.step, None):
            for entry in entries:
                self.participant.adopt(entry, effects)
        promised = self.participant.voter.promise is not None
        if recovery.is_over(self.peers.values(), now, promised=promised):
            self.recovery, self.participant.may_sign = None, True
        self._has_listened |= self.recovery is None or now >= recovery.grace_ends
        return self.recovery is None

    def _ping(self, transports: Iterable[str], effects: Effects) -> None:
        status = sync.status_of(self.log, self.presence.heard_members())
        effects.send += [(transport, status) for transport in transports]

    def _repeat(self, transports: Iterable[str], effects: Effects) -> None:
        """Resends leaves, votes, endings and proposals, since a peer cannot tell what it lacks.

        A `status` lists no leaves or votes, and a `fetch` brings none. It gives only the number of
        endings, so two that crossed look like one. And if the withdrawal of a proposal is lost,
        the peer would go on showing that proposal.
        """
        steps = {self.log.position.step, *(p.status.step for p in self.peers.values() if p.status)}
        votes = (vote for step in sorted(steps) for vote in self.log.box.at(step))
        for batch in sync.batches(
            [*self.log.leaves.standing(), *votes, *self.log.endings.values()]
        ):
            effects.send += [(transport, Records(records=batch)) for transport in transports]
        for proposal in self.proposals.latest.values():
            if proposal.prev == self.log.position.head:
                lacking = (t for t in transports if self._goes_to(t, proposal.author, None))
                effects.send += [(transport, proposal) for transport in lacking]

    def _repeat_marks(self, transports: Iterable[str], effects: Effects) -> None:
        for mark in self.marks.latest.values():
            effects.send += [(t, mark) for t in transports if self._goes_to(t, mark.author, None)]

    def _broadcast(self, effects: Effects, source: str | None = None) -> Effects:
        """Sends new records to all peers, but another's entry only to those cut off from it."""
        if not effects.store:
            return effects
        news: list[Record] = []
        messages: list[Records] = []
        for transport in self.peers if self._is_news_to_any(effects.store) else ():
            theirs = [r for r in effects.store if self._is_news_to(transport, r, source)]
            # Most peers get the same, which the shell then has to encode only once.
            if theirs != news:
                news, messages = theirs, [Records(records=b) for b in sync.batches(theirs)]
            effects.send += [(transport, message) for message in messages]
        if self.log.winners is not None or self.log.halted_by or self.log.ending:
            self._ping(self.peers, effects)
        return effects

    def _is_news_to_any(self, records: list[Record]) -> bool:
        """False for what mostly comes: another member's entry, at a table where all hear it."""
        record = records[0]
        if (
            len(records) > 1
            or type(record) is not Entry
            or record.author == self.participant.member
        ):
            return True
        return not self.presence.is_heard_by_all(record.author)

    def _is_news_to(self, transport: str, record: Record, source: str | None) -> bool:
        if not isinstance(record, Entry):
            return True
        status = self.peers[transport].status
        passed = status is not None and record.step < status.step
        return not passed and self._goes_to(transport, record.author, source)

    def _goes_to(self, transport: str, author: int, source: str | None) -> bool:
        if author == self.participant.member:
            return True
        peer = self.peers[transport]
        cut_off = peer.status is not None and not peer.hears(author)
        return cut_off and transport != source and author != peer.member
