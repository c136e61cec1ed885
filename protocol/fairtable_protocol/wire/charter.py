"""What the members agree on before play. Its hash is the table's id."""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain, count
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, JsonValue, model_validator

from fairtable_games.base import Game
from fairtable_games.faults import GameError
from fairtable_games.registry import FIRST_GAMES, Registry
from fairtable_games.scene_limits import is_text
from fairtable_games.setup import settle_options
from fairtable_protocol.crypto.hashing import digest
from fairtable_protocol.errors import RefusedError, UnsupportedError, game_fault
from fairtable_protocol.wire.encoding import (
    FORMAT,
    MAX_MEMBERS,
    MAX_VERSION,
    Hex32,
    Index,
    Model,
    Version,
    Word,
    canonical,
    is_unset,
)

DicePolicy = Literal["fair", "real", "mixed"]
# What a charter of format 2 may list. A later kind of step or record gets a feature of its own.
Feature = Literal["camera", "leave", "plug-in", "requests", "return", "take-back"]
KNOWN_FEATURES: tuple[Feature, ...] = get_args(Feature)
# Those that every new table lists. The rest depend on its game.
FEATURES: tuple[Feature, ...] = ("camera", "leave", "return", "take-back")
# The Hangul fillers and the empty Braille cell: letters and symbols that draw nothing.
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"


class Terms(Model):
    """What is played. It may be a game that this release lacks: `rules_in` tells."""

    game: Word
    rules: Version
    players: int
    options: Annotated[dict[Word, JsonValue], Field(max_length=32)]
    dice: DicePolicy
    # Of the game's files, if it is a plug-in.
    fingerprint: Annotated[Hex32 | None, Field(exclude_if=is_unset)] = None

    @property
    def features(self) -> tuple[Feature, ...]:
        """What a new table on these terms lists."""
        if self.fingerprint is not None:
            return KNOWN_FEATURES
        return FEATURES if self.game in FIRST_GAMES else tuple(sorted((*FEATURES, "requests")))

    @model_validator(mode="after")
    def _can_be_hashed(self) -> Self:
        """Raises for NaN and for huge integers, which have no canonical form."""
        canonical(self.model_dump())
        return self

    def rules_in(self, games: Registry) -> Game:
        """Raises `UnsupportedError`, or `RefusedError` if the game does not allow these terms."""
        game = games.find(self.game, self.rules)
        if game is None or games.fingerprint(self.game) != self.fingerprint:
            raise _missing(games, self)
        try:
            settled = settle_options(game, self.players, self.options)
            standard = canonical(settled) == canonical(self.options)
        except GameError as error:
            raise UnsupportedError.of(game_fault(game, error.detail)) from None
        except ValueError as error:
            raise RefusedError(str(error).rstrip(".")) from None
        if not standard:
            raise RefusedError("the options must all be listed, in their standard spelling")
        return game


def _missing(games: Registry, terms: Terms) -> UnsupportedError:
    game, rules = terms.game, terms.rules
    if games.versions(game) and games.fingerprint(game) != terms.fingerprint:
        return UnsupportedError(
            "unsupported.copy",
            "This needs another copy of the game {game} than the one on this computer. "
            "Use the same files as the table's maker did, with no change.",
            game=game,
        )
    if terms.fingerprint is not None and not games.versions(game):
        return UnsupportedError(
            "unsupported.plug-in",
            "This needs the game {game}, which does not come with Fairtable. Get it from someone "
            "you trust, and install it or load it with --game-file.",
            game=game,
        )
    if games.versions(game):
        return UnsupportedError(
            "unsupported.rules",
            "This needs version {rules} of the rules of {game}, which this Fairtable lacks. "
            "Upgrade it.",
            game=game,
            rules=rules,
        )
    return UnsupportedError(
        "unsupported.game",
        "This needs the game {game}, which this Fairtable lacks. Install a release that has it.",
        game=game,
    )


