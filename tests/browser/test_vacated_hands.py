"""A hand that a bot takes over is public, and every question about that says so."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import sit_together


@pytest.mark.long
def test_players_are_told_that_a_vacated_hand_is_public_and_then_see_it(arrive):
    ann, ben, cleo = players = [arrive(name) for name in ("Ann", "Ben", "Cleo")]
    ann.page.get_by_role("radio", name="Crazy Eights").check()
    sit_together(*players)
    for player in players:
        expect(player.page.locator(".own-hand [data-card]:visible")).to_have_count(5)

    cleo.press_and_confirm("leave")
    expect(ann.matter).to_contain_text("Everyone would see their cards")
    ann.press("propose")
    expect(ben.matter).to_contain_text("Everyone would see their cards")
    ben.press("yes")
    for player in (ann, ben):
        expect(player.page.get_by_text("open to all").filter(visible=True)).to_have_count(1)

    cleo.press("resume")
    expect(cleo.matter).to_have_text([re.compile("cards stay face up after a return")])
    cleo.press("return")
    for player in (ann, ben):
        expect(player.matter).to_contain_text("cards stay face up after a return")
        player.press("welcome")
    expect(cleo.page.get_by_role("log")).to_contain_text("Cleo came back to the game.")

    ben.press("leave")
    expect(ben.page.get_by_role("dialog")).to_contain_text("Everyone will see your cards")
