"""Works out who could open each card from the shares that have been sent.

A share of a card is a key times the card's A, and every key and key piece is a sum of random
secrets. So someone can open a card exactly when the table's key is a linear combination of the
keys whose shares are out and the keys and pieces that they hold themselves.
"""

from collections import defaultdict
from fractions import Fraction
from functools import reduce

from fairtable_games.base import ShowAll
from fairtable_protocol.wire.card_bodies import NewKey, Shares, Shuffle, Split
from fairtable_protocol.wire.records import Join
from tests.simulator.failure import require

_OUTSIDER = "anyone"


def plus(one, other, times=1):
    """Sums are {secret: coefficient}, and a secret goes by its public point."""
    terms = {s: one.get(s, 0) + times * other.get(s, 0) for s in (*one, *other)}
    return {secret: factor for secret, factor in terms.items() if factor}


def spans(sums, target):
    while sums:
        pivot, *sums = sums
        for secret in list(pivot)[:1]:
            *sums, target = (
                plus(row, pivot, Fraction(-row[secret], pivot[secret])) if secret in row else row
                for row in (*sums, target)
            )
    return not target


def frozen(terms):
    return frozenset(terms.items())


class Secrecy:
    def __init__(self, members, cheats=()):
        self._cheats = cheats
        self._holds = {who: set() for who in (*range(members), _OUTSIDER)}
        # By member and the head at which it was made, which is None for a `join`.
        self._made = {}
        self._pieces = {}
        # By a ciphertext's A: the keys whose shares are out, the table's keys that it has lain
        # under, and those to whom it was shown.
        self._out = defaultdict(set)
        self._under = defaultdict(set)
        self._viewers = defaultdict(set)
        self._leavers = set()
        # As (member, key): the keys that cheats have handed over in their leaves.
        self._given_away = set()
        # Those who were handed a whole key because all the others had left: the stated exception.
        self._alone = set()

    def joined(self, entries):
        for entry in entries:
            self.published(entry, None)

    def published(self, entry, position):
        body, deck = entry.body, position and position.deck
        if isinstance(body, Join | NewKey) and body.card_key:
            self._note_key(entry, deck)
        elif isinstance(body, Split):
            self._note_pieces(entry.author, body.pieces, deck)
        elif isinstance(body, Shuffle) and len(body.piles[0].outputs) == len(deck.cards) > 2:
            self._check_deal(entry.author, position)
        for share in body.shares if isinstance(body, Shares) else ():
            if share.viewer is None:
                require(isinstance(position.game.request, ShowAll), "a card was opened early")
                continue
            card = deck.cards[share.slot].a
            self._out[card].add(frozen(self._key(entry.author, deck)))
            self._under[card].add(frozen(self._table_key(deck)))
            # A cheat can name several on several branches, and still only one may read the card.
            self._viewers[card].add(share.viewer)

    def left(self, leave, position):
        self._leavers.add(leave.author)
        if leave.pieces:
            self._note_pieces(leave.author, leave.pieces, position.deck)
            if leave.author in self._cheats:
                self._given_away.add((leave.author, frozen(self._key(leave.author, position.deck))))
            if len(rest := set(position.live) - self._leavers) <= 1:
                self._alone |= rest or {piece.keeper for piece in leave.pieces}

    def closed(self, link):
        """For a subclass that follows where the cards lie."""

    def check(self, history=()):
        """What anyone holds only grows, so it is enough to ask this once, at the end."""
        groups = {
            (frozenset(self._out[card]), key, frozenset(self._viewers[card]))
            for card, keys in self._under.items()
            for key in keys
        }
        for out, key, viewers in groups:
            openers = [
                who
                for who, held in self._holds.items()
                if who not in self._alone and spans([*map(dict, (*out, *held))], dict(key))
            ]
            secret = len(openers) <= 1 and set(openers) <= viewers
            require(secret, f"a card leaked: {openers} can open one shown to {set(viewers)}")

    def _check_deal(self, shuffler, position):
        others = [terms for who, held in self._holds.items() if who != shuffler for terms in held]
        if spans([*map(dict, others)], self._shuffled_under(position)):
            # A cheat that shuffles in spite of its leave has only itself to blame.
            excused = (shuffler, frozen(self._key(shuffler, position.deck))) in self._given_away
            require(excused, f"the others together could read the shuffle by {shuffler}")

    def _shuffled_under(self, position):
        return self._table_key(position.deck)

    def _note_key(self, entry, deck):
        key = {entry.body.card_key.key: 1}
        self._made[entry.author, deck and entry.prev] = key
        self._holds[entry.author].add(frozen(key))
        for card in deck.cards if deck else ():
            self._out[card.a].add(frozen(key))

    def _key(self, member, deck):
        made_at = deck.keyed_at.get(member)
        pieces = (self._pieces[p.point] for _, p in deck.inherited if p.keeper == member)
        return reduce(plus, pieces, self._made[member, made_at and made_at.prev])

    def _table_key(self, deck):
        return reduce(plus, (self._key(member, deck) for member in deck.keys))

    def _note_pieces(self, owner, pieces, deck):
        rest = self._key(owner, deck)
        for piece in pieces:
            value = rest if piece is pieces[-1] else {piece.point: 1}
            rest = plus(rest, value, -1)
            self._pieces[piece.point] = value
            self._holds[piece.keeper].add(frozen(value))
            self._holds[owner].add(frozen(value))
