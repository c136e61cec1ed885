"""What members write about cards, as it stands in the log."""

from typing import Annotated, Literal

from pydantic import Field

from fairtable_protocol.encoding import MAX_MEMBERS, Hex32, Index, Model

MAX_CARDS = 24

Hexes = Annotated[tuple[Hex32, ...], Field(max_length=MAX_CARDS)]
Slot = Annotated[int, Field(ge=0, lt=MAX_CARDS)]


class LogProof(Model):
    """That the author knows a logarithm: the challenge and the response."""

    c: Hex32
    s: Hex32


class CardKey(Model):
    key: Hex32
    proof: LogProof


class ShuffleProof(Model):
    permutation: Hexes
    chain: Hexes
    c: Hex32
    s: tuple[Hex32, Hex32, Hex32, Hex32]
    y: Hexes
    z: Hexes


class Shuffled(Model):
    outputs: Annotated[tuple[tuple[Hex32, Hex32], ...], Field(max_length=MAX_CARDS)]
    proof: ShuffleProof


class Shuffle(Model):
    kind: Literal["shuffle"] = "shuffle"
    # A member with several seats shuffles each one's hand.
    piles: Annotated[tuple[Shuffled, ...], Field(max_length=MAX_MEMBERS)]


class Share(Model):
    slot: Slot
    # None in the final opening, which is for everyone.
    viewer: Index | None
    share: Hex32
    proof: LogProof


class Shares(Model):
    kind: Literal["shares"] = "shares"
    shares: Annotated[tuple[Share, ...], Field(max_length=MAX_CARDS)]
