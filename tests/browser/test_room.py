"""One code for the room, and phones that keep up."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.axe import ALL, assert_accessible
from tests.browser.boards import SWAPS, pow_wow
from tests.browser.player import Player, next_to_act, play
from tests.browser.test_phones import FACE_UP, Guest, share
from tests.browser.wifi import WiFi

SMALL = {"width": 360, "height": 640}
COUNT_BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++window.buzzes"


class Phone(Player):
    """A browser of its own, with its own cookies and its own network."""

    def __init__(self, owner, context, name, code, wifi):
        self.name, self.problems, self.wifi = name, owner.problems, wifi
        self.node = SimpleNamespace(address=code)
        self.page = context.new_page()
        self.page.on("console", self._note_error)
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.goto(code)

    def knock(self):
        self.page.get_by_label("Your name").fill(self.name)
        self.press("enter")
        return self.page.locator(".number").inner_text()

    @property
    def main(self):
        return self.page.locator("main")


def open_room(owner):
    """Returns the address in its code."""
    owner.press("phones")
    owner.press("open-room")
    code = owner.page.locator(".room .qr a", has_text="http").inner_text()
    owner.press("close-phones")
    return code


def let_in(owner):
    """Waits for the owner's page too, since a new table seats those whom it lists."""
    owner.press("let-in")
    expect(owner.page.locator(".room-knocks")).to_be_hidden()


@pytest.fixture
def room(arrive, browser):
    """An owner with the room open. `scan` opens its code on a new phone, and `join` goes in."""
    owner = arrive("")
    code = open_room(owner)
    with ExitStack() as cleanup:

        def scan(name, script=COUNT_BUZZES):
            wifi = WiFi()
            cleanup.callback(wifi.close)
            context = browser.new_context(viewport=SMALL, reduced_motion="reduce", proxy=wifi.proxy)
            cleanup.callback(context.close)
            context.add_init_script(script)
            return Phone(owner, context, name, code, wifi)

        def join(name):
            phone = scan(name)
            number = phone.knock()
            expect(owner.matter).to_contain_text(f"{name} asks to join")
            expect(owner.matter).to_contain_text(number)
            let_in(owner)
            expect(phone.page.locator(".door")).to_have_count(0)
            return phone

        yield SimpleNamespace(owner=owner, scan=scan, join=join, code=code)


def play_until_turn_of(phone, phones):
    for turn in range(200):
        if (player := next_to_act(phones)) is phone:
            return
        player.click_an_action(turn)
    raise AssertionError(f"{phone.name} never had a turn")


def seats_of(phones):
    return [phone.seats.filter(has_text="you").locator("bdi").inner_text() for phone in phones]


@pytest.mark.long
def test_three_phones_join_by_one_code_and_play_two_games_while_one_sleeps_and_wakes(room):
    owner, names = room.owner, ["Ann", "Ben", "Cy"]
    ann, ben, cy = phones = [room.join(name) for name in names]
    expect(cy.main).to_contain_text("You are in, Cy")

    owner.make_table(players=3, **pow_wow(SWAPS))
    assert seats_of(phones) == names

    def click_unseen(player, turn):
        assert owner.page.locator(FACE_UP).count() == 0
        assert owner.offers() == []
        for phone in phones:
            shown = phone.seats.filter(has=phone.page.locator(".playing-card:not(.back)"))
            assert set(shown.locator("bdi").all_inner_texts()) <= {phone.name}
        player.click_an_action(turn)

    next_to_act(phones)
    expect(ann.page.locator(FACE_UP).first).to_be_visible()
    play(phones, actions=4, act=click_unseen)
    play(phones)
    assert ann.winners() == ben.winners() == cy.winners() == owner.winners()

    owner.press("leave")
    for phone in phones:
        expect(phone.main).to_contain_text(f"You are in, {phone.name}")
    owner.make_table(players=3, game="Lotus")
    assert seats_of(phones) == names
    play_until_turn_of(ben, phones)

    ben.wifi.sleep()
    asleep_at = ben.step()
    expect(ben.page.locator("#connection")).to_contain_text("Reconnecting")
    for player in (owner, ann):
        expect(player.seats.nth(1)).to_contain_text("phone away")
    owner.press("stand-in")
    play([ann, cy], actions=4)
    assert ben.step() == asleep_at < owner.step()

    ben.wifi.wake()
    expect(ben.page.locator("#connection")).to_be_empty()
    expect(owner.seats.nth(1)).not_to_contain_text("played by a bot")
    expect(ann.seats.nth(1)).not_to_contain_text("phone away")
    play_until_turn_of(ben, phones)
    expect(owner.page.locator(".table")).to_have_attribute("data-step", str(ben.step()))
    play([ben], actions=1)
    assert all(phone.page.evaluate("buzzes") > 0 for phone in phones)
    owner.excuse_lost_connections()


