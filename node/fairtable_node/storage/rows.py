"""A table's row in the database. One that is damaged, or is from a later release, still lists."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from fairtable_games.registry import Registry
from fairtable_node.errors import TableError
from fairtable_protocol.crypto.hashing import digest
from fairtable_protocol.errors import RefusedError, UnsupportedError
from fairtable_protocol.lifecycle.metadata import Progress, Status, TableMetadata
from fairtable_protocol.notices import Notice, notice
from fairtable_protocol.wire.charter import Player, check_format, distinct_names
from fairtable_protocol.wire.encoding import MAX_MEMBERS
from fairtable_protocol.wire.invite import Invite, InviteError

# The first release refuses a field that it does not know, so these are stored apart.
_EXTRA_FIELDS = {"withdrawn", "rematch_of", "mark"}
_METADATA = TypeAdapter(TableMetadata)
_PROGRESS = TypeAdapter(Progress)
_TABLE_ID = re.compile(r'"table":\s*"([0-9a-f]{64})"')
DAMAGED = notice(
    "table.damaged",
    "What is saved of this table is damaged, so it cannot be opened. No other table is affected. "
    "Put back a copy of the data folder, or export or delete this table.",
)

Trouble = Literal["unsupported", "damaged"]


@dataclass(frozen=True)
class Contents:
    id: str
    game: str | None
    names: list[str]
    # None if there is `trouble`, which `problem` then explains.
    metadata: TableMetadata | None
    trouble: Trouble | None = None
    problem: Notice | None = None
    # As it was stored, for exporting a table that cannot be opened.
    raw_charter: dict[str, Any] | None = None


@dataclass(frozen=True)
class StoredTable(Contents):
    handle: int = 0
    progress: Progress = field(default_factory=Progress)
    updated: float = 0.0

    @property
    def status(self) -> Status | Trouble:
        return self.trouble or self.progress.status

    def opened(self) -> TableMetadata:
        if self.metadata is None:
            raise TableError.of(self.problem or DAMAGED)
        return self.metadata


def write_metadata(metadata: TableMetadata) -> tuple[str, str]:
    """The JSON for `tables.papers`, and for `extras.fields`."""
    papers = _METADATA.dump_json(metadata, exclude=_EXTRA_FIELDS)
    return papers.decode(), _METADATA.dump_json(metadata, include=_EXTRA_FIELDS).decode()


def read_progress(summary: object, contents: Contents) -> Progress:
    """A summary that cannot be read is written anew when its table is next opened."""
    with suppress(ValidationError):
        progress = _PROGRESS.validate_json(str(summary))
        if all(0 <= seat < len(contents.names) for seat in progress.winners or ()):
            return progress
    return Progress("playing" if contents.raw_charter else "lobby")


def read_contents(
    handle: int, papers: object, extras: object, first_records: Sequence[str], games: Registry
) -> Contents:
    fields = _object(extras) | _object(papers)
    charter = _part(fields, "charter")
    source = charter or _part(fields, "lobby") or _part(fields, "waiting")
    logged = [found[1] for record in first_records if (found := _TABLE_ID.search(record))]
    trouble: Trouble = "damaged"
    problem = DAMAGED
    try:
        check_format(charter)
        metadata = _salvage(fields)
        _check(metadata, logged, games)
        game = metadata.terms.game if metadata.terms else None
        names = distinct_names(metadata.players)
        return Contents(metadata.id, game, names, metadata, raw_charter=charter or None)
    except UnsupportedError as error:
        trouble, problem = "unsupported", error.notice
    except (RefusedError, InviteError):
        pass
    game = _part(source, "terms").get("game")
    table = logged[0] if logged else digest("stored-table", str(handle).encode()).hex()
    title = game[:40] if isinstance(game, str) and game.isprintable() else None
    return Contents(table, title, _names(source), None, trouble, problem, charter or None)


def _salvage(fields: dict[str, Any]) -> TableMetadata:
    """A bad field that a table can do without gets its default."""
    needed = {"seed", "charter"}
    if fields.get("charter") is None:
        needed |= {"lobby", "invite", "application"}
    elif not _is_invite(fields.get("invite")):
        fields = fields | {"invite": None}
    try:
        return _METADATA.validate_json(json.dumps(fields), strict=True)
    except ValidationError as error:
        bad = {complaint["loc"][0] for complaint in error.errors() if complaint["loc"]}
    if not bad or bad & needed:
        raise RefusedError("a field that the table needs is unreadable")
    return _salvage({name: value for name, value in fields.items() if name not in bad})


def _check(metadata: TableMetadata, logged: Sequence[str], games: Registry) -> None:
    """Catches damage that leaves every field well formed."""
    if metadata.terms is not None:
        metadata.terms.rules_in(games)
    if metadata.invite is not None:
        Invite.parse(metadata.invite)
    own = metadata.lobby.applications[:1] if metadata.lobby else (metadata.application,)
    foreign_seed = not own or (own[0] is not None and own[0].member.transport != metadata.transport)
    foreign_log = len(logged) > 1 and len(set(logged)) == 1 and logged[0] != metadata.id
    roleless = not (metadata.charter or metadata.lobby or metadata.invite)
    is_member = metadata.charter and metadata.charter.member_with(metadata.transport) is not None
    if (foreign_seed and not is_member) or foreign_log or roleless:
        raise RefusedError("the seed, the charter and the log do not belong together")


def _is_invite(text: object) -> bool:
    with suppress(InviteError):
        return isinstance(text, str) and bool(Invite.parse(text))
    return False


def _object(text: object) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(str(text)), dict):
            return value
    return {}


def _part(fields: Mapping[str, Any], name: str) -> dict[str, Any]:
    value = fields.get(name)
    return value if isinstance(value, dict) else {}


def _names(source: Mapping[str, Any]) -> list[str]:
    seats = source.get("seats") or source.get("seated") or ()
    with suppress(ValidationError, TypeError, KeyError):
        return distinct_names(Player(name=s["name"], bot=False) for s in seats[:MAX_MEMBERS])
    return []
