"""Listing, exporting, auditing and replaying."""

import json
import re
import tarfile

import pytest

from tests.e2e.nodes import run
from tests.formats.killed import unpack
from tests.formats.test_format_2 import SAMPLES

SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \t\n"),
    "no last newline": str.rstrip,
    "reordered keys": lambda text: "\n".join(
        json.dumps(json.loads(line), sort_keys=True, ensure_ascii=False)
        for line in text.splitlines()
    ),
}
NO_LOG = {
    "empty": (b"", "the file is empty"),
    "binary": (bytes(range(255, 0, -1)), "not UTF-8"),
    "utf-16": ('{"type": "charter"}'.encode("utf-16"), "not UTF-8"),
    "nested": (b"[" * 60_000, "nested too deeply"),
    "other json": (b'{"name": "Ann"}', "not a charter"),
}


@pytest.fixture
def audit(fairtable, tmp_path):
    def audit(data):
        (tmp_path / "log").write_bytes(data)
        outcome = fairtable("audit", tmp_path / "log", "--json")
        return outcome.status, json.loads(outcome.out)

    return audit


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_log_passes_however_it_was_saved(audit, log, finished, form):
    status, report = audit(SAVED_AS[form](log.read_text()).encode())
    assert (status, report["verdict"]) == (0, "valid")
    over = finished.finish()
    assert all(report[field] == over[field] for field in ("table", "head", "winners"))


@pytest.mark.parametrize("kind", NO_LOG)
def test_a_file_that_is_no_log_is_invalid(audit, kind):
    data, reason = NO_LOG[kind]
    status, report = audit(data)
    assert (status, report["verdict"], report["line"]) == (1, "invalid", 1)
    assert reason in f"{report['reason']} {report['detail']}"


def test_a_huge_file_is_not_read_past_its_first_bad_line(tmp_path):
    with (tmp_path / "huge").open("w+b") as file:
        file.truncate(2**30)
        done = run("audit", "-", stdin=file)
        assert file.tell() < 2**20
    assert done.returncode == 1
    assert "Line 1: it is longer than" in done.stdout


@pytest.mark.parametrize("name", ["missing", "."])
def test_a_file_that_cannot_be_opened_is_a_wrong_call(fairtable, tmp_path, name):
    outcome = fairtable("audit", tmp_path / name, "--json")
    assert (outcome.status, outcome.out) == (2, "")
    assert f"Cannot read {tmp_path / name}" in outcome.err


def test_a_log_that_stops_early_is_unfinished(audit, log):
    status, report = audit(b"".join(log.read_bytes().splitlines(keepends=True)[:9]))
    assert (status, report["verdict"], report["winners"]) == (3, "unfinished", None)


def test_a_missing_line_fails_the_audit_and_the_replay(audit, fairtable, log, tmp_path):
    lines = log.read_bytes().splitlines(keepends=True)
    status, report = audit(b"".join(lines[:5] + lines[6:]))
    assert (status, report["line"]) == (1, 6)
    replay = fairtable("replay", tmp_path / "log", "--trace")
    assert replay.status == 1
    assert "Line 6" in replay.err


def test_names_reach_the_terminal_as_text(fairtable, finished, log):
    for outcome in fairtable("audit", log), fairtable("tables", "--data", finished.folder):
        assert r"Zoë\x1b[2J\x9b\u202e[red]" in outcome.out
        assert outcome.out.replace("\n", "").isprintable()


def test_the_tables_of_every_game_are_listed_in_columns(fairtable, tmp_path):
    with tarfile.open(SAMPLES / "folders.tar.xz") as archive:
        unpack(archive, tmp_path)
    listing = fairtable("tables", "--data", tmp_path / "Ann").out
    starts = re.findall(r"(?m)^(\w{8}  .*? )(?:over|playing) ", listing)
    assert len(starts) == 10
    assert {*map(len, starts)} == {len("01234567  2026-01-01 12:00  crazy-eights  ")}


def test_a_table_is_listed_and_exported_by_the_start_of_its_id(fairtable, finished, log):
    data, over = ("--data", finished.folder), finished.finish()
    (table,) = json.loads(fairtable("tables", "--json", *data).out)
    assert (table["id"], table["winners"]) == (over["table"], over["winners"])
    assert table["names"] == [finished.name, "Acorn"]
    assert fairtable("export", table["id"][:5].upper(), *data).out == log.read_text()
    unknown = fairtable("export", "xyz", *data)
    assert unknown.status == 1
    assert "`fairtable tables` lists them" in unknown.err


def test_an_export_that_cannot_be_written_names_the_file(finished, tmp_path):
    done = run("export", "--data", finished.folder, "-o", tmp_path / "missing" / "game.jsonl")
    assert done.returncode == 2
    assert "game.jsonl" in done.stderr
