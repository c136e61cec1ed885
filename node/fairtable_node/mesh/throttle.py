"""Keeps a peer from using up the node's time with messages that lead to nothing."""

import time
from collections import defaultdict
from collections.abc import Callable

from fairtable_protocol.allowance import Allowance

# In seconds of this thread's time. Pings and honest catching up need far less.
WASTE_BURST = 0.5
WASTE_PER_SECOND = 0.2


class Throttle:
    def __init__(self) -> None:
        self._allowances: defaultdict[str, Allowance] = defaultdict(
            lambda: Allowance(WASTE_BURST, WASTE_PER_SECOND)
        )

    def run(self, key: str, handle: Callable[[], bool]) -> None:
        """Calls `handle`, which says whether the log grew, unless `key` has wasted its share.

        Dropping a message is safe: whatever it held is fetched or said again later.
        """
        allowance = self._allowances[key]
        if allowance.left(time.monotonic()) > 0:
            started = time.thread_time()
            if not handle():
                allowance.spend(time.monotonic(), time.thread_time() - started)
