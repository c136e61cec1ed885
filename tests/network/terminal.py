"""What a node with a page prints. Unlike a headless one, it outlasts its game."""

import subprocess
import threading
from contextlib import contextmanager

from tests.e2e.nodes import FAIRTABLE, PATIENCE_SECONDS


@contextmanager
def terminal_of(node, *words):
    """Gives a function that reads on to a line with some text, or to "" if none comes."""
    command = [*node.prefix, *FAIRTABLE, *words, "--no-browser", "--data", node.folder]
    command += ["--name", node.name, "--listen", node.listen]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        watchdog = threading.Timer(PATIENCE_SECONDS, process.kill)
        watchdog.start()
        try:
            yield lambda text: next((line for line in process.stdout if text in line), "")
        finally:
            watchdog.cancel()
            process.kill()
