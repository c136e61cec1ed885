"""German has the longest words, so its screens are the first to overflow."""

import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from fairtable_node.storage.store import Store
from tests.browser.axe import ALL, assert_accessible
from tests.browser.boards import PLAIN, pow_wow
from tests.browser.player import play
from tests.browser.test_in_view import SIZES, assert_in_view
from tests.browser.test_room import play_until_turn_of, room
from tests.node.past_games import store_game

__all__ = ["room"]
pytestmark = pytest.mark.long
BROKEN_WORDS = r"""(part) => {
  const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
  const broken = [];
  while (walker.nextNode()) {
    for (const word of walker.currentNode.data.matchAll(/\p{L}+/gu)) {
      const range = new Range();
      range.setStart(walker.currentNode, word.index);
      range.setEnd(walker.currentNode, word.index + word[0].length);
      if (range.getClientRects().length > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""
COVERED = """(part) => {
  const { left, top, right, bottom } = part.getBoundingClientRect();
  return [...document.querySelectorAll(".latest, .qr img")].some((other) => {
    const box = other.getBoundingClientRect();
    return left < box.right && box.left < right && top < box.bottom && box.top < bottom;
  });
}"""


def in_german(player):
    player.page.locator(".language select").select_option("de")
    expect(player.page.locator("html")).to_have_attribute("lang", "de")


def at_each_size(player):
    for width, height in SIZES:
        player.page.set_viewport_size({"width": width, "height": height})
        yield player.page


def assert_whole_words(player, part):
    expect(player.page.locator(part)).to_be_visible()
    for page in at_each_size(player):
        assert page.locator(part).evaluate(BROKEN_WORDS) == [], page.viewport_size


def test_no_word_breaks_in_my_games_or_the_standings(arrive, tmp_path):
    with closing(Store(tmp_path)) as store:
        store_game(store, "Annabelle Maximilian", [0], time.time())
    owner = arrive("Annabelle", data=tmp_path)
    in_german(owner)
    expect(owner.page.locator(".stored li")).to_have_count(1)
    assert_whole_words(owner, ".my-games")
    owner.press("standings")
    owner.page.locator(".standings-body summary").click()
    assert_whole_words(owner, ".standings-body")


def test_the_code_and_the_offer_for_an_absent_phone_are_in_view(room):
    owner = room.owner
    ann, ben = room.join("Annabelle"), room.join("Maximilian")
    view = room.scan("")
    view.press("be-view")
    owner.press("let-in")
    owner.make_table(players=2, game="Pow Wow")
    for player in (owner, ben, view):
        # Choosing reloads the page, which would cut off a request that is under way.
        expect(player.page.locator(".table")).to_be_visible()
        in_german(player)
    for phone in (ben, ann, ben):
        play_until_turn_of(phone, [ann, ben])
    assert_whole_words(ben, ".second-thoughts")
    for page in at_each_size(view):
        assert not page.locator(".language").evaluate(COVERED), page.viewport_size
    ben.page.goto("about:blank")
    expect(owner.page.locator("[data-action=stand-in]")).to_be_visible()
    assert_in_view(owner, ".board, .latest, .prompt, .matter button", growth=0)
    owner.press("phones")
    for page in at_each_size(owner):
        expect(page.locator(".room .qr img")).to_be_in_viewport(ratio=1)


def test_a_replay_keeps_its_board_and_controls_in_view_together(arrive):
    owner = arrive("Annabelle")
    owner.make_table(players=2, **pow_wow(PLAIN))
    play([owner])
    assert_accessible(owner.page, ALL)
    owner.page.get_by_role("link", name="Replay").click()
    expect(owner.page.locator(".transport")).to_be_visible()
    in_german(owner)
    for page in at_each_size(owner):
        page.locator(".moment").evaluate("moment => moment.scrollIntoView(false)")
        for part in (".board", ".transport", ".moment [role=status]"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
