"""Everyone who asks for a rematch ends up at one table."""

import pytest

from fairtable_protocol.errors import CannotActError
from fairtable_protocol.lifecycle.commands import Abandon, AskRematch
from fairtable_protocol.lifecycle.states import State
from fairtable_protocol.wire.messages import Leaving, Rematch


def assert_one_new_game(room, players):
    room.wait(8)
    (table,) = {player.log.charter.table for player in players}
    assert {player.state for player in players} == {State.PLAYING}
    assert {player.previous for player in players} == {None}
    assert [[row.metadata.id for row in player.rows][1:] for player in players] == [[table]] * len(
        players
    )


@pytest.mark.parametrize("seats", [2, 3])
def test_all_press_at_once(room, seats):
    players = room.finished_game(seats)
    for player in players:
        player.command(AskRematch())
    assert {player.state for player in players} == {State.HOSTING}
    assert_one_new_game(room, players)


def test_two_lobbies_made_during_a_partition_merge_with_their_guests(room):
    ann, ben, cat = players = room.finished_game(3)
    room.network.separate([ann.number], [ben.number, cat.number], 20)
    for player in players:
        player.command(AskRematch())
        room.wait(1)
    assert (ann.seated, ben.seated) == (["Ann"], ["Ben", "Cat"])
    room.wait(17)
    assert_one_new_game(room, players)


@pytest.mark.parametrize("pause", [0, 3])
def test_someone_who_was_away_finds_the_offer_or_is_brought_to_it(room, pause):
    ann, ben = players = room.finished_game(2)
    ann.leave()
    ben.command(AskRematch())
    room.wait(30)
    ann.resume(ann.rows[0])
    room.wait(pause)
    assert (ann.offer and ann.offer.member) == (1 if pause else None)
    ann.command(AskRematch())
    assert_one_new_game(room, players)


def test_a_restarted_maker_offers_its_rematch_again(room):
    ann, ben = players = room.finished_game(2)
    ann.command(AskRematch())
    ann.switch_off()
    room.wait(10)
    assert ben.offer is None
    ann.boot()
    room.wait(2)
    ben.command(AskRematch())
    assert ben.machine.guest is not None
    assert_one_new_game(room, players)


def test_a_rematch_that_is_ended_before_its_first_step_lets_the_finished_table_close(room):
    ann, ben = room.finished_game(2)
    ann.command(AskRematch())
    room.wait(2)
    ben.command(AskRematch())
    while ann.state is not State.STARTING:
        room.clock.advance()
    ben.switch_off()
    ann.switch_off()
    ann.boot()
    room.wait(6)
    assert ann.previous is not None
    ann.command(Abandon())
    room.wait(2)
    assert (ann.state, ann.log.position.step, ann.previous) == (State.ENDED, 0, None)


def test_a_withdrawn_rematch_is_no_longer_offered(room):
    ann, ben = room.finished_game(2)
    ann.command(AskRematch())
    room.wait(0.1)
    assert ben.offer.member == 0
    ann.leave()
    room.wait(0.1)
    assert ben.offer is None


def test_the_first_releases_one_offer_stands_after_it_has_left(room):
    ann, ben = room.finished_game(2)
    _, invite = room.lobby(2)
    key = ben.table.key
    ben.switch_off()
    for message in (Rematch(invite=str(invite)), Leaving()):
        ann.run(ann.table, ann.machine.receive, key, message)
    room.wait(60)
    assert ann.offer.invite == invite


def test_an_offer_that_is_no_invite_is_refused(room):
    ann, ben = room.finished_game(2)
    ann.run(ann.table, ann.machine.receive, ben.table.key, Rematch(invite="standing room only"))
    assert (ann.offer, len(ann.told("refused"))) == (None, 1)


def test_there_is_no_rematch_before_the_end(room):
    ann, _ = room.game(2)
    with pytest.raises(CannotActError, match="has not ended"):
        ann.command(AskRematch())


def test_an_offer_that_echoes_our_own_invite_is_ignored(room):
    ann, ben = room.finished_game(2)
    ben.command(AskRematch())
    lobby = ben.table
    echo = Rematch(invite=str(ben.machine.invite))
    ben.run(ben.previous, ben.previous.machine.receive, ann.table.key, echo)
    room.wait(3)
    assert ben.table is lobby
