"""A node: one data folder, and at most one table on show. The page and the commands use this."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from fairtable_games.catalogue import choose_rules, find_bot
from fairtable_games.ledger import opened
from fairtable_games.options import Options, SetupError
from fairtable_games.registry import FIRST_GAMES
from fairtable_games.text import t
from fairtable_hardware.device import DeviceEvent
from fairtable_node import names
from fairtable_node.autoplay import Autoplay
from fairtable_node.bots import program
from fairtable_node.bots.guard import Lineup
from fairtable_node.bots.own import OwnBot
from fairtable_node.devices.bridge import DeviceBridge
from fairtable_node.devices.manager import Attached, DeviceManager
from fairtable_node.driver import TableDriver
from fairtable_node.errors import NodeError, TableError
from fairtable_node.net.addresses import Listen
from fairtable_node.net.discovery import Discovery
from fairtable_node.outside import Outside, Status
from fairtable_node.plugins import LOADER
from fairtable_node.room.phones import Phones
from fairtable_node.room.roster import Roster
from fairtable_node.room.undo_request import UndoRequest
from fairtable_node.settings import Settings
from fairtable_node.standings.archive import Archive
from fairtable_node.standings.evening import Evening
from fairtable_node.storage.rows import StoredTable
from fairtable_node.storage.store import Store
from fairtable_protocol.lifecycle.commands import AskRematch
from fairtable_protocol.lifecycle.effects import NextTable
from fairtable_protocol.lifecycle.events import (
    ChatEvent,
    Event,
    InviteEvent,
    OutsideEvent,
    StepEvent,
)
from fairtable_protocol.lifecycle.metadata import TableMetadata
from fairtable_protocol.lifecycle.play import Play
from fairtable_protocol.lifecycle.rematch import Successor, next_lobby
from fairtable_protocol.lifecycle.seating import with_bots
from fairtable_protocol.lifecycle.states import State
from fairtable_protocol.wire.charter import DicePolicy, Player, Terms
from fairtable_protocol.wire.encoding import FORMAT
from fairtable_protocol.wire.invite import Invite

_log = logging.getLogger(__name__)
_SEED_BYTES = 32


class Node:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        self.settings = settings
        self.table: TableDriver | None = None
        # The finished table, while `table` is its rematch and has not begun.
        self.previous: TableDriver | None = None
        # Both belong to the game at `table`, and are None in its lobby.
        self.bridge: DeviceBridge | None = None
        self.autoplay: Autoplay | None = None
        # Plays our seats, if `--auto stdin` was given.
        self.program: program.Program | None = None
        self._helped: Play | None = None
        self._helpers: list[asyncio.Task[None]] = []
        self.listeners: list[Callable[[Event], None]] = []
        # Called after any change that the page might show.
        self.watchers: list[Callable[[], None]] = []
        self.discovery = Discovery(settings.listen, self.changed)
        self.outside = Outside(
            store, settings, self.discovery, self._outside_ports, self._on_outside
        )
        self.devices = DeviceManager(store, settings.throw_lines, self._on_device, self.report)
        # Kept up to date only while a page is served. The evening is filed by its table's id.
        self.archive = Archive()
        self.evenings: dict[str, Evening | None] = {}
        self.roster = Roster(store)
        self.phones = Phones(store, self.roster)
        self.undo_request: UndoRequest | None = None
        self.is_quitting = False
        self.name = ""
        with suppress(SetupError):
            self.name = names.tidy(store.setting("name") or "")

    @property
    def play(self) -> Play | None:
        return self.table.machine.play if self.table else None

    @property
    def metadata(self) -> TableMetadata | None:
        return self.table.machine.metadata if self.table else None

    async def until(self, condition: Callable[[], bool]) -> None:
        changed = asyncio.Event()
        self.watchers.append(changed.set)
        try:
            while not condition():
                changed.clear()
                await changed.wait()
        finally:
            self.watchers.remove(changed.set)

    def changed(self) -> None:
        if self.bridge is not None and self.autoplay is not None:
            self.bridge.notice_change()
            self.autoplay.notice_change()
        for watcher in self.watchers:
            watcher()

    def report(self, event: Event) -> None:
        if isinstance(event, StepEvent):
            _log.debug("%s", event)
        # An invite is a secret, and chat is never stored.
        elif not isinstance(event, InviteEvent | ChatEvent):
            _log.info("%s", event)
        for listener in self.listeners:
            listener(event)

    def rename(self, name: str) -> None:
        self.store.remember("name", tidied := names.tidy(name))
        self.name = tidied

    # Opening and closing tables

    def new(
        self,
        game_id: str,
        players: int,
        options: Options,
        *,
        dice: DicePolicy = "fair",
        bots: int = 0,
        level: str | OwnBot = "easy",
        others: Sequence[str] = (),
        phones: Sequence[str] = (),
        here: bool = True,
        log_format: int = FORMAT,
    ) -> TableDriver:
        """`others` are the names of further people at this node's screen, and `phones` the ids of
        people in the room. Without `here`, the node's owner takes no seat of their own."""
        game, settled = choose_rules(game_id, players, options)
        if log_format == 1 and game.id not in FIRST_GAMES:
            raise SetupError(
                t("Fairtable 0.1 lacks {game}. Have your friend upgrade.", game=game.title)
            )
        # A game that cannot start with these options must say so before anyone is invited.
        opened(game, players, settled)
        if log_format == 1 and game.rules_version > 1:
            raise SetupError(
                t(
                    "Fairtable 0.1 lacks the quick game, fewer marbles, a marble that starts out, "
                    "racing on and Lotus boards. Turn those off, or have your friend upgrade."
                ),
            )
        # Text may come from the page, and so must name no code.
        # The default level stands for a game's usual bot, whatever that is called.
        if isinstance(level, str) and level != "easy":
            find_bot(game, level)
        people = self._people(others, phones, here=here)
        if len(people) > players:
            raise SetupError(
                t(
                    "A table for {players} has no room for {people} people.",
                    players=players,
                    people=len(people),
                )
            )
        room = players - len(people)
        if not 0 <= bots <= room:
            raise SetupError(
                t(
                    "A table for {players} has room for 0 to {room} bots.",
                    players=players,
                    room=room,
                )
            )
        if LOADER.games.fingerprint(game.id):
            LOADER.check_steadiness(game)
        terms = Terms(
            game=game.id,
            rules=game.rules_version,
            players=players,
            options=dict(settled),
            dice=dice,
            fingerprint=self.store.games.fingerprint(game.id),
        )
        seed, identity = secrets.token_bytes(_SEED_BYTES), self.store.identity()
        seated = with_bots(people, bots)
        metadata = TableMetadata.of_maker(seed, identity, terms, seated, str(level), log_format)
        self._seat_phones(metadata, phones)
        return self._switch_to(metadata)

    def join(
        self,
        text: str,
        *,
        watch: bool = False,
        others: Sequence[str] = (),
        phones: Sequence[str] = (),
        here: bool = True,
    ) -> TableDriver:
        players = () if watch else self._people(others, phones, here=here)
        metadata, stored = self._reached_by(Invite.parse(text), players)
        # Joining a game that has begun only resumes it, with everyone in the seat that they had.
        if players and metadata.charter is None:
            self._seat_phones(metadata, phones)
        return self._switch_to(metadata, stored)

    def knock(
        self,
        key: str,
        *,
        watch: bool = False,
        others: Sequence[str] = (),
        phones: Sequence[str] = (),
        here: bool = True,
    ) -> TableDriver:
        """Asks to be let in at the table nearby that is announced under this transport key."""
        found = self.discovery.tables.get(key)
        if found is None:
            raise TableError(
                "join.vanished", "That table can no longer be seen. Ask its maker for an invite."
            )
        return self.join(str(found.invite), watch=watch, others=others, phones=phones, here=here)

    def resume(self, prefix: str | None = None) -> TableDriver:
        table = self.table
        if table is not None and table.handle is None and table.machine.metadata.id == prefix:
            # A guest that was declined has nothing stored, and can still ask again.
            return self._switch_to(replace(table.machine.metadata, waiting=None))
        stored = self.store.find(prefix)
        return self._switch_to(stored.opened(), stored)

    def rematch(self) -> None:
        """Joins the next game if another member has set it up, and otherwise sets it up."""
        if self.table is None:
            raise TableError("rematch.no-table", "Open a finished game to ask for a rematch.")
        # A second press finds the rematch already open.
        if self.previous is None:
            self.table.command(AskRematch())
        elif self.table.machine.state is State.CLOSED:
            self.previous.command(AskRematch())

    def delete(self, prefix: str) -> None:
        stored = self.store.find(prefix)
        if stored.handle in (table.handle for table in (self.table, self.previous) if table):
            self.leave()
        self.store.delete(stored.handle)
        if stored.metadata is not None:
            self.phones.forget(stored.metadata)
            self.outside.forget(stored.metadata)
        self.changed()

    def leave(self) -> None:
        for table in (self.table, self.previous):
            if table is not None:
                table.leave()
        self._show(None)
        self.previous = None
        self.outside.leave()

    def _people(
        self, others: Sequence[str], phones: Sequence[str] = (), *, here: bool = True
    ) -> list[Player]:
        rest = [*others, *map(self.roster.name_of, dict.fromkeys(phones))]
        first = self.name if here or not rest else names.tidy(rest.pop(0))
        return names.people(first, rest)

    def _seat_phones(self, metadata: TableMetadata, phones: Sequence[str]) -> None:
        """They are the last of this node's people."""
        ids = dict.fromkeys(phones)
        self.phones.seat(metadata, dict(enumerate(ids, len(metadata.people) - len(ids))))

    def _reached_by(
        self, invite: Invite, players: Sequence[Player]
    ) -> tuple[TableMetadata, StoredTable | None]:
        identity = self.store.identity()
        for stored in self.store.perhaps_with(invite.transport):
            if stored.metadata and stored.metadata.is_reached_by(invite, watch=not players):
                steps = stored.progress.steps
                return stored.metadata.joined_again(identity, invite, players, steps), stored
        if not self.settings.listen.dialable(invite.addresses):
            raise TableError(
                "join.loopback",
                "That table is on another computer, and this node keeps to its own. "
                "Start it without --listen or FAIRTABLE_LISTEN.",
            )
        seed = secrets.token_bytes(_SEED_BYTES)
        return TableMetadata.of_guest(seed, identity, invite, players), None

    def _switch_to(self, metadata: TableMetadata, stored: StoredTable | None = None) -> TableDriver:
        table = self.table
        # Opening the open table again would send its guests away.
        if table and table.machine.metadata == metadata and table.machine.state is not State.CLOSED:
            return table
        self.leave()
        table = self._open(metadata, stored)
        if metadata.rematch_of is not None and not table.machine.has_begun:
            self._reopen_previous(metadata.rematch_of, table)
        return table

    def _open(self, metadata: TableMetadata, stored: StoredTable | None) -> TableDriver:
        if stored is not None and not stored.progress.has_ended:
            self.store.make_latest(stored.handle)
        # After the table's own listener, so that the gateway cannot take its usual port.
        table = self._driver(metadata, stored, self.settings.listen)
        try:
            self.outside.follow(metadata)
        except BaseException:
            table.mesh.close()
            raise
        self._show(table)
        table.start()
        return table

    def _driver(
        self, metadata: TableMetadata, stored: StoredTable | None, listen: Listen | None
    ) -> TableDriver:
        policy = self.settings.policy
        return TableDriver(metadata, stored, self.store, self.discovery, policy, listen, self)

    def _reopen_previous(self, table_id: str, successor: TableDriver) -> None:
        """Without the finished table the rematch still works, but only by its invite."""
        with suppress(NodeError):
            stored, listen = self.store.find(table_id), self.settings.listen
            self.previous = self._driver(stored.opened(), stored, None if listen.port else listen)
            self.previous.start()
            self.previous.track(successor.machine.as_successor)

    def _show(self, table: TableDriver | None) -> None:
        self.table = table
        self._follow_play()
        self.discovery.announce(None)
        self.changed()

    # What a table's driver tells us

    def on_events(self, table: TableDriver, events: list[Event]) -> None:
        if table is not self.table:
            return
        self._follow_play()
        announcement, port = table.links.announcement, table.machine.metadata.port
        self.discovery.announce(None if announcement is None else (announcement, port))
        for event in events:
            self.report(event)
        self.changed()

    def on_tick(self, table: TableDriver) -> None:
        if table is self.table and self.bridge is not None:
            self.bridge.tick()
        elif table is self.previous and self.table is not None:
            table.track(self.table.machine.as_successor)
        if self.previous is not None and self.previous.machine.state is State.CLOSED:
            self.previous = None

    def on_next_table(self, table: TableDriver, wanted: NextTable) -> None:
        finished, stored, listen = table.machine.metadata, None, self.settings.listen
        # With phones at the table, the first seat need not be the owner's.
        owner_first = self.phones.seating(finished) is None
        others = finished.people[1:] if owner_first else finished.people
        people = self._people(others, here=owner_first)
        if wanted.invite is None:
            seed = secrets.token_bytes(_SEED_BYTES)
            metadata = next_lobby(finished, seed, self.store.identity(), people)
        else:
            metadata, stored = self._reached_by(wanted.invite, people)
        if stored is None:
            self.phones.seat(metadata, self.phones.people_at(finished))
        if self.table is not None and self.table is not table:
            self.table.leave(forget=True)
        elif listen.port:
            # Both tables cannot have the one port. The offer goes out while this one still has it.
            ours = metadata.invite_to(
                self.discovery.hosts, listen.port, self.outside.status.address
            )
            invite = wanted.invite or ours
            table.track(Successor(invite, ours=wanted.invite is None, chartered=True))
            table.stop_listening()
        self.previous = table
        try:
            successor = self._open(replace(metadata, rematch_of=finished.id), stored)
        except BaseException:
            self.leave()
            raise
        table.track(successor.machine.as_successor)

    def _follow_play(self) -> None:
        """Gives each game its own bots and its own bridge to the devices."""
        table, play = self.table, self.play
        if play is self._helped:
            return
        for task in self._helpers:
            task.cancel()
        self._helped, self._helpers, self.bridge, self.autoplay = play, [], None, None
        if table is not None and play is not None:
            settings, level = self.settings, table.machine.metadata.bot_level
            self.bridge = DeviceBridge(play, table, self.devices, self.store, settings, self)
            lineup = Lineup(play.log.rules, settings.think, self.report)
            if self.program is not None:
                lineup.seat(program.LEVEL, partial(self.program.ask, play.log))
            self.autoplay = Autoplay(play, self.bridge, settings, lineup, level, table.command)
            if table.machine.state is not State.CLOSED:
                self._helpers = [table.spawn(self.autoplay.run()), table.spawn(self.bridge.run())]

    def _open_tables(self) -> list[TableDriver]:
        tables = filter(None, (self.table, self.previous))
        return [table for table in tables if table.machine.state is not State.CLOSED]

    def _outside_ports(self) -> list[int]:
        return [table.mesh.outside_port() for table in self._open_tables()]

    def _on_outside(self) -> None:
        address, port, by_router, problem = status = self.outside.status
        if not status.is_asking and (self.table or status != Status()):
            text = problem.text if problem else None
            self.report(OutsideEvent(address=address, port=port, by_router=by_router, problem=text))
        for table in self._open_tables():
            table.look_at_network()
        self.changed()

    def _on_device(self, attached: Attached, event: DeviceEvent) -> None:
        if self.bridge is not None:
            self.bridge.hear(attached, event)
        self.changed()
