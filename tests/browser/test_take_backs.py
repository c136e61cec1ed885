"""Taking a move back, and letting a bot play for a while."""

import pytest
from playwright.sync_api import expect

from tests.browser.boards import assert_accessible_in_both_themes
from tests.browser.node import audit
from tests.browser.player import next_to_act, play, sit_together
from tests.browser.test_phones import FACE_UP, Guest, seat_ben_too, share
from tests.browser.test_table_turns import at_step, lotus_for_two


def board(player):
    stones = player.page.locator(".board .pile")
    return stones.evaluate_all("all => all.map(pile => pile.outerHTML).sort()")


def move(player, *others):
    """Plays the first move on offer, and returns its line of the story."""
    step = player.step()
    player.page.locator(".turn .moves button").first.click()
    for each in (player, *others):
        at_step(each.page, step + 1)
    return player.page.locator(".story li p").last.inner_text()


def throw_until_a_choice(players):
    """Throws sixes and makes forced moves. Returns the first player who has a choice."""
    while True:
        player = next_to_act(players)
        step, moves = player.step(), player.page.locator(".turn .moves button")
        if moves.count() > 1:
            return player
        if moves.count():
            moves.click()
        else:
            player.type_throw(6 if player is players[0] else 2)
        expect(player.page.locator(".table")).not_to_have_attribute("data-step", str(step))


@pytest.mark.long
def test_against_bots_a_double_click_takes_back_one_move_at_once(arrive):
    ann = arrive("Ann")
    ann.make_table(players=2, game="Lotus")
    play([ann], actions=2)
    next_to_act([ann])
    before = board(ann), ann.offers()
    assert before[0]
    play([ann], actions=1)
    next_to_act([ann])
    assert board(ann) != before[0]
    ann.page.locator("[data-action=take-back]").dblclick(delay=150)
    for _ in range(2):
        story = ann.page.locator(".story")
        expect(story.get_by_text("The move by Ann was taken back.")).to_have_count(1)
        expect(ann.page.locator(".story .undone").first).to_contain_text("Ann")
        assert (board(ann), ann.offers()) == before
        ann.page.reload()
    assert audit(ann.download_log())["verdict"] == "unfinished"


@pytest.mark.long
def test_a_take_back_is_withdrawn_refused_and_then_agreed_across_a_restart(arrive):
    asker, other = lotus_for_two(arrive)
    before = board(asker)
    words = move(asker, other)
    asker.press("take-back")
    expect(other.matter).to_contain_text(f"Take back {asker.name}\u2019s move?{words}")
    expect(other.page).to_have_title("Your vote · Fairtable")
    assert_accessible_in_both_themes(other)
    asker.press("withdraw")
    for player in (asker, other):
        expect(player.matter).to_have_count(0)

    asker.press("take-back")
    other.press("no")
    expect(asker.matter).to_contain_text(f"The move stands{other.name} said no.")
    asker.press("dismiss")
    expect(asker.matter).to_have_count(0)

    asker.press("take-back")
    expect(other.matter).to_contain_text("Take back")
    other.node.kill()
    other.node.start()
    other.press("resume")
    other.excuse_lost_connections()
    other.page.locator("[data-action=yes]").dblclick()
    for player in (asker, other):
        expect(player.page.locator(".story .undone p")).to_have_text([words])
        expect(player.page.locator(".turn > .error")).to_be_empty()
    assert next_to_act([asker, other]) is asker
    assert board(asker) == before


@pytest.mark.long
def test_on_a_small_screen_a_question_is_pointed_out_before_a_move_refuses_it(arrive):
    asker, other = lotus_for_two(arrive)
    share(other)
    phone = Guest(other, other.name)
    other.press("close-phones")
    # The opening lets a second piece follow the first.
    while next_to_act([asker, phone]) is asker:
        move(asker, other, phone)
    for player in (other, phone):
        player.page.set_viewport_size({"width": 360, "height": 640})
    asker.press("take-back")
    for player, words in (
        # The seat is the phone's, so the computer has no move to warn about.
        (other, "Please answer the question below."),
        (phone, "A question is waiting at the computer. Playing on counts as a no."),
    ):
        line = player.page.locator(".question-line")
        expect(line).to_have_text(words)
        player.page.evaluate("scrollTo(0, 0)")
        expect(line).to_be_in_viewport(ratio=1)
    expect(asker.page.locator(".question-line")).to_be_empty()
    move(phone, asker)
    expect(asker.matter).to_contain_text("The move stands")
    for player in (other, phone):
        expect(player.page.locator(".question-line")).to_be_empty()


