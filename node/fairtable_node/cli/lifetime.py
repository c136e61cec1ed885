"""Keeps a page served until Ctrl-C, which Typer turns into the exit status 130."""

import asyncio
import threading
import webbrowser


async def keep_open(address: str, *, browse: bool) -> None:
    if browse:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    await asyncio.Event().wait()
