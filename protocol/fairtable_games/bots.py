"""Bots that can play any game."""

from fairtable_games.base import Chooser, View


def random(view: View, chooser: Chooser) -> str:
    """Any legal action, each as likely as the next."""
    return chooser.choice(view.state.legal())