def check_format(charter: Mapping[str, object]) -> None:
    """Call it before reading the rest of a charter, which a later release may lay out otherwise."""
    number, features = charter.get("format"), charter.get("features")
    for feature in features if number == FORMAT and isinstance(features, list | tuple) else ():
        if is_text(feature) and 1 <= len(feature) <= 40 and feature not in KNOWN_FEATURES:
            raise UnsupportedError(
                "unsupported.feature",
                "This needs the feature {feature}, which this Fairtable lacks. Upgrade it.",
                feature=feature,
            )
    if type(number) is int and FORMAT < number <= MAX_VERSION:
        raise UnsupportedError(
            "unsupported.format",
            "This needs log format {format}, which this Fairtable lacks. Upgrade it.",
            format=number,
        )


class Player(Model):
    name: Word
    bot: bool


def distinct_names(players: Iterable[Player]) -> list[str]:
    """Names to show. One that could be taken for an earlier one gets a number."""
    names: dict[str, str] = {}
    for player in players:
        numbered = chain([player.name], (f"{player.name} ({number})" for number in count(2)))
        name = next(name for name in numbered if appearance(name) not in names)
        names[appearance(name)] = name
    return list(names.values())


def appearance(name: str) -> str:
    """What is left of a name without its letter case, its spaces and whatever cannot be seen."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in plain if unicodedata.category(c)[0] not in "CZ")


def is_visible(name: str) -> bool:
    """Checked when a name is given, and not in a charter, since older logs may have blank ones."""
    kinds = (unicodedata.category(c) for c in name if c not in _BLANK_LETTERS)
    # "Cn" is a character newer than Python's tables, which is most likely an emoji.
    return any(kind == "Cn" or kind[0] not in "CMZ" for kind in kinds)


class Seat(Player):
    member: Index


class Member(Model):
    key: Hex32
    transport: Hex32
    nonce: Hex32


class Charter(Model):
    type: Literal["charter"] = "charter"
    format: Version
    # Format 1 has no such field.
    features: Annotated[
        tuple[Word, ...] | None, Field(max_length=32, exclude_if=lambda listed: listed is None)
    ] = None
    terms: Terms
    members: Annotated[tuple[Member, ...], Field(min_length=1, max_length=MAX_MEMBERS)]
    seats: Annotated[tuple[Seat, ...], Field(max_length=MAX_MEMBERS)]

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if self.format > FORMAT:
            raise ValueError(
                f"this Fairtable reads up to format {FORMAT}, not format {self.format}"
            )
        if (self.features is None) != (self.format == 1):
            raise ValueError("a charter lists its features from format 2 on, and not before")
        if self.features and list(self.features) != sorted(set(self.features)):
            raise ValueError("the features must be in order, each listed once")
        if self.terms.fingerprint is not None and not self.has("plug-in"):
            raise ValueError("a fingerprint needs the feature plug-in")
        if len(self.seats) != self.terms.players:
            raise ValueError(f"there are {len(self.seats)} seats for {self.terms.players} players")
        if {seat.member for seat in self.seats} != set(range(len(self.members))):
            raise ValueError("every seat needs a member, and every member a seat")
        keys = {key for member in self.members for key in (member.key, member.transport)}
        if len(keys) != 2 * len(self.members):
            raise ValueError("two members share a key")
        return self

    @cached_property
    def table(self) -> str:
        return digest("charter", canonical(self.model_dump())).hex()

    @cached_property
    def names(self) -> list[str]:
        return distinct_names(self.seats)

    def has(self, feature: Feature) -> bool:
        return self.features is not None and feature in self.features

    def member_with(self, transport: str) -> int | None:
        return next((i for i, m in enumerate(self.members) if m.transport == transport), None)

    def first_seat(self, member: int) -> int:
        return next(index for index, seat in enumerate(self.seats) if seat.member == member)

    def seats_of(self, member: int) -> tuple[int, ...]:
        return tuple(index for index, seat in enumerate(self.seats) if seat.member == member)

    def name_of(self, member: int) -> str:
        """Members have no names of their own: each goes by its first seat's."""
        return self.names[self.first_seat(member)]
