"""The host's end of a port, byte by byte. It shares no code with the driver or the simulator."""

import binascii
import re

import serial

from tests.e2e.nodes import PATIENCE_SECONDS


def framed(text):
    return f"${text}*{binascii.crc_hqx(text.encode(), 0xFFFF):04X}\n".encode()


def unframed(line):
    match = re.fullmatch(rb"\$([^$*]*)\*[0-9A-F]{4}\r?\n", line)
    assert match and line.rstrip() == framed(match[1].decode()).rstrip(), line
    return match[1].decode()


class Host:
    def __init__(self, port):
        self._port = serial.serial_for_url(port, 115200, timeout=PATIENCE_SECONDS)
        self.write, self.close = self._port.write, self._port.close
        self.say("ID")
        self.greeting()

    def greeting(self):
        """Skips to the next HELLO, since opening or a reset may have cut a line in two."""
        for _ in range(PATIENCE_SECONDS):
            if (start := (line := self._line()).find(b"$HELLO")) >= 0:
                return unframed(line[start:])
        raise AssertionError("No HELLO came.")

    def say(self, text):
        self.write(framed(text))

    def hear(self):
        return unframed(self._line())

    def news(self, besides=None):
        """The next line that is neither BEAT nor the one named."""
        for _ in range(PATIENCE_SECONDS):
            if (line := self.hear()) not in ("BEAT", besides):
                return line
        raise AssertionError("The device has no news.")

    def until(self, word):
        """All but BEAT that comes before the next line with that word."""
        lines = []
        while (line := self.hear()).split(",")[0] != word:
            lines.append(line)
            assert len(lines) < PATIENCE_SECONDS, f"No {word} came, but {lines[-3:]}."
        return [line for line in lines if line != "BEAT"]

    def catch_up(self):
        """All that the device has said by now. It answers in order, so its HELLO marks the end."""
        self.say("ID")
        return self.until("HELLO")

    def _line(self):
        line = self._port.readline()
        assert line.endswith(b"\n"), "The device has fallen silent."
        return line
