"""Phones, the table view, and hands on a screen that several people share."""

import json
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.boards import SWAPS, pow_wow
from tests.browser.player import ANY_ACTION, Player, next_to_act, play
from tests.browser.test_secrecy import leaks, replay
from tests.network.lan import Lan

PHONE = {"width": 360, "height": 740}
FACE_UP = ".table .playing-card:not(.back)"


class Guest(Player):
    """Someone with a link and no node. Keeps every frame that the page receives."""

    def __init__(self, owner, name):
        card = owner.page.locator(".links li", has=owner.page.get_by_role("heading", name=name))
        self.name, self.frames, self.problems = name, [], owner.problems
        self.node = SimpleNamespace(address=card.get_by_role("link").inner_text())
        self.page = owner.page.context.new_page()
        self.page.set_viewport_size(PHONE)
        self.page.on("console", self._note_error)
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._keep))
        self.page.goto(self.node.address)
        expect(card).to_contain_text("Connected")

    def _keep(self, frame):
        if frame != "pong":
            self.frames.append(json.loads(frame))


def seat_ben_too(ann, **table):
    ann.press("add-person")
    ann.page.get_by_label("Also playing here").fill("Ben")
    ann.make_table(**table)


def share(owner):
    owner.press("phones")
    expect(owner.page.get_by_role("dialog")).to_contain_text("plain HTTP")
    owner.press("seat-links")
    owner.press("share")


@pytest.mark.long
def test_a_game_is_played_on_phones_that_see_only_their_own_hands(arrive):
    owner = arrive("Ann")
    seat_ben_too(owner, players=3, friends=1, **pow_wow(SWAPS))
    share(owner)
    ann, ben, view = guests = [Guest(owner, name) for name in ("Ann", "Ben", "Table view")]
    assert owner.page.get_by_alt_text("QR code for Ben").evaluate("e => e.decode().then(() => 1)")
    expect(ben.page.locator(".lobby")).to_contain_text("You will play here as Ben")
    expect(ben.page.get_by_role("button")).to_have_count(0)
    owner.press("close-phones")
    owner.press("add-bot")

    def click_unseen(player, turn):
        assert owner.page.locator(FACE_UP).count() == view.page.locator(FACE_UP).count() == 0
        assert owner.page.get_by_role("button", name="show my cards").count() == 0
        assert player.page.locator(FACE_UP).count() > 0
        player.click_an_action(turn)

    play([ann, ben], act=click_unseen)
    assert ann.winners() == ben.winners() == view.winners() == owner.winners()
    assert ben.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    for guest, seat in zip(guests, (0, 1, None), strict=True):
        history = replay(guest.frames)
        before = [frame for frame in guest.frames if frame["table"]["step"] <= max(history)]
        assert [leak for frame in before for leak in leaks(frame, seat, history)] == []
        held = {hand["seat"] for frame in guest.frames for hand in frame["table"]["hands"]}
        assert held == {seat} - {None}

    owner.press("phones")
    owner.press("share")
    for guest in guests:
        expect(guest.page.locator("main")).to_contain_text("This link has ended")
        expect(guest.page.locator(".table")).to_have_count(0)
        guest.page.close()
    owner.excuse_lost_connections()


@pytest.mark.long
def test_a_shared_screen_shows_only_the_hand_that_was_asked_for(arrive):
    screen = arrive("Ann")
    seat_ben_too(screen, players=2, **pow_wow(SWAPS))
    page, names = screen.page, ["Ann", "Ben"]

    def holders():
        rows = zip(names, screen.seats.all(), strict=False)
        return [name for name, row in rows if row.locator(".playing-card:not(.back)").count()]

    def show_cards(name):
        page.get_by_role("button", name=f"I am {name}, show my cards").click()

    first = page.locator(".covers .primary bdi").inner_text()
    (second,) = set(names) - {first}
    assert (page.locator(FACE_UP).count(), screen.offers()) == (0, [])
    show_cards(second)
    assert (holders(), screen.offers()) == ([second], [])
    page.get_by_role("button", name="Cover my cards").click()
    assert page.locator(FACE_UP).count() == 0

    show_cards(first)
    assert holders() == [first]
    while page.wait_for_selector(f"{ANY_ACTION}, .covers .primary").get_attribute("data-action"):
        assert holders() == [first]
        screen.click_an_action(0)
    expect(page.locator(".covers")).to_contain_text(f"Pass the screen to {second}")
    assert page.locator(FACE_UP).count() == 0

    show_cards(second)
    share(screen)
    Guest(screen, second)
    expect(page.locator(".covers button")).to_have_text([f"I am {first}, show my cards"])
    assert page.locator(FACE_UP).count() == 0


@pytest.mark.long
def test_a_phone_needs_no_secure_context_and_outlasts_a_restart(arrive):
    with Lan() as lan:
        owner = arrive("Ann", lan.host())
        owner.make_table(players=2)
        share(owner)
        phone = Guest(owner, "Ann")
        owner.press("close-phones")
        assert phone.page.evaluate("isSecureContext") is False
        owner.node.kill()
        expect(phone.page.locator("#connection")).to_contain_text("Reconnecting")
        owner.node.start()
        owner.press("resume")
        expect(phone.page.locator("#connection")).to_be_empty()
        play([phone], actions=1)
        expect(owner.page.get_by_role("log")).to_contain_text("Ann rolls")
        next_to_act([phone])
        owner.excuse_lost_connections()


@pytest.mark.parametrize("scheme", ["light", pytest.param("dark", marks=pytest.mark.long)])
def test_the_screens_before_play_and_for_sharing_are_accessible(arrive, scheme):
    owner = arrive("Ann", color_scheme=scheme)
    seat_ben_too(owner, players=3, friends=1, game="Pow Wow")
    expect(owner.page.locator(".lobby")).to_be_visible()
    assert_accessible(owner.page)
    owner.press("phones")
    assert_accessible(owner.page)
    owner.press("seat-links")
    owner.press("share")
    phone = Guest(owner, "Ben")
    assert_accessible(owner.page)
    assert_accessible(phone.page)
    phone.page.close()
    owner.press("close-phones")
    owner.press("add-bot")
    # Offered whoever leads, which may be the phone that has gone.
    expect(owner.page.get_by_role("button", name="I am Ann, show my cards")).to_be_visible()
    assert_accessible(owner.page)
    owner.press("leave")
    owner.press("add-person")
    expect(owner.page.locator(".stored li")).to_have_count(1)
    assert_accessible(owner.page)
