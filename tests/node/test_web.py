"""The page's server, and the guard in front of it."""

import asyncio
import functools
import json
import threading
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import aiohttp
import pytest
from yarl import URL

from fairtable_node.net.addresses import Listen
from fairtable_node.node import Node
from fairtable_node.settings import Settings
from fairtable_node.storage.store import Store
from fairtable_node.web.server import serving
from fairtable_node.web.site import MAX_REQUEST_BYTES
from fairtable_protocol.wire.messages import MAX_CHAT_CHARACTERS

SOLO = {"game": "wahoo", "players": 2, "bots": 1}


@pytest.fixture
def page(tmp_path):
    """A node and a client. `run` lends them an event loop, and bots never get to act."""
    with (
        closing(Store(tmp_path)) as store,
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
    ):
        node = Node(store, Settings(Listen("127.0.0.1"), pace=3600))
        server = serving(node)
        url = URL(runner.run(server.__aenter__()))
        ask = functools.partial(_ask, runner, url)
        yield SimpleNamespace(node=node, url=url, ask=ask, run=runner.run)
        node.leave()
        runner.run(server.__aexit__(None, None, None))


def _ask(runner, url, path, **options):
    async def ask():
        method = "POST" if options.keys() & {"json", "data"} else "GET"
        whole = f"{url.origin()}{path}" if path.startswith("/") else f"{url}{path}"
        async with aiohttp.request(method, URL(whole, encoded=True), **options) as answer:
            text = await answer.text()
            return SimpleNamespace(status=answer.status, headers=answer.headers, text=text)

    return runner.run(ask())


async def first_snapshot(url, **options):
    async with aiohttp.ClientSession() as session, session.ws_connect(url, **options) as events:
        return await events.receive_json()


def table_when(page, condition):
    async def follow():
        async with (
            asyncio.timeout(60),
            aiohttp.ClientSession() as session,
            session.ws_connect(page.url / "api/events") as events,
        ):
            while not condition(table := (await events.receive_json())["table"]):
                pass
            return table

    return page.run(follow())


def test_the_page_is_on_loopback_and_may_load_only_its_own_files(page):
    answer = page.ask("")
    assert (page.url.host, answer.status) == ("127.0.0.1", 200)
    policy = answer.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


def test_nothing_answers_without_the_whole_token(page):
    token = page.url.parts[1]
    for start in ("", "/" + "0" * len(token), f"/{token[:-1]}", f"/{token}0", "/%ff"):
        assert page.ask(f"{start}/").status == 403
        assert page.ask(f"{start}/api/events").status == 403
        assert page.ask(f"{start}/api/new", json=SOLO).status == 403
    assert page.node.table is None


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.invalid"},
        {"Host": "other.invalid", "Origin": "http://other.invalid"},
        {"Origin": "http://other.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_another_site_is_refused_even_with_the_token(page, headers):
    assert page.ask("api/new", json=SOLO, headers=headers).status == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        page.run(first_snapshot(page.url / "api/events", headers=headers))
    ours = page.run(first_snapshot(page.url / "api/events", origin=str(page.url.origin())))
    assert ours["table"] is None


@pytest.mark.parametrize("path", ["../server.py", "%2e%2e/server.py", "..%2fserver.py", "games"])
def test_only_the_pages_files_are_served(page, path):
    assert page.ask(path).status == 404


@pytest.mark.parametrize(
    ("command", "body", "status"),
    [
        ("new", b" " * (MAX_REQUEST_BYTES + 1), 413),
        ("new", b"[" * 10_000, 400),
        ("new", b"\xff", 400),
        ("new", b'{"game": "wahoo", "players": "2"}', 400),
        ("new", b'{"game": "wahoo", "players": 2, "options": {"board": [1]}}', 400),
        ("join", b'{"invite": "fairtable-"}', 400),
        ("resume", b'{"table": "ab"}', 400),
        ("act", b'{"step": 0, "action": "roll"}', 400),
        ("dance", b"{}", 404),
    ],
    ids=lambda value: f"{value!s:.20}",
)
def test_a_bad_command_changes_nothing(page, command, body, status):
    assert page.ask(f"api/{command}", data=body).status == status
    assert page.node.store.tables() == []


def first_move(page):
    assert page.ask("api/new", json=SOLO).status == 200
    table = page.run(first_snapshot(page.url / "api/events"))["table"]
    return {"step": table["step"], "action": table["actions"][0]}


def test_a_double_click_acts_once(page):
    move = first_move(page)
    assert page.ask("api/act", json=move).status == 200
    log = page.ask("api/export").text
    again = page.ask("api/act", json=move)
    assert again.status == 400
    assert "moved on" in again.text
    assert page.ask("api/export").text == log


def test_an_entry_that_could_not_be_stored_never_leaves_the_node(page, monkeypatch):
    move, sent = first_move(page), []
    log, table = page.ask("api/export").text, page.node.table
    page.node.play.presence.set_spectators(["ab" * 32])
    monkeypatch.setattr(table.mesh, "send", lambda peer, frame: sent.append(frame))
    page.node.store._db.connection.execute("PRAGMA query_only = ON")
    page.ask("api/act", json=move)
    assert "free some space" in table.machine.failure.text
    assert not [frame for frame in sent if b'"records"' in frame]
    assert page.ask("api/export").text == log


def test_a_hint_against_bots_is_a_legal_move(page):
    page.node.settings = replace(page.node.settings, pace=0)
    page.ask("api/new", json=SOLO | {"game": "powwow"})
    table = table_when(page, lambda table: table["actions"])
    if table["actions"] == ["roll"]:
        page.ask("api/act", json={"step": table["step"], "action": "roll"})
        table = table_when(page, lambda table: table["hint"])
    hint = json.loads(page.ask("api/hint").text)
    assert hint["step"] == table["step"]
    assert hint["action"] in table["actions"]


def test_a_download_is_verified_off_the_event_loop(page, monkeypatch):
    first_move(page)
    load, threads = Store.load, []
    monkeypatch.setattr(Store, "load", lambda *a: threads.append(threading.get_ident()) or load(*a))
    assert page.ask("api/export").text.startswith('{"type":"charter"')
    assert len(threads) == 1
    assert threads != [threading.get_ident()]


def test_a_snapshot_that_fails_is_said_and_the_updates_go_on(page, monkeypatch):
    async def follow():
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(page.url / "api/events") as events,
        ):
            with monkeypatch.context() as broken:
                broken.setattr(page.node.store, "latest", lambda most: 1 / 0)
                page.node.changed()
                while "fault" not in (told := await events.receive_json()):
                    pass
            page.node.changed()
            return told["fault"]["code"], (await events.receive_json())["role"]

    assert page.run(follow()) == ("page.fault", "owner")


def test_a_refusal_carries_a_code_beside_its_words(page):
    answer = json.loads(page.ask("api/act", json=first_move(page) | {"step": 999}).text)
    assert (answer["error"], answer["notice"]["code"]) == (
        "The game has moved on since then.",
        "act.stale",
    )


@pytest.mark.parametrize(
    "text", ["", " \n", "x" * (MAX_CHAT_CHARACTERS + 1)], ids=["empty", "blank", "long"]
)
def test_a_message_that_is_empty_or_too_long_is_refused_with_the_limit(page, text):
    page.ask("api/new", json=SOLO)
    answer = page.ask("api/say", json={"text": text})
    assert answer.status == 400
    assert f"A message needs from 1 to {MAX_CHAT_CHARACTERS} characters." in answer.text
