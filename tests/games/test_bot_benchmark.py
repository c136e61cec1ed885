"""The benchmark behind docs/bots.md is too long for the suite, so this plays one game a table."""

import pytest

from tests.benchmarks.bots import EASY_TABLES, TABLES, match


@pytest.mark.parametrize(("game", "players"), [table[:2] for table in (*TABLES, *EASY_TABLES)])
def test_the_benchmark_can_play_each_of_its_tables(game, players, capsys):
    match(game, players, "easy", "random", 1)
    assert capsys.readouterr().out.startswith(f"{game}, {players} players: easy against random won")
