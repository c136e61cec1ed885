"""A node: one data folder, and at most one open table. The page and the commands both use this."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from fairtable_games.catalogue import find_bot, find_game, settle_options
from fairtable_games.options import Options, SetupError
from fairtable_hardware.device import Connected, DeviceEvent, Disconnected
from fairtable_node.discovery import Discovery
from fairtable_node.errors import NodeError
from fairtable_node.papers import Papers
from fairtable_node.sitting.desk import CHANGED, Event, Settings
from fairtable_node.sitting.sitting import Sitting
from fairtable_node.storage import Store
from fairtable_node.tabletop.rack import Attached, Rack
from fairtable_protocol.charter import DicePolicy, Player, Terms
from fairtable_protocol.invite import KNOCK, Invite
from fairtable_protocol.lobby import Lobby, apply_for, with_bots

MAX_NAME = 40


class Node:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        self.settings = settings
        self.sitting: Sitting | None = None
        self.listeners: list[Callable[[Event], None]] = []
        self.discovery = Discovery(settings.listen, lambda: self._emit(CHANGED))
        self.rack = Rack(self._on_device)
        self.name = store.setting("name") or ""

    def rename(self, name: str) -> None:
        tidy = " ".join(name.encode(errors="replace").decode().split())
        if not 1 <= len(tidy) <= MAX_NAME:
            raise SetupError(f"A name needs from 1 to {MAX_NAME} characters.")
        self.store.remember("name", tidy)
        self.name = tidy

    def new(
        self,
        game_id: str,
        players: int,
        options: Options,
        *,
        dice: DicePolicy = "fair",
        bots: int = 0,
        level: str = "easy",
    ) -> Sitting:
        game = find_game(game_id)
        settled = settle_options(game, players, options)
        find_bot(game, level)
        if not 0 <= bots < players:
            raise SetupError(f"A table for {players} has room for 0 to {players - 1} bots.")
        terms = Terms(
            game=game.id, rules=game.rules_version, players=players, options=settled, dice=dice
        )
        papers = Papers(seed=secrets.token_hex(32), bot_level=level)
        seated = with_bots([self._player()], bots)
        seed = papers.secrets
        own = apply_for(self.store.identity(), seed, seed.transport.public, seated)
        lobby = Lobby(terms=terms, applications=(own,))
        return self._open(papers.model_copy(update={"lobby": lobby, "charter": lobby.charter()}))

    def join(self, text: str, *, watch: bool = False) -> Sitting:
        invite = Invite.parse(text)
        for table in self.store.tables():
            if _is_same_table(table.papers, invite, watch=watch):
                return self._open(_with_addresses_of(invite, table.papers), table.handle)
        papers = Papers(seed=secrets.token_hex(32), invite=str(invite))
        if not watch:
            identity = self.store.identity()
            application = apply_for(identity, papers.secrets, invite.transport, [self._player()])
            papers = papers.model_copy(update={"application": application})
        return self._open(papers)

    def knock(self, key: str, *, watch: bool = False) -> Sitting:
        """Asks to be let in at the table nearby whose door has this transport key."""
        found = self.discovery.tables.get(key)
        if found is None:
            raise NodeError("That table can no longer be seen. Ask its maker for an invite.")
        return self.join(str(found.invite), watch=watch)

    def resume(self, prefix: str | None = None) -> Sitting:
        table = self.store.find(prefix)
        return self._open(table.papers, table.handle)

    def leave(self) -> None:
        if self.sitting is not None:
            self.sitting.close()
            self.sitting = None
            self._emit(CHANGED)

    def _on_device(self, attached: Attached, event: DeviceEvent) -> None:
        if isinstance(event, Connected | Disconnected):
            self._emit({"event": "device", "port": attached.port, "problem": attached.problem})
        if self.sitting is not None and self.sitting.tabletop is not None:
            self.sitting.tabletop.hear(attached, event)
        self._emit(CHANGED)

    def _player(self) -> Player:
        # Without a name of their own, two players must still be told apart.
        return Player(name=self.name or f"Player {self.store.identity().key[:4]}", bot=False)

    def _open(self, papers: Papers, handle: int | None = None) -> Sitting:
        self.leave()
        sitting = self.sitting = Sitting(
            self.store, self.settings, self.discovery, self.rack, papers, handle, self._emit
        )
        try:
            sitting.start()
        except BaseException:
            self.leave()
            raise
        self._emit(CHANGED)
        return sitting

    def _emit(self, event: Event) -> None:
        for listener in self.listeners:
            listener(event)


def _is_same_table(papers: Papers, invite: Invite, *, watch: bool) -> bool:
    """Whether `invite` leads where we already have a place, so that joining means resuming."""
    if papers.lobby is None and papers.application is None and not watch:
        return False
    if papers.charter is not None:
        return papers.charter.member_with(invite.transport) is not None
    maker = Invite.parse(papers.invite) if papers.invite else None
    return invite.transport == (maker.transport if maker else papers.secrets.transport.public)


def _with_addresses_of(invite: Invite, papers: Papers) -> Papers:
    """A fresh invite says where its member is now."""
    if invite.transport == papers.secrets.transport.public:
        return papers
    if papers.charter is None:
        # A knock must not cost us the secret that we were invited with.
        secret = (
            Invite.parse(papers.invite or "").secret if invite.secret == KNOCK else invite.secret
        )
        return papers.model_copy(update={"invite": str(replace(invite, secret=secret))})
    said = papers.addresses.get(invite.transport, {}) | {invite.transport: invite.addresses}
    return papers.model_copy(update={"addresses": papers.addresses | {invite.transport: said}})
