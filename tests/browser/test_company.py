"""People at a table: their talk, their going away, and the ways in which a game ends early."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from fairtable_node.storage.folder import DATABASE
from fairtable_node.storage.store import Store
from fairtable_protocol.lifecycle.metadata import Progress
from fairtable_protocol.wire.records import Entry, Equivocation, Join
from tests.browser.node import audit
from tests.browser.player import all_caught_up, next_to_act, play, sit_together


def begin(arrive, *names, game="Lotus"):
    players = [arrive(name) for name in names]
    sit_together(*players, game=game)
    all_caught_up(players)
    return players


def say(player, text):
    player.page.get_by_label("Message").fill(text)
    player.press("say")


@pytest.mark.long
def test_chat_stays_text_and_a_spectator_only_reads(arrive):
    ann, ben = begin(arrive, "Ann", "Ben")
    cleo = arrive("Cleo")
    ann.page.get_by_text("Invite a spectator").click()
    cleo.join(ann.copy_invite(), watch=True)
    expect(cleo.page.locator(".table")).to_have_attribute("data-step", str(ann.step()))

    markup = "<img src=x onerror=alert(1)> {0} &amp;"
    say(ann, markup)
    expect(ben.page.locator(".said li")).to_have_count(1)
    say(ben, "x" * 301)
    expect(ben.page.locator(".chat .error")).to_contain_text("300 characters")
    expect(ben.page.get_by_label("Message")).to_have_value("x" * 301)
    ben.excuse("status of 400")
    say(ben, "Nice try")
    for player in (ann, ben, cleo):
        expect(player.page.locator(".said li")).to_have_text([f"Ann {markup}", "Ben Nice try"])
        assert player.page.locator(".chat img").count() == 0
    expect(ben.page.get_by_label("Message")).to_have_value("")
    expect(cleo.page.get_by_label("Message")).to_be_hidden()


@pytest.mark.long
def test_the_others_vote_to_go_on_and_the_one_who_returns_is_told(arrive):
    ann, ben, cleo = begin(arrive, "Ann", "Ben", "Cleo")
    expect(ann.page.get_by_role("button", name="Concede")).to_be_hidden()
    ann.press("leave")
    expect(ann.page.get_by_role("dialog")).to_contain_text("go on without you")
    ann.press("confirm")
    expect(ben.matter).to_contain_text("Ann has left")
    expect(ben.seats.first).to_contain_text("left")

    ben.press("propose")
    expect(ben.matter).to_contain_text("Waiting for Cleo to answer")
    expect(cleo.matter).to_contain_text("Go on without Ann?")
    cleo.press("no")
    expect(ben.matter).to_contain_text("Cleo said no.")

    cleo.press_and_confirm("leave")
    expect(ben.matter).to_contain_text("Ann and Cleo have left")
    expect(ben.matter).to_contain_text("can only wait: those who remain would be no majority")
    expect(ben.matter.get_by_role("button")).to_have_text(["End the game unfinished"])
    cleo.press("resume")
    expect(ben.matter).to_contain_text("Ann has left")
    ben.press("propose")
    cleo.press("yes")
    for player in (ben, cleo):
        expect(player.seats.first).to_contain_text("played by a bot")
        expect(player.matter).to_have_count(0)
    play([ben, cleo], actions=3)
    next_to_act([ben, cleo])

    ann.press("resume")
    # As a list it waits for one card, and is not failed by a passing "Checking with the others".
    expect(ann.matter).to_have_text([re.compile("The others went on without you")])
    expect(ann.page.locator(".table")).to_have_attribute("data-step", str(ben.step()))
    expect(ann.prompt).to_contain_text("You are watching")
    assert ann.offers() == []


@pytest.mark.long
def test_a_concession_is_confirmed_first_and_read_on_both_sides(arrive):
    ann, ben = begin(arrive, "Ann", "Ben")
    ann.press("concede")
    ann.press("cancel")
    play([ann, ben], actions=1)
    assert next_to_act([ann, ben])
    ben.press_and_confirm("concede")
    expect(ann.prompt).to_contain_text("Ann winsBen conceded.")
    expect(ben.prompt).to_contain_text("Ann winsYou conceded.")
    assert ann.winners() == ben.winners() == audit(ann.download_log())["winners"] == [0]


@pytest.mark.long
def test_a_claim_ends_the_game_unfinished_on_both_sides(arrive):
    ann, ben = begin(arrive, "Ann", "Ben")
    expect(ann.page.get_by_role("button", name="End the game unfinished")).to_be_hidden()
    ben.press_and_confirm("leave")
    ann.press_and_confirm("claim")
    expect(ann.prompt).to_contain_text("unfinishedYou said that the other player had gone")
    ben.press("resume")
    expect(ben.prompt).to_contain_text("unfinishedAnn said that you had gone")
    assert ann.offers() == ben.offers() == []
    ben.press("leave")
    expect(ben.page.locator(".stored")).to_contain_text("Ended unfinished")


@pytest.mark.long
def test_a_table_that_cannot_save_stops_and_can_be_resumed(arrive):
    ann = arrive("Ann")
    ann.make_table(players=2)
    next_to_act([ann])
    with closing(sqlite3.connect(ann.node.folder / "data" / DATABASE)) as database:
        database.execute("ALTER TABLE records RENAME TO out_of_reach")
        ann.press("roll")
        expect(ann.prompt).to_contain_text("The game has stopped")
        expect(ann.page.get_by_text("Cannot save")).to_have_count(1)
        database.execute("ALTER TABLE out_of_reach RENAME TO records")
    ann.excuse("status of 400")
    ann.page.get_by_role("button", name="Resume the game").click()
    next_to_act([ann])
    expect(ann.page.get_by_role("log")).not_to_contain_text("Ann rolls")
    ann.press("roll")
    expect(ann.page.get_by_role("log")).to_contain_text("Ann rolls")


@pytest.mark.long
def test_a_proof_of_cheating_halts_the_game_and_names_the_cheat(arrive):
    ann, ben = begin(arrive, "Ann", "Ben")
    ann.press_and_confirm("leave")
    expect(ann.page.locator(".stored")).to_be_visible()
    ben.page.close()
    ben.node.kill()
    with closing(Store(ben.node.folder / "data")) as store:
        identity = store.identity()
    with closing(Store(ann.node.folder / "data")) as store:
        table = store.find(None)
        log = store.load(table).log
        first = log.chain.links[0].entries[1]
        place = first.model_dump(include={"table", "step", "prev", "author"})
        second = Entry.by(identity, **place, body=Join(commitment="0" * 64, time=0))
        proof = Equivocation(first=first, second=second)
        store.append(table.handle, [proof], Progress.of(log), durable=True)
    ann.press("resume")
    expect(ann.prompt).to_contain_text("The game has stopped")
    expect(ann.page.locator(".notice:not(.remark):visible")).to_contain_text(
        "Ben's computer signed"
    )
    assert ann.offers() == []
