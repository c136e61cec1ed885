"""How a command that serves something stays up, and how it ends."""

import asyncio
import threading
import webbrowser
from collections.abc import Coroutine

import typer

_INTERRUPTED = 130


def run_until_interrupted(work: Coroutine[None, None, None]) -> None:
    # Windows' default loop cannot watch ZeroMQ's sockets.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        try:
            runner.run(work)
        except KeyboardInterrupt:
            raise typer.Exit(_INTERRUPTED) from None


async def keep_open(address: str, *, browse: bool) -> None:
    if browse:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    await asyncio.Event().wait()
