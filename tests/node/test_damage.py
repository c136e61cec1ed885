"""A data folder that is damaged, read-only, or holds tables from a later release."""

import json
import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from fairtable_games.registry import Registry
from fairtable_node.storage.folder import CERTIFICATE, DATABASE, LOG_FILE
from fairtable_node.storage.store import Store
from fairtable_protocol.lifecycle.commands import Act
from tests.node.floods import on_a_loop, until

SAMPLES = Path(__file__).parents[1] / "data" / "format-1"
RECORDED = json.loads((SAMPLES / "recorded.json").read_text(encoding="utf-8"))["tables"]
IDS = {name: table["table"] for name, table in RECORDED.items()}
# Of the sample's tables, the first to be made.
LOTUS = "WHERE handle = (SELECT min(handle) FROM tables)"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAMPLES / "folder", tmp_path / "folder")


def sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / DATABASE)) as database, database:
        return database.execute(statement, values).fetchall()


def spoil(folder, old, new):
    ((papers,),) = sql(folder, f"SELECT CAST(papers AS BLOB) FROM tables {LOTUS}")
    assert old in papers
    sql(folder, f"UPDATE tables SET papers = CAST(? AS TEXT) {LOTUS}", papers.replace(old, new))
    return json.loads(papers)["seed"]


def listed(fairtable, folder):
    outcome = fairtable("tables", "--json", "--data", folder)
    assert outcome.status == 0
    return {row["id"]: row for row in json.loads(outcome.out)}


def sample(name):
    return (SAMPLES / f"{name}.jsonl").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new", "status", "words"),
    [
        (b'"rules":1', b'"rules":7', "unsupported", "version 7 of the rules of lotus"),
        (b'"game":"lotus"', b'"game":"chess"', "unsupported", "the game chess"),
        (b'"format":1', b'"format":99,"novel":0', "unsupported", "log format 99"),
        (b'"game":"lotus"', rb'"game":"\ud800"', "damaged", "is damaged"),
        (b'"format":1', rb'"format":2,"features":["\ud800"]', "damaged", "is damaged"),
        (b'"dice":"fair"', b'"dice":7', "damaged", "is damaged"),
        (b'"professional"', b'"teleport"', "damaged", "is damaged"),
        (b'"name":"Ann"', b'"name":"A\xffn"', "damaged", "is damaged"),
        (b'"seed":"', b'"seed":"\xff', "damaged", "is damaged"),
    ],
)
def test_a_table_that_cannot_be_opened_spoils_nothing_else(
    fairtable, folder, old, new, status, words
):
    seed = spoil(folder, old, new)
    rows = listed(fairtable, folder)
    assert [row["status"] for row in rows.values()] == ["playing", "over", "over", status]
    assert words in rows[IDS["lotus"]]["problem"]
    assert "\ud800" not in json.dumps(rows, ensure_ascii=False)
    assert fairtable("export", IDS["wahoo"], "--data", folder).out == sample("wahoo")
    assert fairtable("resume", IDS["wahoo"], "--headless", "--data", folder).status == 0

    resumed = fairtable("resume", IDS["lotus"], "--headless", "--data", folder)
    exported = fairtable("export", IDS["lotus"], "--data", folder)
    assert (resumed.status, exported.status) == (1, 0)
    assert words in resumed.err
    assert words in exported.err
    assert exported.out.splitlines()[1:] == sample("lotus").splitlines()[1:]
    assert seed[:16] not in resumed.err + exported.err + fairtable("tables", "--data", folder).out

    async def delete(room):
        room.node(folder).delete(IDS["lotus"])

    on_a_loop(delete)
    assert len(listed(fairtable, folder)) == 3


@pytest.mark.parametrize("name", IDS)
def test_a_game_that_this_release_lacks_is_exported_as_one_that_has_it_would(folder, name):
    with closing(Store(folder, Registry([]))) as store:
        exported = store.export(IDS[name])
    assert (exported.table.status, exported.text) == ("unsupported", sample(name))


