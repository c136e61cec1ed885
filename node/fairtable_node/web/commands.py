"""What the page can ask of its node. Each is the JSON body of a POST to `api/NAME`."""

import secrets
import time
from abc import abstractmethod
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from fairtable_node.devices.consent import Answer
from fairtable_node.devices.readings import ReadingAnswer, answer_reading
from fairtable_node.devices.tray import dice_due
from fairtable_node.node import Node
from fairtable_node.room.phones import seats_of_people
from fairtable_node.views import take_backs
from fairtable_node.views.chat import byline
from fairtable_node.web.command import Command, present
from fairtable_node.web.outside_commands import OUTSIDE_COMMANDS
from fairtable_node.web.room_commands import ROOM_COMMANDS
from fairtable_protocol.errors import CannotActError
from fairtable_protocol.lifecycle import commands
from fairtable_protocol.lifecycle.metadata import TableMetadata
from fairtable_protocol.lifecycle.play import Play
from fairtable_protocol.takeover.outcomes import undone
from fairtable_protocol.wire.charter import DicePolicy
from fairtable_protocol.wire.encoding import FORMAT
from fairtable_protocol.wire.messages import MAX_CHAT_CHARACTERS


class Named(Command):
    name: str = ""
    # Further people who play at this node.
    others: tuple[str, ...] = ()
    # The ids of the people in the room who play, and whether the owner has a seat as well.
    phones: tuple[str, ...] = ()
    here: bool = True

    def run(self, node: Node) -> None:
        if self.name.strip():
            node.rename(self.name)


class New(Named):
    game: str
    players: int
    options: dict[str, JsonValue] = {}
    dice: DicePolicy = "fair"
    bots: int = 0
    level: str = "easy"
    # The log format. Release 0.1.0 can sit only at a table of format 1.
    format: Annotated[int, Field(ge=1, le=FORMAT)] = FORMAT

    def run(self, node: Node) -> None:
        super().run(node)
        node.new(
            self.game,
            self.players,
            self.options,
            dice=self.dice,
            bots=self.bots,
            level=self.level,
            others=self.others,
            phones=self.phones,
            here=self.here,
            log_format=self.format,
        )


class Join(Named):
    invite: str
    watch: bool = False

    def run(self, node: Node) -> None:
        super().run(node)
        node.join(
            self.invite, watch=self.watch, others=self.others, phones=self.phones, here=self.here
        )


class Resume(Command):
    table: str

    def run(self, node: Node) -> None:
        node.resume(self.table)


class Leave(Command):
    def run(self, node: Node) -> None:
        node.leave()


class Shutdown(Command):
    """The page's Quit. It stops the node as Ctrl-C does."""

    def run(self, node: Node) -> None:
        node.is_quitting = True
        node.changed()


class Knock(Named):
    key: str
    watch: bool = False

    def run(self, node: Node) -> None:
        super().run(node)
        node.knock(
            self.key, watch=self.watch, others=self.others, phones=self.phones, here=self.here
        )


class AtTable(Command):
    """One that the open table's state machine carries out."""

    def run(self, node: Node) -> None:
        present(node.table).command(self.for_table(present(node.metadata)))

    @abstractmethod
    def for_table(self, metadata: TableMetadata) -> commands.Command: ...


class Act(AtTable):
    step: int
    action: str
    # A stale tab may show the same step of the game before a rematch.
    table: str | None = None
    seat: int | None = None

    def is_for_seat(self, seat: int, play: Play) -> bool:
        meant = play.participant.implied_seat if self.seat is None else self.seat
        return seat == meant and seat in play.participant.turns

    def for_table(self, metadata: TableMetadata) -> commands.Command:
        if self.table not in (None, metadata.id):
            raise CannotActError("table.other", "That game is no longer open.")
        return commands.Act(step=self.step, action=self.action, seat=self.seat)


class Plain(AtTable):
    """One whose body is the machine's command as it stands. Subclasses inherit from both."""

    def for_table(self, metadata: TableMetadata) -> commands.Command:
        assert isinstance(self, commands.Command)
        return self


class Admit(Plain, commands.Admit):
    pass


class Bots(Plain, commands.SetBots):
    pass


class Ready(Plain, commands.SetReady):
    pass


class Vote(Plain, commands.Vote):
    pass


class Takeback(Plain, commands.AskTakeBack):
    def is_for_seat(self, seat: int, play: Play) -> bool:
        # Its yes is the whole computer's, so it must cost nobody else there a turn.
        return any(
            (offer.move.seat, offer.move.undo) == (seat, self.undo) and not offer.undoes_others_here
            for offer in take_backs.offers(play)
        )


class Consent(Plain, commands.AnswerTakeBack):
    pass


