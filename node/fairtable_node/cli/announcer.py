"""Tells the terminal of a node with a page the few things that matter there, each once."""

from fairtable_node.cli.output import discard_output, say, who_won
from fairtable_node.node import Node
from fairtable_node.sitting.desk import Event


class Announcer:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._last: str | None = None

    def __call__(self, event: Event) -> None:
        news = self._news(event)
        if news is not None and news != self._last:
            self._last = news
            try:
                say(news)
            except OSError:
                # The page says it all too, so play need not stop with the terminal.
                discard_output()

    def _news(self, event: Event) -> str | None:
        sitting = self._node.sitting
        if sitting is None:
            return None
        if event["event"] == "invite":
            seats = sitting.desk.papers.charter is None
            return f"Invite{'' if seats else ' to watch'}: {event['invite']}"
        if event["event"] == "cheat":
            return f"{event['name']} signed {event['reason']}."
        if event["event"] == "knock":
            who = event["name"] or "A spectator"
            return f"{who} is knocking: answer in the page. Key words: {' '.join(event['words'])}"
        if event["event"] == "knocked":
            return f"Waiting to be let in. Key words: {' '.join(event['words'])}"
        if event["event"] == "takeover":
            if event["you"]:
                return "The others voted to go on without you. A bot took over, and you can watch."
            return f"The others voted to go on without {' and '.join(event['names'])}."
        if sitting.play is None:
            return None
        log = sitting.play.log
        return who_won(log.charter.seats, log.winners or ()) if log.final else sitting.failure
