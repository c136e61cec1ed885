"""A real Chromium, and players who each have a real node process."""

import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.node import Node
from tests.browser.player import Player

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
LAPTOP = {"width": 1280, "height": 720}

# Only there to end a hang: no test asserts a speed.
expect.set_options(timeout=30_000)


# Not for the whole session: Playwright keeps an event loop running, and other tests need their own.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def arrive(browser, tmp_path_factory):
    """`arrive("Ann")` starts a node and opens its page. A console error fails the test."""
    players = []
    with ExitStack() as cleanup:

        def arrive(name, **device):
            node = Node(tmp_path_factory.mktemp("node"))
            cleanup.callback(node.kill)
            node.start()
            context = browser.new_context(
                **{"viewport": LAPTOP, "reduced_motion": "reduce", **device},
                permissions=["clipboard-read", "clipboard-write"],
            )
            cleanup.callback(context.close)
            players.append(Player(name, node, context.new_page()))
            return players[-1]

        yield arrive
        assert [problem for player in players for problem in player.problems] == []
