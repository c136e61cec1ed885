"""Chat: signed, rate-limited, and never part of the log."""

from collections import deque
from typing import Annotated, Literal

from pydantic import Field

from fairtable_protocol.allowance import Allowance
from fairtable_protocol.charter import Charter
from fairtable_protocol.errors import RefusedError
from fairtable_protocol.signed import Signed

MAX_CHAT_CHARACTERS = 300
CHAT_BURST = 8
CHAT_PER_SECOND = 1.0
KEPT_LINES = 100


class Chat(Signed):
    purpose = "chat"

    type: Literal["chat"] = "chat"
    # Grows with each line of its author's, so that none can be played back or doubled by a relay.
    serial: Annotated[int, Field(ge=0, lt=2**53)]
    text: Annotated[str, Field(min_length=1, max_length=MAX_CHAT_CHARACTERS)]


class Conversation:
    def __init__(self, charter: Charter) -> None:
        self._charter = charter
        self.lines: deque[Chat] = deque(maxlen=KEPT_LINES)
        self.serials = [-1] * len(charter.members)
        self._allowances = [Allowance(CHAT_BURST, CHAT_PER_SECOND) for _ in charter.members]

    def add(self, chat: Chat, now: float) -> bool:
        """Whether `chat` was new. Raises `RefusedError`."""
        chat.check_signature(self._charter)
        if chat.serial <= self.serials[chat.author]:
            return False
        allowance = self._allowances[chat.author]
        if allowance.left(now) < 1:
            raise RefusedError("its author is chatting too fast")
        allowance.spend(now, 1)
        self.serials[chat.author] = chat.serial
        self.lines.append(chat)
        return True
