"""A live majority finishes, whenever the others vanish."""

import pytest

from fairtable_protocol.errors import CannotActError
from fairtable_protocol.lifecycle.commands import Vote, Withdraw
from fairtable_protocol.wire.records import Entry
from tests.protocol.cards.tables import SWAPPING_BOARD


def vote(voter, *absent):
    voter.command(Vote(step=voter.log.position.step, absent=absent, yes=True))


@pytest.mark.parametrize("log_format", [1, 2])
def test_a_second_loss_shortly_before_a_ballot_freezes_nobody(room, log_format):
    ann, ben, cat, dan, eve = players = room.game(5, "wahoo", log_format=log_format)
    for player in players:
        player.restart(answers_ballots=True, takeover_after=6)
    room.wait(4)
    ann.switch_off()
    room.wait(9)
    dan.switch_off()
    room.wait(15)
    assert {player.log.position.live for player in (ben, cat, eve)} == {(1, 2, 4)}
    assert [ballot.absent for ballot in ben.log.box.answers] == [(0, 3)]


def test_a_proposal_is_refused_while_a_voter_is_silent(room):
    ann, ben, _, dan, _ = room.game(5, "wahoo")
    for player in (ann, dan):
        player.switch_off()
    room.wait(2)
    with pytest.raises(CannotActError, match="from Dan, who cannot be reached just now"):
        vote(ben, 0)


@pytest.mark.parametrize("back", [False, True])
def test_a_larger_ballot_supersedes_one_whose_voter_has_vanished(room, back):
    ann, ben, cat, dan, eve = room.game(5, "wahoo")
    ann.switch_off()
    room.wait(7)
    for voter in (ben, cat, eve):
        vote(voter, 0)
    room.wait(0.1)
    # Only Dan ever holds the complete certificate.
    room.network.separate([dan.number], [p.number for p in (ann, ben, cat, eve)], 30)
    vote(dan, 0)
    assert dan.log.position.live == (1, 2, 3, 4)
    room.wait(17)
    assert ben.play.absence.absentees(room.clock.now) == [0, 3]
    for voter in (ben, cat, eve):
        vote(voter, 0, 3)
    room.wait(20 if back else 1)
    assert {p.log.position.live for p in (ben, cat, eve, *[dan] * back)} == {(1, 2, 4)}
    assert ben.log.offences == dan.log.offences == []


def test_a_voter_who_restarts_does_not_wait_for_an_entry_that_its_yes_keeps_out(room):
    def lose_entry(person, author):
        receive = person.play.participant.receive

        def without(peer, records, effects):
            kept = [r for r in records if not (isinstance(r, Entry) and r.author == author)]
            return receive(peer, kept, effects)

        person.play.participant.receive = without

    ann, ben, cat, dan, eve = players = room.game(5, "wahoo")
    for player in players:
        lose_entry(player, 2 if player is ben else 1)
    ann.move()
    room.wait(1)
    ann.switch_off()
    room.wait(7)
    for voter in (ben, cat, eve):
        vote(voter, 0)
    room.wait(0.1)
    dan.switch_off()
    ben.restart()
    room.wait(17)
    assert (ben.log.open.missing, cat.log.open.missing) == ([2], [1])
    for voter in (ben, cat, eve):
        vote(voter, 0, 3)
    room.wait(1)
    assert {p.log.position.live for p in (ben, cat, eve)} == {(1, 2, 4)}


@pytest.mark.parametrize("log_format", [1, 2])
def test_a_proposal_can_be_withdrawn(room, log_format):
    ann, ben, cat = room.game(3, "wahoo", log_format=log_format)
    vote(ben, 0)
    ben.command(Withdraw())
    room.wait(0.1)
    assert cat.log.open_ballots() == ben.log.open_ballots() == []
    ann.move()
    room.wait(0.1)
    assert ben.log.position.step == 2


@pytest.mark.parametrize(
    ("seats", "step"), [(3, 1), (3, 3), (3, 4), (3, 5), (3, 6), (5, 2), (5, 7)]
)
def test_those_who_are_lost_in_the_deal_are_dealt_out(room, seats, step):
    ann, invite = room.lobby(seats, "powwow", board=SWAPPING_BOARD)
    players = [ann, *(room.guest(invite, name) for name in "BCD"[: seats - 2])]
    players.append(room.person("Z"))
    players[-1].join(invite)
    while not ann.play or ann.log.position.step < step:
        room.clock.advance()
    rest, lost = players[: seats // 2 + 1], tuple(range(seats // 2 + 1, seats))
    for member in lost:
        players[member].switch_off()
    room.wait(7)
    for voter in rest:
        vote(voter, *lost)
    room.wait(2)
    assert ann.log.position.live == tuple(range(len(rest)))
    assert all(None not in player.hand and player.hand for player in rest)
    room.play_until(lambda log: log.winners is not None, rest)
    assert ann.audit().verdict == "valid"


def test_two_lost_at_once_with_cards_is_explained(room):
    ann, *_, dan, eve = players = room.game(5, "powwow")
    room.play_to_turn_of(dan, players)
    for player in (dan, eve):
        player.switch_off()
    room.wait(20)
    assert "only one computer at a time" in ann.told("waiting")[-1].advice
