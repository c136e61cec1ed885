"""Short Pow Wow boards on which the first moves are sure to land on a given kind of space."""

import json

SEGMENT = [{"steps": 2, "dark": dark} for dark in (False, False, False, True, False)]
PLAIN = {"track": 6, "supply": 5, "stone_spaces": [], "moccasin_spaces": []}
PLAIN["segments"] = [SEGMENT] * 5
SWAPS = PLAIN | {"moccasin_spaces": [2, 4, 6]}
STONES = PLAIN | {"track": 8, "stone_spaces": [2, 4]}


def pow_wow(board):
    """The arguments of `make_table` for a board, given as its layout or as a file's text."""
    text = board if isinstance(board, str) else json.dumps(board)
    file = {"name": "board.json", "mimeType": "application/json", "buffer": text.encode()}
    return {"game": "Pow Wow", "files": [("Board", file)]}
