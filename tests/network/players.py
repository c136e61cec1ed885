"""Nodes on the test network, and the games that they play there."""

import json
import signal
from contextlib import contextmanager

from fairtable_node.cli.logs import audit_file
from tests.e2e.nodes import Node, run

EVERY_INTERFACE = "0.0.0.0"
AUTO = ("--auto", "easy")
# Slow enough that a test can step in long before the end.
PACED = (*AUTO, "--pace", 0.03)


class Player(Node):
    def __init__(self, folder, name, host):
        super().__init__(folder, name, prefix=host.prefix, listen=EVERY_INTERFACE, isolated=True)
        self.host = host

    def look(self, *words):
        done = run("nearby", "--listen", self.listen, *words, prefix=self.prefix)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout) if "--json" in words else done.stdout

    @contextmanager
    def asleep(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)


def seat(maker, *guests, options=AUTO):
    """Begins a game of Lotus by invite."""
    maker.start("new", "lotus", "--players", 1 + len(guests), *options)
    for guest in guests:
        guest.start("join", maker.invite, *options)
    for each in (maker, *guests):
        each.wait_for_step(0)


def finish(*players):
    """Everyone reaches the same end, which audits as valid with nobody voted out."""
    first, *others = (each.finish() for each in players)
    assert all(other == first for other in others)
    report = audit_file(players[-1].export(), quiet=True)
    assert (report.verdict, report.head) == ("valid", first["head"])
    assert not report.takeovers
    return report
