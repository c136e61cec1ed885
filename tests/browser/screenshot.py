"""Plays parts of real games, and takes the README's pictures.

python -m tests.browser.screenshot [wahoo] [phones] [camera]
"""

import io
import os
import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from numpy.random import default_rng
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from fairtable_sim.camera import video
from fairtable_sim.camera.stage import Stage
from tests.browser.conftest import LAPTOP, OFFLINE, fake_camera
from tests.browser.node import Node
from tests.browser.player import ANY_ACTION, Player, next_to_act, play
from tests.browser.test_camera import CARD, use_the_webcam
from tests.browser.test_room import Phone, let_in, open_room
from tests.test_docs import DOCS

PHONE = {"width": 380, "height": 700}
GAP = 24


class Studio:
    """One node, and a browser for its page and its phones."""

    def __init__(self, cleanup):
        self.cleanup = cleanup
        self.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))

    def open(self, name, flags=()):
        node = Node(self.folder)
        node.start()
        self.cleanup.callback(node.kill)
        self.browser = self.cleanup.enter_context(sync_playwright()).chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
            args=[*OFFLINE, *flags],
        )
        return Player(name, node, self.screen(LAPTOP).new_page())

    def screen(self, size):
        return self.browser.new_context(
            viewport=size, reduced_motion="reduce", permissions=["camera"]
        )


def picture_of(player):
    player.page.mouse.move(0, 0)
    return Image.open(io.BytesIO(player.page.screenshot()))


def play_until(players, is_good, act=Player.click_an_action):
    while player := next_to_act(players):
        if is_good(player):
            return
        play([player], actions=1, act=act)
    raise SystemExit("The game ended before it made a good picture. Run this again.")


def wahoo(studio):
    """A busy board, with more than one move to choose from."""
    ann = studio.open("Ann")
    ann.make_table(players=4, flags=["Shortcut"])
    running, moves = ann.page.locator(".marble:not([data-place=base])"), ann.page.locator(".offer")
    play_until([ann], lambda _: running.count() >= 9 and moves.count() > 1)
    return picture_of(ann)


def phones(studio):
    """Three hands of Hearts side by side, in the middle of a trick."""
    owner = studio.open("")
    code, people = open_room(owner), []
    for name in ("Ann", "Ben", "Cy"):
        people.append(Phone(owner, studio.screen(PHONE), name, code, wifi=None))
        people[-1].knock()
        let_in(owner)
        expect(people[-1].page.locator(".door")).to_have_count(0)
    owner.choose("Game", "Hearts")
    owner.page.get_by_text("Rules and options").click()
    owner.page.get_by_role("checkbox", name="Pass").uncheck()
    owner.make_table(players=4)

    def is_good(player):
        trick = player.page.locator(".felt > :not(.recap) .trick [data-card]")
        return player.page.locator(".own-hand [data-card]").count() < 12 and trick.count() >= 2

    play_until(
        people, is_good, lambda player, _: player.page.locator(ANY_ACTION).first.press("Enter")
    )
    for phone in people:
        expect(phone.page.locator(".recap[open]")).to_have_count(0)
    width = PHONE["width"] + GAP
    row = Image.new("RGB", (width * len(people) + GAP, PHONE["height"] + 2 * GAP), "#2b2620")
    for place, phone in enumerate(people):
        row.paste(picture_of(phone), (GAP + place * width, GAP))
    return row


def camera(studio):
    """Rendered dice, as the camera has just read them."""
    # These seeds give a pale table, and dice that lie well apart.
    frames = video.film(Stage.plain(4), [[1, 4, 6]], default_rng(55), rest_seconds=4)
    film = studio.folder / "dice.mjpeg"
    video.write_video(frames, film)
    ann = studio.open("Ann", fake_camera(film))
    use_the_webcam(ann)
    ann.make_table(players=3, game="Pow Wow", dice="Real")
    play_until([ann], lambda _: "roll" in ann.offers())
    expect(ann.page.locator(f"{CARD} .die-mark")).to_have_count(3, timeout=120_000)
    return picture_of(ann)


PICTURES = {"wahoo": wahoo, "phones": phones, "camera": camera}


def main(names):
    for name in names:
        with ExitStack() as cleanup:
            picture = PICTURES[name](Studio(cleanup))
        picture.convert("RGB").save(
            DOCS / "img" / f"{name}.jpg", quality=88, subsampling=0, optimize=True
        )


if __name__ == "__main__":
    os.environ["FAIRTABLE_LISTEN"] = "127.0.0.1"
    main(sys.argv[1:] or PICTURES)
