"""One table at one node, from the lobby to the rematch.

Each input takes the time and returns the effects that the shell must carry out. The node and the
simulator drive this same class.
"""

from collections.abc import Sequence
from dataclasses import replace

from fairtable_games.registry import Registry
from fairtable_protocol.crypto.keys import Identity
from fairtable_protocol.errors import CannotActError, UnsupportedError
from fairtable_protocol.lifecycle import commands, states
from fairtable_protocol.lifecycle.admission import Admission
from fairtable_protocol.lifecycle.effects import (
    INVITER,
    Links,
    Network,
    Policy,
    TableEffects,
    is_visitor,
)
from fairtable_protocol.lifecycle.events import InviteEvent, Wait, WithdrawnEvent
from fairtable_protocol.lifecycle.guest_lobby import GuestLobby, JoinError
from fairtable_protocol.lifecycle.host_lobby import HostLobby
from fairtable_protocol.lifecycle.metadata import Progress, StoredLog, TableMetadata
from fairtable_protocol.lifecycle.outbox import Outbox
from fairtable_protocol.lifecycle.play import Play
from fairtable_protocol.lifecycle.rematch import Successor
from fairtable_protocol.lifecycle.seating import (
    DeclinedError,
    check_hello,
    is_from_later_release,
    no_room,
)
from fairtable_protocol.lifecycle.states import State
from fairtable_protocol.lifecycle.waiting import WaitReporter, wait_for_inviter, wait_in_play
from fairtable_protocol.log.validator import Log
from fairtable_protocol.notices import Notice, notice
from fairtable_protocol.replication import groundwork
from fairtable_protocol.replication.effects import Refusal
from fairtable_protocol.replication.presence import SILENCE_SECONDS
from fairtable_protocol.wire import messages
from fairtable_protocol.wire.charter import Charter
from fairtable_protocol.wire.invite import Invite
from fairtable_protocol.wire.records import Entry

_AT_TABLE = messages.PlayMessage | messages.Housekeeping


