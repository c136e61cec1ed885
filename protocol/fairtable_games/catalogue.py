"""The games on offer, and how a table's settings are checked against them."""

from typing import Any

from fairtable_games import lotus, powwow, wahoo
from fairtable_games.base import Bot, Game
from fairtable_games.options import Options, SetupError

GAMES: dict[str, Game] = {game.id: game for game in (wahoo.GAME, powwow.GAME, lotus.GAME)}


def find_game(name: str) -> Game:
    game = GAMES.get(name.strip().lower())
    if game is None:
        raise SetupError(f"There is no game {name!r:.40}. Choose from: {', '.join(GAMES)}.")
    return game


def find_bot(game: Game, level: str) -> Bot:
    bot = game.bots.get(level.strip().lower())
    if bot is None:
        raise SetupError(f"There is no bot {level!r:.40}. Choose from: {', '.join(game.bots)}.")
    return bot


def settle_options(game: Game, players: int, given: Options) -> dict[str, Any]:
    """Every option of `game` with its value: the given one, or else the default."""
    if players not in game.players:
        raise SetupError(
            f"{game.title} is for {game.players[0]} to {game.players[-1]} players, not {players}."
        )
    known = {option.key: option for option in game.options}
    values = {option.key: option.default for option in game.options}
    for name, value in given.items():
        option = known.get(name.strip().lower())
        if option is None:
            raise SetupError(
                f"{game.title} has no option {name!r:.40}. Choose from: {', '.join(known)}."
            )
        values[option.key] = option.read(value)
    return dict(game.complete(players, values))
