"""A table that has its charter: drives the replica, and reports what happens in the log."""

from collections.abc import Container
from dataclasses import replace

from fairtable_games.ledger import nothing_allowed
from fairtable_protocol.crypto.keys import Identity
from fairtable_protocol.errors import CannotActError, RefusedError, game_fault
from fairtable_protocol.lifecycle import address_book, commands, events, reports
from fairtable_protocol.lifecycle.absence import Absence
from fairtable_protocol.lifecycle.address_book import LATER_RELEASE, candidates, first_hand
from fairtable_protocol.lifecycle.album import Album
from fairtable_protocol.lifecycle.clerk import Clerk
from fairtable_protocol.lifecycle.effects import Dial, Network, NextTable, Policy
from fairtable_protocol.lifecycle.marks import Marks
from fairtable_protocol.lifecycle.metadata import Progress, StoredLog, status_of
from fairtable_protocol.lifecycle.metadata import Status as TableStatus
from fairtable_protocol.lifecycle.motions import Motions
from fairtable_protocol.lifecycle.outbox import Outbox
from fairtable_protocol.lifecycle.rematch import RematchOffers, offer_of
from fairtable_protocol.lifecycle.states import State
from fairtable_protocol.log.chain import Link
from fairtable_protocol.notices import Notice, notice
from fairtable_protocol.replication.effects import Effects, Refusal
from fairtable_protocol.replication.participant import Participant
from fairtable_protocol.replication.presence import SLOW_SILENCE_SECONDS
from fairtable_protocol.replication.replica import Replica
from fairtable_protocol.steps.hiding import ChooseStep
from fairtable_protocol.wire.invite import Invite
from fairtable_protocol.wire.messages import (
    MAX_ADDRESSES,
    Addresses,
    AskPictures,
    Directory,
    Housekeeping,
    Leaving,
    Picture,
    PlayMessage,
    Proposal,
    Records,
    Rematch,
    Status,
)
from fairtable_protocol.wire.records import Entry

# A member sends its status each second, over one of its connections to our key. If a connection
# works for this long and brings none, they go to another node with that key.
COPY_SECONDS = 8.0


