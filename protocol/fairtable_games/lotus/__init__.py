"""Lotus, the race of stacks: its options and its entry in the catalogue."""

from fairtable_games.base import Game
from fairtable_games.bots import random
from fairtable_games.lotus.bots import easy
from fairtable_games.lotus.search import strong
from fairtable_games.lotus.state import start
from fairtable_games.options import Option

__all__ = ["GAME"]

_OPTIONS = (
    Option(
        "professional",
        "Professional rules",
        "A player with no free piece misses the turn, and may not move someone else's.",
        "flag",
        False,
    ),
    Option(
        "opening",
        "Two-piece opening",
        "In a game for two, the player who starts may move a second piece on the first turn.",
        "flag",
        True,
    ),
)

GAME = Game(
    id="lotus",
    title="Lotus",
    blurb="Race without dice: a piece moves as far as its stack is high, unless it is covered.",
    rules_version=1,
    players=range(2, 5),
    options=_OPTIONS,
    complete=lambda _players, options: options,
    start=start,
    bots={"random": random, "easy": easy, "strong": strong},
)
