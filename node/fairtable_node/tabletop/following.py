"""Reads along in the data folder of a running node, for a simulated device that plays."""

from pathlib import Path

from fairtable_node.storage import Store
from fairtable_protocol.encoding import decode
from fairtable_protocol.log import Log
from fairtable_protocol.records import RECORD


class Follower(Store):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._log: Log | None = None
        self._version = None
        self._serial = 0

    def latest(self) -> Log | None:
        """The log of the latest table, once it has begun. Each record is verified only once."""
        with self._explained():
            (version,) = self._db.execute("PRAGMA data_version").fetchone()
            if version != self._version:
                self._version = version
                self._read_on()
        return self._log

    def _read_on(self) -> None:
        table = next(iter(self.tables()), None)
        if table is None or (charter := table.papers.charter) is None:
            self._log = None
            return
        if self._log is None or self._log.charter != charter:
            self._log, self._serial = Log(charter), 0
        query = "SELECT serial, record FROM records WHERE handle = ? AND serial > ? ORDER BY serial"
        for serial, text in self._db.execute(query, (table.handle, self._serial)).fetchall():
            self._log.add(decode(RECORD, text))
            self._serial = serial
