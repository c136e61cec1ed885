"""Tables on this network, from the command line."""

import asyncio
import time
from collections.abc import Sequence

from fairtable_node.cli import arguments as a
from fairtable_node.cli.launch import ListenOn, read_listen
from fairtable_node.cli.output import say, say_json
from fairtable_node.driver import TableDriver
from fairtable_node.errors import NodeError
from fairtable_node.net.discovery import Discovery
from fairtable_node.net.nearby import Nearby
from fairtable_node.node import Node
from fairtable_protocol.lifecycle.guest_lobby import CHECK_THE_NETWORK, PATIENCE_SECONDS

# Long enough for every table to answer, so that the first to do so is not taken for the only one.
_LISTEN_SECONDS = 2.5
_NONE = (
    f"No table was found nearby. {CHECK_THE_NETWORK.text} An invite works where looking does not."
)


def nearby(as_json: a.AsJson = False, listen: ListenOn = None) -> None:
    """List the tables on this network."""
    discovery = Discovery(read_listen(listen), lambda: None)

    async def look() -> list[Nearby]:
        async with discovery.running():
            return await _look(discovery)

    tables = asyncio.run(look())
    if as_json:
        say_json([table.announcement.model_dump() for table in tables])
        return
    width = max((len(table.announcement.game) for table in tables), default=0)
    for table in tables:
        seen = table.announcement
        say(f"{seen.game:{width}}  {seen.free} of {seen.players} seats free  {seen.host}")
    if not tables:
        say(_NONE)


async def _look(discovery: Discovery) -> list[Nearby]:
    if discovery.listen.is_loopback:
        raise NodeError("A node on loopback does not look. Drop --listen or FAIRTABLE_LISTEN.")
    await asyncio.sleep(_LISTEN_SECONDS)
    return discovery.one_door_per_table()


async def knock_nearby(node: Node, host: str, *, watch: bool, others: Sequence[str]) -> TableDriver:
    gives_up_at = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < gives_up_at:
        tables = await _look(node.discovery)
        if host:
            doors = node.discovery.tables.values()
            tables = [
                door for door in doors if door.announcement.host.casefold() == host.casefold()
            ]
        announcements = [table.announcement for table in tables if watch or table.announcement.free]
        if len(announcements) == 1:
            return node.knock(announcements[0].key, watch=watch, others=others)
        if announcements:
            hosts = ", ".join(sorted(announcement.host for announcement in announcements))
            raise NodeError(f"Several tables are nearby. Name one after --nearby: {hosts}.")
    raise NodeError(_NONE)
