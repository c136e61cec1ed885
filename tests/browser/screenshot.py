"""Plays part of a game and takes the README's picture: `python -m tests.browser.screenshot`."""

import os
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.conftest import OFFLINE
from tests.browser.node import Node
from tests.browser.player import Player, next_to_act, play

PICTURE = Path(__file__).parents[2] / "docs" / "screenshot.png"
WINDOW = {"width": 1020, "height": 630}
MOST_BYTES = 400_000


def play_to_a_choice(player):
    """Stops when the board is busy and there is more than one move to choose from."""
    running = player.page.locator(".marble:not([data-place=base])")
    moves = player.page.locator(".offer")
    while next_to_act([player]):
        if running.count() >= 9 and moves.count() > 1:
            return
        play([player], actions=1)
    raise SystemExit("The game ended before it made a good picture. Run this again.")


def main():
    with ExitStack() as cleanup:
        node = Node(Path(cleanup.enter_context(tempfile.TemporaryDirectory())))
        node.start()
        cleanup.callback(node.kill)
        browser = cleanup.enter_context(sync_playwright()).chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
            args=OFFLINE,
        )
        ann = Player("Ann", node, browser.new_page(viewport=WINDOW, reduced_motion="reduce"))
        ann.make_table(players=4, flags=["Shortcut"])
        play_to_a_choice(ann)
        ann.page.mouse.move(0, 0)
        picture = ann.page.screenshot()
    if len(picture) > MOST_BYTES:
        raise SystemExit(f"The picture has {len(picture)} bytes, over {MOST_BYTES}. Shrink WINDOW.")
    PICTURE.write_bytes(picture)


if __name__ == "__main__":
    os.environ["FAIRTABLE_LISTEN"] = "127.0.0.1"
    main()
