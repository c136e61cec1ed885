"""The faults that strike a table, and the ballots and concessions of its players."""

from fairtable_protocol.lifecycle.commands import AskTakeBack, End, LeaveGame, Withdraw
from fairtable_protocol.wire.records import Entry


def strike(world, kind):
    if world.calm or world.is_decided:
        return
    world.say(None, f"mishap: {kind}")
    if kind in _MISHAPS:
        _MISHAPS[kind](world, world.rng)
    else:
        world.rng.choice(world.cheats).start(kind)


def _crash(world, rng):
    machine = rng.choice(world.machines)
    if rng.random() < 0.3:
        machine.crash()
    else:
        machine.doomed = True


def _blackout(world, rng):
    for machine in world.machines:
        machine.crash()


def _partition(world, rng):
    """Now and then each side tries to vote the other out."""
    machines = rng.sample(world.machines, len(world.machines))
    border = rng.randrange(1, len(machines))
    sides = machines[:border], machines[border:]
    world.network.separate(
        *([machine.number for machine in side] for side in sides), rng.uniform(0.5, 8)
    )
    world.counts["partitions"] += 1
    for side, others in (sides, sides[::-1]):
        if rng.random() < 0.5:
            absent = [other.index for other in others if other in world.members]
            world.clock.after(rng.random(), side[0].vote, absent, True)


def _cut(world, rng):
    """Two members cannot reach each other, perhaps in one direction only, and need a relay."""
    one, other = rng.sample(range(len(world.members)), 2)
    links = [(one, other), (other, one)][: rng.randint(1, 2)]
    world.network.cut(links, rng.uniform(5, 20))
    world.counts["partial partitions"] += 1


def _departure(world, rng, machine=None):
    if not world.calm:
        _vanish(world, rng, machine or rng.choice(world.members))


def _vanish(world, rng, machine):
    if not machine.row or world.is_decided:
        return
    if rng.random() < 0.3:
        machine.leave()
    machine.gone = True
    machine.crash()
    world.counts["departures"] += 1
    if rng.random() < 0.5:
        world.clock.after(rng.uniform(1, 10), world.bring_back, machine)


def _ballot(world, rng):
    """Play pauses while proposals race and are tried again, against members who may be present."""
    world.paused_until = world.clock.now + rng.choice((0, 0.3))
    for _ in range(rng.randint(1, 5)):
        proposer, *others = rng.sample(world.members, len(world.members))
        absent = [other.index for other in others[: rng.choice((1, 1, 1, 2))]]
        world.clock.after(rng.choice((0.02, 0.3)) * rng.random(), proposer.vote, absent, True)


def _leave(world, rng):
    """One or two leave at the same moment, and may switch off before anyone has heard of it."""
    for machine in rng.sample(world.members, rng.choice((1, 1, 1, 2))):
        machine.attempt(LeaveGame())
        if rng.random() < 0.3:
            world.clock.after(rng.choice((0, 0.02, 1)), _departure, world, rng, machine)
    # So that some of the game is left to return to.
    world.paused_until = world.clock.now + rng.choice((0, 1, 2))


def _take_back(world, rng):
    world.paused_until = world.clock.now + rng.choice((0, 0.3, 0.3, 1))
    for machine in rng.sample(world.members, rng.choice((1, 1, 1, 2))):
        world.clock.after(0.15 * rng.random(), _ask_take_back, world, rng, machine)


def _ask_take_back(world, rng, machine):
    if machine.replica and (undoable := machine.log.position.undoable):
        machine.attempt(AskTakeBack(undo=rng.choice(undoable[-3:]).step))
        if rng.random() < 0.1:
            machine.attempt(Withdraw())


def _lost_in_a_ballot(world, rng):
    """Someone vanishes just before a ballot, or during it."""
    rng.choice((_ballot, _take_back, _leave))(world, rng)
    world.clock.after(0.12 * rng.random(), _departure, world, rng)


def _lost_in_a_return(world, rng):
    """Whoever it is vanishes at some point of the next return."""

    def strike_at(returner):
        victim = rng.choice((world.members[returner], rng.choice(world.members)))
        world.clock.after(0.06 * rng.random(), _vanish, world, rng, victim)

    world.on_return = strike_at
    _leave(world, rng)


def _concession(world, rng):
    for machine in rng.sample(world.members, rng.choice((1, 1, 2))):
        machine.attempt(End(kind="concession"))


def _restore(world, rng):
    """A member's folder is put back from a backup, and it resumes before it can reach anyone.

    A majority's answers protect only what that majority holds. So what is lost is entries alone,
    and only those that every other member has on its disk.
    """
    machine = rng.choice(world.members)
    others = [other for other in world.members if other is not machine]
    if not machine.replica or not all(other.row for other in others):
        return
    row = machine.row
    kept = max(len(row.writes) - rng.choice((3, 10, 30, 1000)), 0)
    lost = [r for w in row.writes[kept:] for r in w if getattr(r, "author", None) == machine.index]
    held = (set(other.row.records) for other in others)
    if not all(isinstance(r, Entry) for r in lost) or not all(set(lost) <= h for h in held):
        return
    for other in others:
        other.row.synced = len(other.row.writes)
    del row.writes[kept:]
    row.synced = kept
    world.judge.restored(lost)
    world.counts["restores from a backup"] += 1
    world.network.drop_packets_for(machine)
    world.network.separate([machine.number], [other.number for other in others], rng.uniform(0, 8))
    machine.switch_off()
    machine.boot()


_MISHAPS = {
    "restore": _restore,
    "crash": _crash,
    "blackout": _blackout,
    "partition": _partition,
    "cut": _cut,
    "departure": _departure,
    "ballot": _ballot,
    "concession": _concession,
    "leave": _leave,
    "take-back": _take_back,
    "lost in a ballot": _lost_in_a_ballot,
    "lost in a return": _lost_in_a_return,
}
