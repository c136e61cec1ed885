"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fairtable_games.catalogue import LATEST, find_latest
from fairtable_games.options import MAX_FILE_CHARACTERS
from fairtable_node.cli.output import CallError, complain, reserve_stdout
from fairtable_node.loading import expanded
from fairtable_node.plugins import LOADER, load_games
from fairtable_node.plugins.watchdog import Watchdog

GameId = Annotated[
    str, Argument(metavar="GAME", help=f"One of {', '.join(LATEST)}, or a game that you added.")
]
GameFiles = Annotated[
    list[Path] | None,
    Option(
        "--game-file",
        metavar="FILE",
        help="Add the game in this Python file. May be repeated.",
    ),
]
TableId = Annotated[
    str | None, Argument(metavar="[TABLE]", help="The start of a table's id. Default: the latest.")
]
Players = Annotated[int, Option("--players", metavar="N", help="The number of seats.")]
GameOptions = Annotated[
    list[str] | None,
    Option("--option", metavar="KEY=VALUE", help="A rule of the game. May be repeated."),
]
Quick = Annotated[bool, Option("--quick", help="A shorter game: in Wahoo, two marbles, one out.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
ThrowLine = Annotated[
    list[str] | None,
    Option(
        metavar="PATTERN",
        help="In plain mode, a line that is a throw, such as 'Rolled: {face}'. May be repeated.",
    ),
]
NoBrowser = Annotated[bool, Option("--no-browser", help="Only print the page's address.")]
Data = Annotated[
    Path | None,
    Option(
        "--data", metavar="DIR", envvar="FAIRTABLE_DATA", help="Where keys and tables are kept."
    ),
]


def add_games(files: list[Path] | None) -> None:
    """Loads the plug-ins. A broken one is reported, and the command goes on without it."""
    for file in files or ():
        if not expanded(file).is_file():
            raise CallError(f"There is no file {file}. Give --game-file a game's Python file.")
    LOADER.watchdog = LOADER.watchdog or Watchdog()
    for problem in load_games(files or ()):
        complain(problem)
    if any(LOADER.games.fingerprint(game.id) for game in LOADER.games):
        reserve_stdout()


def read_options(
    game_id: str, pairs: list[str] | None, *, quick: bool = False
) -> dict[str, object]:
    game = find_latest(game_id)
    if quick and not game.quick:
        raise CallError(f"{game.title} has no quick game. Leave out --quick.")
    files = {option.key for option in game.options if option.kind == "file"}
    options: dict[str, object] = dict(game.quick if quick else ())
    for pair in pairs or ():
        key, equals, value = pair.partition("=")
        if not equals:
            raise CallError(f"Write an option as KEY=VALUE, such as --option {key:.40}=true.")
        key = key.strip().lower()
        options[key] = _text_of(Path(value.strip())) if key in files else value
    return options


def _text_of(path: Path) -> str:
    with expanded(path).open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(MAX_FILE_CHARACTERS + 1)
