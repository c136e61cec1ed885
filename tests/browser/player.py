"""Someone at a page, who only reads, types and clicks. Knows no game's rules."""

import itertools
import re

from playwright.sync_api import expect

ANY_ACTION = ".turn [data-action], .board button:enabled"
MOST_ACTIONS = 3000
LOST_CONNECTION = re.compile(
    "WebSocket|net::ERR_(CONNECTION_|SOCKS_|SOCKET_|EMPTY_RESPONSE|CONTENT_LENGTH_MISMATCH)"
)


class Player:
    def __init__(self, name, node, page):
        self.name = name
        self.node = node
        self.page = page
        # Chromium reports what the Content-Security-Policy blocks as console errors too.
        self.problems = []
        self._loses_connections = False
        page.on("console", self._note_error)
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.goto(node.address)
        page.get_by_label("Your name").fill(name)

    def _note_error(self, message):
        if message.type == "error":
            self.problems.append(message.text)

    def excuse(self, pattern):
        """Forgets the console errors that the test brought about on purpose."""
        self.problems[:] = [each for each in self.problems if not re.search(pattern, each)]

    def excuse_lost_connections(self):
        """For a test that stops the node or cuts the network.

        Whichever request is under way then fails, and its error may come after this call.
        """
        self._loses_connections = True

    def unexcused(self):
        if self._loses_connections:
            self.excuse(LOST_CONNECTION)
        return self.problems

    def press(self, action):
        self.page.locator(f"[data-action='{action}']").click()

    def press_and_confirm(self, action):
        self.press(action)
        self.press("confirm")

    def choose(self, field, choice):
        group = self.page.get_by_role("group", name=field, exact=True)
        group.get_by_label(str(choice), exact=True).check()

    def make_table(self, players, friends=0, flags=(), game=None, files=(), dice=None):
        if game:
            self.choose("Game", game)
        self.choose("Players", players)
        self.choose("Friends to invite", friends or "None")
        if dice:
            self.choose("Dice", dice)
        if flags or files:
            self.page.get_by_text("Rules and options").click()
        for flag in flags:
            self.page.get_by_role("checkbox", name=flag).check()
        for label, file in files:
            self.page.get_by_label(label).set_input_files(file)
        self.press("new")

    def copy_invite(self):
        self.press("copy")
        expect(self.page.get_by_text("Copied.")).to_be_visible()
        return self.page.evaluate("navigator.clipboard.readText()")

    def join(self, invite, watch=False):
        self.page.get_by_label("Their invite").fill(invite)
        self.page.get_by_label("Only watch").set_checked(watch)
        self.press("join")

    def type_throw(self, *faces):
        for face in faces:
            self.press(f"face {face}")
        self.press("throw")

    def use_device(self, port):
        self.press("devices")
        self.page.get_by_label("Port", exact=True).fill(port)
        self.press("attach")
        expect(self.page.locator(".attached")).to_contain_text("Connected.")
        self.press("close")

    @property
    def prompt(self):
        return self.page.locator(".prompt")

    @property
    def seats(self):
        return self.page.locator(".seats > li")

    @property
    def matter(self):
        """The knock, ballot or absence that the page puts to its player."""
        return self.page.locator(".matter")

    def sees_roll(self, name, face):
        """Waits for a roll of Wahoo's play. A roll to see who starts is told in the same words."""
        told = re.compile(f"{name} rolls a {face}[.,]")
        expect(self.page.locator(".story")).to_contain_text(told)

    def step(self):
        return int(self.page.locator(".table").get_attribute("data-step"))

    def offers(self):
        return self.page.locator(ANY_ACTION).evaluate_all("all => all.map(e => e.dataset.action)")

    def click_an_action(self, turn):
        """Plays on the board if it can, at a different spot as `turn` grows; else by a button."""
        on_board = self.page.locator(".board [data-action]")
        count = on_board.count()
        target = on_board.nth(turn % count) if count else self.page.locator(ANY_ACTION).first
        box = target.bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def winners(self):
        """The seats that the page marks as winners."""
        expect(self.prompt).to_contain_text("The result is sealed.")
        rows = self.seats.all()
        return [seat for seat, row in enumerate(rows) if row.locator(".winner").count()]

    def download_log(self):
        self.press("trust")
        with self.page.expect_download() as download:
            self.press("export")
        self.page.keyboard.press("Escape")
        log = self.node.folder / "log.jsonl"
        download.value.save_as(log)
        return log


def sit_together(maker, *friends, **table):
    maker.make_table(players=len(friends) + 1, friends=len(friends), **table)
    invite = maker.copy_invite()
    for friend in friends:
        friend.join(invite)


def next_to_act(players):
    """Waits for a page to offer an action, and returns its player; None once the game is over."""
    for player in itertools.islice(itertools.cycle(players), 20_000):
        if player.offers():
            return player
        if player.page.locator(".table[data-phase=over]").count():
            return None
    raise AssertionError(f"Nobody can act: {[each.prompt.inner_text() for each in players]}")


def all_caught_up(players):
    """`next_to_act`, once every page shows that player's step.

    Until then another page may still show the lobby, whose Leave asks nothing.
    """
    mover = next_to_act(players)
    for player in players:
        expect(player.page.locator(".table")).to_have_attribute("data-step", str(mover.step()))
    return mover


def play(players, actions=MOST_ACTIONS, act=Player.click_an_action):
    """Plays that many actions, or to the end of the game."""
    for turn in range(actions):
        player = next_to_act(players)
        if player is None:
            return
        act(player, turn)
