"""A press counts even if someone else's answer or knock arrives while the button is down."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.test_company import begin
from tests.browser.test_lobby import without_secret
from tests.browser.test_room import room  # noqa: F401 (a fixture)

pytestmark = pytest.mark.long


@contextmanager
def pressing(player, action):
    """Holds the first such button down, and checks that it keeps the focus."""
    button = player.page.locator(f"[data-action='{action}']").first
    button.hover()
    player.page.mouse.down()
    yield
    expect(button).to_be_focused()
    player.page.mouse.up()


def test_a_vote_and_a_welcome_outlast_the_answer_of_another(arrive):
    ann, ben, cleo, dan = begin(arrive, "Ann", "Ben", "Cleo", "Dan")
    ann.press_and_confirm("leave")
    ben.press("propose")
    expect(dan.matter).to_contain_text(["Ben said yes. Waiting for Cleo"])
    with pressing(dan, "yes"):
        cleo.press("yes")
        expect(dan.matter).to_contain_text(["Ben and Cleo said yes."])
    expect(ben.page.get_by_role("log")).to_contain_text("go on without Ann")

    ann.press("resume")
    ann.press("return")
    with pressing(dan, "welcome"):
        cleo.press("welcome")
        expect(dan.matter).to_contain_text(["Cleo said yes."])
    ben.press("welcome")
    expect(ben.page.get_by_role("log")).to_contain_text("Ann came back to the game.")


def test_the_keyboard_stays_on_withdraw_while_the_others_answer(arrive):
    ann, ben, cleo, _ = begin(arrive, "Ann", "Ben", "Cleo", "Dan")
    ann.press_and_confirm("leave")
    ben.page.locator("[data-action=propose]").press("Enter")
    expect(ben.page.locator(".matter:focus")).to_contain_text("Go on without Ann?")
    ben.page.keyboard.press("Tab")
    cleo.press("yes")
    expect(ben.matter).to_contain_text(["Ben and Cleo said yes."])
    expect(ben.page.locator("[data-action=withdraw]")).to_be_focused()


def test_a_double_click_lets_only_the_first_of_two_spectators_in(arrive):
    ann, ben, cleo = (arrive(name) for name in ("Ann", "Ben", "Cleo"))
    ann.make_table(players=2)
    ann.page.get_by_text("Invite a spectator").click()
    knock = without_secret(ann.copy_invite())
    for spectator in (ben, cleo):
        spectator.join(knock, watch=True)
    expect(ann.matter).to_have_count(2)
    ann.page.locator("[data-action=admit]").first.click()
    expect(ann.matter).to_have_count(1)
    ann.page.locator("[data-action=admit]").dispatch_event("click", {"detail": 2})
    ann.press("refuse")
    expect(ann.page.locator(".barred")).to_contain_text("You turned away a spectator.")


def test_letting_a_friend_in_outlasts_a_second_knock(arrive):
    ann, ben, cleo = (arrive(name) for name in ("Ann", "Ben", "Cleo"))
    ann.make_table(players=3, friends=2)
    knock = without_secret(ann.copy_invite())
    ben.join(knock)
    with pressing(ann, "admit"):
        cleo.join(knock)
        expect(ann.matter).to_contain_text(["Ben is knocking", "Cleo is knocking"])
    expect(ann.seats.nth(1)).to_contain_text("Ben")
    expect(ann.matter.get_by_role("heading")).to_have_text(["Cleo is knocking"])


@pytest.mark.parametrize("height", [720, 200], ids=["with room", "scrolling"])
def test_letting_a_phone_in_outlasts_a_second_knock(room, height):  # noqa: F811
    room.owner.page.set_viewport_size({"width": 360, "height": height})
    ben, cleo = room.scan("Ben"), room.scan("Cleo")
    ben.knock()
    with pressing(room.owner, "let-in"):
        cleo.knock()
        expect(room.owner.matter).to_contain_text(["Ben asks to join", "Cleo asks to join"])
    expect(room.owner.matter.get_by_role("heading")).to_have_text(["Cleo asks to join"])
