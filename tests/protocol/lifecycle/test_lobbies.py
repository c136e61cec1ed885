"""People who change their minds before the game."""

import pytest

from fairtable_games.catalogue import LATEST, REGISTRY
from fairtable_protocol.errors import CannotActError
from fairtable_protocol.lifecycle.admission import MAX_SPECTATORS
from fairtable_protocol.lifecycle.commands import Act, Admit, SetBots, SetReady
from fairtable_protocol.lifecycle.effects import INVITER
from fairtable_protocol.lifecycle.seating import Lobby, apply_for, hello_from
from fairtable_protocol.lifecycle.states import State
from fairtable_protocol.wire.invite import KNOCK, door_key
from fairtable_protocol.wire.messages import Declined, Leaving, Withdrawn
from tests.protocol.harness import terms_for
from tests.simulator.medley import BIDS


def test_a_leavers_seat_is_free_at_once_and_they_can_come_back(room):
    ann, invite = room.lobby(3)
    ben = room.guest(invite, "Ben")
    ben.leave()
    room.wait(0.1)
    assert ann.seated == ["Ann"]
    cat = room.guest(invite, "Cat")
    assert ann.state is State.HOSTING
    ben.resume(ben.rows[-1])
    room.wait(3)
    assert [each.state for each in (ann, ben, cat)] == [State.PLAYING] * 3


def test_a_guest_says_goodbye_at_the_door_only_while_it_has_business_there(room):
    def goodbyes(guest):
        assert guest.machine.guest.connected
        sent = guest.machine.leave(room.clock.now).send
        return [peer for peer, message in sent if isinstance(message, Leaving)]

    ann, invite = room.lobby(3)
    ben = room.guest(invite, "Ben")
    assert goodbyes(ben) == [INVITER]

    ann, invite = room.lobby(2)
    cat = room.person("Cat")
    cat.join(invite)
    # Until its next tick, a guest whose game has just begun still counts the door as connected.
    while not (cat.play and cat.play.is_underway_for(invite.transport)):
        room.clock.advance()
    assert goodbyes(cat) == [ann.machine.metadata.transport]


def test_a_vanished_guests_seat_is_kept_for_a_restart_and_free_within_20_seconds(room):
    ann, invite = room.lobby(3)
    room.guest(invite, "Ben").switch_off()
    room.wait(10)
    assert ann.seated == ["Ann", "Ben"]
    room.wait(9)
    assert ann.seated == ["Ann"]


def test_a_table_that_loses_someone_before_its_first_step_returns_to_the_lobby(room):
    ann, invite = room.lobby(3)
    ben = room.guest(invite, "Ben")
    ben.switch_off()
    cat = room.guest(invite, "Cat")
    first = ann.log.charter.table
    assert (ann.state, cat.state, ann.wait.names) == (State.STARTING, State.STARTING, ("Ben",))
    room.wait(19)
    assert (ann.state, cat.state, cat.seated) == (State.HOSTING, State.SEATED, ["Ann", "Cat"])
    assert [(each.rows[0].records, each.told("withdrawn")[0].table) for each in (ann, cat)] == [
        ([], first)
    ] * 2
    ann.command(SetBots(bots=1))
    room.wait(3)
    assert ann.log.position.head == cat.log.position.head
    assert (cat.state, cat.log.charter.names) == (State.PLAYING, ["Ann", "Cat", "Acorn"])


def test_a_maker_cannot_withdraw_a_game_that_it_has_played_in(room):
    _, ben = room.game(2)
    ben.run(ben.table, ben.machine.receive, INVITER, Withdrawn(tables=(ben.log.charter.table,)))
    assert ben.state is State.PLAYING
    assert ben.rows[0].records


def test_a_guest_who_holds_the_start_as_the_table_fills_is_not_started_with(room):
    ann, invite = room.lobby(2)
    ben = room.person("Ben")
    ben.join(invite)
    while ann.state is State.HOSTING:
        room.clock.advance()
    ben.command(SetReady(ready=False))
    room.wait(3)
    assert (ann.state, ann.wait.reason.text) == (State.HOSTING, "Waiting for Ben to be ready.")
    ben.command(SetReady(ready=True))
    room.wait(3)
    assert ben.state is State.PLAYING


def test_guests_are_told_when_the_maker_closes_the_table_and_the_invite_works_again(room):
    ann, invite = room.lobby(3)
    ben, cat = room.guest(invite, "Ben"), room.person("Cat")
    cat.knock(invite)
    room.wait(0.2)
    ann.leave()
    room.wait(0.1)
    assert [(guest.failure, guest.rows) for guest in (ben, cat)] == [("declined.closed", [])] * 2
    ann.resume(ann.rows[0])
    assert ann.seated == ["Ann"]
    ben.join(invite)
    room.wait(0.2)
    assert ann.seated == ["Ann", "Ben"]


def test_a_guest_whose_maker_has_vanished_is_told_whom_it_waits_for(room):
    ann, invite = room.lobby(3)
    ben = room.guest(invite, "Ben")
    ann.switch_off()
    room.wait(60)
    assert ben.state is State.SEATED
    assert [(e.code, e.names) for e in ben.told("waiting")] == [("wait.maker", ("Ann",))]


