"""Works out who could read each card of the hands and the stock, after every share that is sent.

The algebra is that of `secrecy`. A share under a blind is of use only to the blind's author. Most
cards are played in the end, so asking once at the end would miss one that was readable too soon.
"""

from collections import defaultdict
from functools import cache, reduce

from fairtable_games.base import DealHands, Over, ShowHands, TurnUp
from fairtable_protocol.crypto.group import IDENTITY, total
from fairtable_protocol.steps import step_at
from fairtable_protocol.steps.keying import KeyStep
from fairtable_protocol.wire.card_bodies import Split
from fairtable_protocol.wire.hand_bodies import Unlock, Unmask
from tests.simulator.failure import require
from tests.simulator.secrecy import Secrecy, frozen, plus, spans


def rightful_readers(position, everyone):
    """Each card that lies at `position`, with where it lies and who may read it there."""
    request, dealt = position.game.request, position.dealt
    is_over = isinstance(request, ShowHands | Over | DealHands) and not dealt.begun
    for seat, hand in enumerate(dealt.hands):
        readers = everyone if is_over or position.is_vacated(seat) else {position.holder(seat)}
        yield from ((card, f"seat {seat}'s hand", readers) for card in hand)
    for depth, card in enumerate(dealt.stock):
        yield card, "the stock", everyone if isinstance(request, TurnUp) and not depth else set()


class HandSecrecy(Secrecy):
    def __init__(self, members, cheats=()):
        super().__init__(members, cheats)
        # By a ciphertext's A: its key, where it was last seen, and who has had the right to it.
        self._keys, self._places = {}, {}
        self._readers = defaultdict(set)
        # By A, and then by the blind's author and point: the keys whose shares are out.
        self._shares = defaultdict(lambda: defaultdict(set))
        self._blinded = {}
        # By a deal's key: those who were left alone with all of it, which is a stated exception.
        self._left_with = defaultdict(set)
        self._can_open = cache(lambda known, key: spans([*map(dict, known)], dict(key)))

    def closed(self, link):
        position = link.after
        # The last to write may close the step, or be alone, before it has sent its key.
        for entry in link.ordinary() if isinstance(link.step, KeyStep) else ():
            self._note_key(entry, link.before.deck)
        for card, place, readers in self._cards(position):
            self._places[card] = place
            self._readers[card] |= readers
            if card not in self._keys:
                self._keys[card] = frozen(self._deals_key(position.deck))
                if len(position.live) == 1:
                    self._left_with[self._keys[card]].update(position.live)

    def published(self, entry, position):
        super().published(entry, position)
        if isinstance(entry.body, Unmask) and entry.body.shares:
            key, due = frozen(self._key(entry.author, position.deck)), step_at(position).due
            for card in due:
                self._shares[card.ciphertext.a][self._blind_of(card)].add(key)
            self._check([card.ciphertext.a for card in due], self._readers)
        elif isinstance(entry.body, Unlock):
            for held in self._holds.values():
                held.add(frozen(self._lock(entry.author, position.dealt)))
        elif isinstance(entry.body, Split):
            self._check(self._keys, self._readers)

    def left(self, leave, position):
        self._alone = set()
        self._leavers &= set(position.live)
        super().left(leave, position)
        if leave.pieces:
            self._left_with[frozen(self._deals_key(position.deck))] |= self._alone
            self._check(self._keys, self._readers)

    def check(self, history=()):
        """Given the positions that stand, a right that came with a dropped step counts no more."""
        readers = defaultdict(set)
        for position in history:
            for card, _, who in self._cards(position):
                readers[card] |= who
        self._check(list(readers), readers)

    def _cards(self, position):
        lying = rightful_readers(position, set(self._holds)) if position.dealt else ()
        return ((card.ciphertext.a, place, readers) for card, place, readers in lying)

    def _blind_of(self, card):
        blind, a = card.blind, card.ciphertext.a
        if blind is None or blind.point == IDENTITY:
            return None
        require(self._blinded.setdefault(blind.point, a) == a, "one blind hides two cards")
        return blind.context.author, blind.point

    def _check(self, cards, readers):
        for card in cards:
            key, shares = self._keys[card], self._shares[card]
            for who in self._holds.keys() - readers[card] - self._left_with[key]:
                usable = (out for blind, out in shares.items() if not blind or blind[0] == who)
                leaked = self._can_open(frozenset(self._holds[who].union(*usable)), key)
                require(not leaked, f"a card leaked: {who} can read one in {self._places[card]}")

    def _key(self, member, deck):
        """One who has returned holds only what it has inherited since."""
        self._made[member, None] = {}
        return super()._key(member, deck)

    def _deals_key(self, deck):
        return self._table_key(deck) if deck.keys else {}

    def _lock(self, member, dealt):
        return self._made[member, dealt.locks[member].context.prev]

    def _shuffled_under(self, position):
        deck, locks = position.deck, position.dealt.locks
        parts = (*deck.keys.values(), *(lock.key for lock in locks.values()))
        require(deck.joint_key == total(parts), "cards are shuffled under another key")
        added = (self._lock(member, position.dealt) for member in locks)
        return reduce(plus, added, self._table_key(deck))
