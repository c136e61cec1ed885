"""Loads plug-ins into a registry. One that is broken is noted, and changes nothing."""

import logging
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from dataclasses import replace
from functools import partial
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

from fairtable_games.base import Game, random
from fairtable_games.declaration import checked
from fairtable_games.faults import FAILURES, GameError, described
from fairtable_games.registry import Registry
from fairtable_node.loading import expanded, load_file
from fairtable_node.plugins.fingerprint import Fingerprint, TooLargeError, of_entry_point, of_file
from fairtable_node.plugins.watchdog import Watchdog
from fairtable_protocol.notices import Notice, notice

GROUP = "fairtable.games"
# A guest names each in its hello, which holds 64 names.
MAX_PLUG_INS = 32

_log = logging.getLogger(__name__)


class _UnfitError(Exception):
    """The message is for the plug-in's author."""


class Loader:
    def __init__(self, games: Registry) -> None:
        self.games = games
        self.problems: list[Notice] = []
        # The ids of the games in each file that has been tried, so that another process can too.
        self.files: dict[Path, list[str]] = {}
        # Only a command sets one. Someone else's program decides for itself what may take long.
        self.watchdog: Watchdog | None = None
        self._has_searched = False
        self._steady: set[str] = set()

    def add_file(self, path: Path) -> list[str]:
        """Returns the ids of its games."""
        path = expanded(path).resolve()
        if path not in self.files:
            with self._watched():
                self.files[path] = self._add(
                    path.name, partial(load_file, path), partial(of_file, path)
                )
        return self.files[path]

    def add_installed(self) -> None:
        if self._has_searched:
            return
        self._has_searched = True
        try:
            points = sorted(entry_points(group=GROUP), key=lambda point: (point.name, point.value))
        except Exception as error:
            # Any package's damaged metadata does this.
            self._note(GROUP, described(error))
            return
        for point in points:
            is_ours = point.value.startswith("fairtable_games.")
            with nullcontext() if is_ours else self._watched():
                self._add(_name_of(point), point.load, partial(of_entry_point, point))

    def check_steadiness(self, game: Game) -> None:
        """Raises `GameError` if nodes would disagree on the game, and so blame each other."""
        # Imported late, since few commands have a use for the conformance suite.
        from fairtable_node.plugins.steadiness import check_steadiness

        if game.id not in self._steady:
            latest = self.games.latest()[game.id]
            files = [file for file, ids in self.files.items() if game.id in ids]
            check_steadiness(latest, self.games.fingerprint(game.id), files)
            self._steady.add(game.id)

    def _watched(self) -> AbstractContextManager[None]:
        return self.watchdog.loading() if self.watchdog else nullcontext()

    def _add(
        self, name: str, load: Callable[[], object], hashed: Callable[[], Fingerprint]
    ) -> list[str]:
        try:
            # Standard output is for events and logs, which a stray `print` would spoil.
            with redirect_stdout(sys.stderr):
                offered = self._offered(load())
                if new := [game for game in offered if not self._holds(game)]:
                    fingerprint, files = hashed()
                    self._register(new, fingerprint)
                    if self.watchdog:
                        self.watchdog.files |= files
        except FAILURES as error:
            self._note(name, _reason(error))
            return []
        return list(dict.fromkeys(game.id for game in offered))

    def _note(self, name: str, reason: str) -> None:
        _log.debug("Could not load %s", name, exc_info=True)
        self.problems.append(
            notice(
                "plug-in.broken",
                "The game in {name} could not be loaded: {reason}",
                name=name,
                reason=reason,
            )
        )

    def _holds(self, game: Game) -> bool:
        """The catalogue lists Fairtable's own games too, so that they need no metadata."""
        return any(game is known for known in self.games)

    def _offered(self, loaded: object) -> list[Game]:
        if isinstance(loaded, ModuleType):
            names = vars(loaded)
            own = (each for each in names.values() if isinstance(each, Game))
            loaded = names.get("VERSIONS", names.get("GAME")) or [
                game for game in own if not self._holds(game)
            ]
        games: list[Any] = list(loaded) if isinstance(loaded, tuple | list) else [loaded]
        if not games:
            raise _UnfitError("It holds no Game. End it with GAME = Game(...).")
        for game in games:
            if not isinstance(game, Game):
                raise _UnfitError(f"It must offer a Game, and not {game!r:.60}.")
        return games

    def _register(self, games: list[Game], fingerprint: str) -> None:
        games = [checked(game) for game in games]
        ids = list(Registry(games).latest())
        # The same files, found a second time.
        if all(self.games.fingerprint(each) == fingerprint for each in ids):
            return
        if taken := [each for each in ids if self.games.versions(each)]:
            raise _UnfitError(f"Another game already has the id {taken[0]}.")
        added = [each for each in self.games.latest() if self.games.fingerprint(each)]
        if len(added) + len(ids) > MAX_PLUG_INS:
            raise _UnfitError(f"Fairtable takes up to {MAX_PLUG_INS} games besides its own.")
        for game in games:
            # A seat that someone has left needs a bot.
            self.games.add(replace(game, bots={"random": random, **game.bots}), fingerprint)


def _name_of(point: EntryPoint) -> str:
    return f"{point.dist.name} ({point.value})" if point.dist else point.value


def _reason(error: BaseException) -> str:
    if isinstance(error, GameError):
        return error.detail
    return str(error) if isinstance(error, _UnfitError | TooLargeError) else described(error)
