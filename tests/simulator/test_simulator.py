"""A batch of games, and faults planted to show that the simulator's checks can fail."""

import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from fairtable_protocol.lifecycle.machine import TableMachine
from fairtable_protocol.lifecycle.rematch import RematchOffers
from fairtable_protocol.log.chain import Chain
from fairtable_protocol.replication.ingest import Ingest
from fairtable_protocol.replication.participant import Participant
from fairtable_protocol.replication.recovery import Recovery
from fairtable_protocol.replication.replica import Replica
from fairtable_protocol.steps import card_planning
from fairtable_protocol.wire.records import Entry, Move
from tests.simulator import batch
from tests.simulator.__main__ import main
from tests.simulator.cheat import Cheat
from tests.simulator.failure import BrokenGuaranteeError
from tests.simulator.games import GAMES
from tests.simulator.machine import Machine
from tests.simulator.plan import Plan, draw_plan
from tests.simulator.table import Table
from tests.simulator.world import simulate

ROOT = Path(__file__).parents[2]
BATCH = range(60)
RARE = {
    1389: "a cheat splits the table, so that its sides differ on who is live for the rematch",
    2581: "a rematch's maker crashes before the first step, and then withdraws its charter",
    11_840: "a member whom all the others have left is restored, and signs a step anew",
    1_012_984: "a cheat goes on in spite of its yes, and turns up a card with the absentee",
    1_013_384: "the maker withdraws the charter of a game that begins with new card keys",
    1_018_954: "one member opens its hand for the check and goes, as the other concedes",
    1_019_099: "all leave, and then a cheat signs an illegal entry",
    1_019_164: "a voter restarts while its yes keeps out an entry, and must vote again",
}


@pytest.mark.parametrize("seed", [0, 1, 2, *RARE], ids=RARE.get)
def test_a_game_passes(seed):
    assert simulate(seed)[f"game: {draw_plan(random.Random(seed), seed).game}"] == 1


@pytest.mark.long
def test_a_batch_passes_and_meets_the_faults():
    counts = Counter()
    for seed in BATCH:
        print(f"python -m tests.simulator --seed {seed}")
        counts.update(simulate(seed))
    expected = {
        *(f"game: {game}" for game in ("lotus", "powwow", "wahoo")),
        "messages lost",
        "messages duplicated",
        "partitions",
        "partial partitions",
        "crashes that lost writes",
        "crashes between store and send",
        "ballots refused",
        "takeovers: lotus",
        "takeovers: powwow",
        "returns after being voted out",
        "spectators",
        "outcome: halted",
        "lobby: a guest leaves",
        "lobby: the maker cancels",
        "charters withdrawn",
        "restores from a backup",
        "rematches given up for another",
        *(f"dice: {policy}" for policy in ("fair", "real", "mixed")),
        *("format: 1", "format: 2", "cheats: 2", "members: 5", "members: 6"),
        *("leaves", "returns", "returns with cards", "second deals", "take-backs"),
        "ballots superseded",
        "throws with a picture",
        "rolls that stood through a leave or a return",
    }
    assert expected - set(+counts) == set()


def test_a_quarter_of_the_tables_have_five_or_six_members():
    plans = [draw_plan(random.Random(seed)) for seed in range(5000)]
    assert sum(len(plan.seats) >= 5 for plan in plans) >= 5000 / 4


def test_a_seed_always_gives_the_same_game(capsys):
    stories = [(main(["--seed", "1"]), capsys.readouterr().out) for _ in range(2)]
    assert stories[0] == stories[1]
    assert "stores seal" in stories[0][1]


@pytest.mark.long
def test_a_race_goes_on_with_its_cards_up_through_take_backs_and_leaves():
    board = GAMES["powwow"].options[0].default | {"track": 6, "stone_spaces": [1]}
    options = {"board": board | {"moccasin_spaces": [3]}, "race_on": True}
    mishaps = (*((step, "take-back") for step in range(12, 90, 5)), (45, "leave"))
    for seed in range(12):
        simulate(seed, plan=Plan("powwow", options, (1, 1), mishaps, returns=True))


def test_two_concessions_that_cross_give_one_result():
    plan = Plan("lotus", {}, (1, 1), ((5, "partition"), (5, "concession")), loss=0.2)
    outcomes = sum((simulate(seed, plan=plan) for seed in range(20)), Counter())
    assert outcomes["outcome: conceded"] == 20


def test_a_swap_signed_twice_halts_and_would_leak_a_card_if_nobody_waited(monkeypatch):
    equivocate = Cheat._equivocation

    def in_a_swap(cheat, entry):
        moved = isinstance(entry, Entry) and isinstance(entry.body, Move)
        return equivocate(cheat, entry) if moved and cheat.log.position.deck.chores else None

    monkeypatch.setattr(Cheat, "_equivocation", in_a_swap)
    plan = Plan("powwow", {}, (1, 1, 1), ((1, "equivocation"), (9999, "cut")), cheats=(0,))
    with monkeypatch.context() as hasty, pytest.raises(BrokenGuaranteeError, match="leaked"):
        hasty.setattr("fairtable_protocol.steps.showing.ShowStep.first", ())
        for seed in range(7, 100):
            simulate(seed, plan=plan)
    assert simulate(seed, plan=plan)["outcome: halted"] == 1


