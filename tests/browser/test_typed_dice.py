"""Ordinary dice, thrown by hand and tapped into the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.boards import PLAIN, pow_wow
from tests.browser.player import next_to_act, sit_together


@pytest.mark.long
def test_a_wahoo_throw_is_tapped_corrected_and_told_to_everyone(arrive):
    ann, ben = arrive("Ann"), arrive("Ben")
    ann.make_table(players=2, friends=1, dice="Real")
    expect(ann.page.locator(".lobby")).to_contain_text("Wahoo · Real dice, taken on trust")
    ben.join(ann.copy_invite())
    thrower = next_to_act([ann, ben])
    (other,) = {ann, ben} - {thrower}
    expect(other.page.locator(".side > footer")).to_contain_text("Real dice, taken on trust")
    expect(other.page.locator(".pad")).to_have_count(0)

    thrower.press("face 2")
    thrower.type_throw(6)
    expect(other.page.locator(".wahoo-tray .die")).to_have_accessible_name("The die shows 6")
    thrower.page.get_by_role("button", name="Bring a marble out").click()

    expect(thrower.page.locator("[data-action=throw]")).to_have_text("Tap a face")
    rolls = thrower.page.locator("[data-roll]").count()
    thrower.page.get_by_role("button", name="I have no die").click()
    expect(other.page.locator("[data-roll]").nth(rolls)).to_contain_text(f"{thrower.name} rolls")
    expect(other.page.locator(".story")).not_to_contain_text("shifted")


@pytest.mark.long
def test_several_colour_dice_are_tapped_and_the_story_explains_the_shift(arrive):
    players = [arrive("Ann"), arrive("Ben")]
    sit_together(*players, dice="Real, made fair", **pow_wow(PLAIN))
    thrower = next_to_act(players)
    expect(thrower.prompt).to_contain_text("Throw 2 dice. A fair roll then shifts")
    confirm = thrower.page.locator("[data-action=throw]")
    green = thrower.page.get_by_role("button", name="green", exact=True)
    expect(green.locator(".die circle")).to_have_count(4)
    expect(green.locator(".colour-die.green")).to_be_visible()
    for colour in ("red", "green"):
        thrower.page.get_by_role("button", name=colour, exact=True).click()
    thrower.page.get_by_role("button", name="Take back red").click()
    expect(confirm).to_have_text("Tap 1 more")
    expect(confirm).to_be_disabled()
    thrower.type_throw(5)
    for player in players:
        told = "(Thrown: green and blue, then shifted by a fair roll.)"
        expect(player.page.locator(".story")).to_contain_text(told)


def test_a_game_without_dice_asks_nothing_about_them(arrive):
    ann = arrive("Ann")
    dice = ann.page.get_by_role("group", name="Dice", exact=True)
    expect(dice).to_be_visible()
    ann.choose("Game", "Lotus")
    expect(dice).to_have_count(0)
