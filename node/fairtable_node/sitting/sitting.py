"""An open table, from the lobby to the end. It routes what arrives, and stops on a failure."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Literal

from fairtable_node.errors import USER_ERRORS
from fairtable_node.mesh.mesh import Mesh
from fairtable_node.papers import Papers, Progress, Status
from fairtable_node.sitting import door
from fairtable_node.sitting.autoplay import autoplay
from fairtable_node.sitting.desk import CHANGED, Desk, Event, Settings
from fairtable_node.sitting.joining import INVITER, Joining
from fairtable_node.sitting.play import Play
from fairtable_node.storage import Store
from fairtable_protocol.errors import CannotActError, RefusedError
from fairtable_protocol.invite import Invite, door_key
from fairtable_protocol.messages import (
    Addresses,
    Answer,
    Hello,
    Message,
    PlayMessage,
    decode_message,
)
from fairtable_protocol.replica import PING_SECONDS

Phase = Status | Literal["joining", "stopped"]


class Sitting:
    def __init__(
        self,
        store: Store,
        settings: Settings,
        papers: Papers,
        handle: int | None,
        emit: Callable[[Event], None],
    ) -> None:
        self.play: Play | None = None
        self.failure: str | None = None
        self._joining: Joining | None = None
        self._closed = False
        self._tasks: list[asyncio.Task[None]] = []
        self._changed = asyncio.Event()
        self._emit = emit
        identity, hosts = store.identity(), settings.listen.hosts()
        mesh = Mesh(papers.secrets.transport, self._on_frame, self._on_connect)
        self.desk = Desk(store, identity, settings, mesh, self._report, papers, handle, hosts)

    def start(self) -> None:
        desk = self.desk
        port = desk.mesh.listen(desk.settings.listen, desk.papers.port)
        if desk.papers.invite is not None and desk.handle is None:
            desk.papers = desk.papers.model_copy(update={"port": port})
        else:
            restarted = desk.handle is not None
            desk.save(port=port)
            self._follow_papers(restarted=restarted)
        if self.play is None and desk.papers.invite is not None:
            self._joining = Joining(desk, Invite.parse(desk.papers.invite))
        self._spawn(self._keep_time())

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            for task in self._tasks:
                task.cancel()
            self.desk.mesh.close()

    @property
    def phase(self) -> Phase:
        if self.failure is not None:
            return "stopped"
        if self.play is not None:
            return Progress.of(self.play.log).status
        return "joining" if self.desk.papers.terms is None else "lobby"

    @property
    def invite(self) -> Invite | None:
        """What to give a friend, while our door is open."""
        return self.desk.invite if self.desk.mesh.doors else None

    def act(self, step: int, choice: str) -> None:
        if self.play is None or self._closed:
            raise CannotActError("No game is being played.")
        with self._stopping_on_failure(but=CannotActError):
            self.play.act(step, choice)

    def _follow_papers(self, *, restarted: bool = False) -> None:
        """Opens the door and begins play, as soon as the papers allow each."""
        desk = self.desk
        charter = desk.papers.charter
        if self.play is not None:
            self.play.connect()
            return
        if not desk.mesh.doors and (desk.papers.lobby or (charter and desk.papers.application)):
            desk.mesh.doors = {door_key(desk.invite.secret).public}
            self._report({"event": "invite", "invite": str(desk.invite)})
        if charter is not None:
            self._joining = None
            self.play = Play(desk, charter, restarted=restarted)
            self._report({"event": "begin", "table": charter.table})
            self.play.tick()
            self._spawn(autoplay(desk, self.play, self._changed, self.play.act))

    def _on_connect(self, peer: str) -> None:
        with self._stopping_on_failure():
            if self._joining is not None and peer == INVITER:
                self._joining.say_hello()
            elif self.play is not None and peer in self.play.replica.peers:
                self.play.greet(peer)

    def _on_frame(self, peer: str, frame: bytes) -> None:
        if self._closed:
            return
        with self._stopping_on_failure():
            try:
                self._route(peer, decode_message(frame))
            except RefusedError as error:
                self._report({"event": "refused", "peer": peer, "reason": str(error)})

    def _route(self, peer: str, message: Message) -> None:
        play = self.play
        if play and peer in play.replica.peers and isinstance(message, PlayMessage | Addresses):
            play.receive(peer, message)
        elif self._joining and peer == INVITER and isinstance(message, Answer):
            self._joining.hear(message)
            self._follow_papers()
        elif self.desk.mesh.doors and "/" in peer and isinstance(message, Hello):
            answer = door.answer(self.desk, message)
            self._follow_papers()
            self.desk.send(peer, answer)
        else:
            raise RefusedError(f"its sender has no business sending a {message.type} now")

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(PING_SECONDS)
            self.desk.mesh.tick()
            if self._joining is not None:
                self._joining.say_hello()
            if self.play is not None:
                self.play.tick()
            self._report(CHANGED)

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        def finished(task: asyncio.Task[None]) -> None:
            if not task.cancelled():
                with self._stopping_on_failure():
                    task.result()

        self._tasks.append(asyncio.create_task(work))
        self._tasks[-1].add_done_callback(finished)

    def _report(self, event: Event) -> None:
        self._changed.set()
        self._emit(event)

    @contextmanager
    def _stopping_on_failure(self, but: type[Exception] | tuple[()] = ()) -> Iterator[None]:
        """After a failure memory may be ahead of the disk, so nothing more may be sent."""
        try:
            yield
        except but:
            raise
        except Exception as error:
            expected = isinstance(error, USER_ERRORS)
            self.failure = str(error) if expected else "Fairtable met a bug. Resume the table."
            self.close()
            self._emit(CHANGED)
            if not expected:
                raise