@pytest.mark.long
def test_a_phone_is_known_after_a_restart_and_its_cards_stay_off_the_computer(room):
    owner = room.owner
    ben = room.join("Ben")
    owner.make_table(players=2, game="Pow Wow")
    next_to_act([ben])
    cards = ben.page.locator(FACE_UP).evaluate_all("all => all.map(card => card.outerHTML)")
    ben.page.goto("about:blank")
    owner.node.kill()
    owner.node.start()
    owner.page.locator("[data-action=resume]").first.click()
    expect(owner.matter).to_contain_text("Ben’s phone is away")  # noqa: RUF001
    assert (owner.page.locator(FACE_UP).count(), owner.offers()) == (0, [])
    assert_accessible(owner.page)

    ben.page.goto(room.code)
    next_to_act([ben])
    assert ben.page.locator(FACE_UP).evaluate_all("all => all.map(c => c.outerHTML)") == cards != []
    expect(owner.matter).to_have_count(0)

    # A phone that is locked with its socket still open.
    ben.page.evaluate("""() => {
        Object.defineProperty(document, "visibilityState", {value: "hidden"});
        Object.defineProperty(document, "hidden", {value: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    owner.press("play-here")
    expect(owner.page.locator(".covers")).to_contain_text("Pass the screen to Ben")
    assert owner.page.locator(FACE_UP).count() == 0
    expect(ben.page.locator(FACE_UP)).to_have_count(0)
    owner.excuse_lost_connections()


@pytest.mark.long
def test_the_cards_of_a_seats_link_stay_off_the_computer_once_its_phone_is_closed(arrive):
    owner = arrive("Ann")
    owner.make_table(players=2, game="Pow Wow")
    expect(owner.page.locator(FACE_UP).first).to_be_visible()
    share(owner)
    Guest(owner, "Ann").page.close()
    owner.page.reload()
    expect(owner.seats.first).to_contain_text("phone away")
    assert owner.page.locator(FACE_UP).count() == 0


@pytest.mark.long
def test_a_friends_computer_sees_a_phone_chat_and_go_away(room, arrive):
    _, ben = room.join("Ann"), room.join("Ben")
    cy = arrive("Cy")
    cy.make_table(players=3, friends=2, game="Lotus")
    room.owner.join(cy.copy_invite())
    ben.page.get_by_label("Message").fill("Hello")
    ben.press("say")
    expect(cy.page.locator(".said li")).to_have_text(["Ben Hello"])
    ben.page.goto("about:blank")
    away = cy.seats.filter(has_text="phone away")
    expect(away.locator("bdi")).to_have_text(["Ben"])
    ben.page.goto(room.code)
    expect(away).to_have_count(0)


@pytest.mark.long
def test_a_page_that_wakes_replaces_its_socket_without_waiting_for_a_timer(room):
    ann = room.join("Ann")
    ann.page.clock.install()
    ann.page.reload()
    expect(ann.main).to_contain_text("You are in, Ann")
    now = ann.page.evaluate("Date.now() / 1000")
    # The clock runs on meanwhile, and cannot be paused in its past.
    ann.page.clock.pause_at(now + 60)
    ann.wifi.sleep()
    room.owner.make_table(players=2, game="Lotus")
    ann.wifi.wake()
    ann.page.clock.set_system_time(now + 600)
    expect(ann.page.locator(".table")).to_have_count(0)
    ann.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(ann.page.locator(".table")).to_be_visible()
    room.owner.excuse_lost_connections()


@pytest.mark.long
def test_phones_chat_and_agree_on_a_take_back(room):
    phones = [room.join("Ann"), room.join("Ben")]
    room.owner.make_table(players=2, game="Lotus")
    phones[1].page.get_by_label("Message").fill("Good luck")
    phones[1].press("say")
    for player in (room.owner, *phones):
        expect(player.page.locator(".said li")).to_have_text(["Ben Good luck"])

    first = next_to_act(phones)
    (second,) = set(phones) - {first}
    play_until_turn_of(second, phones)
    play_until_turn_of(first, phones)
    before = first.step()
    first.press("take-back")
    expect(first.matter).to_contain_text(f"Waiting for {second.name}")
    expect(second.page.locator(".question-line")).to_have_text("Please answer the question below.")
    assert_accessible(second.page)
    second.press("refuse-undo")
    expect(first.matter).to_contain_text(f"{second.name} said no.")
    assert first.step() == before
    first.press("dismiss")
    # A dismissal that arrived after the next request would withdraw it.
    for phone in phones:
        expect(phone.matter).to_have_count(0)
    first.press("take-back")
    second.press("allow-undo")
    expect(first.page.locator(".table")).not_to_have_attribute("data-step", str(before))
    assert next_to_act(phones) is first


@pytest.mark.long
def test_a_latecomer_who_was_turned_away_asks_again_and_gets_the_free_seat(room):
    owner = room.owner
    room.join("Ann")
    owner.make_table(players=2, friends=1, game="Lotus")
    ben = room.scan("Ben")
    ben.knock()
    expect(owner.matter).to_contain_text("Ben asks to join")
    assert_accessible(owner.page, ALL)
    owner.press("turn-away")
    expect(ben.main).to_contain_text("Your request was turned down")
    ben.page.get_by_role("link", name="Ask to join again").click()
    ben.knock()
    owner.press("let-in")
    expect(ben.main).to_contain_text("You have no seat at this table")
    owner.page.get_by_role("button", name="Give Ben a free seat").click()
    assert seats_of([ben]) == ["Ben"]


@pytest.mark.long
def test_a_bot_that_stood_in_before_a_restart_gives_way_to_two_tabs_of_its_phone(room):
    owner = room.owner
    ann, ben = phones = [room.join("Ann"), room.join("Ben")]
    owner.make_table(players=2, game="Lotus")
    play_until_turn_of(ben, phones)
    ben.page.goto("about:blank")
    owner.press("stand-in")
    expect(owner.seats.nth(1)).to_contain_text("played by a bot")
    owner.node.kill()
    owner.node.start()
    owner.press("carry-on")
    expect(owner.seats.nth(1)).to_contain_text("played by a bot")
    ben.page.goto(room.code)
    tab = Phone(owner, ben.page.context, "Ben", room.code, ben.wifi)
    assert seats_of([ben, tab]) == ["Ben", "Ben"]
    tab.page.close()
    expect(owner.seats.nth(1)).not_to_contain_text("played by a bot")
    play_until_turn_of(ben, [ann, ben])
    expect(owner.seats.nth(1)).not_to_contain_text("phone away")
    owner.excuse_lost_connections()


@pytest.mark.long
def test_a_television_shows_the_code_and_stays_awake_and_an_ended_link_says_what_to_do(room):
    owner = room.owner
    # As on plain HTTP, where browsers offer no wake lock.
    screen = room.scan("", script="delete Navigator.prototype.wakeLock")
    expect(screen.main).to_contain_text("Join the room")
    assert_accessible(screen.page)
    screen.press("be-view")
    expect(owner.matter).to_contain_text("A screen asks to show the table")
    assert_accessible(owner.page)
    owner.press("let-in")
    code = screen.main.get_by_alt_text("QR code for the room")
    assert code.evaluate("image => image.decode().then(() => true)")
    screen.page.locator("video.awake").evaluate(
        "video => video.currentTime > 0 || new Promise(done => (video.ontimeupdate = () => done()))"
    )
    assert_accessible(screen.page)

    owner.page.set_viewport_size(SMALL)
    owner.press("phones")
    expect(owner.page.locator("[data-action=close-room]")).to_be_in_viewport(ratio=1)
    assert_accessible(owner.page)
    owner.press_and_confirm("remove-from-room")
    expect(screen.main).to_contain_text("You are not in the room")
    screen.page.reload()
    expect(screen.page.get_by_role("heading")).to_have_text("This link has ended")
    expect(screen.main).to_have_css("border-radius", "14px")
    assert_accessible(screen.page)
    owner.excuse("403")
