"""A player's turn: its cues, what plays itself, hints, and one move however it is asked for."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.player import next_to_act, play, sit_together

COUNT_NOTES = """() => {
  window.notes = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };
}"""
# As in a browser that is set to block all cookies.
REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied.", "SecurityError"); },
})"""


def prefer(player, *labels):
    player.press("settings")
    for label in labels:
        player.page.get_by_role("checkbox", name=label).check()
    player.page.keyboard.press("Escape")


def at_step(page, step):
    expect(page.locator(".table")).to_have_attribute("data-step", str(step))


def lotus_for_two(arrive):
    """The player to move, and the other."""
    players = [arrive("Ann"), arrive("Ben")]
    sit_together(*players, game="Lotus")
    mover = next_to_act(players)
    other = players[1 - players.index(mover)]
    at_step(other.page, mover.step())
    return mover, other


@pytest.mark.long
def test_the_title_calls_a_player_and_so_does_a_chime_once_asked_for(arrive):
    first, second = lotus_for_two(arrive)
    for player in (first, second):
        player.page.evaluate(COUNT_NOTES)
    prefer(second, "Sound")
    sample = second.page.evaluate("notes")
    expect(first.page).to_have_title("Your turn · Fairtable")
    expect(second.page).to_have_title("Fairtable")
    # The opening gives whoever starts a second action.
    play([first], actions=2)
    expect(second.page).to_have_title("Your turn · Fairtable")
    expect(first.page).to_have_title("Fairtable")
    assert second.page.evaluate("notes") == 2 * sample > 0
    play([second], actions=1)
    expect(first.page).to_have_title("Your turn · Fairtable")
    assert first.page.evaluate("notes") == 0


@pytest.mark.long
def test_rolls_and_forced_moves_play_themselves_in_two_tabs_until_there_is_a_choice(arrive):
    ann = arrive("Ann")
    ann.page.context.clock.install()
    ann.make_table(players=2)
    next_to_act([ann])
    prefer(ann, "Roll automatically", "Play forced moves")
    tab = ann.page.context.new_page()
    tab.goto(ann.node.address)
    expect(tab.locator(".table")).to_be_visible()
    while len(set(ann.offers())) < 2:
        ann.page.context.clock.fast_forward(1000)
    step = ann.step()
    ann.page.context.clock.fast_forward(5000)
    at_step(tab, step)
    expect(ann.page.get_by_role("log")).to_contain_text("Ann rolls")
    for page in (ann.page, tab):
        expect(page.locator(".turn > .error")).to_be_empty()
    assert ann.step() == step
    ann.excuse("status of 400")


@pytest.mark.long
def test_a_browser_that_refuses_storage_plays_and_keeps_its_settings_meanwhile(arrive):
    ann = arrive("Ann")
    ann.page.add_init_script(REFUSE_STORAGE)
    ann.page.reload()
    ann.page.get_by_label("Your name").fill("Ann")
    ann.make_table(players=2)
    expect(ann.prompt).to_contain_text("Your turn")
    prefer(ann, "Roll automatically")
    expect(ann.page.get_by_role("log")).to_contain_text("Ann rolls")


@pytest.mark.long
def test_real_dice_are_never_thrown_automatically(arrive):
    ann = arrive("Ann")
    ann.page.clock.install()
    ann.make_table(players=2, dice="Real")
    next_to_act([ann])
    prefer(ann, "Roll automatically", "Play forced moves")
    step = ann.step()
    ann.page.clock.fast_forward(5000)
    ann.type_throw(3)
    throw = ann.page.locator(f"[data-roll='{step}']")
    expect(throw).to_contain_text("Ann rolls a 3")
    next_to_act([ann])
    throw.click()
    explanation = ann.page.locator(".roll-made")
    expect(explanation).to_contain_text("Real dice showed 3, typed in by hand.")
    expect(explanation).to_contain_text("taken on trust")
    expect(ann.page.locator(".trust")).to_have_text("Dice on trust")


@pytest.mark.long
def test_the_second_half_of_a_double_click_makes_no_move(arrive):
    ann = arrive("Ann")
    ann.make_table(players=2, game="Lotus")
    next_to_act([ann])
    sent = []
    ann.page.on("request", lambda asked: asked.url.endswith("api/act") and sent.append(asked))
    move = ann.page.locator(".table :is(.board, .turn) [data-action]").first
    move.dispatch_event("click", {"detail": 1})
    next_to_act([ann])
    move.dispatch_event("click", {"detail": 2})
    assert ann.offers()
    assert len(sent) == 1


@pytest.mark.long
def test_a_stale_tab_makes_no_second_move_and_is_told_why(arrive):
    mover, other = lotus_for_two(arrive)
    step, stale, frozen = mover.step(), mover.page.context.new_page(), []

    def relay(socket):
        socket.connect_to_server().on_message(lambda text: frozen or socket.send(text))

    stale.route_web_socket("**/api/events*", relay)
    stale.goto(mover.node.address)
    at_step(stale, step)
    frozen.append(True)
    play([mover], actions=1)
    for player in (mover, other):
        at_step(player.page, step + 1)
    stale.locator(":is(.board, .turn) [data-action]").first.dispatch_event("click")
    expect(stale.locator(".turn > .error")).to_have_text("The game has moved on since then.")
    assert mover.step() == other.step() == step + 1


@pytest.mark.long
def test_a_hint_is_put_in_words_and_not_played(arrive):
    ann = arrive("Ann")
    ann.make_table(players=2, game="Lotus")
    next_to_act([ann])
    step, action = ann.step(), ann.offers()[-1]
    reply = json.dumps({"step": step, "action": action})
    ann.page.route("**/api/hint", lambda route: route.fulfill(body=reply))
    ann.page.get_by_role("button", name="Hint").click()
    move = ann.page.locator(f"[data-action='{action}']").last
    words = move.get_attribute("aria-label") or move.inner_text()
    expect(ann.page.locator(".advice")).to_have_text(f"Hint: {words}.")
    assert ann.step() == step
