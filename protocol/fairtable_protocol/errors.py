"""Why something was refused, divided by who is at fault."""


class RefusedError(Exception):
    """Something from outside was not accepted. Unless a subclass says so, nobody is blamed."""


class TooEarlyError(RefusedError):
    """The record is for a step that this log has not reached."""


class UnknownHistoryError(RefusedError):
    """The record follows a step that this log does not hold."""


class IllegalEntryError(RefusedError):
    """The entry is well signed, builds on this log and breaks a rule. Its author is at fault."""


class CannotActError(Exception):
    """Our own player asked for something that the table does not allow now."""
