"""New card keys: everyone's for a deal or a restock, or that of a member who returns.

A returner adds its share x·A to each card's B, which puts the card under the larger joint key.
Those shares are public, so it then masks every card again before any is shown.
"""

from collections.abc import Mapping
from dataclasses import replace

from fairtable_protocol.cards import dleq
from fairtable_protocol.cards.context import Context, Prover
from fairtable_protocol.cards.deck import Deck, Rekey
from fairtable_protocol.cards.elgamal import Ciphertext, card_point
from fairtable_protocol.crypto.group import G, Point, total
from fairtable_protocol.errors import IllegalEntryError
from fairtable_protocol.steps.base import MANY_CARDS, Outcome, Step, Writer
from fairtable_protocol.steps.card_secrets import context_at, fresh_card_secret, prover_at
from fairtable_protocol.steps.position import Position
from fairtable_protocol.wire.card_bodies import AddedShare, CardKey, NewKey
from fairtable_protocol.wire.records import Body


def proved_key(prover: Prover, secret: int) -> CardKey:
    proof = dleq.prove(prover, "card-key", secret, [G], [key := secret * G])
    return CardKey(key=key.hex(), proof=proof)


def check_key(context: Context, card_key: CardKey) -> None:
    # Without this proof the last to write could choose a key that cancels the others'.
    if not dleq.holds(context, "card-key", card_key.proof, [G], [Point.read(card_key.key)]):
        raise IllegalEntryError("a card key without proof that it knows the secret")


class KeyStep(Step[NewKey]):
    body_type = NewKey

    def __init__(self, position: Position, deck: Deck, rekey: Rekey) -> None:
        super().__init__(position)
        self.deck = deck
        self._members = rekey.members

    @property
    def owed(self) -> tuple[int, ...]:
        return self._members

    @property
    def is_laborious(self) -> bool:
        return len(self.deck.faces) >= MANY_CARDS

    def judge_ahead(self, author: int, body: Body) -> None:
        super().judge_ahead(author, body)
        # Closing lays the cards out. Their points take long to find, and are then kept.
        for index in range(len(self.deck.faces)):
            card_point(index)

    def check(self, author: int, body: NewKey) -> None:
        context = context_at(self.position, author)
        check_key(context, body.card_key)
        if len(body.shares) != len(self.deck.cards):
            raise IllegalEntryError("a new card key without one share for each card")
        key = Point.read(body.card_key.key)
        for card, added in zip(self.deck.cards, body.shares, strict=True):
            images = key, Point.read(added.share)
            if not dleq.holds(context, "share", added.proof, (G, card.a), images):
                raise IllegalEntryError("a false share of a card")

    def write(self, writer: Writer) -> NewKey:
        prover = prover_at(self.position, writer.member, writer.seed)
        secret = fresh_card_secret(writer.seed, prover.context.table, prover.context)
        key, shares = secret * G, []
        for card in self.deck.cards:
            proof = dleq.prove(
                prover, "share", secret, (G, card.a), (key, share := secret * card.a)
            )
            shares.append(AddedShare(share=share.hex(), proof=proof))
        return NewKey(card_key=proved_key(prover, secret), shares=tuple(shares))

    def close(self, bodies: Mapping[int, NewKey]) -> Outcome:
        deck = self.deck
        keys = {**deck.keys, **{m: Point.read(body.card_key.key) for m, body in bodies.items()}}
        cards = tuple(
            Ciphertext(
                a, b + total(Point.read(body.shares[slot].share) for body in bodies.values())
            )
            for slot, (a, b) in enumerate(deck.cards)
        )
        deck = replace(
            deck.after_chore(),
            keys=dict(sorted(keys.items())),
            joint_key=total(keys.values()),
            cards=cards,
            keyed_at={**deck.keyed_at, **{m: context_at(self.position, m) for m in bodies}},
            inherited=tuple(held for held in deck.inherited if held.key_share.keeper not in bodies),
        )
        return Outcome(replace(self.position, deck=deck if cards else deck.laid_out()))