def test_an_unsupported_log_has_its_own_exit_status(fairtable, tmp_path):
    log = tmp_path / "log.jsonl"
    log.write_text(sample("lotus").replace('"rules":1', '"rules":7'), encoding="utf-8")
    page = tmp_path / "audit.html"
    for words in (["audit"], ["audit", "--html", page], ["replay"], ["replay", "--trace"]):
        outcome = fairtable(*words, log)
        assert outcome.status == 4
        assert "Unsupported. This needs version 7" in outcome.out + outcome.err
    assert "cannot check this log" in page.read_text(encoding="utf-8")
    assert json.loads(fairtable("audit", log, "--json").out)["verdict"] == "unsupported"


@pytest.mark.parametrize(
    "damage",
    [
        f"UPDATE tables SET papers = json_set(papers, '$.addresses', 7) {LOTUS}",
        f"UPDATE tables SET papers = json_set(papers, '$.port', 99999) {LOTUS}",
        f"UPDATE tables SET papers = json_set(papers, '$.bot_level', 'wizard') {LOTUS}",
        f"UPDATE progress SET summary = CAST(x'ff' AS TEXT), updated = 'never' {LOTUS}",
        f"UPDATE progress SET summary = replace(summary, '[1]', '[9]'), updated = 1e300 {LOTUS}",
        f"DELETE FROM progress {LOTUS}",
    ],
    ids=range(6),
)
def test_a_bad_field_that_a_table_can_do_without_costs_nothing(fairtable, folder, damage):
    sql(folder, damage)
    assert fairtable("tables", "--data", folder).status == 0
    assert fairtable("resume", IDS["lotus"], "--headless", "--data", folder).status == 0
    assert listed(fairtable, folder)[IDS["lotus"]]["winners"] == RECORDED["lotus"]["winners"]


def test_a_row_of_rubbish_is_listed_and_can_be_deleted(fairtable, folder):
    sql(folder, f"UPDATE tables SET papers = x'00ff' {LOTUS}")
    assert listed(fairtable, folder)[IDS["lotus"]]["status"] == "damaged"
    outcome = fairtable("export", IDS["lotus"], "--data", folder)
    assert (outcome.status, outcome.out) == (1, "")


@pytest.mark.parametrize("rubbish", ["'{}'", "CAST(x'7bff' AS TEXT)", "replace(record, 'a', 'b')"])
def test_after_a_bad_record_the_rest_is_fetched_and_nobody_is_blamed(fairtable, tmp_path, rubbish):
    async def test(room):
        ann, ben = (room.node(tmp_path / name) for name in "ab")
        ben.join(str(ann.new("lotus", 2, {}).machine.invite))
        await until(lambda: ann.play and ben.play)

        def move():
            for node in (ann, ben):
                link = node.play.log.open
                if node.play.participant.turn is not None and link.before.step < 12:
                    node.table.command(Act(step=link.before.step, action=link.step.choices()[-1]))

        await until(lambda: ann.play.log.position.step == ben.play.log.position.step == 12, move)
        ben.leave()
        whole = ben.store.export(None).text
        sql(tmp_path / "b", f"UPDATE records SET record = {rubbish} WHERE serial = 8")

        short = fairtable("export", "--data", tmp_path / "b")
        assert (short.status, short.out.splitlines()) == (0, whole.splitlines()[:8])
        assert "is damaged, so the log stops early" in short.err
        ben.resume()
        assert [event.steps for event in ben.events if event.event == "damaged"] == [5]
        await until(lambda: ben.play.participant.may_sign)
        assert (ben.play.damage, ben.play.log.offences) == (None, [])
        ben.leave()
        assert ben.store.export(None)[1:] == (whole, None)

    on_a_loop(test)


