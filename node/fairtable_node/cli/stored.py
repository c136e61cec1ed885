"""The commands that list and export stored tables."""

from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Annotated

from typer import Option

from fairtable_node.cli import arguments as a
from fairtable_node.cli.output import complain, our_stdout, say, say_json, who_won
from fairtable_node.storage.folder import check_output, default_folder
from fairtable_node.storage.rows import StoredTable
from fairtable_node.storage.store import Store


def tables(
    as_json: a.AsJson = False,
    data: a.Data = None,
    game_file: a.GameFiles = None,
) -> None:
    """List the stored tables, the latest first."""
    a.add_games(game_file)
    with closing(Store(data or default_folder(), only_to_read=True)) as store:
        stored = store.tables()
    if as_json:
        say_json([_summary(table) for table in stored])
        return
    if not stored:
        say("There are no tables yet. Run `fairtable` to make one.")
    width = max((len(table.game or "") for table in stored), default=0)
    for table in stored:
        when = datetime.fromtimestamp(table.updated).strftime("%Y-%m-%d %H:%M")
        winners = table.progress.winners
        result = "" if winners is None else f". {who_won(table.names, winners)}"
        people = ", ".join(table.names) + result
        say(f"{table.id[:8]}  {when}  {table.game or '':{width}}  {table.status:8} {people}")
        if table.problem is not None:
            say(f"{'':10}{table.problem.text}")


def _summary(table: StoredTable) -> dict[str, object]:
    return {
        "id": table.id,
        "game": table.game,
        "names": table.names,
        "status": table.status,
        "steps": table.progress.steps,
        "winners": table.progress.winners,
        "updated": int(table.updated),
        "problem": table.problem and table.problem.text,
    }


def export(
    table: a.TableId = None,
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="FILE", help="Default: standard output.")
    ] = None,
    data: a.Data = None,
    game_file: a.GameFiles = None,
) -> None:
    """Write a table's log, for anyone to audit."""
    a.add_games(game_file)
    folder = data or default_folder()
    with closing(Store(folder, only_to_read=True)) as store:
        exported = store.export(table)
    if output is None or str(output) == "-":
        our_stdout().write(exported.text)
        our_stdout().flush()
    else:
        check_output(output, folder)
        output.write_text(exported.text, encoding="utf-8", newline="\n")
    if exported.warning is not None:
        complain(exported.warning.text)