class Play:
    def __init__(
        self,
        outbox: Outbox,
        stored: StoredLog,
        identity: Identity,
        policy: Policy,
        now: float,
        *,
        restarted: bool,
    ) -> None:
        self._outbox = outbox
        self.log = stored.log
        self.participant = Participant(self.log, identity, outbox.metadata.secrets)
        self.member = self.participant.member
        self.replica = Replica(self.participant, now, restarted=restarted, stranded=stored.stranded)
        self.presence = self.replica.presence
        # Each member's latest, and the last lines of chat.
        self.proposals = self.replica.proposals.latest
        self.chat = self.replica.conversation.lines
        self.absence = Absence(self.participant, self.presence, now)
        self.marks = Marks(outbox, self.replica)
        self.album = Album(outbox, self.replica, stored.pictures)
        self.clerk = Clerk(self.replica, self.absence, self.marks, policy)
        self.motions = Motions(self.replica, self.marks, self.clerk)
        self.offers = RematchOffers(self.log, self.member)
        self.wants_rematch = False
        # The members who seem to be talking to a copy of our data folder, and not to us.
        self.talking_to_a_copy: list[int] = []
        self._unheard_since: dict[int, float] = {}
        self._addresses: tuple[str, ...] = ()
        self._advertises = False
        # The address that led us here is still worth a try, whatever its member says later.
        invite = Invite.parse(outbox.metadata.invite) if outbox.metadata.invite else None
        self._invited_to: dict[str, Directory] = {}
        if invite and invite.advertised:
            self._invited_to["invite"] = {invite.transport: (invite.advertised,)}
        self._damaged_at = self.log.position.step if stored.damaged else None
        self.sync_spectators()
        # The flag vouches for the folder as it was opened, and not for a copy that turns up later.
        if policy.sign_alone and self.replica.recovery and self.may_sign_alone:
            self.replica.recovery.overridden = True
        outbox.report(events.BeginEvent(table=self.log.charter.table))
        if self.damage:
            outbox.report(
                events.DamagedEvent(steps=self.log.position.step, reason=self.damage.text)
            )
        for link in self.log.chain.links.values():
            self._report_certificate(link)

    @property
    def progress(self) -> Progress:
        return Progress.of(self.log, abandoned=self.participant.has_abandoned)

    @property
    def status(self) -> TableStatus:
        return status_of(self.log, abandoned=self.participant.has_abandoned)

    @property
    def ended_by(self) -> int | None:
        """Who conceded or claimed, or ended the table unfinished. If all have left, the first."""
        log = self.log
        if log.ending is not None:
            return log.ending.author
        if self.status != "claimed":
            return None
        return self.member if self.participant.has_abandoned else log.position.live[0]

    @property
    def state(self) -> State:
        if self.wants_rematch:
            return State.REMATCH
        if self.status != "playing":
            return State.ENDED
        if self.replica.recovery is not None:
            return State.RECOVERING
        if self.log.position.step == 0:
            return State.STARTING
        return (
            State.PLAYING
            if all(map(self.presence.reaches, self.log.open.awaited))
            else State.ABSENCE
        )

    @property
    def damage(self) -> Notice | None:
        """Set until the log has got past the record that could not be read."""
        if self._damaged_at != self.log.position.step:
            return None
        return notice(
            "log.damaged",
            "Part of the saved game is damaged. It will be fetched from any player who has it.",
        )

    @property
    def fault(self) -> Notice | None:
        """How the game's own code has failed. Only we can see that our hand allows no action."""
        log, ours = self.log, self.participant
        for seat in ours.turns if log.position.ledger else ():
            if not ours.choices(seat):
                return game_fault(log.rules, nothing_allowed(seat))
        return log.fault

    @property
    def may_sign_alone(self) -> bool:
        """Our player cannot vouch for a log that is damaged, or that a copy may be adding to."""
        doubted = self.damage or self.talking_to_a_copy
        return self.replica.recovery is not None and not doubted

    def is_underway_for(self, transport: str) -> bool:
        """Whether that member can no longer withdraw the charter: it has played, or we have."""
        members = {self.log.charter.member_with(transport)}
        # A first choice that is still hidden tells the maker nothing.
        if self.log.position.step > 1 or not isinstance(self.log.open.step, ChooseStep):
            members.add(self.member)
        later = self.log.chain.after(0)
        return any(link.certificate or members & link.entries.keys() for link in later)

    def dials(self) -> dict[str, Dial]:
        metadata = self._outbox.metadata
        members = (key for key, peer in self.presence.peers.items() if peer.member is not None)
        # A spectator is known only to the members who let it in.
        keys = metadata.addresses if self.member is None else members
        own = metadata.secrets.transport
        book = metadata.addresses | self._invited_to
        return {key: Dial(key, candidates(book, key), own) for key in keys}

    def directory(self, *, for_later_release: bool) -> Directory:
        metadata = self._outbox.metadata
        directory = first_hand(metadata.addresses) | {metadata.transport: self._addresses}
        return directory if for_later_release else address_book.for_first_release(directory)

    def offer_rematch(self, invite: Invite) -> None:
        for key, peer in self.presence.peers.items():
            readable = invite if self._is_later_release(key) else invite.for_first_release()
            if peer.member is not None and readable is not None:
                self._outbox.send(key, offer_of(readable))

    def sync_spectators(self) -> None:
        self.presence.set_spectators(self._outbox.metadata.spectators)

    def command(self, command: commands.PlayCommand, now: float) -> None:
        replica = self.replica
        match command:
            case commands.Act():
                self.album.hold(command.jpeg)
                acted = replica.act(command.step, command.action, command.capture, command.seat)
                self.apply(acted, now)
            case commands.End():
                self.apply(replica.end(command.kind), now)
            case commands.Say():
                self.apply(replica.say(command.text, command.serial, now), now)
            case commands.Propose():
                self.album.hold(command.jpeg)
                offered = command.device, command.choice, command.serial
                self.apply(replica.propose(*offered, now, command.capture), now)
            case commands.SignAlone():
                if replica.recovery is not None and not self.may_sign_alone:
                    raise CannotActError(
                        "alone.unsafe",
                        "This computer may have lost a move of its own, so it must hear from the "
                        "others before it plays on.",
                    )
                self.apply(replica.sign_alone(now), now)
            case commands.AskRematch():
                self._ask_rematch(now)
            case _:
                self.apply(self.motions.carry_out(command, now), now)
        self._follow_up(now)

    def receive(self, peer: str, message: PlayMessage | Housekeeping, now: float) -> None:
        sender = self.presence.peers[peer]
        if isinstance(message, Records):
            self.apply(self.replica.receive(peer, message, now), now)
        elif isinstance(message, Addresses):
            self._learn_addresses(peer, message)
        elif isinstance(message, AskPictures | Picture):
            self.album.receive(peer, message, now)
        elif isinstance(message, Rematch):
            try:
                if sender.member is not None:
                    self.offers.hear(sender.member, message, now)
            except RefusedError as error:
                self._outbox.report_refusal(Refusal(peer, str(error)), now)
        else:
            if isinstance(message, Leaving) and sender.member is not None:
                self.offers.hear_leaving(sender.member)
            same_ping = isinstance(message, Status) and message == sender.status
            effects = self.replica.receive(peer, message, now)
            # Redrawing the page for every ping would be most of what a waiting node does.
            self._outbox.effects.quiet = same_ping and effects == Effects()
            self.apply(effects, now)
            if isinstance(message, Proposal):
                self.album.hear_proposal(message.author, now)
        if not self._outbox.effects.quiet:
            self._follow_up(now)

    def greet(self, peer: str, now: float) -> None:
        self.apply(self.replica.greet(peer), now)
        self._tell_addresses(peer)

    def tick(self, network: Network, now: float) -> None:
        addresses = network.invite_to(self._outbox.metadata).addresses
        if self.log.charter.format == 1:
            addresses = (*addresses[: MAX_ADDRESSES - 1], LATER_RELEASE)
        self._advertises, self.presence.slow = network.advertised is not None, network.slow
        if addresses != self._addresses:
            self._addresses = addresses
            self._tell_addresses(*self.presence.peers)
        self._look_for_a_copy(network.connected, now)
        self.participant.date = network.date
        self.apply(self.replica.tick(now), now)
        self.absence.tick(now)
        self.album.tick()
        self._follow_up(now, ticking=True)

    def apply(self, effects: Effects, now: float) -> None:
        """Passes the replica's effects on, with the events that they give rise to."""
        outbox, name_of = self._outbox, self.log.charter.name_of
        outbox.add(effects)
        for link in effects.closed:
            assert link.after is not None
            outbox.report(events.StepEvent(step=link.before.step, head=link.after.head))
            self._report_certificate(link)
            self.album.follow(link, now)
        for chat in effects.chat:
            outbox.report(
                events.ChatEvent(member=chat.author, name=name_of(chat.author), text=chat.text)
            )
        for refusal in effects.refusals:
            outbox.report_refusal(refusal, now)
        breaches = self.log.position.breaches if effects.closed else ()
        if proofs := [*breaches, *(each for each in effects.store if not isinstance(each, Entry))]:
            for event in reports.of_proofs(self.log, proofs):
                outbox.report(event)

    def _follow_up(self, now: float, *, ticking: bool = False) -> None:
        """Does what the log and the marks call for without a word from our player."""
        log, marks, leavers = self.log, self.marks, self.log.leavers
        # At most tables nothing of this ever happens, and every entry passes through here.
        if not (ticking or marks.latest or log.box.incomplete or leavers or self.presence.quit):
            return
        self.presence.quit = leavers | {m for m, mark in marks.latest.items() if mark.abandoned}
        self.clerk.handle_requests(now)
        marks.report_news()
        for effects in self.clerk.vote(now):
            self.apply(effects, now)
        self.presence.quit -= leavers - log.leavers
        # A pause for a return may have ended, or our player have taken the table up again.
        self._outbox.effects.owing |= self.participant.owes and self.participant.turn is None

    def _ask_rematch(self, now: float) -> None:
        if self.member is None:
            raise CannotActError(
                "rematch.spectator", "Only someone who played can ask for a rematch."
            )
        if self.state not in (State.ENDED, State.REMATCH):
            raise CannotActError(
                "rematch.early", "This game has not ended. Finish it before a rematch."
            )
        offer = self.offers.to_take(now, advertising=self._advertises)
        self._outbox.effects.next_table = NextTable(offer.invite if offer else None)

    def _look_for_a_copy(self, connected: Container[str], now: float) -> None:
        self._unheard_since = {
            peer.member: self._unheard_since.get(peer.member, now)
            for key, peer in self.presence.peers.items()
            if peer.member is not None and key in connected and peer.heard_at is None
        }
        members, slow = self.log.charter.members, self.presence.slow
        self.talking_to_a_copy = [
            member
            for member, at in self._unheard_since.items()
            if now - at
            > (SLOW_SILENCE_SECONDS if members[member].transport in slow else COPY_SECONDS)
        ]
        cut_off = self.talking_to_a_copy and not self.presence.heard_members()
        if cut_off and self.participant.playing:
            self.replica.recover(now)

    def _is_later_release(self, peer: str) -> bool:
        own = self._outbox.metadata.addresses.get(peer, {}).get(peer, ())
        return self.log.charter.format > 1 or LATER_RELEASE in own

    def _tell_addresses(self, *peers: str) -> None:
        for peer in peers if self.member is not None else ():
            directory = self.directory(for_later_release=self._is_later_release(peer))
            self._outbox.send(peer, Addresses(directory=directory))

    def _learn_addresses(self, source: str, message: Addresses) -> None:
        metadata, charter = self._outbox.metadata, self.log.charter
        if charter.member_with(source) is None:
            return
        said = {k: v for k, v in message.directory.items() if charter.member_with(k) is not None}
        book = metadata.addresses | {source: said}
        self._outbox.save(replace(metadata, addresses=book))
        if first_hand(book) != first_hand(metadata.addresses):
            self._tell_addresses(*self.presence.peers)

    def _report_certificate(self, link: Link) -> None:
        if link.certificate is not None:
            self._outbox.report(reports.of_ballot(link, link.certificate.ballot, self.member))
