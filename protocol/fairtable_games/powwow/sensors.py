"""A real Pow Wow board: a sensor that counts the runners on each space, and one on each space of
the teepee. A runner past the end, and a marker in the middle, stand on none."""

from functools import cache

from fairtable_games.base import Counts, Layout, Place
from fairtable_games.powwow.race import Race

_TEEPEE = [(segment, depth) for segment in range(1, 6) for depth in range(1, 6)]


@cache
def layout(track: int) -> Layout:
    spaces = [Place(str(n), f"space {n}" if n else "START") for n in range(track + 1)]
    teepee = [Place(f"t{s}.{d}", f"space {d} of teepee segment {s}") for s, d in _TEEPEE]
    return Layout(f"powwow-{track}", (*spaces, *teepee))


def counts(race: Race) -> Counts:
    runners = {str(space): race.runners.count(space) for space in range(race.board.track + 1)}
    return runners | {f"t{s}.{d}": int(race.markers[s - 1] == d) for s, d in _TEEPEE}
