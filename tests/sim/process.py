"""Drives a real `fairtable device simulate`."""

import subprocess
import threading

from tests.e2e.nodes import FAIRTABLE, PATIENCE_SECONDS


class Simulated:
    def __init__(self, *words):
        self.process = subprocess.Popen(
            [*FAIRTABLE, "device", "simulate", *map(str, words)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.lines = []
        self._reader = threading.Thread(target=self.lines.extend, args=(self.process.stdout,))
        self._reader.start()

    @property
    def port(self):
        until(lambda: self.lines)
        return self.lines[0].strip()

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def did(self, verb):
        """The rest of each line that it has printed and that starts with `verb`."""
        return [line[len(verb) :].strip() for line in self.lines if line.startswith(verb)]

    def stop(self):
        self.process.terminate()
        self._reader.join()
        with self.process:
            assert "Traceback" not in "".join(self.lines), "".join(self.lines)


def until(condition):
    for _ in range(PATIENCE_SECONDS * 50):
        if found := condition():
            return found
        threading.Event().wait(0.02)
    raise AssertionError("It never happened.")
