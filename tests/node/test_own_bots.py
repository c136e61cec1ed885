"""A player's own Python bot: how it is named, and that no failure of it costs the game."""

import asyncio
import json
import re
import sys
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from fairtable_games.base import View
from fairtable_games.catalogue import choose_rules
from fairtable_games.options import SetupError
from fairtable_node.bots.guard import MAX_OVERRUNS_IN_A_ROW, Lineup
from fairtable_node.bots.own import OwnBot
from fairtable_node.cli.levels import read_level
from fairtable_node.storage.folder import LOG_FILE
from tests.node.floods import on_a_loop, until

PAGE = (Path(__file__).parents[2] / "docs" / "own-bots.md").read_text(encoding="utf-8")
FIRST = "def bot(view, chooser):\n    return view.legal()[0]\n"
SIMULATE = ("simulate", "wahoo", "--quick", "--players", 2, "--seed", 1)
LOTUS, OPTIONS = choose_rules("lotus", 2, {"opening": False})
START = LOTUS.start(2, OPTIONS).apply("first 0")
VIEW = View(START, 0)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])


def saved(name, text):
    path = Path(name).absolute()
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode())
    return path


def doing(body):
    return f"import sys, time\ndef bot(view, chooser):\n    {body}\n"


def plays_first_actions(fairtable, level):
    done = fairtable(*SIMULATE, "--levels", f"{level},random", "--trace")
    assert (done.status, done.err) == (0, "")
    lines = map(json.loads, done.out.splitlines())
    choices = [line for line in lines if line.get("by") == 0 and len(line["legal"]) > 1]
    return len(choices) > 3 and all(line["action"] == line["legal"][0] for line in choices)


def test_the_pages_bot_plays_as_the_page_says(fairtable):
    saved("blocker.py", re.search(r"(?s)```python\n(.*?)```", PAGE)[1])
    words = re.search(r"fairtable (simulate .*?) --games", PAGE)[1].split()
    done = fairtable(*words)
    assert (done.status, done.err) == (0, "")
    assert "Seat 0  blocker.py" in done.out.replace(f"{Path.cwd() / 'b'}", "b")


def test_a_file_is_found_as_people_save_and_name_it(fairtable):
    saved("My Bots/helping.py", FIRST)
    saved("My Bots/Random.PY", "\ufefffrom helping import bot\r\nother = bot\r\n")
    assert plays_first_actions(fairtable, " My Bots/Random.PY ")
    assert plays_first_actions(fairtable, "My Bots/Random.PY:other")
    assert not plays_first_actions(fairtable, "random")


def test_a_colon_in_a_path_names_no_function():
    assert OwnBot.named(r"C:\Bots\Mine.py").name.endswith(r"C:\Bots\Mine.py")
    assert OwnBot.named(r"C:\Bots\Mine.py:best").name.endswith(r"C:\Bots\Mine.py:best")
    if sys.platform != "win32":
        saved(r"C:\Bots\Mine.py", FIRST)
        assert OwnBot.named(r"C:\Bots\Mine.py").load()(VIEW, None) == VIEW.legal()[0]


def test_a_module_and_an_entry_point_are_found(fairtable, monkeypatch):
    saved("FirstMover.py", FIRST)
    assert plays_first_actions(fairtable, "FirstMover:bot")
    saved("mover-1.dist-info/METADATA", "Name: mover\nVersion: 1\n")
    saved("mover-1.dist-info/entry_points.txt", "[fairtable.bots]\nHasty = FirstMover:bot\n")
    monkeypatch.syspath_prepend(Path.cwd())
    assert plays_first_actions(fairtable, "HASTY")
    assert "strong, hasty." in fairtable(*SIMULATE, "--levels", "what,easy").err


@pytest.mark.parametrize(
    ("level", "text", "reason"),
    [
        ("none.py", "", "no such file"),
        ("~bots/b.py", "", "no such file"),
        ("b.py", "x = 1", "a function `bot(view, chooser)`"),
        ("b.py", "bot = 1", "not a function"),
        ("b.py", "\ndef bot(:", "(b.py, line 2)"),
        ("b.py", "import nowhere_at_all", "No module named 'nowhere_at_all' (b.py, line 1)"),
        ("b.py", "raise SystemExit(0)", "SystemExit"),
        ("nowhere_at_all:bot", "", "No module named"),
        ("wizard", "", "Choose from: random, easy, strong"),
    ],
)
@pytest.mark.parametrize("flag", ["--auto", "--level"])
def test_a_bot_that_cannot_play_is_refused_before_a_table_is_made(
    fairtable, flag, level, text, reason
):
    saved("b.py", text)
    done = fairtable("new", "lotus", "--players", 2, flag, level, "--headless", "--data", "data")
    assert (done.status, done.out) == (2, "")
    assert reason in done.err
    assert not Path("data").exists()


def test_a_file_in_utf_16_is_named_as_such(fairtable):
    Path("b.py").write_text(FIRST, encoding="utf-16")
    assert "Save it as UTF-8." in fairtable(*SIMULATE, "--levels", "b.py,easy").err


