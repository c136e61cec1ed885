"""A player's own bot: a file, a function in a module, or an installed package's entry point."""

import pkgutil
import re
from dataclasses import dataclass
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Self, cast

from fairtable_games.base import Bot
from fairtable_games.faults import described
from fairtable_node.loading import expanded, load_file, search_also

GROUP = "fairtable.bots"
# Only a name after the suffix is a function, since a Windows path has a colon of its own.
_FILE = re.compile(r"(?P<path>.+\.py)(?::(?P<function>\w+))?", re.IGNORECASE)
_IN_MODULE = re.compile(r"[\w.]+:[\w.]+")


class BotError(Exception):
    """A bot gave no action. The message says why, as a sentence about "it"."""


@dataclass(frozen=True)
class OwnBot:
    """Loading runs code, so make one only from what the command line has named."""

    name: str

    def __str__(self) -> str:
        return self.name

    @classmethod
    def named(cls, text: str) -> Self | None:
        """A path is made absolute, so that a table can be resumed from any folder."""
        text = text.strip()
        if file := _FILE.fullmatch(text):
            path = expanded(Path(file["path"])).absolute()
            return cls(f"{path}{text[file.end('path') :]}")
        if _IN_MODULE.fullmatch(text):
            return cls(text)
        return cls(text.lower()) if text.lower() in installed() else None

    def load(self) -> Bot:
        """Its code runs only the first time."""
        try:
            found = self._find()
        except (BotError, KeyboardInterrupt):
            raise
        except BaseException as error:
            raise BotError(f"It cannot be loaded: {described(error).removesuffix('.')}.") from error
        if not callable(found):
            raise BotError("It is not a function.")
        return cast("Bot", found)

    def _find(self) -> object:
        if file := _FILE.fullmatch(self.name):
            return _from_file(Path(file["path"]), file["function"] or "bot")
        if _IN_MODULE.fullmatch(self.name):
            search_also(Path.cwd())
            return pkgutil.resolve_name(self.name)
        return installed()[self.name].load()


def installed() -> dict[str, EntryPoint]:
    return {entry.name.lower(): entry for entry in entry_points(group=GROUP)}


def _from_file(path: Path, function: str) -> object:
    if not path.is_file():
        raise BotError("There is no such file.")
    found = getattr(load_file(path), function, None)
    if found is None:
        raise BotError(f"It needs a function `{function}(view, chooser)`.")
    return found
