"""The command line, called within the test's process because starting one is slow."""

import sys
from typing import NamedTuple

import pytest

from fairtable_node.cli import main
from tests.e2e.nodes import Node


@pytest.fixture
def fairtable(capsys, monkeypatch):
    def call(*words):
        monkeypatch.setattr(sys, "argv", ["fairtable", *map(str, words)])
        with pytest.raises(SystemExit) as ending:
            main()
        return Outcome(ending.value.code, *capsys.readouterr())

    return call


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """A node that has played a game, under a name that tries to steer the terminal."""
    node = Node(tmp_path_factory.mktemp("finished") / "data", "Zoë\x1b[2J\x9b\u202e[red]")
    try:
        node.start("new", "wahoo", "--players", 2, "--bots", 1, "--auto", "easy").finish()
    finally:
        node.kill()
    return node


@pytest.fixture(scope="session")
def log(finished):
    return finished.export()
