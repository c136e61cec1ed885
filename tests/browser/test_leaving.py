"""Leaving a game, coming back to it, and ending one that cannot go on."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.boards import assert_accessible_in_both_themes
from tests.browser.node import audit
from tests.browser.player import all_caught_up, next_to_act, play, sit_together
from tests.browser.test_company import begin
from tests.browser.test_phones import seat_ben_too


def leave_the_game(player):
    player.press("leave")
    player.press("quit")
    expect(player.matter).to_contain_text("You have left the game")


def own_cards(player):
    cards = player.page.locator(".own-cards .playing-card:not(.back)")
    expect(cards).to_have_count(2)
    return sorted(cards.evaluate_all("all => all.map(card => card.getAttribute('class'))"))


@pytest.mark.long
def test_one_who_left_is_refused_stops_asking_and_is_then_let_back(arrive):
    ann, ben, cleo = players = begin(arrive, "Ann", "Ben", "Cleo")
    leave_the_game(ben)
    for player in (ann, cleo):
        expect(player.page.get_by_role("log")).to_contain_text("Ben left the game.")
        expect(player.matter).to_have_count(0)
    play([ann, cleo], actions=2)

    ben.press("return")
    ann.press("welcome")
    expect(ben.matter).to_contain_text("Ann said yes. Waiting for Cleo to answer.")
    expect(cleo.page).to_have_title("Your vote · Fairtable")
    assert_accessible_in_both_themes(cleo)
    cleo.press("keep-out")
    expect(ben.matter).to_contain_text("Cleo said no.")
    expect(ann.matter).to_have_count(0)
    ben.press("return")
    expect(ann.matter).to_contain_text("Ben asks to come back")
    ben.press("stop")
    for player in (ann, cleo):
        expect(player.matter).to_have_count(0)

    ben.press("leave")
    ben.press("resume")
    ben.press("return")
    cleo.press("keep-out")
    cleo.page.locator(".barred [data-action=welcome]").click()
    ann.press("welcome")
    for player in players:
        expect(player.page.get_by_role("log")).to_contain_text("Ben came back to the game.")
        expect(player.matter).to_have_count(0)
    expect(ben.seats.nth(1)).to_contain_text("you")


@pytest.mark.long
def test_leaving_a_card_game_of_two_warns_and_the_cards_come_back(arrive):
    ann, ben = players = [arrive("Ann"), arrive("Ben")]
    sit_together(ann, ben, game="Pow Wow")
    next_to_act(players)
    hand = own_cards(ben)
    ben.press("leave")
    expect(ben.page.get_by_role("dialog")).to_contain_text(
        "Ann\u2019s computer will be able to read"
    )
    assert_accessible_in_both_themes(ben)
    ben.press("quit")
    expect(ben.page.locator(".own-cards")).to_be_hidden()
    ben.press("return")
    ann.press("welcome")
    assert own_cards(ben) == hand
    for player in players:
        expect(player.page.get_by_role("log")).to_contain_text("Ben came back to the game.")
        expect(player.page.locator(".turn")).to_contain_text("could read every card")
        expect(player.page.locator(".trust")).to_have_text("Cards on trust")
    play(players, actions=3)


@pytest.mark.long
def test_the_warning_about_cards_comes_when_another_leaves_while_one_decides(arrive):
    ann, ben, cleo = begin(arrive, "Ann", "Ben", "Cleo", game="Pow Wow")
    ben.press("leave")
    expect(ben.page.get_by_role("dialog")).not_to_contain_text("every card")
    leave_the_game(cleo)
    expect(ben.seats.nth(2)).to_contain_text("played by a bot")
    ben.press("quit")
    expect(ben.page.get_by_role("dialog")).to_contain_text("read every card")
    ben.press("cancel")
    expect(ann.seats.nth(2)).to_contain_text("played by a bot")
    play([ann, ben], actions=2)
    expect(ann.seats.nth(1)).not_to_contain_text("played by a bot")


@pytest.mark.long
def test_leaving_warns_that_the_last_player_could_not_go_on_without_one_who_is_away(arrive):
    _, ben, cleo = begin(arrive, "Ann", "Ben", "Cleo")
    ben.press("leave")
    cleo.press_and_confirm("leave")
    expect(ben.matter).to_contain_text("Cleo has left")
    ben.press("quit")
    expect(ben.page.get_by_role("dialog")).to_contain_text(
        "have to wait for Cleo to be back. Vote to go on without them first."
    )


@pytest.mark.long
def test_a_roll_that_stood_through_a_leave_shows_the_leavers_secret(arrive):
    ann, ben = arrive("Ann"), arrive("Ben")
    sit_together(ann, ben)
    assert all_caught_up([ann, ben]) is ann
    leave_the_game(ben)
    # Until her page shows this, it would send the roll for the step before.
    expect(ann.page.get_by_role("log")).to_contain_text("Ben left the game.")
    ann.press("roll")
    ann.page.locator("[data-roll]").first.click()
    made = ann.page.locator(".roll-made")
    expect(made).to_contain_text("Ben left during this roll")
    expect(made.locator("dt")).to_have_text(
        [f"{name}\u2019s {what}" for name in ("Ann", "Ben") for what in ("seal", "secret")]
    )


@pytest.mark.long
def test_a_ballot_says_who_is_back_is_withdrawn_and_a_return_tells_of_the_roll(arrive):
    ann, ben, cleo = players = [arrive(name) for name in ("Ann", "Ben", "Cleo")]
    sit_together(*players)
    assert next_to_act(players) is ann
    ann.press_and_confirm("leave")
    ben.press("propose")
    expect(cleo.matter).to_contain_text("Go on without Ann?")
    expect(cleo.matter).not_to_contain_text("is here now")
    ann.press("resume")
    for player in (ben, cleo):
        expect(player.matter).to_contain_text("Ann is here now")
    ben.press("withdraw")
    for player in players:
        expect(player.matter).to_have_count(0)

    ann.press_and_confirm("leave")
    expect(ben.matter).to_contain_text("Ann has left")
    expect(ben.matter).not_to_contain_text("said no")
    ben.press("propose")
    cleo.press("yes")
    ann.press("resume")
    ann.press("return")
    expect(ben.matter).to_contain_text("dropped out during a roll")


@pytest.mark.long
def test_when_a_voter_goes_in_mid_ballot_the_rest_go_on_without_both(arrive):
    ann, ben, *rest = begin(arrive, "Ann", "Ben", "Cleo", "Dan", "Eve", game="Wahoo")
    ann.press_and_confirm("leave")
    rest[0].press("propose")
    for player in rest[1:]:
        player.press("yes")
    expect(rest[0].matter).to_contain_text("Waiting for Ben to answer")
    ben.press_and_confirm("leave")
    rest[0].press("propose")
    for player in rest[1:]:
        expect(player.matter).to_contain_text(["Go on without Ann and Ben?"])
        expect(player.matter).to_have_count(1)
        player.press("yes")
    expect(rest[0].page.get_by_role("log")).to_contain_text("go on without Ann and Ben")


@pytest.mark.long
def test_a_lone_survivor_ends_the_table_and_takes_it_up_again(arrive):
    ann, ben, cleo = begin(arrive, "Ann", "Ben", "Cleo")
    for player in (ben, cleo):
        player.press_and_confirm("leave")
    expect(ann.matter).to_contain_text("would be no majority")
    ann.press_and_confirm("abandon")
    expect(ann.prompt).to_contain_text("The game ended unfinishedYou stopped waiting.")
    ann.press("leave")
    expect(ann.page.locator(".stored")).to_contain_text("Ended unfinished")
    for player in (ann, ben, cleo):
        player.press("resume")
    expect(ben.matter).to_contain_text("Ann has ended the game unfinished")
    expect(ben.seats.first).to_contain_text("ended the game")
    ann.press("take-up")
    expect(ben.matter).to_have_count(0)
    play([ann, ben, cleo], actions=4)


@pytest.mark.long
def test_one_who_finds_everyone_gone_can_end_the_table(arrive):
    ann, ben, cleo = begin(arrive, "Ann", "Ben", "Cleo")
    leave_the_game(ann)
    ann.press("leave")
    for player in (ben, cleo):
        player.press_and_confirm("leave")
        expect(player.page.locator(".stored")).to_be_visible()
    ann.press("resume")
    expect(ann.page.get_by_text("They may have finished the game without you.")).to_be_visible()
    ann.press_and_confirm("abandon")
    expect(ann.prompt).to_contain_text("The game ended unfinished")


@pytest.mark.long
def test_conceding_names_everyone_here_and_both_sides_show_one_result(arrive):
    ann, cleo = arrive("Ann"), arrive("Cleo")
    seat_ben_too(ann, players=3, friends=1, game="Lotus")
    cleo.join(ann.copy_invite())
    next_to_act([ann, cleo])
    cleo.press("concede")
    expect(cleo.page.get_by_role("dialog")).to_contain_text("and Ann and Ben win.")
    cleo.press("cancel")
    ann.press("concede")
    words = "Cleo wins. Everyone at this computer concedes: Ann and Ben."
    expect(ann.page.get_by_role("dialog")).to_contain_text(words)
    ann.press("confirm")
    assert ann.winners() == cleo.winners() == [2]
    shown, same = (player.page.locator(".facts-line code") for player in (ann, cleo))
    assert shown.inner_text() == same.inner_text()
    assert shown.get_attribute("title").startswith(shown.inner_text().replace(" ", ""))
    assert audit(ann.download_log())["winners"] == [2]


@pytest.mark.long
def test_a_table_for_release_0_1_says_what_it_cannot_do(arrive):
    ann, ben = players = [arrive("Ann"), arrive("Ben")]
    sit_together(ann, ben, game="Lotus", flags=["A friend has Fairtable 0.1"])
    play(players, actions=3)
    next_to_act(players)
    assert json.loads(ben.download_log().read_text(encoding="utf-8").split("\n")[0])["format"] == 1
    for player in players:
        expect(player.page.locator("[data-action=take-back]")).to_be_hidden()
    ben.page.get_by_text("A table for Fairtable 0.1").click()
    expect(ben.page.locator(".old-format p")).to_contain_text("nobody can take a move back")
    ben.press("leave")
    expect(ben.page.locator("[data-action=quit]")).to_be_disabled()
    expect(ben.page.get_by_role("dialog")).to_contain_text("A new table can do all three.")


@pytest.mark.long
def test_the_story_drops_a_move_that_a_vote_dropped_and_tells_of_the_vote(arrive):
    """A rollback needs a parted network, so the page is fed what its node would then send."""
    ann, feeds, frames = arrive("Ann"), [], []

    def relay(socket):
        feeds.append(socket)
        socket.connect_to_server().on_message(lambda text: (frames.append(text), socket.send(text)))

    ann.page.route_web_socket("**/api/events*", relay)
    ann.page.reload()
    ann.make_table(players=2, game="Lotus")
    play([ann], actions=2)
    next_to_act([ann])
    snapshots = [text for text in frames if text != "pong"]
    lines, frame = ann.page.locator(".story li > :last-child"), json.loads(snapshots[-1])
    told = lines.all_inner_texts()
    lines.first.evaluate("line => line.dataset.kept = 'yes'")
    *kept, dropped, _ = frame["table"]["story"]
    vote = dropped | {"seat": None, "action": "", "text": "The others voted."}
    frame["table"] |= {"story": [*kept, vote], "step": vote["step"] + 1}
    feeds[-1].send(json.dumps(frame))
    expect(lines).to_have_text([*told[:-2], "The others voted."])
    expect(lines.first).to_have_attribute("data-kept", "yes")
