"""Checks all that the page and a sensor board are given."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from fairtable_games.base import STANDARD_DECK, Deal, Pass, State, Swap, View
from fairtable_games.conformance.runs import Fault, Run
from fairtable_games.scene_limits import MAX_TEXT, SceneError, check_scene, is_text

# A `BOARD` line of the line protocol has room for this many, and a few to spare.
MAX_PLACES = 231
_PIECES_ON_A_PLACE = range(36)
_SAMPLE_SEATS = 6


def the_story_can_be_told(run: Run) -> Iterator[Fault]:
    for moment in run.every():
        state, action = moment.state, moment.action
        if action is None or isinstance(state.request, Deal | Swap):
            continue
        told = state.narrate(action)
        if not isinstance(told, str):
            yield Fault(f"`narrate({action!r})` must return a string.")
            continue
        named = re.sub(rf"\{{[0-{run.players - 1}]\}}", "Ann", told)
        if re.search(r"\{\w*\}", named):
            yield Fault(f"In {told!r:.100}, braces must hold a seat's number.")
        is_its_own = type(state).narrate is not State.narrate
        if is_its_own and not re.fullmatch(r"[^\sa-z{}>][^{}>]+[.!?。]", named):
            yield Fault(f"The story should be in whole sentences, unlike {told!r:.100}.", True)


def scenes_can_be_drawn(run: Run) -> Iterator[Fault]:
    for moment in run.every():
        yield from _scene_faults(moment.state.scene(), run.players, "`scene()`")
    for moment in run.some():
        for name in {each for view in moment.views for each in _labelled(view)}:
            label = moment.state.label(name)
            if not (is_text(label) and label):
                yield Fault(f"`label({name!r})` must be text of 1 to {MAX_TEXT} characters.")


def _labelled(view: View) -> Iterator[str]:
    yield from () if isinstance(view.state.request, Pass) else view.legal()
    yield from (card for card in view.hand if card and card not in STANDARD_DECK)


def the_guide_and_the_tile_can_be_drawn(run: Run) -> Iterator[Fault]:
    yield from _scene_faults(run.game.tile, _SAMPLE_SEATS, "The tile")
    for number, (_, scene) in enumerate(run.game.guide, 1):
        yield from _scene_faults(scene, _SAMPLE_SEATS, f"Step {number} of the guide")


def _scene_faults(scene: object, players: int, what: str) -> Iterator[Fault]:
    try:
        check_scene(scene, players)
    except SceneError as error:
        yield Fault(f"{what} cannot be drawn: {error}")


def pictures_are_json(run: Run) -> Iterator[Fault]:
    for moment in run.some():
        picture = moment.state.picture()
        written = json.dumps(picture, allow_nan=False)
        if not isinstance(picture, dict) or json.loads(written) != picture:
            yield Fault("`picture()` must be a dict of JSON values, with lists and string keys.")
            continue
        for part in picture.values():
            if isinstance(part, list | dict):
                part.clear()
        if json.dumps(moment.state.picture()) != written:
            yield Fault("`picture()` must make a new value each time.")


def equal_states_look_the_same(run: Run) -> Iterator[Fault]:
    seen: dict[State, object] = {}
    for moment in run.every():
        look = moment.state.picture(), moment.state.scene()
        if seen.setdefault(moment.state, look) != look:
            yield Fault("Two states are equal, but are drawn differently.")


def the_board_can_be_sensed(run: Run) -> Iterator[Fault]:
    first = run.moments[0].state
    places = first.layout().places
    ids, labels = {place.id for place in places}, {place.label for place in places}
    if not len(ids) == len(labels) == len(places) <= MAX_PLACES:
        yield Fault(f"A layout has up to {MAX_PLACES} places, each with its own id and label.")
    if not all(place.sensors >= 1 for place in places):
        yield Fault("Each place of a layout needs a sensor.")
    for moment in run.some():
        state, counts = moment.state, moment.state.counts()
        if (state.layout(), counts.keys()) != (first.layout(), first.counts().keys()):
            yield Fault("The layout, and the places in `counts()`, must stay the same all game.")
        if not (counts.keys() <= ids and all(n in _PIECES_ON_A_PLACE for n in counts.values())):
            yield Fault("`counts()` must give places of the layout, with 0 to 35 pieces each.")
        standing = Counter(piece.place for piece in state.pieces_on_board())
        if {place: standing[place] for place in counts} != counts:
            yield Fault("`pieces_on_board()` must agree with `counts()`.")
        if not all(state.place_on_screen(place) for place in standing.keys() - counts.keys()):
            yield Fault("`place_on_screen` must name each place that has no sensor.")


CHECKS = (
    the_story_can_be_told,
    scenes_can_be_drawn,
    the_guide_and_the_tile_can_be_drawn,
    pictures_are_json,
    equal_states_look_the_same,
    the_board_can_be_sensed,
)
