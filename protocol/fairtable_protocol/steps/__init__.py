"""The kinds of step, and which one a position calls for."""

from typing import Any

from fairtable_games.base import Decide, Over, Roll
from fairtable_protocol.position import Position
from fairtable_protocol.steps.base import Step
from fairtable_protocol.steps.bookends import JoinStep, SealStep
from fairtable_protocol.steps.chance import RevealStep
from fairtable_protocol.steps.decision import MoveStep


def step_at(position: Position) -> Step[Any]:
    """The position alone decides, so play needs no leader, clock or round of consensus."""
    if position.step == 0:
        return JoinStep(position)
    match position.game.request:
        case Decide(seat):
            return MoveStep(position, seat)
        case Roll() as roll:
            return RevealStep(position, roll)
        case Over(winners):
            return SealStep(position, winners)