def test_a_level_need_only_be_one_games():
    clever = replace(LOTUS, id="other", bots={"clever": LOTUS.bots["easy"]})
    assert read_level(" Clever", [LOTUS, clever]) == "clever"


def asked(level, times, seconds=600.0, game=LOTUS):
    """What is reported while a bot is asked so many times, each time with a legal outcome."""
    reports = []

    async def ask():
        bot = Lineup(game, seconds, reports.append).bot(str(level))
        for step in range(times):
            assert await bot.choose(VIEW, step) in VIEW.legal()

    asyncio.run(ask())
    return reports


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("1 / 0", "It raised ZeroDivisionError: division by zero (b.py, line 3)."),
        ("sys.exit(3)", "It raised SystemExit: 3 (b.py, line 3)."),
        ("raise KeyboardInterrupt", "It raised KeyboardInterrupt (b.py, line 3)."),
        ("raise TimeoutError", "It raised TimeoutError (b.py, line 3)."),
        ("return bot(view, chooser)", "It raised RecursionError"),
        ("view.state.apply('fly')", "(b.py, line 3)"),
        ("pass", "It chose None, which is not among the legal actions"),
        ("return 'fly' * 10**6", "It chose 'flyfly"),
    ],
)
def test_a_failing_bot_is_reported_and_asked_again(body, reason):
    reports = asked(saved("b.py", doing(body)), 4)
    assert [(each.step, each.stand_in, each.dropped) for each in reports] == [
        (step, "easy", False) for step in range(4)
    ]
    assert reason in reports[0].reason
    assert len(reports[0].reason) < 400


@pytest.mark.parametrize("body", ["while True: pass", "while True: time.sleep(0.01)"])
def test_a_hanging_bot_is_stopped_and_in_the_end_dropped(body):
    own = OwnBot.named(str(saved("b.py", doing(body))))
    own.load()
    reports = asked(own, MAX_OVERRUNS_IN_A_ROW + 2, seconds=0.2)
    assert [each.dropped for each in reports] == [False, False, True]
    assert "no answer within 0.2 s" in reports[0].reason
    for thread in [thread for thread in threading.enumerate() if thread.name == "bot"]:
        thread.join(60)
        assert not thread.is_alive()


@pytest.mark.parametrize("level", ["clever", "gone.py"])
def test_a_bot_that_is_missing_at_the_table_is_reported_once(level):
    assert [each.dropped for each in asked(level, 3)] == [True]


def test_chance_stands_in_for_a_games_own_broken_bot():
    (report,) = asked("easy", 1, game=replace(LOTUS, bots={"easy": lambda view, chooser: "fly"}))
    assert (report.bot, report.stand_in) == ("easy", "random")


def test_simulate_counts_failures_and_keeps_a_bots_prints_out_of_its_json(fairtable):
    saved("b.py", "print('loading')\n" + doing("print('thinking')"))
    done = fairtable(*SIMULATE, "--levels", "b.py,easy", "--json")
    assert sum(json.loads(done.out)["wins"]) == 1
    assert done.err.startswith("loading\nthinking\nThe bot ")
    assert f"Failures of a bot: {done.err.count('thinking')}." in done.err


def test_text_such_as_the_page_sends_names_no_code(tmp_path):
    path = saved("b.py", "open('ran', 'w').close()\n" + FIRST)

    async def test(room):
        for level in (str(path), "b:bot"):
            with pytest.raises(SetupError, match="There is no bot"):
                room.node(tmp_path / str(len(level))).new("lotus", 2, {}, bots=1, level=level)

    on_a_loop(test)
    assert not Path("ran").exists()


def test_a_game_outlasts_its_bot_and_the_log_file_keeps_none_of_its_words(fairtable):
    saved("b.py", doing("raise ValueError('my hand')"))
    call = ("--players", 2, "--bots", 1, "--level", "b.py", "--auto", "easy", "--data", "data")
    done = fairtable("new", "lotus", *call, "--headless", "--listen", "127.0.0.1")
    events = [json.loads(line) for line in done.out.splitlines()]
    assert (done.status, events[-1]["event"]) == (0, "over")
    failed = [event for event in events if event["event"] == "bot_failed"]
    assert {event["seat"] for event in failed} == {1}
    logged = Path("data", LOG_FILE).read_text(encoding="utf-8")
    assert ("bot_failed" in logged, "my hand" in logged) == (True, False)


def test_a_resumed_table_loads_its_bot_again_from_another_folder(tmp_path, monkeypatch):
    saved("Mine/Bot.py", doing("raise ValueError('mine')"))

    async def test(room):
        node, events = room.node(tmp_path / "data", auto="random"), []
        node.new("lotus", 2, {}, bots=1, level=OwnBot.named("Mine/Bot.py"))
        node.leave()
        monkeypatch.chdir("Mine")
        node.listeners.append(events.append)
        node.resume()
        await until(lambda: any(event.event == "bot_failed" for event in events))
        assert "ValueError: mine" in next(e.reason for e in events if e.event == "bot_failed")

    on_a_loop(test)
