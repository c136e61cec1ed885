"""What every device reports, whatever it is and however it is connected."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol, TypeAlias

Source = Literal["serial", "plain", "pixels", "camera"]
# The log takes no larger picture of a throw.
MAX_PICTURE_BYTES = 32_000
# More dice than this in a camera's picture are never a throw.
MAX_DICE_SIGHTED = 12


class DeviceError(ValueError):
    """A device is named wrongly or cannot be used. The message says what to do."""


@dataclass(frozen=True)
class Connected:
    kind: Literal["tray", "board", "camera"]
    name: str
    layout: str | None = None


@dataclass(frozen=True)
class Disconnected:
    """The link keeps trying. `reason` says what is wrong and what to do about it."""

    reason: str


@dataclass(frozen=True)
class Ended(Disconnected):
    """A video file is over, or cannot be played. This link does not try again."""

    failed: bool


@dataclass(frozen=True)
class Rolled:
    faces: tuple[int, ...]
    # When the roll first arrived, by `time.monotonic`. None if it may predate the connection.
    at: float | None
    # From a camera: the dice alone, as a JPEG, and what it read if the player corrected that.
    picture: bytes | None = None
    read_as: tuple[int, ...] | None = None


@dataclass(frozen=True)
class Cocked:
    """A die came to rest unreadable."""


@dataclass(frozen=True)
class Sensed:
    """How many pieces stand on each sensor, in the order of the wiring."""

    counts: tuple[int, ...]


@dataclass(frozen=True)
class Unread:
    """A line that plain mode did not take for a throw. It is printable."""

    line: str


# Only "thrown" counts by itself, and "unsure" once a player has confirmed it. The others are no
# throws: the wrong number of dice, only some or none of them moved, no dice, a hand, no rest.
Verdict = Literal["thrown", "unsure", "miscounted", "partly", "lying", "bare", "hand", "restless"]


class SightedDie(NamedTuple):
    face: int
    # Left, top, right and bottom, in pixels.
    box: tuple[float, float, float, float]
    sure: bool


@dataclass(frozen=True)
class Sighted:
    """What a camera made of its picture, once that had stopped moving."""

    verdict: Verdict
    # When the dice came to rest, by `time.monotonic`.
    at: float
    dice: tuple[SightedDie, ...] = ()
    # The picture's width and height.
    size: tuple[int, int] = (0, 0)
    # JPEGs of a throw: the whole picture, which no other node gets, and the dice alone.
    still: bytes | None = None
    picture: bytes | None = None

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(die.face for die in self.dice)


DeviceEvent: TypeAlias = Connected | Disconnected | Rolled | Cocked | Sensed | Unread | Sighted
# Called on the device's own thread.
OnEvent: TypeAlias = Callable[[DeviceEvent], None]
# Gives the patterns of the lines that are throws in plain mode. It is called on that thread too.
ThrowLines: TypeAlias = Callable[[], Sequence[str]]
# Gives the number of dice that the game waits for, or 0. A camera calls it on its thread.
DiceDue: TypeAlias = Callable[[], int]


class Device(Protocol):
    @property
    def source(self) -> Source: ...

    def light(self, sensors: Sequence[bool]) -> None:
        """Never blocks. A device without lights ignores it."""

    def close(self) -> None: ...