def send_before_storing(monkeypatch):
    monkeypatch.setattr(Machine, "duties", lambda self: (self.send, Table.store))


def store_without_syncing(monkeypatch):
    monkeypatch.setattr(Participant, "_publish", lambda self, *args: self._ingest.add(*args))


def close_in_spite_of_a_yes(monkeypatch):
    monkeypatch.setattr(Ingest, "_would_break_promise", lambda self, entry: False)


def judge_early_entries_at_once(monkeypatch):
    monkeypatch.setattr(Chain, "link_at", lambda self, step, _: self.links.get(step, self.open))


def never_catch_up(monkeypatch):
    monkeypatch.setattr(Replica, "_fetch", lambda *args: None)


def skip_hand_shuffles(monkeypatch):
    showing = card_planning.showing
    monkeypatch.setattr(card_planning, "showing", lambda *args, **more: showing(*args, **more)[:1])
    # The validator would refuse a second viewer, so it has to forget the first.
    monkeypatch.setattr("fairtable_protocol.steps.showing.ShowStep.check", lambda *args: None)


def sign_after_three_seconds_alone(monkeypatch):
    monkeypatch.setattr(
        Recovery, "is_over", lambda self, peers, now, promised: now >= self.grace_ends
    )


def keep_two_rematches_apart(monkeypatch):
    monkeypatch.setattr(RematchOffers, "better_than", lambda *args: None)


def keep_a_vanished_guests_seat(monkeypatch):
    monkeypatch.setattr(TableMachine, "_drop_silent_guests", lambda *args: None)


def assert_caught(plan, complaint):
    with pytest.raises(BrokenGuaranteeError, match=complaint):
        for seed in range(30):
            simulate(seed, plan=plan)


def lotus(mishap, **weather):
    """The same mishap at every step, so that a planted fault soon meets its occasion."""
    return Plan("lotus", {}, (1, 1, 1), tuple((step, mishap) for step in range(30)), **weather)


RESTORED = Plan("lotus", {}, (1, 1), ((20, "restore"),))
TWO_REMATCHES = Plan("lotus", {}, (1, 1, 1), (), rematch=("two at once",))
A_STRANGER = Plan("lotus", {}, (1, 1, 1), (), lobby=("a stranger vanishes",))


@pytest.mark.parametrize(
    ("plan", "occasion"),
    [
        (RESTORED, "restores from a backup"),
        (TWO_REMATCHES, "rematches given up for another"),
        (A_STRANGER, "charters withdrawn"),
    ],
)
def test_the_plans_for_planted_faults_pass_without_them(plan, occasion):
    assert sum(simulate(seed, plan=plan)[occasion] for seed in range(8)) > 0


@pytest.mark.parametrize(
    ("plant", "plan", "complaint"),
    [
        (send_before_storing, lotus("crash"), "sent something that it had not stored"),
        (store_without_syncing, lotus("crash"), "sent something that it had not stored"),
        (close_in_spite_of_a_yes, lotus("ballot"), "went on in spite of its yes"),
        (judge_early_entries_at_once, lotus("cut", delay=0.2), "blamed honest"),
        (never_catch_up, lotus("cut", loss=0.2), "came to no one end"),
        (skip_hand_shuffles, Plan("powwow", {}, (1, 1, 1), ()), "a card leaked"),
        (sign_after_three_seconds_alone, RESTORED, "contradicted itself|diverged"),
        (keep_two_rematches_apart, TWO_REMATCHES, "the rematch split"),
        (keep_a_vanished_guests_seat, A_STRANGER, "the game never began"),
    ],
)
def test_a_planted_fault_is_caught(monkeypatch, plant, plan, complaint):
    plant(monkeypatch)
    assert_caught(plan, complaint)


def test_a_failure_prints_its_seed_and_how_to_rerun_it(monkeypatch, capsys):
    never_catch_up(monkeypatch)
    assert main(["--games", "3", "--jobs", "1"]) == 1
    assert "failed. Rerun it: python -m tests.simulator --seed " in capsys.readouterr().out


def test_a_run_goes_on_past_a_failure_and_gives_every_fifth_game_secrets(monkeypatch, capsys):
    monkeypatch.setattr(batch, "simulate", lambda seed, verbose: {f"seed {seed}": 6 // seed})
    assert main(["--games", "5", "--all", "--jobs", "1"]) == 1
    printed = capsys.readouterr().out
    assert "  seed 1000004\n" in printed
    assert printed.endswith("4 of 5 games passed.\nFailed seeds: 0\n")


def test_several_processes_count_what_one_does():
    def counted(jobs):
        words = "-m", "tests.simulator", "--games", "2", "--first-seed", "1", "--jobs", jobs
        printed = subprocess.check_output([sys.executable, *words], cwd=ROOT, text=True)
        return [line for line in printed.splitlines() if "CPU" not in line]

    alone = counted("1")
    assert alone[-1] == "2 of 2 games passed."
    assert counted("2") == alone
