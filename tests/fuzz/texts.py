"""Short texts from outside. An input's first line names the parser that gets the rest."""

from unittest.mock import patch

from zeroconf.asyncio import AsyncServiceInfo

from fairtable_games.options import SetupError
from fairtable_hardware import opening
from fairtable_hardware.camera.link import _named
from fairtable_hardware.device import DeviceError
from fairtable_hardware.plain import checked_patterns, faces_in, not_a_throw, tidied
from fairtable_node import names
from fairtable_node.bots.own import OwnBot
from fairtable_node.bots.program import _action_in
from fairtable_node.errors import TableError
from fairtable_node.languages import preferred
from fairtable_node.net.mdns import SERVICE, _table_at
from fairtable_node.outside import read_address
from fairtable_protocol.wire.address import join_address, split_address
from fairtable_protocol.wire.invite import KNOCK, Invite

_KEY = "ab" * 32


def run(data):
    header, _, body = data.partition(b"\n")
    return _PARSERS[header](body) if header in _PARSERS else "no parser"


def _text(body):
    """As Python reads a command's arguments."""
    return body.decode(errors="surrogateescape")


def _address(body):
    try:
        host, port = read_address(_text(body))
    except TableError:
        return "refused"
    address = join_address(host, port or 1)
    assert read_address(address) == split_address(address) == (host, port or 1)
    invite = Invite(_KEY, KNOCK, ("127.0.0.1",), 1, address)
    assert Invite.parse(str(invite)) == invite
    return "read"


def _name(body):
    try:
        name = names.tidy(_text(body))
    except SetupError:
        return "refused"
    assert names.tidy(name) == names.people(name, ())[0].name == name
    return "read"


def _language(body):
    preferred(_text(body))
    return "read"


def _answer(body):
    try:
        action = _action_in(body, step=7, seat=1)
    except ValueError as error:
        assert type(error) is ValueError
        return "refused"
    assert action is not None or b"{" not in body
    return "read"


def _notice(body):
    """A port, an address, and then the record of text."""
    port, address = int.from_bytes(body[:2]), body[2:18].rstrip(b" ")
    addresses = [address] if len(address) in (4, 16) else []
    service = AsyncServiceInfo(
        SERVICE, f"a.{SERVICE}", port=port, addresses=addresses, properties=body[18:]
    )
    if (table := _table_at(service)) is None:
        return "refused"
    table.announcement.model_dump_json()
    assert Invite.parse(str(table.invite)).transport == table.announcement.key
    return "read"


def _throw_line(body):
    pattern, _, line = _text(body).partition("\n")
    try:
        patterns = checked_patterns([pattern])
    except DeviceError:
        return "refused"
    faces = faces_in(tidied(line), patterns)
    assert {*faces} <= {*range(1, 7)}
    not_a_throw(line)
    return "read" if faces else "refused"


def _device(body):
    """Only the name is read: no link is made."""

    def serial(port, on_event, plain_baud=None, throw_lines=None):
        assert "://" not in port or port.startswith("socket://")
        assert plain_baud is None or opening.MIN_BAUD <= plain_baud <= opening.MAX_BAUD

    with (
        patch.object(opening, "SerialLink", serial),
        patch("fairtable_hardware.camera.link.CameraLink", lambda name, *_: _named(name)),
        patch("fairtable_hardware.pixels_link.PixelsLink", lambda *_: None),
    ):
        try:
            opening.open_device(_text(body), print)
        except DeviceError:
            return "refused"
    return "read"


def _own_bot(body):
    """Nothing is loaded. An argument cannot hold a null byte."""
    with patch("fairtable_node.bots.own.installed", dict):
        if (bot := OwnBot.named(_text(body.replace(b"\0", b"")))) is None:
            return "refused"
        assert OwnBot.named(bot.name) == bot, "a resumed table would load another bot"
    return "read"


_PARSERS = {
    b"address": _address,
    b"name": _name,
    b"language": _language,
    b"bot": _answer,
    b"mdns": _notice,
    b"throw": _throw_line,
    b"device": _device,
    b"level": _own_bot,
}


def seeds():
    addresses = "https://Home.example.org:24000/", "«münchen.example. 80»", "[2001:db8::7]:24000"
    texts = [f"address\n{address}" for address in (*addresses, "203.0.113.7")]
    texts += ["name\n Zoë  王", "language\nde-CH, fr;q=0.9, *;q=0.1"]
    texts += ['bot\n{"step": 7, "action": "roll", "seat": 1}\r\n']
    texts += ["throw\nThrow {n}: {face} and {face}\nThrow -1.5: 3 and 6"]
    devices = "COM3", "plain:/dev/ttyUSB0@9600", "socket://[::1]:7000", "camera:0", "pixels:Red"
    texts += [f"device\n{name}" for name in devices]
    texts += ["level\n~/bots/Hasty.py:bot", "level\nbots.hasty:bot"]
    fields = {"key": _KEY, "table": _KEY, "game": "wahoo", "host": "Ann", "players": 4, "free": 1}
    pairs = [f"{key}={value}".encode() for key, value in fields.items()]
    record = b"".join(bytes([len(pair)]) + pair for pair in pairs)
    hosts = bytes([192, 0, 2, 1]).ljust(16), b"\x20\x01\x0d\xb8" + bytes(11) + b"\7"
    return [*map(str.encode, texts), *(b"mdns\n]a" + host + record for host in hosts)]
