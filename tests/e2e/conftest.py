from contextlib import ExitStack

import pytest

from tests.e2e.nodes import Node


@pytest.fixture
def node(tmp_path):
    """`node("Ann")` is a node with a folder of its own, killed when the test ends."""
    with ExitStack() as cleanup:

        def make(name, **options):
            made = Node(tmp_path / name, name, **options)
            cleanup.callback(made.kill)
            return made

        yield make
