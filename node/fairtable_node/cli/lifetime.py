"""How a command that serves something stays up, and how it ends."""

import asyncio
import threading
import webbrowser
from collections.abc import Coroutine

import typer

from fairtable_node.loop import run_loop

_INTERRUPTED = 130


def run_until_interrupted(work: Coroutine[None, None, None]) -> None:
    try:
        run_loop(work)
    except KeyboardInterrupt:
        raise typer.Exit(_INTERRUPTED) from None


async def keep_open(address: str, *, browse: bool) -> None:
    if browse:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    await asyncio.Event().wait()