class TableMachine:
    def __init__(
        self,
        metadata: TableMetadata,
        identity: Identity,
        games: Registry,
        policy: Policy,
        network: Network,
        now: float,
        progress: Progress | None = None,
    ) -> None:
        """`progress` is what is stored of a table that is opened again. Call `start` next."""
        self._outbox = outbox = Outbox(metadata, stored=progress is not None)
        self._identity = identity
        self._games = games
        self._policy = policy
        self._network = network
        self._restarted = progress is not None
        self._progress = progress or Progress()
        self._reported_invite: Invite | None = None
        self._waits = WaitReporter()
        # Why the table closed by itself.
        self.failure: Notice | None = None
        # A node is the table's maker or a guest, for the table's whole life.
        self.host = HostLobby(outbox, identity, now) if metadata.lobby else None
        self.guest = (
            GuestLobby(outbox, Invite.parse(metadata.invite), games, policy, now)
            if metadata.invite
            else None
        )
        # The maker's from the start, and every other member's from the charter on.
        self.admission: Admission | None = None
        # From the charter on.
        self.play: Play | None = None
        self.state = self.guest.state if self.guest else State.HOSTING

    @property
    def metadata(self) -> TableMetadata:
        return self._outbox.metadata

    @property
    def invite(self) -> Invite | None:
        """What to give a friend, while this node lets others in."""
        if self.admission is None or self.state is State.CLOSED:
            return None
        return self._network.invite_to(self.metadata)

    @property
    def has_begun(self) -> bool:
        """Until the first step closes, the table may still go back to its lobby."""
        return self.play is not None and self.play.log.position.step > 0

    @property
    def as_successor(self) -> Successor:
        """How this table stands, for the finished one whose rematch it is."""
        play = self.play
        invite = self.guest.invite if self.guest else self._network.invite_to(self.metadata)
        begun = self.has_begun and not self._asks_at_door()
        # A table that has failed or was ended must not be offered, and is not worth staying at.
        failed = self.host is not None and self.state is State.CLOSED
        given_up = failed or self.state is State.ENDED
        return Successor(invite, self.guest is None, play is not None, begun or given_up)

    def wait(self, now: float) -> Wait | None:
        if self.state in (State.ENDED, State.REMATCH, State.CLOSED):
            return None
        play, guest = self.play, self.guest
        if play is None:
            return self.host.wait(now) if self.host else guest.wait() if guest else None
        if guest and play.member is None and not play.presence.heard_members():
            inviter = play.log.charter.member_with(guest.invite.transport) or 0
            name = play.log.charter.name_of(inviter)
            return guest.wait() if guest.knocking else wait_for_inviter(name, guest.declined)
        return wait_in_play(play, self._policy)

    # What a shell may do ahead of an input, so that the input itself takes little time

    def in_parts(self, message: messages.Message) -> Sequence[messages.Message]:
        """Messages that together serve for this one, and each of which can have its groundwork."""
        play = self.play
        # A recovering node must take in a whole page before it decides that it may sign.
        if play is None or play.replica.recovery or not isinstance(message, messages.Records):
            return [message]
        # Likewise if a copy of our folder has played on, or we would sign its steps again.
        ours = (r for r in message.records if isinstance(r, Entry) and r.author == play.member)
        if any(entry.step > play.log.position.step for entry in ours):
            return [message]
        may_deal = play.log.rules.has_cards or play.log.charter.has("requests")
        return groundwork.step_by_step(message) if may_deal else [message]

    def before_receiving(self, message: messages.Message) -> groundwork.Groundwork | None:
        play = self.play
        if play is None or self.state is State.CLOSED or not isinstance(message, messages.Records):
            return None
        # Our promise holds entries back, so a peer could have the same one judged again and again.
        if play.participant.voter.promise:
            return None
        return groundwork.for_judging(play.log.open, message.records)

    def before_going_on(self) -> groundwork.Groundwork | None:
        play = self.play
        return play.participant.groundwork() if play and self.state is not State.CLOSED else None

    # Inputs

    def start(
        self, now: float, stored: StoredLog | None = None, network: Network | None = None
    ) -> TableEffects:
        """`stored` is the log of a table whose metadata has a charter."""
        self._network = network or self._network
        metadata = replace(self.metadata, port=self._network.port)
        if self._restarted or self.host:
            self._outbox.save(metadata)
        else:
            self._outbox.metadata = metadata
        if self.host:
            self._open_door()
        if stored is not None:
            self._begin(stored, now, restarted=True)
        return self._finish(now, ticking=True)

    def connected(self, peer: str, now: float) -> TableEffects:
        """A connection to `peer` has come up."""
        if self.state is State.CLOSED:
            pass
        elif self.guest and peer == INVITER:
            self.guest.connected = True
            self.guest.say_hello(self._network)
        elif self.play and peer in self.play.presence.peers:
            self.play.greet(peer, now)
        return self._finish(now)

    def receive(self, peer: str, message: messages.Message, now: float) -> TableEffects:
        play = self.play
        if self.state is State.CLOSED:
            pass
        elif play and peer in play.presence.peers and isinstance(message, _AT_TABLE):
            play.receive(peer, message, now)
        elif self.guest and peer == INVITER and isinstance(message, messages.Answer):
            self._hear_answer(self.guest, message, now)
        elif self.admission and is_visitor(peer) and isinstance(message, messages.Hello):
            self._hear_hello(self.admission, peer, message, now)
        elif self.admission and is_visitor(peer) and isinstance(message, messages.Leaving):
            leaver = self.admission.hear_leaving(peer)
            if leaver and self.host and self.host.seats(leaver):
                self._lose_guests({leaver.transport}, now)
        else:
            return self.refuse(
                peer, f"its sender has no business sending a {message.type} now", now
            )
        return self._finish(now)

    def refuse(self, peer: str, reason: str, now: float) -> TableEffects:
        """Reports a message that could not be taken in."""
        self._outbox.report_refusal(Refusal(peer, reason), now)
        self._outbox.effects.quiet = True
        return self._outbox.take()

    def command(self, command: commands.Command, now: float) -> TableEffects:
        """Raises `CannotActError`."""
        metadata = self.metadata
        if self.state is State.CLOSED:
            raise CannotActError("table.stopped", "This table has stopped. Resume it first.")
        if isinstance(command, commands.PlayCommand) and self.play:
            self.play.command(command, now)
        elif isinstance(command, commands.Admit) and self.admission:
            self._admit(self.admission, command, now)
        elif isinstance(command, commands.SetBots) and self.host and self.state is State.HOSTING:
            self.host.set_bots(command.bots)
        elif isinstance(command, commands.AddPerson) and self.host and self.state is State.HOSTING:
            self.host.add_person(command.name)
        elif isinstance(command, commands.SetReady) and self.guest and not self.play:
            self.guest.ready = command.ready
            self.guest.say_hello(self._network)
        elif isinstance(command, commands.Share):
            self._outbox.save(replace(metadata, sharing=command.secret))
        elif isinstance(command, commands.TrustDevice):
            answers = metadata.devices | {f"{command.member}/{command.device}": command.trusted}
            given = {key: trusted for key, trusted in answers.items() if trusted is not None}
            self._outbox.save(replace(metadata, devices=given))
        else:
            raise CannotActError("table.not-now", "That cannot be done now.")
        return self._finish(now)

    def go_on(self, now: float) -> TableEffects:
        """To be called after effects that leave us `owing`."""
        if self.play and self.state is not State.CLOSED:
            self.play.apply(self.play.replica.go_on(), now)
        return self._finish(now)

    def tick(self, network: Network, now: float) -> TableEffects:
        """To be called every `PING_SECONDS`."""
        if self.state is State.CLOSED:
            return self._outbox.take()
        self._network = network
        if self.admission:
            self.admission.tick(now, network.slow)
        if self.play:
            self.play.tick(network, now)
        if self.host:
            self._drop_silent_guests(self.host, now)
        if self.guest:
            self._keep_asking(self.guest, now)
        # We stop only once the others have the step that led to the fault, or they would wait.
        if self.play and (fault := self.play.fault) and self.play.replica.is_shared:
            self._note_progress()
            self._give_up(fault)
        return self._finish(now, ticking=True)

    def track(self, successor: Successor, now: float) -> TableEffects:
        """To be called on a finished table when its rematch opens, and then with each tick."""
        if self.play is None or self.state is State.CLOSED or successor.begun:
            return self.leave(now)
        self.play.wants_rematch = True
        if successor.ours:
            self.play.offer_rematch(successor.invite)
        self._outbox.effects.next_table = self.play.offers.better_than(successor, now)
        return self._finish(now)

    def leave(self, now: float, *, forget: bool = False) -> TableEffects:
        """Closes the table on purpose, and says so to those who would wait for us."""
        if self.state is State.CLOSED:
            self._outbox.effects.forget = forget
            return self._outbox.take()
        if self.host and self.state is State.STARTING:
            self._withdraw(now)
        if self.host and self.admission and self.state is State.HOSTING:
            self._send_guests_away(self.host, self.admission)
        # `connected` lags by a tick, and the first release refuses a goodbye at its door.
        if self.guest and self.guest.connected and self._asks_at_door():
            self._outbox.send(INVITER, messages.Leaving())
        if self.play:
            self.play.apply(self.play.replica.leave(), now)
            self._note_progress()
        self._enter(State.CLOSED)
        self._outbox.effects.forget = forget
        return self._outbox.take()

    def fail(self, why: Notice) -> None:
        """The shell could not carry out some effects, so nothing more may be stored or sent."""
        self.failure, self.state = why, State.CLOSED

    # The maker's side, and every member's door

    def _open_door(self) -> None:
        self.admission = Admission(self._outbox, admit_all=self._policy.admit_all)
        self._report_invite()

    def _hear_hello(
        self, admission: Admission, visitor: str, hello: messages.Hello, now: float
    ) -> None:
        """Whatever the answer promises is stored before it is sent."""
        table = self.metadata.charter or self.metadata.lobby
        assert table is not None
        try:
            check_hello(hello, table, self.metadata.transport)
            answer = (
                self._place(admission, hello, now)
                if admission.lets_in(visitor, hello, now)
                else messages.Knocked()
            )
        except DeclinedError as error:
            admission.tell_withdrawn(visitor, hello)
            admission.decline(visitor, hello, error.notice)
        else:
            admission.tell_withdrawn(visitor, hello)
            self._outbox.send(visitor, answer)

    def _place(self, admission: Admission, hello: messages.Hello, now: float) -> messages.Answer:
        if host := self.host:
            if hello.application is None or host.seats(hello.application.member):
                host.note_alive(hello.transport, now)
                if self.state is State.STARTING and self._has_second_thoughts(host, hello):
                    self._withdraw(now)
            if self.state is State.HOSTING:
                host.hear(hello, now)
                self._begin_if_ready(now)
                if self.play is None:
                    return host.as_seen_by(hello.transport, now)
        assert self.play is not None
        charter = self.play.log.charter
        if hello.application is not None:
            if hello.application.member not in charter.members:
                raise no_room(0, len(hello.application.players))
        elif charter.member_with(hello.transport) is None:
            peers = self.play.presence.peers.items()
            admission.add_spectator(
                hello.transport, {k for k, p in peers if p.heard_at is not None}
            )
            self.play.sync_spectators()
        directory = self.play.directory(for_later_release=is_from_later_release(hello))
        return messages.Welcome(charter=charter, directory=directory)

    def _has_second_thoughts(self, host: HostLobby, hello: messages.Hello) -> bool:
        """Whether a guest that has not signed its `join` now asks for something else."""
        assert self.play is not None
        member = self.play.log.charter.member_with(hello.transport)
        unchanged = hello.ready and hello.application in host.guests
        return member in self.play.log.open.missing and not unchanged

    def _admit(self, admission: Admission, command: commands.Admit, now: float) -> None:
        if admission.answer_knock(command.caller, let_in=command.admit):
            return
        host = self.host if self.state is State.HOSTING and not command.admit else None
        for guest in host.guests if host else ():
            if host and guest.member.key == command.caller:
                # One who has gone silent may only have lost the connection, and is not barred.
                if guest.member.transport not in host.silent(now, SILENCE_SECONDS):
                    admission.bar_guest(command.caller, guest.players[0].name)
                host.unseat({guest.member.transport})
                return
        raise CannotActError("lobby.gone", "They have gone.")

    def _drop_silent_guests(self, host: HostLobby, now: float) -> None:
        for name, visitor in self.admission.visitors.items() if self.admission else ():
            asked = visitor.hello.application
            if name in self._network.slow and asked and host.seats(asked.member):
                host.note_alive(asked.member.transport, now)
        if self.state is State.HOSTING:
            self._lose_guests(host.silent(now), now)
        elif self.play and self.state is State.STARTING:
            presence, members = self.play.presence, self.play.log.charter.members
            for index, member in enumerate(members):
                if presence.reaches(index):
                    host.note_alive(member.transport, now)
            left = {m.transport for index, m in enumerate(members) if presence.has_left(index)}
            self._lose_guests(left | host.silent(now), now)

    def _lose_guests(self, transports: set[str], now: float) -> None:
        host = self.host
        if host and any(guest.member.transport in transports for guest in host.guests):
            if self.state is State.STARTING:
                self._withdraw(now)
            if self.state is State.HOSTING:
                host.unseat(transports)

    def _send_guests_away(self, host: HostLobby, admission: Admission) -> None:
        host.unseat({guest.member.transport for guest in host.guests})
        why = notice(
            "declined.closed",
            "The maker has closed that table. If they open it again, the same invite works.",
        )
        for name, visitor in admission.visitors.items():
            admission.tell_withdrawn(name, visitor.hello)
            admission.decline(name, visitor.hello, why)

    # A guest's side

    def _asks_at_door(self) -> bool:
        """Whether a guest still has business at its inviter's door."""
        play, guest = self.play, self.guest
        if guest is None or play is None:
            return guest is not None
        if self.state not in states.IN_PLAY.states:
            return False
        cut_off = play.member is None and not play.presence.heard_members()
        return cut_off or not play.is_underway_for(guest.invite.transport)

    def _keep_asking(self, guest: GuestLobby, now: float) -> None:
        guest.connected = INVITER in self._network.connected and self._asks_at_door()
        guest.say_hello(self._network)
        try:
            if self.play is None:
                guest.check_patience(self._network, now)
        except JoinError as error:
            self._give_up(error.notice)

    def _hear_answer(self, guest: GuestLobby, answer: messages.Answer, now: float) -> None:
        play = self.play
        if isinstance(answer, messages.Withdrawn):
            named = play is not None and play.log.charter.table in answer.tables
            in_time = play is not None and not play.is_underway_for(guest.invite.transport)
            if named and in_time and self.state in states.IN_PLAY.states:
                self._withdraw(now)
        elif play is None:
            try:
                if charter := guest.hear(answer, now):
                    self._begin_anew(charter, now)
            except (JoinError, UnsupportedError) as error:
                self._give_up(error.notice)
                self._outbox.effects.forget = isinstance(error, JoinError) and error.leaves_no_seat
        elif play.member is None:
            guest.hear_as_spectator(answer, play.log.charter, now)

    def _give_up(self, why: Notice) -> None:
        self.failure = why
        self._enter(State.CLOSED)

    # From the lobby to play, and back

    def _begin_if_ready(self, now: float) -> None:
        if self.host and self.state is State.HOSTING and (charter := self.host.charter(now)):
            self._begin_anew(charter, now)

    def _begin_anew(self, charter: Charter, now: float) -> None:
        self._outbox.save(replace(self.metadata, charter=charter))
        # A guest's lobby may come from a backup, and its game be far ahead at the other nodes.
        restarted = self._restarted and self.guest is not None
        self._begin(StoredLog(Log(charter, self._games)), now, restarted=restarted)

    def _begin(self, stored: StoredLog, now: float, *, restarted: bool) -> None:
        self._enter(State.STARTING)
        is_member = stored.log.charter.member_with(self.metadata.transport) is not None
        if is_member and self.admission is None:
            self._open_door()
        self.play = Play(
            self._outbox, stored, self._identity, self._policy, now, restarted=restarted
        )
        self.play.tick(self._network, now)
        self._enter(self.play.state)

    def _withdraw(self, now: float) -> None:
        """Back to the lobby. The maker never closed step 0, so the log holds nothing of value."""
        assert self.play is not None
        outbox, table = self._outbox, self.play.log.charter.table
        withdrawn = (*self.metadata.withdrawn, table)[-messages.MAX_WITHDRAWN :]
        outbox.save(
            replace(
                self.metadata,
                charter=None,
                spectators=(),
                devices={},
                mark=None,
                withdrawn=withdrawn,
            )
        )
        outbox.effects.store, outbox.effects.drop_log, self.play = [], True, None
        outbox.report(WithdrawnEvent(table=table))
        if self.host:
            self.host.reopen(table, now)
            self._enter(State.HOSTING)
        elif self.guest:
            outbox.save(replace(self.metadata, addresses={}))
            self.admission = self._reported_invite = None
            self.guest.restart_search(now)
            self._enter(self.guest.state)

    # After every input

    def _finish(self, now: float, *, ticking: bool = False) -> TableEffects:
        effects, before = self._outbox.effects, self.state
        if self.state is State.CLOSED:
            return self._outbox.take()
        if self.play is None:
            self._begin_if_ready(now)
        if current := self.play or self.guest:
            self._enter(current.state)
        # Writing the summary with every step would double what a move costs the disk.
        if ticking or effects.metadata or State.ENDED in (before, self.state):
            self._note_progress()
        if ticking or effects.metadata:
            effects.links = self._links()
        if ticking:
            self._report_invite()
            if event := self._waits.due(self.wait(now), self._progress.steps, now):
                self._outbox.report(event)
        return self._outbox.take()

    def _enter(self, state: State) -> None:
        if state is not self.state:
            if not states.allows(self.state, state):
                raise RuntimeError(f"a table cannot go from {self.state} to {state}")
            self.state = state

    def _note_progress(self) -> None:
        progress = self.play.progress if self.play else Progress()
        if progress != self._progress:
            self._progress = self._outbox.effects.progress = progress

    def _links(self) -> Links:
        play, admission = self.play, self.admission
        dials = play.dials() if play else {}
        if self.guest and self._asks_at_door():
            dials[INVITER] = self.guest.dial
        admitted = frozenset(play.presence.peers if play else ())
        if admission is None or self.state is State.REMATCH:
            return Links(admitted, frozenset(), dials, None)
        return Links(admitted, admission.doors, dials, admission.announcement())

    def _report_invite(self) -> None:
        """Again whenever our address changes, and not while it is about to."""
        if self._network.unsettled:
            return
        if (invite := self.invite) and invite != self._reported_invite:
            self._reported_invite = invite
            self._outbox.report(InviteEvent(invite=str(invite)))
