"""The public state of the cards: which ciphertext lies where, and what must be done next."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple, Self, TypeAlias

from fairtable_protocol.cards.context import Context
from fairtable_protocol.cards.elgamal import Ciphertext
from fairtable_protocol.crypto.group import IDENTITY, Point
from fairtable_protocol.wire.card_bodies import KeyShare

Slots: TypeAlias = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Mix:
    """A pending shuffle. `piles` gives, for each member who shuffles, the slots of each pile."""

    piles: Mapping[int, tuple[Slots, ...]]


@dataclass(frozen=True, slots=True)
class Show:
    """A pending showing. `viewers` gives, for each slot, the one member who may read its card."""

    viewers: Mapping[int, int]
    # If the showing follows a swap, the two slots whose cards changed places.
    swapped: Slots = ()


@dataclass(frozen=True, slots=True)
class Rekey:
    """Pending new card keys: everyone's for a deal or a restock, or that of a returner."""

    members: tuple[int, ...]


class KeyChore(Enum):
    SPLIT = auto()
    CONFIRM = auto()


# A card step that the members must complete before play goes on.
Chore: TypeAlias = Mix | Show | Rekey | KeyChore


class PublishedKeyShare(NamedTuple):
    """A share of the card key of `context.author`. Its keeper needs `context` to unseal it."""

    context: Context
    key_share: KeyShare


@dataclass(frozen=True, slots=True)
class Seen:
    """The first point, A, of every ciphertext so far, so that a shuffle cannot repeat one.

    The set is split into buckets by first byte. Adding a point copies only one bucket, so the
    positions of a long game share nearly all of this memory.
    """

    buckets: tuple[frozenset[bytes], ...] = (frozenset(),) * 256

    def __contains__(self, encoded: bytes) -> bool:
        return encoded in self.buckets[encoded[0]]

    def adding(self, points: Iterable[Point]) -> "Seen":
        buckets = list(self.buckets)
        for point in points:
            buckets[point.encoded[0]] |= {point.encoded}
        return Seen(tuple(buckets))


@dataclass(frozen=True, slots=True)
class Deck:
    keys: Mapping[int, Point]
    joint_key: Point
    faces: tuple[str, ...] = ()
    # All the cards, the first hand's first. A slot is an index into this tuple.
    cards: tuple[Ciphertext, ...] = ()
    hand_size: int = 1
    # The seat that may look at each hand, or None if nobody may.
    holders: tuple[int | None, ...] = ()
    # The same, as it would be if nobody had gone.
    dealt_to: tuple[int | None, ...] = ()
    # The member to whom the ciphertext in a slot has been, or is being, shown.
    viewers: Mapping[int, int] = field(default_factory=dict)
    seen: Seen = Seen()
    chores: tuple[Chore, ...] = ()
    # The key shares of a split that has yet to be confirmed.
    offered: tuple[PublishedKeyShare, ...] = ()
    # Every key share of the latest confirmed split.
    key_shares: tuple[PublishedKeyShare, ...] = ()
    # The members whose key shares are all confirmed. Play can go on without one of these.
    recoverable: frozenset[int] = frozenset()
    # The key shares of members who were voted out. Each keeper has added its own to its key.
    inherited: tuple[PublishedKeyShare, ...] = ()
    # Where each member made its key, unless it did so in its `join`.
    keyed_at: Mapping[int, Context] = field(default_factory=dict)
    # Until a deal or a return reaches its showing, a takeover can start it afresh.
    dealing: bool = False
    before_return: "Deck | None" = None
    # Those who have been the only live member since the deal, and so could read every card.
    read_by: frozenset[int] = frozenset()

    def key_of(self, member: int) -> Point:
        """One who has returned to a game with hands may have no key."""
        return self.keys.get(member, IDENTITY)

    def slots(self, hand: int) -> Slots:
        return tuple(range(hand * self.hand_size, (hand + 1) * self.hand_size))

    def holder_of(self, slot: int) -> int | None:
        return self.holders[slot // self.hand_size]

    def pile(self, slots: Slots) -> list[Ciphertext]:
        return [self.cards[slot] for slot in slots]

    def after_chore(self) -> Self:
        rest = self.chores[1:]
        if rest and not isinstance(rest[0], Show):
            return replace(self, chores=rest)
        return replace(self, chores=rest, dealing=False, before_return=None)

    def laid_out(self) -> Self:
        """Every card in its own slot, under the joint key, as it lies before the first shuffle."""
        cards = tuple(Ciphertext.of_card(index, self.joint_key) for index in range(len(self.faces)))
        return replace(self, cards=cards).reshuffled(dict(enumerate(cards)))

    def reshuffled(self, fresh: Mapping[int, Ciphertext]) -> Self:
        """The deck with the ciphertexts of `fresh` in their slots, which then have no viewer."""
        return replace(
            self,
            cards=tuple(fresh.get(slot, card) for slot, card in enumerate(self.cards)),
            viewers={slot: viewer for slot, viewer in self.viewers.items() if slot not in fresh},
            seen=self.seen.adding(card.a for card in fresh.values()),
        )