class Withdraw(Plain, commands.Withdraw):
    def is_for_seat(self, seat: int, play: Play) -> bool:
        promise = play.participant.voter.promise
        undo = promise.undo if promise else None
        return undo is not None and undone(play.log.position, undo).seat == seat


class Lend(Plain, commands.Lend):
    def is_for_seat(self, seat: int, play: Play) -> bool:
        return seat == self.seat

    def run(self, node: Node) -> None:
        super().run(node)
        # This was someone's own wish, so a phone's return must not undo it.
        metadata = present(node.metadata)
        node.phones.set_stand_in(metadata, seats_of_people(metadata).index(self.seat), False)


class Quit(Plain, commands.LeaveGame):
    """Gives up our seats. `Leave` only closes the table."""


class Return(Plain, commands.AskBack):
    pass


class Welcome(Plain, commands.AnswerReturn):
    pass


class Abandon(Plain, commands.Abandon):
    pass


class End(Plain, commands.End):
    pass


class Alone(Plain, commands.SignAlone):
    pass


class Say(AtTable):
    text: str
    # Its writer's. Without one, the computer speaks.
    seat: int | None = None

    def is_for_seat(self, seat: int, play: Play) -> bool:
        return seat == self.seat

    def for_table(self, metadata: TableMetadata) -> commands.Command:
        text, start = self.text.strip(), ""
        if metadata.charter and self.seat is not None and self.seat in seats_of_people(metadata):
            start = byline(metadata.charter, self.seat)
        most = MAX_CHAT_CHARACTERS - len(start)
        if not 1 <= len(text) <= most:
            raise CannotActError(
                "chat.length", "A message needs from 1 to {most} characters.", most=most
            )
        return commands.Say(text=start + text, serial=time.time_ns() // 1000)


class Device(Command):
    port: str
    use: bool

    def run(self, node: Node) -> None:
        (node.devices.add if self.use else node.devices.detach)(self.port)
        node.changed()


class ThrowLine(Command):
    port: str
    pattern: str
    use: bool

    def run(self, node: Node) -> None:
        node.devices.set_throw_line(self.port, self.pattern, use=self.use)
        node.changed()


class Ports(Command):
    def run(self, node: Node) -> None:
        node.devices.look_for_ports()
        node.changed()


class Offer(Command):
    step: int
    choice: str
    answer: Answer

    def is_for_seat(self, seat: int, play: Play) -> bool:
        return seat == play.participant.turn and self.answer in ("once", "cancel")

    def run(self, node: Node) -> None:
        present(node.bridge).answer(self.step, self.choice, self.answer)
        node.changed()


class Reading(Command):
    """Holds, confirms, corrects or discards what a camera read."""

    step: int
    answer: ReadingAnswer
    faces: tuple[Annotated[int, Field(ge=1, le=6)], ...] = ()

    def is_for_seat(self, seat: int, play: Play) -> bool:
        return seat == play.participant.turn and dice_due(play) > 0

    def run(self, node: Node) -> None:
        bridge, play = present(node.bridge), present(node.play)
        answer_reading(bridge, play, self.step, self.answer, self.faces)
        node.changed()


class Reconsider(Command):
    """Withdraws an "Always" or a "Never"."""

    member: int
    device: str

    def run(self, node: Node) -> None:
        present(node.bridge).consent.ask_again(self.member, self.device)
        node.changed()


class Arranged(Command):
    """The pieces on the board have the colours that the game had at this step."""

    step: int

    def run(self, node: Node) -> None:
        present(node.bridge).board.confirm(self.step)
        node.changed()


class Setup(Command):
    move: Literal["start", "back", "stop"]

    def run(self, node: Node) -> None:
        present(node.bridge).board.set_up(self.move)
        node.changed()


class Share(AtTable):
    share: bool

    def run(self, node: Node) -> None:
        super().run(node)
        if not self.share:
            node.phones.end_links(present(node.metadata))

    def for_table(self, metadata: TableMetadata) -> commands.Command:
        secret = metadata.sharing or secrets.token_hex(32)
        return commands.Share(secret=secret if self.share else None)


class Rematch(Command):
    def run(self, node: Node) -> None:
        node.rematch()


class Delete(Command):
    table: Annotated[str, Field(min_length=64)]

    def run(self, node: Node) -> None:
        node.delete(self.table)


COMMANDS: dict[str, type[Command]] = {
    command.__name__.lower(): command
    for group in (
        (New, Join, Knock, Resume, Rematch, Leave, Delete, Shutdown),
        (Admit, Bots, Ready, Share),
        (Act, Say, Vote, End, Alone),
        (Takeback, Consent, Withdraw, Lend, Quit, Return, Welcome, Abandon),
        (Device, ThrowLine, Ports, Offer, Reading, Reconsider, Arranged, Setup),
        ROOM_COMMANDS,
        OUTSIDE_COMMANDS,
    )
    for command in group
}
