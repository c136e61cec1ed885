"""Who may hold which card, going by what one seat has seen and by the swaps that all saw."""

from typing import cast

from fairtable_games.base import Chooser, Trade, View
from fairtable_games.powwow.board import HAND_SIZE, cards, holders
from fairtable_games.powwow.state import PowWowState

Hands = list[list[str]]
_TRIES_PER_SAMPLE = 30


def sample_hands(view: View, chooser: Chooser, wanted: int) -> list[Hands]:
    """Deals that fit all that the seat has seen.

    Each starts from the hand that the seat was dealt, deals the rest at random and replays the
    swaps. One in which the seat could not have got what it got is thrown away, unless too few
    are left: then the card is fetched from wherever it lies.
    """
    state = cast(PowWowState, view.state)
    dealt = _dealt(view)
    unseen = list(cards(state.players))
    for card in dealt:
        unseen.remove(card)
    fitting: list[Hands] = []
    forced: list[Hands] = []
    for _ in range(wanted * _TRIES_PER_SAMPLE):
        rest = sorted(unseen, key=lambda _: chooser.random())
        hands = [rest[at : at + HAND_SIZE] for at in range(0, len(rest), HAND_SIZE)]
        hands.insert(view.seat, list(dealt))
        (fitting if _replay(view, hands, chooser) else forced).append(hands)
        if len(fitting) == wanted:
            break
    return [*fitting, *forced][:wanted]


def _dealt(view: View) -> list[str]:
    hand = [str(card) for card in view.hand]
    for trade in reversed(view.trades):
        hand[hand.index(trade.got)] = trade.gave
    return hand


def _replay(view: View, hands: Hands, chooser: Chooser) -> bool:
    """Plays the swaps on `hands`. Returns whether no card had to be fetched."""
    state, trades, fits = cast(PowWowState, view.state), iter(view.trades), True
    seats = holders(state.players)
    for swap in state.swaps:
        # A player's hand was shuffled, so only a place in the dummy's means anything.
        (one, at), (other, other_at) = (
            (hand, place if seats[hand] is None else chooser.choice(range(HAND_SIZE)))
            for hand, place in sorted((swap.taken, swap.given), key=lambda s: s[0] != view.seat)
        )
        if one == view.seat:
            trade = next(trades)
            at = hands[one].index(trade.gave)
            if seats[other] is not None and trade.got in hands[other]:
                other_at = hands[other].index(trade.got)
            fits &= _fetch(hands, trade, view.seat, other, other_at)
        hands[one][at], hands[other][other_at] = hands[other][other_at], hands[one][at]
    hands[view.seat] = [str(card) for card in view.hand]
    return fits


def _fetch(hands: Hands, trade: Trade, seat: int, hand: int, place: int) -> bool:
    if hands[hand][place] == trade.got:
        return True
    found = next(cards for i, cards in enumerate(hands) if i != seat and trade.got in cards)
    found[found.index(trade.got)], hands[hand][place] = hands[hand][place], trade.got
    return False
