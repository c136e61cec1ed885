"""Runs a node until its game is over or its owner stops it."""

import asyncio
import threading
import webbrowser
from collections.abc import Awaitable, Callable
from contextlib import closing

import typer

from fairtable_node.cli.launch import Launch
from fairtable_node.cli.output import complain, discard_output, say, say_json, who_won
from fairtable_node.errors import NodeError
from fairtable_node.folder import default_folder, sole_use_of
from fairtable_node.node import Node
from fairtable_node.sitting.desk import CHANGED, Event
from fairtable_node.sitting.sitting import Sitting
from fairtable_node.storage import Store

_INTERRUPTED = 130

Opener = Callable[[Node], Sitting | Awaitable[Sitting]]


def run(launch: Launch, opener: Opener | None) -> None:
    settings, folder = launch.settings(), launch.data or default_folder()
    with sole_use_of(folder), closing(Store(folder)) as store:
        node = Node(store, settings)
        if launch.name is not None:
            node.rename(launch.name)
        # Windows' default loop cannot watch ZeroMQ's sockets.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            try:
                runner.run(_serve(node, launch, opener))
            except KeyboardInterrupt:
                raise typer.Exit(_INTERRUPTED) from None


async def _serve(node: Node, launch: Launch, opener: Opener | None) -> None:
    async with node.discovery.running():
        try:
            for port in node.settings.devices:
                node.rack.attach(port)
            if launch.headless and opener is not None:
                await _headless(node, opener)
            else:
                await _with_page(node, opener, browse=not launch.no_browser)
        finally:
            node.leave()
            node.rack.close()


async def _opened(node: Node, opener: Opener) -> Sitting:
    sitting = opener(node)
    return sitting if isinstance(sitting, Sitting) else await sitting


async def _until(node: Node, sitting: Sitting, condition: Callable[[], bool]) -> None:
    await node.until(lambda: sitting.failure is not None or condition())
    if sitting.failure is not None:
        raise NodeError(sitting.failure)


def _print_event(event: Event) -> None:
    try:
        if event is not CHANGED:
            say_json(event)
    except OSError as error:
        discard_output()
        raise NodeError(
            f"Cannot print events: {error.strerror}. `fairtable resume` carries on."
        ) from None


async def _headless(node: Node, opener: Opener) -> None:
    node.listeners.append(_print_event)
    sitting = await _opened(node, opener)
    await _until(node, sitting, lambda: sitting.play is not None and sitting.play.replica.done)
    assert sitting.play is not None
    log = sitting.play.log
    ending = {"table": log.charter.table, "head": log.position.head}
    if offence := log.halted_by:
        say_json({"event": "halted", **ending, "member": offence.member})
        name = log.charter.name_of(offence.member)
        raise NodeError(f"{name} signed {offence.reason}. `fairtable export` writes the proof.")
    if log.ending is not None and log.winners is None:
        say_json({"event": "claimed", **ending, "member": log.ending.author})
        raise NodeError(f"{log.charter.name_of(log.ending.author)} ended the table with a claim.")
    say_json({"event": "over", **ending, "winners": log.winners})


async def _with_page(node: Node, opener: Opener | None, *, browse: bool) -> None:
    # Imported late, since a headless node has no use for a web server.
    from fairtable_node.web.server import serving

    node.listeners.append(_Announcer(node))
    if opener is not None:
        sitting = await _opened(node, opener)
        if sitting.phase == "joining":
            complain("Looking for the table...")
        await _until(node, sitting, lambda: not _is_searching(sitting))
    async with serving(node) as address:
        say(f"Play at {address}")
        say("Press Ctrl-C to stop. Nothing is lost.")
        if browse:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        await asyncio.Event().wait()


def _is_searching(sitting: Sitting) -> bool:
    return sitting.phase == "joining" and not (sitting.joining and sitting.joining.knocking)


class _Announcer:
    """Tells the terminal the few things that matter there, each once."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._last: str | None = None

    def __call__(self, event: Event) -> None:
        news = self._news(event)
        if news is not None and news != self._last:
            self._last = news
            try:
                say(news)
            except OSError:
                # The page says it all too, so play need not stop with the terminal.
                discard_output()

    def _news(self, event: Event) -> str | None:
        sitting = self._node.sitting
        if sitting is None:
            return None
        if event["event"] == "invite":
            seats = sitting.desk.papers.charter is None
            return f"Invite{'' if seats else ' to watch'}: {event['invite']}"
        if event["event"] == "cheat":
            return f"{event['name']} signed {event['reason']}."
        if event["event"] == "knock":
            who = event["name"] or "A spectator"
            return f"{who} is knocking: answer in the page. Key words: {' '.join(event['words'])}"
        if event["event"] == "knocked":
            return f"Waiting to be let in. Key words: {' '.join(event['words'])}"
        if event["event"] == "takeover":
            if event["you"]:
                return "The others voted to go on without you. A bot took over, and you can watch."
            return f"The others voted to go on without {' and '.join(event['names'])}."
        if sitting.play is None:
            return None
        log = sitting.play.log
        return who_won(log.charter.seats, log.winners or ()) if log.final else sitting.failure
