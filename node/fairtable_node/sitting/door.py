"""Answers those who come with our invite: seats them while there is a lobby, or lets them watch."""

from fairtable_node.mesh.addresses import first_hand
from fairtable_node.sitting.desk import Desk
from fairtable_protocol.charter import Charter
from fairtable_protocol.errors import RefusedError
from fairtable_protocol.lobby import FULL, Lobby, check_hello, honours
from fairtable_protocol.messages import Answer, Declined, Hello, Welcome

MAX_SPECTATORS = 16


def answer(desk: Desk, hello: Hello) -> Answer:
    """Whatever the answer promises has been stored."""
    terms = desk.papers.terms
    assert terms is not None, "the door opens only for a lobby or a game"
    try:
        check_hello(hello, terms, desk.invite.transport)
        if desk.papers.charter is None and desk.papers.lobby is not None:
            lobby = _seat(desk, desk.papers.lobby, hello)
            if desk.papers.charter is None:
                return lobby.as_seen_by(hello.transport)
        assert desk.papers.charter is not None
        return _welcome(desk, desk.papers.charter, hello)
    except RefusedError as error:
        return Declined(reason=str(error))


def _seat(desk: Desk, lobby: Lobby, hello: Hello) -> Lobby:
    if hello.application is not None:
        lobby = lobby.admit(hello.application)
        book = desk.papers.addresses | {hello.transport: {hello.transport: hello.addresses}}
        seated = {application.member.transport for application in lobby.applications}
        addresses = {source: said for source, said in book.items() if source in seated}
        desk.save(lobby=lobby, charter=lobby.charter(), addresses=addresses)
    return lobby


def _welcome(desk: Desk, charter: Charter, hello: Hello) -> Welcome:
    spectators = desk.papers.spectators
    if hello.application is not None:
        if not honours(charter, hello.application):
            raise RefusedError(FULL)
    elif hello.transport not in spectators and charter.member_with(hello.transport) is None:
        if len(spectators) >= MAX_SPECTATORS:
            raise RefusedError("No more can watch through that player. Ask another for an invite.")
        desk.save(spectators=(*spectators, hello.transport))
    directory = first_hand(desk.papers.addresses) | {desk.invite.transport: desk.invite.addresses}
    return Welcome(charter=charter, directory=directory)
