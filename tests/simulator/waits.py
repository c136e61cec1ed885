"""The only cases in which a table may wait for someone who has gone: see docs/format-2.md.

This is worked out from who is really there, and not from the product's own reasons.
"""

from fairtable_protocol.cards.deck import KeyChore

NO_MAJORITY = "no majority"


def documented_wait(running, gone):
    """The case and those whom it waits for, or None if the table ought to go on."""
    if not any(machine.honest for machine in running):
        return NO_MAJORITY, gone
    for machine in running:
        log = machine.log
        lost = [other for other in gone if other.index in log.position.live]
        if lost and not log.final and (case := _case(machine, {other.index for other in lost})):
            return case, lost
    return None


def _case(machine, lost):
    log, at = machine.log, machine.log.position
    staying = set(log.staying)

    def is_majority(absent):
        return 2 * len(staying - absent) > len(staying)

    if not is_majority(lost):
        return NO_MAJORITY
    promise = machine.replica.participant.voter.promise
    absent = lost | log.leavers
    # A leave that holds back a secret counts for nothing, so its author has only vanished.
    staying |= lost & log.leavers - log.usable_leavers(absent)
    if not is_majority(absent):
        return NO_MAJORITY
    if promise and lost & set(promise.voters) - log.box.answers[promise].keys():
        absent |= set(promise.absent)
        if at.charter.format == 1:
            return "format 1: a voter lost in a ballot"
        if not is_majority(absent):
            return "a voter lost in a ballot, and no majority without both"
    if at.step == 0:
        return "the game has not begun"
    return at.deck and log.winners is None and _case_with_cards(log, absent, lost)


def _case_with_cards(log, absent, lost):
    at, leavers = log.position, log.leavers
    deck = at.deck.before_return or at.deck
    if at.deck.dealing or not (keyed := absent & deck.keys.keys()):
        return None
    # With hands, a returner has no key, but it keeps pieces of the others'.
    if len(keyed) > 1 or (at.dealt and len(absent) > 1 and not keyed <= leavers):
        return "cards: two lost together"
    if keyed <= leavers:
        stranded = at.dealt and any(_has_lost_a_keeper(log, leaver, lost) for leaver in keyed)
        return "cards: a leaver's keeper is lost" if stranded else None
    if at.dealt:
        unsplit = KeyChore.CONFIRM in deck.chores
        return "cards: a second loss before the keys are split again" if unsplit else None
    if len(deck.keys) == 2:
        return "cards: one of two lost as a third returns"
    if KeyChore.CONFIRM in deck.chores and deck.inherited:
        return "cards: a second loss before the keys are split again"
    if KeyChore.CONFIRM in deck.chores and at.charter.format == 1:
        return "format 1: lost in the deal"
    return None


def _has_lost_a_keeper(log, leaver, lost):
    """A leaver who is still there must sign anew when one of its keepers leaves too."""
    missing = lost | log.leavers if leaver in lost else lost - log.leavers
    leaves = (leave for leave in log.leaves.standing() if leave.author == leaver)
    return all(missing & {piece.keeper for piece in leave.pieces} for leave in leaves)
