"""Lets bots play the seats that are theirs."""

import asyncio
import random
from collections.abc import Callable

from fairtable_games.base import Bot
from fairtable_games.catalogue import find_bot
from fairtable_node.sitting.desk import Desk
from fairtable_node.sitting.play import Play


def bot_for(desk: Desk, play: Play, seat: int) -> Bot | None:
    """The bot that plays one of our seats, or None if a person does."""
    charter = play.log.charter
    for_bot = charter.seats[seat].bot or play.log.position.is_vacated(seat)
    level = desk.papers.bot_level if for_bot else desk.settings.auto
    return None if level is None else find_bot(charter.game, level)


async def autoplay(
    desk: Desk, play: Play, changed: asyncio.Event, act: Callable[[int, str], None]
) -> None:
    chooser = random.Random()
    while True:
        changed.clear()
        link, seat = play.log.open, play.table.turn
        if seat is None or (bot := bot_for(desk, play, seat)) is None:
            await changed.wait()
            continue
        await asyncio.sleep(desk.settings.pace)
        choice, *others = link.step.choices()
        if others and play.log.open is link:
            # On a thread, so that thinking holds up neither the peers nor the page.
            choice = await asyncio.to_thread(bot, play.table.view(seat), chooser)
        if play.log.open is link and play.table.turn == seat:
            act(link.before.step, choice)