@pytest.mark.long
def test_the_question_counts_the_rolls_and_a_bot_refuses_to_have_them_drawn_again(arrive):
    ann, ben = players = [arrive("Ann"), arrive("Ben")]
    sit_together(ann, ben, dice="Real")
    assert throw_until_a_choice(players) is ann
    move(ann, ben)
    ann.type_throw(3)
    expect(ann.page.locator(".story li").last).to_contain_text("rolls a 3")
    ben.press("lend")
    expect(ann.seats.nth(1)).to_contain_text("played by a bot")
    ann.press("take-back")
    expect(ann.matter).to_contain_text("Ben said no.A computer with nobody at it always says no")
    ben.press("unlend")
    expect(ann.seats.nth(1)).not_to_contain_text("played by a bot")
    ann.press("take-back")
    expect(ben.matter).to_contain_text("1 roll would be drawn again")
    ben.press("yes")
    for player in players:
        expect(player.page.locator(".story li").last).to_contain_text("One roll is drawn again")
        expect(player.page.locator(".story .undone")).to_have_count(2)
        expect(player.page.locator(".wahoo-tray [aria-label*='6']")).to_have_count(1)


@pytest.mark.long
def test_a_bot_plays_one_seat_of_a_shared_computer_with_fair_rolls(arrive):
    screen = arrive("Ann")
    seat_ben_too(screen, players=2, dice="Real")
    expect(screen.page.locator(".pad")).to_be_visible()
    if "Ben" in screen.prompt.locator("h2").inner_text():
        # A 2 moves nothing, so the turn passes.
        screen.type_throw(2)
    expect(screen.prompt).to_contain_text("Ann\u2019s turn")
    screen.press("lend")
    screen.press("lend 0")
    expect(screen.prompt).to_contain_text("Ben\u2019s turn")
    expect(screen.seats.first).to_contain_text("played by a bot")
    roll = screen.page.locator("[data-roll]").last
    expect(roll).to_contain_text("Ann rolls")
    expect(roll).not_to_contain_text("who starts")
    roll.click()
    expect(screen.page.locator(".roll-made")).to_contain_text("picked a secret")
    expect(screen.page.locator(".roll-made")).not_to_contain_text("Real dice")
    screen.page.reload()
    expect(screen.matter).to_be_visible()
    assert_accessible_in_both_themes(screen)
    screen.page.get_by_role("button", name="Take Ann\u2019s seat back").click()
    expect(screen.seats.first).to_contain_text("here")
    expect(screen.matter).to_have_count(0)


@pytest.mark.long
def test_a_seat_is_lent_and_taken_back_by_keyboard(arrive):
    mover, other = lotus_for_two(arrive)
    other.page.keyboard.press("Tab")
    other.page.locator("[data-action=lend]").press("Enter")
    expect(other.matter).to_be_focused()
    other.page.keyboard.press("Tab")
    other.page.keyboard.press("Enter")
    expect(other.page.locator(".controls")).to_be_focused()
    expect(mover.page.get_by_text("played by a bot")).to_have_count(0)


@pytest.mark.long
def test_a_phone_lends_its_seat_and_still_sees_its_cards(arrive):
    owner = arrive("Ann")
    seat_ben_too(owner, players=2, game="Pow Wow")
    share(owner)
    ann, ben = Guest(owner, "Ann"), Guest(owner, "Ben")
    next_to_act([ann, ben])
    ben.press("lend")
    expect(ben.matter).to_contain_text("A bot is playing for you")
    for page in (ann, owner):
        expect(page.seats.nth(1)).to_contain_text("played by a bot")
    play([ann], actions=3)
    expect(ann.page.get_by_role("log")).to_contain_text("Ben takes")
    expect(ben.page.locator(".own-cards .playing-card:not(.back)")).to_have_count(2)
    assert (ben.offers(), owner.page.locator(FACE_UP).count()) == ([], 0)
    ben.press("unlend")
    expect(ann.seats.nth(1)).not_to_contain_text("played by a bot")
