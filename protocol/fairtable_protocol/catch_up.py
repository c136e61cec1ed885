"""Comparing two logs by their heads, and handing over what one of them lacks."""

from fairtable_protocol.log import Log
from fairtable_protocol.messages import MAX_RECORDS_PER_MESSAGE, Fetch, Records, Status
from fairtable_protocol.records import Record

# Forks are shallow, since a branch stops where it needs an entry from the other side.
_RECENT_STEPS = 12


def status_of(log: Log, hears: tuple[int, ...]) -> Status:
    return Status(
        step=log.position.step,
        head=log.position.head,
        holds=tuple(sorted(log.open.entries)),
        accused=tuple(sorted(log.equivocations)),
        hears=hears,
    )


def lacks_something(log: Log, theirs: Status) -> bool:
    if not log.chain.holds(theirs.step, theirs.head):
        return True
    held = log.chain.links[theirs.step].entries
    return not (
        set(theirs.holds) <= held.keys() and set(theirs.accused) <= log.equivocations.keys()
    )


def holds_everything(theirs: Status, log: Log) -> bool:
    return theirs.head == log.position.head and log.open.entries.keys() <= set(theirs.holds)


def fetch_for(log: Log) -> Fetch:
    """Names every recent head, then ever sparser ones, so that a peer can find where we part."""
    top = log.position.step
    distances = [*range(_RECENT_STEPS), *(_RECENT_STEPS << n for n in range(top.bit_length()))]
    steps = sorted({max(top - distance, 0) for distance in distances}, reverse=True)
    return Fetch(known=tuple((step, log.chain.links[step].before.head) for step in steps))


def page_for(log: Log, fetch: Fetch) -> Records:
    shared = max((step for step, head in fetch.known if log.chain.holds(step, head)), default=0)
    page: list[Record] = [offence.proof for offence in log.equivocations.values()]
    for step in range(shared, log.position.step + 1):
        records = log.records_at(step)
        if len(page) + len(records) > MAX_RECORDS_PER_MESSAGE:
            return Records(records=tuple(page), more=True)
        page += records
    return Records(records=tuple(page))
