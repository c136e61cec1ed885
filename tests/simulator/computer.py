"""One computer: its disk and its open tables. It does what the node does, with no real IO."""

from dataclasses import replace

from fairtable_protocol.lifecycle.metadata import TableMetadata
from fairtable_protocol.lifecycle.rematch import next_lobby
from fairtable_protocol.lifecycle.states import State
from fairtable_protocol.replication.replica import PING_SECONDS
from fairtable_protocol.wire import messages
from fairtable_protocol.wire.charter import Player
from fairtable_protocol.wire.encoding import FORMAT
from tests.simulator.table import Table


class Computer:
    def __init__(self, world, number, keys, names):
        self.world, self.number, self.keys, self.names = world, number, keys, names
        self.rows = []
        # The table on show, and the finished one while that is its rematch.
        self.table = self.previous = None
        self.is_on = True
        # Off until the simulation says otherwise, where a crash ends in a restart.
        self.gone = False
        # Set to crash the computer in the middle of its next write.
        self.doomed = False
        self.policy = None

    @property
    def tables(self):
        return [table for table in (self.table, self.previous) if table]

    @property
    def state(self):
        return self.table and self.table.machine.state

    @property
    def players(self):
        return [Player(name=name, bot=False) for name in self.names]

    def table_with(self, key):
        return next((table for table in self.tables if table.key == key and table.is_open), None)

    # What its player does

    def make(self, terms, log_format=FORMAT):
        seed = self.world.rng.randbytes(32)
        self._switch_to(
            TableMetadata.of_maker(
                seed, self.keys.identity, terms, self.players, "easy", log_format
            )
        )

    def join(self, invite):
        self._switch_to(*self._reached_by(invite))

    def resume(self, row):
        self._switch_to(row.metadata, row)

    def leave(self):
        for table in self.tables:
            self.run(table, table.machine.leave)
        self.table = self.previous = None

    def command(self, command):
        self.run(self.table, self.table.machine.command, command)

    def _reached_by(self, invite):
        identity, players = self.keys.identity, self.players
        for row in reversed(self.rows):
            if row.metadata.is_reached_by(invite, watch=not players):
                return row.metadata.joined_again(identity, invite, players, row.progress.steps), row
        return TableMetadata.of_guest(self.world.rng.randbytes(32), identity, invite, players), None

    def _switch_to(self, metadata, row=None):
        self.leave()
        if not self.is_on:
            return
        self.table = table = Table(self.world, self, metadata, row, self.policy)
        self._start(table)
        if metadata.rematch_of and not table.machine.has_begun and table.is_open:
            finished = next(row for row in self.rows if row.metadata.id == metadata.rematch_of)
            self.previous = Table(self.world, self, finished.metadata, finished, self.policy)
            self._start(self.previous)

    def _open_next(self, table, wanted):
        finished = table.machine.metadata
        if wanted.invite is None:
            seed = self.world.rng.randbytes(32)
            metadata, row = next_lobby(finished, seed, self.keys.identity, self.players), None
        else:
            metadata, row = self._reached_by(wanted.invite)
        if self.table is not table:
            self.world.counts["rematches given up for another"] += (
                self.table.machine.host is not None
            )
            self.carry_out(self.table, self.table.machine.leave(self.world.clock.now, forget=True))
        if self.is_on:
            self.previous = table
            metadata = replace(metadata, rematch_of=finished.id)
            self.table = Table(self.world, self, metadata, row, self.policy)
            self._start(self.table)
            self._track()

    def _start(self, table):
        if table.row is not None and not table.row.progress.has_ended:
            self.rows.sort(key=lambda row: row is table.row)
        self.carry_out(table, table.start())
        self.world.clock.after(0.01, self._tick, table)

    # Power

    def switch_off(self):
        """Returns how many writes are lost."""
        lost, rng = 0, self.world.rng
        for row in self.rows:
            kept = rng.choice((row.synced, rng.randint(row.synced, len(row.writes))))
            lost += len(row.writes) - kept
            del row.writes[kept:]
        self.table = self.previous = None
        self.is_on = self.doomed = False
        return lost

    def crash(self):
        world = self.world
        if self.is_on:
            lost = self.switch_off()
            world.counts["crashes"] += 1
            world.counts["crashes that lost writes"] += lost > 0
            world.say(self, f"crashes and loses {lost} writes")
            world.clock.after(world.rng.choice((0.01, 0.5, 3)), self.boot)

    def boot(self):
        """Switches on, and resumes the latest table."""
        if not self.is_on and not self.gone:
            self.is_on = True
            if self.rows:
                self.resume(self.rows[-1])

    # Inputs and effects

    def hear(self, packet):
        table = self.table_with(packet.to)
        if table and table.accepts(packet):
            self.run(
                table, table.machine.receive, packet.peer, messages.decode_message(packet.frame)
            )

    def run(self, table, step, *arguments):
        if table in self.tables:
            self.carry_out(table, step(*arguments, self.world.clock.now))

    def carry_out(self, table, effects):
        self.observe(table, effects)
        if effects.links is not None:
            table.links = effects.links
        first, second = self.duties()
        if self.doomed and (effects.store or effects.metadata) and not self.world.calm:
            self._crash_during(first, second, table, effects)
            return
        first(table, effects)
        second(table, effects)
        if effects.owing:
            self.run(table, table.machine.go_on)
        if effects.next_table is not None and table.is_open:
            self._open_next(table, effects.next_table)

    def observe(self, table, effects):
        """For a subclass that checks the effects before they are carried out."""

    def duties(self):
        return Table.store, self.send

    def send(self, table, effects):
        last, frame = None, b""
        for peer, message in effects.send:
            if message is not last:
                last, frame = message, messages.encode_message(message)
                self.sending(table, message)
            if packet := table.packet(peer, frame):
                self.world.network.send(self, packet)

    def sending(self, table, message):
        """For a subclass that checks what is sent."""

    def _crash_during(self, first, second, table, effects):
        done = self.world.rng.randrange(3)
        del effects.send[self.world.rng.randint(0, len(effects.send)) :]
        for duty in (first, second)[:done]:
            duty(table, effects)
        self.world.counts["crashes between store and send"] += done == 1
        self.crash()

    def _tick(self, table):
        if not table.is_open:
            return
        self.world.clock.after(PING_SECONDS, self._tick, table)
        network = table.network()
        for peer in sorted(network.connected - table.connected):
            self.run(table, table.machine.connected, peer)
        table.connected = network.connected
        self.run(table, table.machine.tick, network)
        if table is self.previous:
            self._track()

    def _track(self):
        if self.previous is not None:
            self.run(self.previous, self.previous.machine.track, self.table.machine.as_successor)
        if self.previous is not None and self.previous.machine.state is State.CLOSED:
            self.previous = None