@pytest.mark.parametrize("stop", ["leave", "switch_off"])
def test_pasting_the_invite_again_applies_what_has_changed(room, stop):
    ann, invite = room.lobby(4)
    ben = room.guest(invite, "Bne")
    for names in (["Ben"], ["Ben", "Bea"], [], ["Ben"]):
        getattr(ben, stop)()
        ben.is_on, ben.names = True, names
        ben.join(invite)
        room.wait(0.2)
        assert (ann.seated, ben.seated, len(ben.rows)) == (["Ann", *names], ["Ann", *names], 1)


def test_a_guest_declined_for_its_version_keeps_its_seed(room, monkeypatch):
    ann, invite = room.lobby(3)
    ben = room.guest(invite, "Ben")
    seed = ben.machine.metadata.seed
    monkeypatch.setattr(
        "fairtable_protocol.lifecycle.guest_lobby.hello_from",
        lambda *given: hello_from(*given).model_copy(update={"rules": {"@lobby": 1}}),
    )
    room.wait(2)
    assert (ben.failure, [row.metadata.seed for row in ben.rows]) == ("declined.format", [seed])
    assert ann.state is State.HOSTING


def test_the_first_release_is_declined_in_a_message_that_it_can_read(room):
    ann, _ = room.lobby(2)
    hello = hello_from(room.person().keys.seed, None, (), REGISTRY)
    old = hello.model_copy(update={"rules": {"wahoo": 1}})
    ((_, answer),) = ann.machine.receive("door/1", old, 0).send
    assert type(answer) is Declined
    assert answer.model_dump().keys() == {"type", "reason"}


def test_a_reason_from_a_peer_is_never_a_template(room):
    _, invite = room.lobby(3)
    ben = room.guest(invite, "Ben")
    ben.run(ben.table, ben.machine.receive, INVITER, Declined(reason="{text.__class__} {"))
    assert ben.machine.failure.text == "{text.__class__} {"
    assert ben.rows


def test_turning_a_knock_away_bars_no_invite_and_can_be_undone(room):
    ann, invite = room.lobby(4)
    ben, cat = room.person("Ben"), room.person("Cat")
    for guest in (ben, cat):
        guest.knock(invite)
        room.wait(0.2)
        ann.command(Admit(caller=guest.keys.identity.key, admit=False))
        room.wait(1)
        guest.knock(invite)
        room.wait(0.2)
        assert guest.failure == "declined.barred"
    ben.join(invite)
    ann.command(Admit(caller=cat.keys.identity.key, admit=True))
    cat.knock(invite)
    room.wait(0.2)
    assert (ann.seated, cat.state, ann.machine.admission.barred) == (
        ["Ann", "Ben"],
        State.KNOCKING,
        {},
    )


def test_a_removed_guest_stays_out_until_that_is_undone_but_a_silent_one_is_not_barred(room):
    ann, invite = room.lobby(4)
    ben, cat = room.guest(invite, "Ben"), room.guest(invite, "Cat")
    cat.switch_off()
    room.wait(7)
    for guest in (ben, cat):
        ann.command(Admit(caller=guest.keys.identity.key, admit=False))
    with pytest.raises(CannotActError, match="They have gone"):
        ann.command(Admit(caller=ben.keys.identity.key, admit=False))
    cat.boot()
    room.wait(2)
    assert (ann.seated, ben.failure) == (["Ann", "Cat"], "declined.barred")
    ann.command(Admit(caller=ben.keys.identity.key, admit=True))
    ben.join(invite)
    room.wait(0.2)
    assert ann.seated == ["Ann", "Cat", "Ben"]


@pytest.mark.parametrize("way", ["join", "knock"])
def test_three_who_ask_for_two_seats_are_told_how_many_there_are(room, way):
    _, invite = room.lobby(3)
    family = room.person("Ben", "Cat", "Dan")
    getattr(family, way)(invite)
    room.wait(0.2)
    assert "asked for 3 seats, and that table has room for 2" in family.machine.failure.text


@pytest.mark.parametrize("name", ["\u200b", "\u3164", "\u2800\ufe0f", "\u2060 \u200d"])
def test_a_name_that_cannot_be_seen_gets_no_seat(room, name):
    ann, invite = room.lobby(2)
    assert room.guest(invite, name).failure == "declined.blank-name"
    assert ann.seated == ["Ann"]


def test_a_spectator_is_told_of_its_inviter_and_goes_on_through_another(room):
    ann, ben, cat = room.game(3)
    room.play_to_turn_of(ben, [ann, ben, cat])
    watcher = room.guest(ann.machine.invite)
    room.wait(2)
    ann.leave()
    room.wait(4)
    ben.move()
    assert [(e.code, e.names) for e in watcher.told("waiting")] == [("wait.inviter", ("Ann",))]
    watcher.join(cat.machine.invite)
    room.wait(3)
    assert (watcher.log.position.head, len(watcher.rows)) == (ben.log.position.head, 1)


