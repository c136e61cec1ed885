"""The moment in which a move waits on the page, and can be undone."""

import pytest
from playwright.sync_api import expect

from tests.browser.boards import SWAPS, assert_accessible_in_both_themes, pow_wow
from tests.browser.player import next_to_act, play
from tests.browser.test_phones import Guest, share

TOUCH = {"viewport": {"width": 390, "height": 800}, "has_touch": True}
MOVES = ".turn .moves button"


def watch(player):
    """Stops the page's clock. Returns the list of the actions that the page sends from now on."""
    sent, page = [], player.page
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.on(
        "request", lambda r: r.url.endswith("api/act") and sent.append(r.post_data_json["action"])
    )
    return sent


def settled(player, sent):
    """What has been sent, once a later request has come back."""
    player.page.evaluate("fetch('icon.svg').then(() => 0)")
    return sent


def lotus(arrive, **device):
    ann = arrive("Ann", **device)
    ann.make_table(players=2, game="Lotus")
    next_to_act([ann])
    return ann


def bar(player):
    return player.page.locator(".held-move")


def test_a_tap_waits_and_is_undone_or_replaced_and_a_second_tap_changes_nothing(arrive):
    ann = lotus(arrive, **TOUCH)
    sent, (one, other, *_) = watch(ann), ann.page.locator(MOVES).all()
    one.tap()
    expect(bar(ann)).to_contain_text(one.inner_text())
    expect(bar(ann)).to_be_in_viewport(ratio=1)
    ann.page.clock.run_for(1900)
    bar(ann).get_by_role("button", name="Undo").tap()
    expect(bar(ann)).to_be_empty()
    ann.page.clock.run_for(5000)
    assert settled(ann, sent) == []

    one.tap()
    ann.page.clock.run_for(1500)
    other.tap()
    wanted = other.get_attribute("data-action")
    expect(ann.page.locator(".board .previewed").first).to_be_attached()
    ann.page.clock.run_for(1500)
    other.tap()
    assert settled(ann, sent) == []
    ann.page.clock.run_for(600)
    assert settled(ann, sent) == [wanted]
    expect(bar(ann)).to_be_empty()


@pytest.mark.long
def test_the_setting_turns_it_off_for_touch_and_on_for_the_mouse_and_keyboard(arrive):
    ann = lotus(arrive, has_touch=True)
    sent, move = watch(ann), ann.page.locator(MOVES).first

    def prefer(choice):
        next_to_act([ann])
        ann.press("settings")
        ann.choose("A moment to undo", choice)
        ann.page.keyboard.press("Escape")

    move.click()
    assert len(settled(ann, sent)) == 1
    prefer("Never")
    move.tap()
    assert len(settled(ann, sent)) == 2
    prefer("Always")
    move.click()
    ann.press("undo")
    move.press("Enter")
    expect(bar(ann)).to_contain_text("Escape undoes it")
    ann.page.keyboard.press("Escape")
    expect(move).to_be_focused()
    ann.page.clock.run_for(5000)
    assert len(settled(ann, sent)) == 2
    move.press("Enter")
    ann.page.clock.run_for(2000)
    assert len(settled(ann, sent)) == 3


@pytest.mark.long
def test_a_reload_drops_a_waiting_move_and_so_does_a_move_from_another_tab(arrive):
    ann = lotus(arrive, **TOUCH)
    sent, step = watch(ann), ann.step()
    ann.page.locator(MOVES).first.tap()
    ann.page.reload()
    next_to_act([ann])
    assert (ann.step(), sent) == (step, [])

    tab = ann.page.context.new_page()
    tab.goto(ann.node.address)
    ann.page.locator(MOVES).first.tap()
    tab.locator(MOVES).last.click()
    expect(ann.page.locator(".overtaken")).to_contain_text("so it was not played")
    ann.page.clock.run_for(5000)
    assert settled(ann, sent) == []


@pytest.mark.long
def test_a_phone_that_is_put_away_sends_its_move_at_once(arrive):
    owner = lotus(arrive, has_touch=True)
    share(owner)
    phone = Guest(owner, "Ann")
    sent = watch(phone)
    phone.page.locator(MOVES).first.tap()
    assert settled(phone, sent) == []
    phone.page.evaluate("""() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    assert len(settled(phone, sent)) == 1


@pytest.mark.long
def test_in_wahoo_a_throw_goes_at_once_and_a_waiting_move_holds_back_an_automatic_one(arrive):
    ann = arrive("Ann", **TOUCH)
    ann.make_table(players=2, dice="Real")
    while next_to_act([ann]) and not ann.page.locator(MOVES).count():
        step = ann.step()
        for action in ("face 6", "throw"):
            ann.page.locator(f"[data-action='{action}']").tap()
        assert bar(ann).inner_text() == ""
        expect(ann.page.locator(".table")).not_to_have_attribute("data-step", str(step))
    sent = watch(ann)
    ann.press("settings")
    ann.page.get_by_role("checkbox", name="Play forced moves").check()
    ann.page.keyboard.press("Escape")
    expect(ann.page.locator(MOVES)).to_have_count(1)
    ann.page.locator(".board [data-action]").last.tap()
    expect(bar(ann)).to_contain_text("Bring a marble out")
    ann.page.clock.run_for(1900)
    assert settled(ann, sent) == []
    ann.page.clock.run_for(100)
    assert len(settled(ann, sent)) == 1


@pytest.mark.long
def test_in_pow_wow_a_die_a_push_and_a_swap_each_wait(arrive):
    ann = arrive("Ann", **TOUCH)
    ann.make_table(players=2, **pow_wow(SWAPS))
    next_to_act([ann])
    watch(ann)
    for kind, words in (("take", "Take the"), ("move", "Segment"), ("swap", "and give your card")):
        move = ann.page.locator(f".board button[data-action^={kind}]").first
        while next_to_act([ann]) and not move.count():
            play([ann], actions=1)
        step = ann.step()
        move.tap()
        expect(bar(ann)).to_contain_text(words)
        assert ann.step() == step
        ann.page.clock.run_for(2000)
        expect(ann.page.locator(".table")).not_to_have_attribute("data-step", str(step))


@pytest.mark.long
def test_the_waiting_move_is_accessible(arrive):
    ann = lotus(arrive, **TOUCH)
    # Axe needs its own timers, so only the move's is stopped.
    ann.page.evaluate("""() => {
      const set = setTimeout;
      window.setTimeout = (run, ms, ...rest) => (ms === 2000 ? 0 : set(run, ms, ...rest));
    }""")
    ann.page.locator(MOVES).first.tap()
    assert_accessible_in_both_themes(ann)
    expect(bar(ann)).to_contain_text("Undo")
