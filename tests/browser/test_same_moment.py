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


def test_letting_a_phone_in_outlasts_a_second_knock(room):  # noqa: F811
    ben, cleo = room.scan("Ben"), room.scan("Cleo")
    ben.knock()
    with pressing(room.owner, "let-in"):
        cleo.knock()
        expect(room.owner.matter).to_contain_text(["Ben asks to join", "Cleo asks to join"])
    expect(room.owner.matter.get_by_role("heading")).to_have_text(["Cleo asks to join"])
