"""Real nodes on loopback: rematches, copies of a folder, and the log file."""

import shutil
import socket
import sqlite3
import time
from contextlib import closing

import pytest

from fairtable_node.net.addresses import Listen
from fairtable_node.storage.folder import DATABASE, LOG_FILE
from fairtable_protocol.lifecycle import play
from fairtable_protocol.lifecycle.commands import End
from fairtable_protocol.lifecycle.guest_lobby import GuestLobby
from fairtable_protocol.lifecycle.states import State
from fairtable_protocol.notices import notice
from tests.node.floods import on_a_loop, until


def state(node):
    return node.table.machine.state


def fixed_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return Listen("127.0.0.1", probe.getsockname()[1])


async def begin(ann, ben):
    ben.join(str(ann.new("lotus", 2, {}).machine.invite))
    await until(lambda: state(ann) is state(ben) is State.PLAYING)


async def finish(ann, ben):
    await begin(ann, ben)
    ann.table.command(End(kind="concession"))
    await until(lambda: state(ben) is State.ENDED)


@pytest.mark.parametrize("fixed", ["", "a", "b"])
def test_two_who_press_rematch_at_once_and_twice_meet_at_one_table(tmp_path, fixed):
    async def test(room):
        listens = {name: {"listen": fixed_port()} for name in fixed}
        ann, ben = nodes = [room.node(tmp_path / name, **listens.get(name, {})) for name in "ab"]
        await finish(ann, ben)
        first = ann.metadata.id
        for node in (*nodes, *nodes):
            node.rematch()
        assert state(ann) is state(ben) is State.HOSTING
        await until(lambda: all(state(n) is State.PLAYING and n.previous is None for n in nodes))
        for node in nodes:
            assert [table.id for table in node.store.tables()] == [ann.metadata.id, first]
            assert node.settings.listen.port in (0, node.metadata.port)

    on_a_loop(test)


def test_a_rematch_is_offered_again_after_a_restart_and_no_longer_once_it_is_left(tmp_path):
    async def test(room):
        ann, ben = (room.node(tmp_path / name) for name in "ab")
        await finish(ann, ben)

        def offered():
            return ben.play.offers.best(time.monotonic()) is not None

        ann.rematch()
        await until(offered)
        ann.leave()
        await until(lambda: not offered())
        ann.resume()
        await until(offered)

    on_a_loop(test)


def test_a_rematch_that_stopped_before_its_first_step_is_offered_again(tmp_path, monkeypatch):
    async def test(room):
        ann, ben = (room.node(tmp_path / name) for name in "ab")
        await finish(ann, ben)
        finished = ben.play
        # Ben takes his seat, but never gets the charter.
        monkeypatch.setattr(GuestLobby, "hear", lambda *_: None)
        ann.rematch()
        await until(lambda: finished.offers.best(time.monotonic()))
        ben.rematch()
        await until(lambda: state(ann) is State.STARTING)
        ann.table.machine.fail(notice("table.bug", "It stopped."))
        ann.resume()
        assert ann.play.log.position.step == 0
        assert ann.previous.machine.state is State.REMATCH

    on_a_loop(test)


def test_a_rematch_can_be_asked_for_again_when_its_maker_has_closed_it(tmp_path):
    async def test(room):
        ann, ben, cat = nodes = [room.node(tmp_path / name, auto="easy") for name in "abc"]
        invite = str(ann.new("lotus", 3, {}).machine.invite)
        ben.join(invite)
        cat.join(invite)
        await until(lambda: all(state(node) is State.ENDED for node in nodes))
        ann.rematch()
        await until(lambda: ben.play.offers.best(time.monotonic()))
        ben.rematch()
        await until(lambda: state(ben) is State.SEATED)
        ann.leave()
        await until(lambda: state(ben) is State.CLOSED)
        await until(lambda: not ben.previous.machine.play.offers.best(time.monotonic()))
        ben.rematch()
        assert state(ben) is State.HOSTING

    on_a_loop(test)


def test_a_table_that_the_first_release_adds_to_a_folder_is_the_latest(tmp_path):
    async def test(room):
        ann = room.node(tmp_path)
        ann.new("lotus", 2, {})
        handle = ann.new("wahoo", 2, {}).handle
        with closing(sqlite3.connect(tmp_path / DATABASE)) as db, db:
            db.execute("DELETE FROM extras WHERE handle = ?", (handle,))
        assert room.node(tmp_path).store.find(None).handle == handle

    on_a_loop(test)


def test_opening_the_open_lobby_again_sends_no_guest_away(tmp_path):
    async def test(room):
        ann, ben = (room.node(tmp_path / name) for name in "ab")
        table = ann.new("lotus", 3, {})
        invite = str(table.machine.invite)
        ben.join(invite)
        await until(lambda: state(ben) is State.SEATED)
        assert ann.resume() is ann.join(invite) is table

    on_a_loop(test)


def test_of_two_nodes_on_copies_of_one_folder_the_idle_one_says_why(tmp_path, monkeypatch):
    monkeypatch.setattr(play, "COPY_SECONDS", 1)

    async def test(room):
        ann, ben = (room.node(tmp_path / name) for name in "ab")
        await begin(ann, ben)
        twin = room.node(shutil.copytree(tmp_path / "b", tmp_path / "twin"))
        twin.resume()

        def warned():
            return [
                n
                for n in (ben, twin)
                if any(getattr(e, "code", "") == "wait.copy" for e in n.events)
            ]

        await until(warned)
        (idle,) = warned()
        assert state(idle) is State.RECOVERING
        (twin if idle is ben else ben).leave()
        await until(lambda: state(idle) is State.PLAYING)

    on_a_loop(test)


@pytest.mark.parametrize("verbose", [False, True])
def test_the_log_file_tells_what_happened_and_holds_no_secret(fairtable, tmp_path, verbose):
    game = ("new", "lotus", "--players", 2, "--bots", 1, "--auto", "easy", "--headless")
    outcome = fairtable(*game, "--data", tmp_path, *["--verbose"] * verbose)
    logged = (tmp_path / LOG_FILE).read_text(encoding="utf-8")
    assert "is in the state ended" in logged
    assert ("event='step'" in logged, outcome.err) == (verbose, logged if verbose else "")

    async def look(room):
        store = room.node(tmp_path).store
        metadata = store.find(None).metadata
        invite = outcome.out.partition("fairtable-")[2][:60]
        secrets = metadata.seed, store.setting("signing-key"), metadata.invite_secret.hex(), invite
        assert [secret for secret in secrets if secret in logged] == []

    on_a_loop(look)
