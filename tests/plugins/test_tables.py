"""Plug-ins at real nodes."""

import json
import shlex

import pytest

from tests.e2e.nodes import run
from tests.plugins.test_check import with_method
from tests.plugins.tutorial import PIG, block, pig_with, saved

AUTO = ("--auto", "random")
FAULT = "Pig has a fault and cannot go on. No player is to blame."
# Only names that the first release's base.py had, and all that it required.
FIRST_INTERFACE = """
from dataclasses import dataclass
from fairtable_games.base import (
    DEALT, Deal, Decide, Game, IllegalActionError, Layout, Over, Roll, ShowAll, State
)

@dataclass(frozen=True, slots=True)
class High(State):
    told: tuple = ()

    @property
    def request(self):
        if len(self.told) == 4:
            return Over((self.told[3].split()[1:].index("high"),))
        return (Deal(("low", "high"), (0, 1)), Roll(0, 2), Decide(1), ShowAll())[len(self.told)]

    def legal(self):
        return ("call", "raise") if len(self.told) == 2 else ()

    def apply(self, action):
        return High((*self.told, action))

    def narrate(self, action):
        return "Then " + action + "."

    def picture(self):
        return {"told": list(self.told)}

    def layout(self):
        return Layout("high", ())

    def counts(self):
        return {}

HIGH = Game(
    "high", "High card", "One card each.", 1, range(2, 3), (), lambda players, options: options,
    lambda players, options: High(),
    {"easy": lambda view, chooser: chooser.choice(view.state.legal())}, True,
)
"""


@pytest.fixture
def pig(tmp_path):
    return "--game-file", saved(tmp_path / "pig.py")


@pytest.mark.long
def test_the_tutorials_commands_work(pig, tmp_path):
    checking, simulating, making = (shlex.split(line)[1:] for line in block("sh").splitlines())
    assert run(*checking, cwd=tmp_path).stdout == "Pig: no fault found.\n"
    assert run(*simulating, cwd=tmp_path).stdout.startswith("Pig: 100 played")
    events = run(*making, "--headless", *AUTO, cwd=tmp_path).stdout.splitlines()
    assert json.loads(events[-1])["event"] == "over"


@pytest.mark.long
def test_a_game_of_the_first_interface_is_played_between_nodes(tmp_path):
    file = "--game-file", saved(tmp_path / "high.py", FIRST_INTERFACE)
    done = run("demo", "high", "--players", 2, "--out", tmp_path, *file)
    assert done.returncode == 0, done.stderr
    assert "Then roll" in run("replay", tmp_path / "ann.jsonl", "--text", *file).stdout


@pytest.mark.long
def test_only_the_same_copy_joins_resumes_and_audits(pig, node, tmp_path):
    other = "--game-file", saved(tmp_path / "other" / "pig.py", pig_with("GOAL = 50", "GOAL = 40"))
    same = "--game-file", saved(tmp_path / "same.py", "\ufeff" + PIG.replace("\n", "\r\n"))
    ann, ben = node("Ann").start("new", "pig", "--players", 2, *AUTO, *pig), node("Ben")
    for flags, told in ((other, "Your copy of the game pig differs"), ((), "does not come with")):
        assert ben.start("join", ann.invite, *flags).wait() == 1
        assert told in ben.errors
    assert "without the same copy of pig" in ann.wait_for("mismatch")["reason"]
    assert ann.events_of("begin") == []

    ben.start("join", ann.invite, *AUTO, *same)
    assert ann.finish()["result"] == ben.finish()["result"]
    log = tmp_path / "log.jsonl"
    assert run("export", "--data", ann.folder, "-o", log).returncode == 0
    assert "plug-in" in json.loads(log.read_text().splitlines()[0])["features"]
    audits = [run("audit", log, "--json", *flags) for flags in (same, other, ())]
    verdicts = [json.loads(done.stdout)["verdict"] for done in audits]
    assert verdicts == ["valid", "unsupported", "unsupported"]

    assert ann.resume(*other).wait() == 1
    assert "another copy of the game pig" in ann.errors
    assert ann.resume(*pig).finish()["winners"] == ben.wait_for("over")["winners"]


@pytest.mark.long
def test_a_game_that_raises_stops_both_nodes_and_its_log_is_kept(node, tmp_path):
    source = pig_with("        banked = tuple(", "        1 / 0\n        banked = tuple(")
    file = "--game-file", saved(tmp_path / "pig.py", source)
    ann = node("Ann").start("new", "pig", "--players", 2, *AUTO, *file)
    ben = node("Ben").start("join", ann.invite, *AUTO, *file)
    for each in (ann, ben):
        assert each.wait() == 1
        assert f"{FAULT} Tell its author: ZeroDivisionError" in each.errors
    assert ann.reported == ben.reported
    log = run("export", "--data", ben.folder, *file).stdout
    report = json.loads(run("audit", "-", "--json", *file, input=log).stdout)
    assert (report["verdict"], report["steps"]) == ("unfinished", ann.last_step + 1)
    assert FAULT in report["reason"]


@pytest.mark.long
@pytest.mark.parametrize(
    ("source", "detail"),
    [
        (with_method("allows(self, action, hand)", "return False"), "allows no action"),
        (with_method("layout(self)", "raise SystemExit"), "SystemExit"),
    ],
    ids=["allows", "layout"],
)
def test_a_fault_that_only_one_node_meets_stops_it(source, detail, tmp_path):
    file = "--game-file", saved(tmp_path / "pig.py", source)
    done = run("new", "pig", "--players", 2, "--bots", 1, "--headless", *AUTO, *file)
    assert done.returncode == 1
    assert FAULT in done.stderr
    assert detail in done.stderr


@pytest.mark.parametrize(
    ("call", "status", "told"),
    [
        ("new pig --players 2 --headless --format 1", 2, "Fairtable 0.1 lacks Pig."),
        ("simulate pig --players 2 --option goal=9", 2, "Pig has no options."),
        ("simulate pig --players 2 --game-file nowhere.py", 2, "There is no file nowhere.py."),
        ("simulate pig --players 2 --game-file ~games/pig.py", 2, "There is no file ~games"),
        ("simulate powwow --players 2 --option board=~boards/my.json", 2, "No such file"),
        ("simulate lotus --players 2 --game-file bad.py", 0, "bad.py could not be loaded"),
    ],
)
def test_a_call_is_answered_clearly(call, status, told, pig, tmp_path):
    saved(tmp_path / "bad.py", "raise SystemExit")
    done = run(*call.split(), *pig, cwd=tmp_path)
    assert (done.returncode, told in done.stderr) == (status, True), done.stderr
