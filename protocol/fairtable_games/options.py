"""A game's options, in the players' words, and how a value is read."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

Options: TypeAlias = Mapping[str, Any]

_FLAG_WORDS = {"true": True, "yes": True, "on": True, "1": True}
_FLAG_WORDS |= {"false": False, "no": False, "off": False, "0": False}


class SetupError(ValueError):
    """A game, a number of players or an option is not allowed. The message says what is."""


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    help: str
    kind: Literal["flag", "choice"]
    # None when the game chooses it from the number of players.
    default: Any
    choices: tuple[str, ...] = ()

    def read(self, given: object) -> Any:
        """The value that `given` means, whether it was typed or came as JSON."""
        word = given.strip().lower() if isinstance(given, str) else None
        if self.kind == "flag":
            if isinstance(given, bool):
                return given
            if word in _FLAG_WORDS:
                return _FLAG_WORDS[word]
        elif word in self.choices:
            return word
        allowed = ", ".join(self.choices or ("true", "false"))
        raise SetupError(f"The option {self.key} cannot be {given!r:.40}. Choose from: {allowed}.")
