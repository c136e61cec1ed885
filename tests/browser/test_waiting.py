"""What the page says and offers when a lobby closes, a guest is turned away, or a node resumes."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.player import all_caught_up, next_to_act, sit_together
from tests.browser.test_lobby import without_secret

SAMPLE = Path(__file__).parents[1] / "data" / "format-1" / "folder"


@pytest.mark.long
def test_the_maker_is_warned_that_guests_wait_and_they_are_told_and_can_try_again(arrive):
    ann, ben = arrive("Ann"), arrive("Ben")
    ann.make_table(players=3, friends=2)
    ben.join(ann.copy_invite())
    expect(ann.seats.nth(1)).to_contain_text("Ben")
    ann.press("leave")
    expect(ann.page.get_by_role("dialog")).to_contain_text("Guests are waiting here")
    ann.press("confirm")
    expect(ben.page.get_by_role("heading", name="The table was closed")).to_be_visible()
    expect(ben.page.get_by_text("firewall")).to_be_hidden()
    ann.press("resume")
    expect(ann.page.locator(".lobby")).to_be_visible()
    ben.press("retry")
    expect(ann.seats.nth(1)).to_contain_text("Ben ready")
    ben.press("leave")
    expect(ann.seats.nth(1)).to_contain_text("Free seat")


@pytest.mark.long
def test_turning_a_knock_away_is_undone(arrive):
    ann, ben = arrive("Ann"), arrive("<i>Ben")
    ann.make_table(players=2, friends=1)
    ben.join(without_secret(ann.copy_invite()))
    ann.press("refuse")
    expect(ben.page.locator(".notice:visible")).to_contain_text("turned away")
    expect(ann.page.locator(".barred")).to_contain_text("You turned away <i>Ben.")
    ann.press("unbar")
    expect(ann.page.locator(".barred")).to_have_count(0)
    ben.press("retry")
    expect(ann.matter).to_contain_text("<i>Ben is knocking")


@pytest.mark.long
def test_a_resumed_game_says_whom_it_checks_with_and_plays_on_after_a_warning(arrive):
    players = [arrive("Ann"), arrive("Ben")]
    sit_together(*players, game="Lotus")
    mover = all_caught_up(players)
    (other,) = (player for player in players if player is not mover)
    for player in players:
        player.press_and_confirm("leave")
        # Until its table has closed, the other could still answer the mover.
        expect(player.page.locator(".stored")).to_be_visible()
    mover.press("resume")
    expect(mover.matter).to_contain_text(f"Waiting to hear from {other.name}")
    assert mover.offers() == []
    mover.press("alone")
    expect(mover.page.get_by_role("dialog")).to_contain_text("show you as a cheat")
    mover.press("confirm")
    expect(mover.prompt).to_contain_text("Your turn")


@pytest.mark.long
def test_a_spectator_whose_inviter_has_gone_watches_through_another(arrive):
    ann, ben, cleo = arrive("Ann"), arrive("Ben"), arrive("Cleo")
    sit_together(ann, ben, game="Lotus")
    next_to_act([ann, ben])
    for player in (ann, ben):
        player.page.get_by_text("Invite a spectator").click()
    cleo.join(ann.copy_invite(), watch=True)
    expect(cleo.prompt).to_contain_text("You are watching")
    ann.press_and_confirm("leave")
    expect(cleo.matter).to_contain_text("You watch through Ann")
    expect(cleo.seats.nth(1)).not_to_contain_text("not connected")
    cleo.page.get_by_label("Another player's invite").fill(ben.copy_invite())
    cleo.press("join")
    expect(cleo.page.get_by_text("You watch through")).to_have_count(0)
    expect(cleo.seats.nth(0)).to_contain_text("not connected")


@pytest.mark.long
def test_a_game_from_a_later_release_is_listed_downloaded_and_deleted(arrive):
    ann = arrive("Ann")
    ann.node.kill()
    data = ann.node.folder / "data"
    for path in data.glob("*.sqlite3-*"):
        path.unlink()
    shutil.copytree(SAMPLE, data, dirs_exist_ok=True)
    with closing(sqlite3.connect(data / "fairtable.sqlite3")) as database, database:
        database.execute("""UPDATE tables SET papers = replace(papers, '"wahoo"', '"<b>chess"')""")
    ann.node.start()
    ann.page.goto(ann.node.address)
    ann.excuse_lost_connections()
    row = ann.page.locator(".stored li", has_text="Needs another Fairtable")
    expect(row).to_contain_text("This needs the game <b>chess")
    with ann.page.expect_download() as download:
        row.get_by_role("link", name="Download").click()
    assert len(download.value.path().read_text(encoding="utf-8").splitlines()) == 42
    row.get_by_role("button", name="Delete").click()
    ann.press("confirm")
    expect(ann.page.locator(".stored li")).to_have_count(3)
