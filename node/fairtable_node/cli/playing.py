"""The commands that run a node."""

from importlib.metadata import version
from typing import Annotated, get_args

import typer
from typer import Argument, Option

from fairtable_node.cli import arguments as a
from fairtable_node.cli.output import CallError, say
from fairtable_node.cli.running import Launch, run
from fairtable_protocol.charter import DicePolicy


def start(
    context: typer.Context,
    data: a.Data = None,
    name: a.Name = None,
    listen: a.ListenOn = None,
    no_browser: a.NoBrowser = False,
    auto: a.Auto = None,
    pace: a.Pace = None,
    show_version: Annotated[bool, Option("--version", help="Print the version.")] = False,
) -> None:
    """Board games among friends, with no host. With no command, opens the page."""
    if show_version:
        say(f"fairtable {version('fairtable')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        run(Launch(data, name, listen, no_browser, auto, pace, headless=False), None)
        return
    for option in context.params:
        source = context.get_parameter_source(option)
        if source is not None and source.name == "COMMANDLINE":
            flag = "--" + option.replace("_", "-")
            raise CallError(f"Put {flag} after the command: fairtable COMMAND {flag} ...")


def new(
    game: a.GameId,
    players: a.Players,
    option: a.GameOptions = None,
    dice: Annotated[str, Option(metavar="POLICY", help="How dice are rolled.")] = "fair",
    bots: Annotated[int, Option(metavar="K", help="Seats for bots on this node.")] = 0,
    level: Annotated[str, Option("--level", metavar="LEVEL", help="The bots' level.")] = "easy",
    data: a.Data = None,
    name: a.Name = None,
    listen: a.ListenOn = None,
    no_browser: a.NoBrowser = False,
    auto: a.Auto = None,
    pace: a.Pace = None,
    headless: a.Headless = False,
) -> None:
    """Make a table and print its invite. Play starts when it is full."""
    options, policy = a.read_options(game, option), _dice_policy(dice)
    run(
        Launch(data, name, listen, no_browser, auto, pace, headless),
        lambda node: node.new(game, players, options, dice=policy, bots=bots, level=level),
    )


def _dice_policy(text: str) -> DicePolicy:
    policies: tuple[DicePolicy, ...] = get_args(DicePolicy)
    for policy in policies:
        if policy == text.strip().lower():
            return policy
    raise CallError(f"--dice cannot be {text!r:.40}. Choose from: {', '.join(policies)}.")


def join(
    invite: Annotated[list[str], Argument(metavar="INVITE", help="The invite you were sent.")],
    watch: Annotated[bool, Option("--watch", help="Watch, and take no seat.")] = False,
    data: a.Data = None,
    name: a.Name = None,
    listen: a.ListenOn = None,
    no_browser: a.NoBrowser = False,
    auto: a.Auto = None,
    pace: a.Pace = None,
    headless: a.Headless = False,
) -> None:
    """Take a seat at a friend's table, or watch."""
    # An invite that was wrapped on its way here arrives as several words.
    text = " ".join(invite)
    run(
        Launch(data, name, listen, no_browser, auto, pace, headless),
        lambda node: node.join(text, watch=watch),
    )


def resume(
    table: a.TableId = None,
    data: a.Data = None,
    name: a.Name = None,
    listen: a.ListenOn = None,
    no_browser: a.NoBrowser = False,
    auto: a.Auto = None,
    pace: a.Pace = None,
    headless: a.Headless = False,
) -> None:
    """Carry on a stored table."""
    run(Launch(data, name, listen, no_browser, auto, pace, headless), lambda n: n.resume(table))