@pytest.mark.parametrize("key", ["'zz'", "'abcd'", "CAST(x'ff' AS TEXT)", f"'{'0' * 64}'"])
def test_a_bad_signing_key_is_named_and_the_games_can_still_be_exported(fairtable, folder, key):
    sql(folder, f"UPDATE settings SET value = {key} WHERE name = 'signing-key'")
    outcome = fairtable("resume", "--headless", "--data", folder)
    assert outcome.status == 1
    assert "The signing key" in outcome.err
    assert fairtable("export", "--data", folder).out == sample("unfinished")


def test_junk_in_the_lock_is_no_obstacle(fairtable, folder):
    (folder / "lock").write_bytes(b"junk" * 500)
    assert fairtable("resume", IDS["lotus"], "--headless", "--data", folder).status == 0


def test_bad_settings_are_replaced(folder):
    with closing(Store(folder)) as store:
        for name in ("page-port", "page-token"):
            store.remember(name, "/99999")
        assert (store.port("page-port"), len(store.page_token())) == (0, 32)


@pytest.mark.parametrize(
    "target",
    [
        DATABASE,
        f"{DATABASE}-wal",
        LOG_FILE,
        CERTIFICATE,
        "lock",
        "lock-page",
        "../link",
        "../other.db",
    ],
)
def test_no_output_is_written_over_a_data_folder(fairtable, folder, target):
    os.link(folder / DATABASE, folder / "../link")
    shutil.copy(folder / DATABASE, folder / "../other.db")
    for words in (["export", "-o"], ["audit", SAMPLES / "lotus.jsonl", "--html"]):
        outcome = fairtable(*words, folder / target, "--data", folder)
        assert outcome.status == 1
        assert "would destroy it" in outcome.err
    assert len(listed(fairtable, folder)) == 4


@pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes")
def test_a_read_only_backup_is_read_with_its_journal_and_left_alone(fairtable, folder, tmp_path):
    with closing(Store(folder)) as running:
        running.delete(running.find(IDS["lotus"]).handle)
        backup = shutil.copytree(folder, tmp_path / "backup")
    for path in (*backup.iterdir(), backup):
        path.chmod(0o555 if path.is_dir() else 0o444)

    def contents():
        return {
            p: (p.stat().st_mode, p.is_dir() or p.read_bytes()) for p in (backup, *backup.iterdir())
        }

    before = contents()
    assert len(listed(fairtable, backup)) == 3
    assert fairtable("export", "--data", backup).out == sample("unfinished")
    assert contents() == before
    backup.chmod(0o700)


def test_viewing_a_finished_game_changes_neither_its_date_nor_the_order(fairtable, folder):
    before = listed(fairtable, folder)
    assert fairtable("resume", IDS["lotus"], "--headless", "--data", folder).status == 0
    assert list(listed(fairtable, folder).items()) == list(before.items())


def test_the_latest_table_stays_the_latest_when_the_clock_is_set_back(tmp_path, monkeypatch):
    async def test(room):
        node = room.node(tmp_path, pace=3600)
        node.new("lotus", 2, {}, bots=1)
        a_year_ago = time.time() - 365 * 86400
        monkeypatch.setattr(time, "time", lambda: a_year_ago)
        latest = node.new("wahoo", 2, {}, bots=1).machine.metadata.id
        monkeypatch.undo()
        assert (node.store.find(None).id, node.store.find(None).updated) == (latest, a_year_ago)

    on_a_loop(test)


def test_the_database_asks_for_a_full_sync_and_needs_no_recent_sqlite(tmp_path):
    async def test(room):
        node, statements = room.node(tmp_path), []
        connection = node.store._db.connection
        connection.set_trace_callback(statements.append)
        node.new("lotus", 2, {}, bots=1)
        assert any("INSERT INTO tables" in statement for statement in statements)
        # It came with SQLite 3.35, and Debian 11 has 3.34.
        assert not any("RETURNING" in statement for statement in statements)
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)

    on_a_loop(test)
