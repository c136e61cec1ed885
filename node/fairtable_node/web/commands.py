"""What the page can ask of its node. Each is the JSON body of a POST to `api/NAME`."""

from abc import abstractmethod

from pydantic import JsonValue

from fairtable_node.node import Node
from fairtable_protocol.encoding import Model
from fairtable_protocol.errors import CannotActError


class Command(Model):
    @abstractmethod
    def run(self, node: Node) -> None: ...


class Named(Command):
    name: str = ""

    def run(self, node: Node) -> None:
        if self.name.strip():
            node.rename(self.name)


class New(Named):
    game: str
    players: int
    options: dict[str, JsonValue] = {}
    bots: int = 0
    level: str = "easy"

    def run(self, node: Node) -> None:
        super().run(node)
        node.new(self.game, self.players, self.options, bots=self.bots, level=self.level)


class Join(Named):
    invite: str
    watch: bool = False

    def run(self, node: Node) -> None:
        super().run(node)
        node.join(self.invite, watch=self.watch)


class Resume(Command):
    table: str

    def run(self, node: Node) -> None:
        node.resume(self.table)


class Leave(Command):
    def run(self, node: Node) -> None:
        node.leave()


class Act(Command):
    step: int
    action: str

    def run(self, node: Node) -> None:
        if node.sitting is None:
            raise CannotActError("No table is open.")
        node.sitting.act(self.step, self.action)


COMMANDS: dict[str, type[Command]] = {
    "new": New,
    "join": Join,
    "resume": Resume,
    "leave": Leave,
    "act": Act,
}
