"""The real command with a real browser: the time to a usable page, and the cost of waiting."""

import os
import re
import shutil
import time
from contextlib import ExitStack, contextmanager

import psutil
from playwright.sync_api import sync_playwright

from tests.benchmarks.driver import PLAYERS
from tests.benchmarks.figures import at_most, in_turn, row, timed
from tests.benchmarks.processes import scratch, spawn
from tests.browser.conftest import OFFLINE
from tests.browser.node import FAIRTABLE
from tests.e2e.nodes import Node

_SETTLING_SECONDS = 8


@contextmanager
def _browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        raise SystemExit("This benchmark needs Chromium on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


def _fairtable(cleanup, *words):
    flags = "--no-browser", "--data", scratch(cleanup), "--listen", "127.0.0.1"
    return spawn(cleanup, FAIRTABLE, *words, *flags, env=os.environ | {"PYTHONUNBUFFERED": "1"})


def _printed_after(process, label):
    for line in process.stdout:
        if found := re.match(rf"{label} (\S+)", line):
            return found[1]
    raise AssertionError(f"The node ended without printing {label!r}")


@contextmanager
def table_with_page(*flags):
    """Yields a maker's process, whose page is open, and its three headless guests."""
    with ExitStack() as cleanup:
        page = cleanup.enter_context(_browser()).new_page()
        maker = _fairtable(cleanup, "new", "wahoo", "--players", PLAYERS, *flags)
        invite = _printed_after(maker, "Invite:")
        page.goto(_printed_after(maker, "Play at"))
        guests = [Node(scratch(cleanup), f"Guest {seat}") for seat in range(1, PLAYERS)]
        for guest in guests:
            cleanup.callback(guest.kill)
            guest.start("join", invite, *flags)
        page.locator(".board").first.wait_for(timeout=120_000)
        yield maker, guests


def _start_up(browser):
    with ExitStack() as cleanup:
        page = cleanup.enter_context(browser.new_page())

        def start():
            page.goto(_printed_after(_fairtable(cleanup), "Play at"))
            page.locator("[data-action='new']:enabled").wait_for()

        return {"seconds": timed(start)[0]}


def _idle_percent(steps, seconds):
    with table_with_page("--auto", "easy", "--pace", 0.02) as (maker, (guest, *_)):
        guest.wait_for_step(steps)
        # It comes back with no bot, so the table soon waits for its player.
        guest.kill()
        guest.resume()
        time.sleep(_SETTLING_SECONDS)
        percent = psutil.Process(maker.pid).cpu_percent(seconds)
        assert guest.process.poll() is None, guest.errors
        return percent


def measure(quick):
    with _browser() as browser:
        (start,) = in_turn(quick, lambda: _start_up(browser))
    yield row("From the command to a usable page", "s", start["seconds"])
    idle = _idle_percent(5, 1) if quick else _idle_percent(100, 30)
    yield row("An idle node at a table", "% of a core", idle, target=at_most(1))
