"""Keeps a serial port open on a thread of its own, and carries a dialogue over it."""

import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

import serial

from fairtable_hardware.device import Connected, DeviceEvent, Disconnected, OnEvent, Source
from fairtable_hardware.dialogue import SILENT, Dialogue, LineDialogue, PlainDialogue, SilenceError
from fairtable_hardware.lines import BAUD, MAX_LINE_BYTES, frame
from fairtable_hardware.ports import Finder, why_not_opened

if sys.platform == "win32":
    _PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError)
else:
    import termios

    # A SerialException is an OSError, but this is not. A refused baud rate is a ValueError.
    _PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError, termios.error)

READ_SECONDS = 0.02
READ_BYTES = 4096
WRITE_SECONDS = 2
RETRY_SECONDS = 0.5
CLOSE_SECONDS = 0.5
# An LED line is not acknowledged, so one that was damaged is made good by the next.
RELIGHT_SECONDS = 2
_LIGHTS_IN_A_LINE = MAX_LINE_BYTES - len("$LED,*0000")

UNPLUGGED = "The device was unplugged. Plug it in again to carry on."


class SerialLink:
    def __init__(self, port: str, on_event: OnEvent, *, plain_baud: int | None = None) -> None:
        self.source: Source = "plain" if plain_baud else "serial"
        self._baud = plain_baud or BAUD
        self._dialogue: Dialogue = PlainDialogue() if plain_baud else LineDialogue()
        self._finder = Finder(port)
        self._on_event = on_event
        self._problem: Disconnected | None = None
        self._is_board = False
        self._lights = self._lights_sent = b""
        self._relight_at = 0.0
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name=f"device {port}", daemon=True)
        self._thread.start()

    def light(self, sensors: Sequence[bool]) -> None:
        self._lights = frame("LED", "".join("01"[lit] for lit in sensors[:_LIGHTS_IN_A_LINE]))

    def close(self) -> None:
        self._closed.set()
        # The short wait frees the port for whoever opens it next.
        if threading.current_thread() is not self._thread:
            self._thread.join(CLOSE_SECONDS)

    def _run(self) -> None:
        while not self._closed.is_set():
            self._tell(Disconnected(self._use(self._finder.locate())))
            self._closed.wait(RETRY_SECONDS)

    def _use(self, name: str) -> str:
        """Returns why the port could not be used any longer."""
        try:
            # DTR is left as pyserial sets it: a Pico needs it on, and a pty has none to set.
            port = serial.serial_for_url(
                name, self._baud, timeout=READ_SECONDS, write_timeout=WRITE_SECONDS, exclusive=True
            )
        except _PORT_ERRORS as error:
            return why_not_opened(name, error)
        try:
            self._finder.remember(name)
            self._converse(port)
        except _PORT_ERRORS as error:
            return SILENT if isinstance(error, SilenceError) else UNPLUGGED
        finally:
            with suppress(*_PORT_ERRORS):
                port.close()
        return "It is no longer used."

    def _converse(self, port: serial.Serial) -> None:
        self._is_board = False
        self._dialogue.begin(time.monotonic())
        while not self._closed.is_set():
            reply = self._dialogue.hear(port.read(READ_BYTES), time.monotonic())
            # Before the write, which may fail: a roll that has been heard is not heard again.
            for event in reply.events:
                self._tell(event)
            if send := reply.send + self._new_lights():
                port.write(send)

    def _new_lights(self) -> bytes:
        lights, now = self._lights, time.monotonic()
        if not self._is_board or (lights == self._lights_sent and now < self._relight_at):
            return b""
        self._lights_sent, self._relight_at = lights, now + RELIGHT_SECONDS
        return lights

    def _tell(self, event: DeviceEvent) -> None:
        if self._closed.is_set() or event == self._problem:
            return
        if isinstance(event, Connected):
            self._is_board, self._lights_sent = event.kind == "board", b""
        self._problem = event if isinstance(event, Disconnected) else None
        self._on_event(event)
