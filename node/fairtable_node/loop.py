"""The event loop that a node runs on."""

import asyncio
import gc
from collections.abc import Coroutine
from typing import TypeVar

T = TypeVar("T")


def run_loop(work: Coroutine[None, None, T]) -> T:
    # The modules loaded so far stay for good, and searching them for garbage would now and then
    # hold up a move for 30 ms.
    gc.freeze()
    # Windows' default loop cannot watch ZeroMQ's sockets.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(work)