@pytest.mark.parametrize(("stop", "seconds"), [("leave", 0.1), ("switch_off", 7)])
def test_spectators_who_have_gone_give_up_their_places_and_can_return(room, stop, seconds):
    ann, _ = room.game(2)
    invite = ann.machine.invite
    crowd = [room.guest(invite) for _ in range(MAX_SPECTATORS)]
    room.wait(7)
    assert room.guest(invite).failure == "declined.spectators"
    for watcher in crowd:
        getattr(watcher, stop)()
    room.wait(seconds)
    late = room.guest(invite)
    crowd[0].is_on = True
    crowd[0].resume(crowd[0].rows[0])
    room.wait(4)
    assert late.log.position.head == ann.log.position.head
    assert crowd[0].machine.play.presence.heard_members() == (0,)


@pytest.mark.parametrize("applies", [False, True])
def test_a_knocker_who_names_a_guests_transport_key_cannot_leave_for_it(room, applies):
    ann, invite = room.lobby(3)
    ben, knocker = room.guest(invite, "Ben"), room.person("Eve")
    secrets = ben.machine.metadata.secrets
    application = apply_for(knocker.keys.identity, secrets, invite.transport, knocker.players)
    hello = hello_from(secrets, application if applies else None, (), REGISTRY)
    for message in (hello, Leaving()):
        ann.machine.receive(f"{door_key(KNOCK).public}/9", message, room.clock.now)
    assert ann.seated == ["Ann", "Ben"]


def test_no_guest_reveals_the_first_roll_while_the_maker_may_still_withdraw(room):
    ann = room.person("Ann")
    ann.make(terms_for(2, "wahoo"))
    ben = room.guest(ann.machine.invite, "Ben")
    room.wait(3)
    assert (ben.log.position.step, ben.log.open.entries) == (1, {})
    ann.move()
    room.wait(0.1)
    assert ben.log.position.step == 2


@pytest.mark.parametrize("game", [*LATEST.values(), BIDS], ids=lambda game: game.id)
def test_guests_who_have_closed_the_first_step_still_follow_a_withdrawal(room, monkeypatch, game):
    ann = room.person("Ann")
    ann.make(terms_for(4, game))
    hear = ann.hear
    with monkeypatch.context() as patch:
        patch.setattr(ann, "hear", lambda packet: b'"join"' in packet.frame or hear(packet))
        guests = [room.guest(ann.machine.invite, name) for name in ("Ben", "Cat", "Dan")]
        room.wait(4)
        for guest in guests:
            table = guest.play.participant
            for seat in table.turns:
                guest.command(Act(step=1, action=table.choices(seat)[0]))
        room.wait(1)
    assert [each.log.position.step for each in (ann, *guests)] == [0, 1, 1, 1]
    first = ann.log.charter.table
    room.network.separate([ann.number], [guest.number for guest in guests], 20)
    room.network.drop_packets_for(ann)
    room.wait(26)
    everyone = ann, *guests
    assert [[event.table for event in each.told("withdrawn")] for each in everyone] == [[first]] * 4
    for each in everyone:
        assert (each.state, each.log.position.head) == (State.PLAYING, ann.log.position.head)


def test_a_maker_who_lists_itself_second_cannot_see_the_first_roll_and_withdraw(room, monkeypatch):
    charter = Lobby.charter

    def reversed_charter(lobby):
        return charter(lobby.model_copy(update={"applications": lobby.applications[::-1]}))

    monkeypatch.setattr(Lobby, "charter", reversed_charter)
    ann = room.person("Ann")
    ann.make(terms_for(2, "wahoo"))
    ben = room.guest(ann.machine.invite, "Ben")
    room.wait(3)
    ann.play.participant.may_sign = False
    ben.move()
    room.wait(0.5)
    assert list(ann.log.open.entries) == [ben.play.member] == [0]
    ben.run(ben.table, ben.machine.receive, INVITER, Withdrawn(tables=(ben.log.charter.table,)))
    assert (ben.state, ben.told("withdrawn")) == (State.PLAYING, [])


def test_other_names_apply_when_a_stored_charter_was_withdrawn_meanwhile(room):
    ann, invite = room.lobby(3)
    room.guest(invite, "Ben").switch_off()
    cat = room.guest(invite, "Cta")
    assert cat.state is State.STARTING
    cat.switch_off()
    room.wait(20)
    cat.is_on, cat.names = True, ["Cat"]
    cat.join(invite)
    room.wait(3)
    assert ann.seated == ["Ann", "Cat"]


def test_a_guest_whose_maker_vanishes_at_the_start_is_not_told_to_wait_for_a_lobby(room):
    ann, invite = room.lobby(2)
    ben = room.person("Ben")
    ben.join(invite)
    while ben.machine.play is None:
        room.clock.advance()
    room.network.drop_packets_for(ben)
    ann.switch_off()
    room.wait(10)
    assert ben.wait.advice.code == "advice.maker-away"
