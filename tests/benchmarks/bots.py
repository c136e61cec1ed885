"""How often a bot wins from one seat, with a 95% interval, and how long it thinks.

`python -m tests.benchmarks.bots` plays every match. To play one, name it, with any options:
`python -m tests.benchmarks.bots wahoo 4 strong easy 100 partners=true`.
"""

import random
import sys
import time
from math import sqrt

from fairtable_games.catalogue import find_game, settle_options
from fairtable_games.playout import play

# Each table, and how many games `strong` plays there against `random` and against `easy`.
TABLES = (
    ("wahoo", 4, 1000, 1000),
    ("lotus", 2, 400, 200),
    ("lotus", 4, 300, 200),
    ("powwow", 4, 400, 400),
)
# The games that have no `strong`.
EASY_TABLES = (("liars-dice", 4), ("crazy-eights", 2), ("crazy-eights", 4), ("hearts", 4))
EASY_GAMES = 400
_Z = 1.96


def wilson(wins, games):
    share, pull = wins / games, _Z * _Z / games
    half = _Z * sqrt(share * (1 - share) / games + pull / (4 * games))
    return tuple((share + pull / 2 + side * half) / (1 + pull) for side in (-1, 1))


def match(game_id, players, level, rivals, games, *settings):
    """Game n is seeded with n, and the bot sits in seat n modulo the number of players.

    With partners it plays both seats of the team.
    """
    game, thoughts, wins = find_game(game_id), [], 0
    options = settle_options(game, players, dict(each.split("=") for each in settings))

    def timed(view, chooser):
        started = time.thread_time()
        action = game.bots[level](view, chooser)
        if len(view.state.legal()) > 1:
            thoughts.append(time.thread_time() - started)
        return action

    for number in range(games):
        seat = number % players
        team = {seat, (seat + players // 2) % players} if options.get("partners") else {seat}
        bots = [timed if s in team else game.bots[rivals] for s in range(players)]
        *_, (_, _, end) = play(game, players, options, bots, random.Random(number))
        wins += seat in end.request.winners
    low, high = wilson(wins, games)
    print(
        f"{game_id}, {players} players: {level} against {rivals} won {wins} of {games}, "
        f"{wins / games:.1%} ({low:.1%} to {high:.1%}), "
        f"{1000 * sum(thoughts) / len(thoughts):.1f} ms a choice",
        flush=True,
    )


def main(words=()):
    if words:
        match(*(int(word) if word.isdigit() else word for word in words))
        return
    for *table, against_random, against_easy in TABLES:
        match(*table, "easy", "random", EASY_GAMES)
        match(*table, "strong", "random", against_random)
        match(*table, "strong", "easy", against_easy)
    for table in EASY_TABLES:
        match(*table, "easy", "random", EASY_GAMES)


if __name__ == "__main__":
    main(sys.argv[1:])
