"""Finished games of Pow Wow, played once. A test must not change them."""

import pytest

from tests.protocol.cards.tables import played

SEATINGS = {"dummy": (1, 1), "three": (1, 1, 1), "shared": (2, 1, 1), "alone": (2,)}


@pytest.fixture(scope="session", params=SEATINGS)
def game(request):
    return played(*SEATINGS[request.param])


@pytest.fixture(scope="session")
def three():
    return played(*SEATINGS["three"])
