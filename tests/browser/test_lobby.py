"""Getting to a table: those nearby, knocks, key words, readiness, bots and unwanted guests."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from fairtable_protocol.wire.invite import KNOCK, Invite
from tests.browser.player import all_caught_up, next_to_act
from tests.network.lan import Lan


@pytest.fixture
def lan():
    with Lan() as lan:
        yield lan


def without_secret(invite):
    """All that a table nearby tells of itself."""
    return str(replace(Invite.parse(invite), secret=KNOCK))


def key_words(player):
    words = player.page.get_by_role("list", name="Key words").get_by_role("listitem")
    expect(words).to_have_count(6)
    return words.all_inner_texts()


@pytest.mark.long
def test_a_table_nearby_is_joined_by_knocking_and_comparing_words(lan, arrive):
    ann, ben = arrive("<b>Ann", lan.host()), arrive("Ben", lan.host())
    expect(ben.page.get_by_text("None yet.")).to_be_visible()
    ben.page.get_by_text("Cannot see your friend's table?").click()
    for remedy in ("firewall", "Guest Wi-Fi", "hotspot", "Ask for an invite"):
        expect(ben.page.get_by_text(remedy)).to_be_visible()

    ann.make_table(players=2, friends=1)
    expect(ben.page.locator(".nearby li")).to_contain_text("<b>AnnWahoo · 1 of 2 seats free")
    ben.press("knock")
    expect(ann.matter).to_contain_text("Ben is knocking")
    words = key_words(ann)
    assert key_words(ben) == words

    ann.press("admit")
    for player in (ann, ben):
        expect(player.page.get_by_text("Waiting until everyone is ready")).to_be_visible()
        expect(player.seats.nth(1)).to_contain_text("not ready")
        assert key_words(player) == words
    ben.press("ready")
    all_caught_up([ann, ben])

    ben.press_and_confirm("leave")
    # For a moment the network may still tell of Ann's lobby, and of his own seat at the table.
    expect(ben.page.locator(".nearby li")).to_have_text([re.compile("<b>Ann.*No free seat")])
    expect(ben.page.get_by_role("button", name="Knock")).to_be_hidden()
    ben.press("watch")
    # He has a seat at that table, so he gets it back.
    expect(ben.seats.nth(1)).to_contain_text("you")


@pytest.mark.long
def test_the_maker_arranges_bots_and_guests_and_a_guest_can_hold_the_start(arrive):
    ann, ben = arrive("Ann"), arrive("Ben")
    ann.make_table(players=4, friends=3, flags=["Partners"])
    ben.join(ann.copy_invite())
    expect(ann.seats.nth(1)).to_contain_text("Ben ready")
    ben.press("ready")
    expect(ann.seats.nth(1)).to_contain_text("Ben not ready")

    add_bot = ann.page.get_by_role("button", name="Add a bot").first
    add_bot.click()
    # Each press counts from the bots that Ann's own page shows.
    for player in (ann, ben):
        expect(player.seats.nth(1)).to_contain_text("Partner: Acorn")
    add_bot.click()
    partners = ["Partner: Acorn", "Partner: Birch", "Partner: Ann", "Partner: Ben"]
    for player in (ann, ben):
        expect(player.page.locator(".partner")).to_have_text(partners)
    expect(ben.seats.get_by_role("button")).to_have_count(0)
    ann.seats.last.get_by_role("button", name="Remove").click()
    expect(ben.seats.nth(2)).to_contain_text("Free seat")

    ann.press_and_confirm("remove-guest")
    expect(ben.page.locator(".notice:visible")).to_contain_text("turned away")
    expect(ann.page.get_by_text("Waiting for 2 more players")).to_be_visible()
    add_bot.click()
    expect(ann.page.get_by_text("Waiting for 1 more player")).to_be_visible()
    add_bot.click()
    expect(ann.prompt).to_contain_text("Your turn")


@pytest.mark.long
def test_a_knock_during_play_is_turned_away_or_let_in_to_see_no_hand(arrive):
    ann, cleo = arrive("Ann"), arrive("Cleo")
    ann.make_table(players=2, game="Pow Wow")
    next_to_act([ann])
    ann.page.get_by_text("Invite a spectator").click()
    knock = without_secret(ann.copy_invite())

    cleo.join(knock, watch=True)
    expect(ann.matter).to_contain_text("Someone asks to watch")
    assert key_words(ann) == key_words(cleo)
    ann.press("refuse")
    expect(cleo.page.locator(".notice:visible")).to_contain_text("turned away")

    cleo.press("leave")
    cleo.join(knock, watch=True)
    ann.press("admit")
    expect(cleo.page.locator(".table")).to_have_attribute("data-step", str(ann.step()))
    face_up = ".table .playing-card:not(.back)"
    expect(ann.page.locator(face_up).first).to_be_visible()
    expect(cleo.page.locator(".seats .playing-card.back")).to_have_count(4)
    expect(cleo.page.locator(face_up)).to_have_count(0)
