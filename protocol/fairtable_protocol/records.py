"""The lines of a log after its charter: signed entries, and proofs of cheating."""

from functools import cached_property
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, TypeAdapter

from fairtable_protocol.cards.bodies import CardKey, Shares, Shuffle
from fairtable_protocol.encoding import (
    MAX_MEMBERS,
    Hex32,
    Hex64,
    Index,
    Model,
    StepNumber,
    Word,
    digest,
    unsigned_form,
)
from fairtable_protocol.keys import Identity, is_signed


class Join(Model):
    kind: Literal["join"] = "join"
    commitment: Hex32
    card_key: Annotated[CardKey | None, Field(exclude_if=lambda key: key is None)] = None


class Move(Model):
    kind: Literal["move"] = "move"
    action: Word


class Reveal(Model):
    kind: Literal["reveal"] = "reveal"
    secret: Hex32
    commitment: Hex32


class Seal(Model):
    kind: Literal["seal"] = "seal"
    winners: Annotated[tuple[Index, ...], Field(max_length=MAX_MEMBERS)]


Body: TypeAlias = Join | Move | Reveal | Shuffle | Shares | Seal

_UNSIGNED = "0" * 128


class Entry(Model):
    type: Literal["entry"] = "entry"
    table: Hex32
    step: StepNumber
    prev: Hex32
    author: Index
    body: Annotated[Body, Field(discriminator="kind")]
    sig: Hex64

    @classmethod
    def signed(
        cls, identity: Identity, table: str, step: int, prev: str, author: int, body: Body
    ) -> Self:
        draft = cls(table=table, step=step, prev=prev, author=author, body=body, sig=_UNSIGNED)
        return draft.model_copy(update={"sig": identity.sign("entry", draft.content)})

    @cached_property
    def content(self) -> bytes:
        """All but the signature. Two entries are the same entry when this is."""
        return unsigned_form(self)

    @property
    def digest(self) -> bytes:
        return digest("entry", self.content)

    def is_signed_by(self, key: str) -> bool:
        return is_signed(key, "entry", self.content, self.sig)


class Equivocation(Model):
    """Two different entries by one author for one step of one history."""

    type: Literal["equivocation"] = "equivocation"
    first: Entry
    second: Entry


class Evidence(Model):
    """An entry that was well signed, built on this history and broke a rule."""

    type: Literal["evidence"] = "evidence"
    entry: Entry


Record: TypeAlias = Annotated[Entry | Equivocation | Evidence, Field(discriminator="type")]
RECORD: TypeAdapter[Record] = TypeAdapter(Record)
