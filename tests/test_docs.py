"""The docs' links lead somewhere, their examples run, and they name every command and option."""

import re
from dataclasses import fields
from importlib import import_module
from pathlib import Path

import pytest
from typer.main import get_command

from fairtable_node.cli import app

ROOT = Path(__file__).parents[1]
README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = sorted(DOCS.glob("*.md"))


def prose_of(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_every_relative_link_resolves(page):
    def resolves(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors_of(target))

    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page))
    assert [link for link in links if not resolves(link)] == []


def test_the_readme_lists_every_page():
    table = prose_of(README).partition("## Docs")[2]
    assert [page.name for page in PAGES if f"(docs/{page.name})" not in table] == []


def test_every_command_and_option_is_in_the_reference():
    def words(command):
        yield from (p.opts[0] for p in command.params if p.opts[0].startswith("-"))
        for name, inner in getattr(command, "commands", {}).items():
            yield name
            yield from words(inner)

    quoted = " ".join(re.findall(r"`(.+?)`", prose_of(DOCS / "commands.md")))
    assert set(words(get_command(app))) - set(re.findall(r"[\w-]+", quoted)) == set()


@pytest.mark.parametrize("heading", ["Write a bot", "Read a log"])
def test_a_python_example_prints_what_the_page_says(heading, capsys, monkeypatch):
    section = (DOCS / "python.md").read_text(encoding="utf-8").partition(f"## {heading}")[2]
    code, printed = re.search(r"(?s)```python\n(.*?)```\s+```text\n(.*?)```", section).groups()
    monkeypatch.chdir(ROOT)
    exec(code, {})
    assert capsys.readouterr().out == printed


def test_every_public_python_name_exists():
    tables = re.findall(r"\| In `(.+?)` .*\n.*\n((?:\|.*\n)+)", prose_of(DOCS / "python.md"))
    assert len(tables) == 4
    for module, rows in tables:
        first_column = " ".join(row.split("|")[1] for row in rows.splitlines())
        for name, member in re.findall(r"`(\w+)\.?(\w*)[^`]*`", first_column):
            owner = getattr(import_module(module), name)
            if member and not hasattr(owner, member):
                assert member in {field.name for field in fields(owner)}
