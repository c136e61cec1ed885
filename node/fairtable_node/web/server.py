"""Serves the page, takes its commands, and pushes it a snapshot after every change."""

import asyncio
import json
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from aiohttp import web
from pydantic import ValidationError

from fairtable_node.errors import USER_ERRORS
from fairtable_node.node import Node
from fairtable_node.sitting.desk import Event
from fairtable_node.web.commands import COMMANDS
from fairtable_node.web.guard import add_headers, guard
from fairtable_node.web.snapshot import snapshot
from fairtable_protocol.encoding import first_complaint
from fairtable_protocol.export import export_lines

MAX_REQUEST_BYTES = 64 * 1024
MAX_OPEN_PAGES = 32
_PAGE = Path(__file__).with_name("page")
# Spelled out, because Windows takes its own list from the registry, where it is often wrong.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_FRAME_SECONDS = 0.02


@asynccontextmanager
async def serving(node: Node) -> AsyncIterator[str]:
    """Yields the page's address. It stays the same across restarts, so an open tab reconnects."""
    token = node.store.secret("page-token", 16)
    listener = _bind(int(node.store.setting("page-port") or 0))
    port = listener.getsockname()[1]
    node.store.remember("page-port", str(port))
    handlers = _Handlers(node)
    app = web.Application(middlewares=[guard(token, port)], client_max_size=MAX_REQUEST_BYTES)
    app.on_response_prepare.append(add_headers)
    app.router.add_get("/{token}/api/events", handlers.events)
    app.router.add_get("/{token}/api/export", handlers.export)
    app.router.add_post("/{token}/api/{command}", handlers.command)
    app.router.add_get("/{token}/{file:.*}", handlers.file)
    app.router.add_get("/{token}", handlers.add_slash)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield f"http://127.0.0.1:{port}/{token}/"
    finally:
        await runner.cleanup()


def _bind(usual_port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", usual_port))
    except OSError:
        return socket.create_server(("127.0.0.1", 0))


class _Handlers:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._pages: set[asyncio.Event] = set()
        self._files = {p.relative_to(_PAGE).as_posix(): p for p in _PAGE.rglob("*.*")}
        node.listeners.append(self._wake_pages)

    def _wake_pages(self, event: Event) -> None:
        for changed in self._pages:
            changed.set()

    async def add_slash(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(f"{request.path}/")

    async def file(self, request: web.Request) -> web.Response:
        path = self._files.get(request.match_info["file"] or "index.html")
        if path is None or path.suffix not in _TYPES:
            raise web.HTTPNotFound
        body = path.read_bytes()
        return web.Response(body=body, content_type=_TYPES[path.suffix], charset="utf-8")

    async def command(self, request: web.Request) -> web.Response:
        command = COMMANDS.get(request.match_info["command"])
        if command is None:
            raise web.HTTPNotFound
        try:
            command.model_validate_json(await request.read()).run(self._node)
        except ValidationError as error:
            return web.json_response({"error": first_complaint(error)}, status=400)
        except USER_ERRORS as error:
            return web.json_response({"error": str(error)}, status=400)
        return web.json_response({})

    async def export(self, request: web.Request) -> web.Response:
        sitting = self._node.sitting
        if sitting is None or sitting.desk.handle is None or sitting.play is None:
            raise web.HTTPNotFound(text="No game is open.")
        charter = sitting.play.log.charter
        # After a failure, memory may hold an entry that was never stored and must not get out.
        stored = sitting.failure and self._node.store.log(sitting.desk.handle, charter)
        name = f"{charter.terms.game}-{charter.table[:8]}.jsonl"
        return web.Response(
            text="".join(export_lines(stored or sitting.play.log)),
            content_type="application/jsonl",
            headers={"Content-Disposition": f'attachment; filename="{name}"'},
        )

    async def events(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._pages) >= MAX_OPEN_PAGES:
            raise web.HTTPTooManyRequests(text="Too many tabs are open on this node.")
        page = web.WebSocketResponse(max_msg_size=1024, compress=False)
        await page.prepare(request)
        changed = asyncio.Event()
        self._pages.add(changed)
        pushing = asyncio.create_task(self._push(page, changed))
        try:
            await page.receive()
        finally:
            self._pages.remove(changed)
            pushing.cancel()
        return page

    async def _push(self, page: web.WebSocketResponse, changed: asyncio.Event) -> None:
        shown = None
        with suppress(ConnectionError):
            while True:
                changed.clear()
                if (text := json.dumps(snapshot(self._node))) != shown:
                    await page.send_str(shown := text)
                # Changes that come faster than a screen can show them are merged.
                await asyncio.sleep(_FRAME_SECONDS)
                await changed.wait()
