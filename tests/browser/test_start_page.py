"""What the start page keeps in view, and what it remembers."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import next_to_act

pytestmark = pytest.mark.long
PHONE, SIDEWAYS, LAPTOP = (
    {"width": w, "height": h} for w, h in ((360, 640), (640, 360), (1280, 800))
)
IS_ON_TOP = """e => {
  const box = e.getBoundingClientRect();
  return e.contains(document.elementFromPoint(box.x + box.width / 2, box.bottom - 2));
}"""


def test_a_refused_set_up_says_why_in_view_and_play_covers_no_field(arrive):
    ann = arrive("Ann", viewport=LAPTOP)
    for part in ann.page.locator(".setup > :visible").all():
        expect(part).to_be_in_viewport(ratio=1)
        assert part.evaluate(IS_ON_TOP)
    ann.choose("Players", 5)
    ann.page.get_by_text("Rules and options").click()
    ann.page.get_by_role("checkbox", name="Partners").check()
    error = ann.page.locator(".setup .error")
    for size in (LAPTOP, PHONE, SIDEWAYS):
        ann.page.set_viewport_size(size)
        ann.page.evaluate("scrollTo(0, 0)")
        with ann.page.expect_response("**/api/new"):
            ann.press("new")
        expect(error).to_contain_text("artners")
        expect(error).to_be_in_viewport(ratio=0.99)
    ann.choose("Players", 4)
    expect(error).to_be_empty()
    ann.excuse("400")


def test_after_a_restart_the_game_is_offered_first_and_its_set_up_is_remembered(arrive):
    ann = arrive("", viewport=PHONE)
    ann.choose("Game", "Lotus")
    ann.choose("Bot level", "Random")
    ann.make_table(players=3)
    next_to_act([ann])
    ann.node.kill()
    ann.node.start()
    offer = ann.page.locator(".unfinished")
    expect(offer).to_contain_text("Lotus · Player, Acorn and")
    expect(offer).to_be_in_viewport(ratio=1)
    expect(ann.page.get_by_role("radio", name="Lotus")).to_be_checked()
    expect(ann.page.get_by_role("radio", name="Random")).to_be_checked()
    expect(ann.page.get_by_role("button", name="Play against 2 bots")).to_be_visible()
    ann.press("carry-on")
    next_to_act([ann])
    ann.press("leave")

    ann.press("delete")
    question = ann.page.get_by_role("dialog")
    expect(question).to_contain_text("Lotus · Player")
    expect(question).not_to_contain_text("others")
    ann.press("confirm")
    expect(offer).to_be_hidden()

    ann.make_table(players=4, game="Wahoo", flags=["Partners"])
    ann.press("leave")
    expect(offer).to_be_visible()
    ann.page.reload()
    ann.page.get_by_text("Rules and options (1 changed)").click()
    expect(ann.page.get_by_role("checkbox", name="Partners")).to_be_checked()
    ann.excuse_lost_connections()


def test_names_that_start_alike_get_different_badges(arrive):
    page = arrive("Ann").page
    badges = "async names => (await import('./initials.js')).initials(names)"
    for names, wanted in (
        (["Ann", "Andy", "Ben"], ["An", "Ad", "Be"]),
        (["Anna", "Anne", "Ann", "Aaron"], ["A1", "Ae", "A3", "Aa"]),
        (["Ann", "ann (2)", "🦊", "🦊 Jo"], ["A1", "a2", "🦊3", "🦊J"]),
    ):
        assert page.evaluate(badges, names) == wanted
