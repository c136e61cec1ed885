"""What a phone or a table view is told. Fields are listed, so that a new one stays private."""

from typing import Any

from fairtable_node.papers import Papers
from fairtable_node.web.access import Access

_PUBLIC = (
    *("phase", "id", "game", "options", "dice", "players", "step", "picture", "turn", "waiting"),
    *("story", "winners", "final", "ending", "verified", "chat"),
)
_PUBLIC_OF_A_SEAT = ("name", "bot", "member", "connected", "left", "vacated", "ready")
_NOTHING: dict[str, Any] = {
    **dict.fromkeys(("invite", "member", "absence", "guest", "rematch", "sharing")),
    **dict.fromkeys(("maker", "mayEnd"), False),
    **{key: [] for key in ("knocks", "ballots")},
}


def restricted(whole: dict[str, Any], access: Access, papers: Papers) -> dict[str, Any]:
    table, seat = whole["table"], access.seat_in(papers)
    its_turn = table["turn"] is not None and table["turn"]["seat"] == seat
    seats = [
        {key: place[key] for key in _PUBLIC_OF_A_SEAT if key in place} | {"mine": index == seat}
        for index, place in enumerate(table["seats"])
    ]
    own = {
        "seats": seats,
        "watching": access.role == "view",
        "actions": table["actions"] if its_turn else [],
        "hands": [hand for hand in table["hands"] if hand["seat"] == seat],
        "tabletop": table["tabletop"] if its_turn else None,
        # A failure's message may name the owner's folders.
        "notice": None if table["phase"] == "stopped" else table["notice"],
    }
    return {
        "role": access.role,
        "name": access.name_in(papers) or "",
        "games": whole["games"],
        "tables": [],
        "nearby": None,
        "devices": [],
        "ports": [],
        "table": {key: table[key] for key in _PUBLIC} | _NOTHING | own,
    }
