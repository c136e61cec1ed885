"""Sees every machine at once, and checks what the protocol promises."""

from collections import defaultdict

from fairtable_protocol.audit import audit
from fairtable_protocol.log.export import export_lines
from fairtable_protocol.log.validator import Log
from fairtable_protocol.wire.messages import Records
from fairtable_protocol.wire.records import Entry
from fairtable_protocol.wire.votes import Leave, No, Yes
from tests.simulator.envelope_secrecy import EnvelopeSecrecy
from tests.simulator.failure import require
from tests.simulator.fairness import Fairness
from tests.simulator.games import REGISTRY
from tests.simulator.hand_secrecy import HandSecrecy
from tests.simulator.referee import Referee
from tests.simulator.secrecy import Secrecy


class Judge:
    def __init__(self, world):
        self._world = world
        self._cheats = {cheat.index for cheat in world.cheats}
        # Every position that anyone has reached, on any branch, by its head.
        self.positions = {world.charter.table: Log(world.charter, REGISTRY).position}
        # By head: the head before it, and the ballot if one led there.
        self._parents, self._passed = {}, {}
        self.refused_ballots = set()
        self.ballots = set()
        self.dropped_tails = set()
        self.superseded = set()
        self.split = False
        # By author, then by the step or ballot that it answers: what has left its machine.
        self._said = defaultdict(dict)
        self._promises = defaultdict(list)
        # The signatures that a restored backup lacks.
        self._lost_by_restoring = set()
        secrecy = HandSecrecy if world.has_secrets else Secrecy
        self._secrecy = secrecy(len(world.charter.members), self._cheats)
        self._envelopes = EnvelopeSecrecy(world)
        self.referee = Referee(world)
        self._secrecy.joined(world.members[0].table.machine.play.log.chain.links[0].ordinary())
        self._fairness = Fairness(world)
        self.welcomed = self._fairness.welcomed
        # By machine: the steps that it has closed by entries since it was switched on.
        self._closed = defaultdict(set)

    def sent(self, machine, message):
        said = self._said[machine.index]
        for record in message.records if isinstance(message, Records) else ():
            if not isinstance(record, Entry | Yes | No | Leave) or record.author != machine.index:
                continue
            occasion = (
                record.prev if isinstance(record, Entry) else getattr(record, "ballot", record)
            )
            if occasion not in said:
                said[occasion] = record
                self._note_first(machine, record)
            same = said[occasion].sig == record.sig
            forgot = machine.honest and not same and said[occasion].sig in self._lost_by_restoring
            # One whom all the others have left is a majority by itself, and asks nobody.
            if forgot and machine.log.staying == (machine.index,):
                self._count_as_a_cheat(machine)
            require(same or not machine.honest, f"{machine.index} contradicted itself")
        if self._world.has_secrets:
            self._envelopes.overheard(message)

    def _note_first(self, machine, record):
        if isinstance(record, Entry | Leave):
            self._envelopes.published(record, self.positions[record.prev])
        if isinstance(record, Entry):
            self._secrecy.published(record, self.positions[record.prev])
        elif isinstance(record, Leave):
            self._secrecy.left(record, self.positions[record.prev])
        elif isinstance(record, Yes):
            self.ballots.add(record.ballot)
            self._check_promises(machine, record.ballot.prev, record.ballot)
            self._promises[machine.index, record.ballot.prev].append(record.ballot)

    def restored(self, lost):
        self._lost_by_restoring.update(record.sig for record in lost)

    def _count_as_a_cheat(self, machine):
        """Nobody can tell a step that is signed anew from any other equivocation."""
        self._world.counts["restored alone, and signed a step anew"] += 1
        machine.honest, machine.two_faced = False, True
        self._world.cheats.append(machine)
        self._cheats.add(machine.index)

    def booted(self, machine, stored):
        self._closed.pop(machine, None)
        if machine.honest:
            kept = {getattr(record, "sig", None) for record in stored} | self._lost_by_restoring
            lost = [r for r in self._said[machine.index].values() if r.sig not in kept]
            require(not lost, f"{machine.index} sent something that it had not stored")

    def observe(self, machine, effects):
        self.refused_ballots.update(r.ballot for r in effects.store if isinstance(r, No))
        for link in effects.closed:
            if link.after.head not in self.positions:
                self.positions[link.after.head] = link.after
                self._parents[link.after.head] = link.before.head
                if link.certificate:
                    self._passed[link.after.head] = link.certificate.ballot
                self._secrecy.closed(link)
                self._envelopes.reached(link.after)
        blamed = [offence.member for offence in machine.log.offences]
        blamed += [r.culprit for r in effects.refusals if r.culprit is not None]
        for member in blamed:
            require(member in self._cheats, f"{machine.index} blamed honest {member}")
        for link in effects.closed if machine.honest else ():
            ballot = link.certificate.ballot if link.certificate else None
            if ballot is None or machine.index in ballot.voters:
                self._check_promises(machine, link.before.head, ballot)
            self._compare(machine, link)
            self._check_discards(machine, link)
            if machine.log.chain.holds(link.after.step, link.after.head):
                self._fairness.observe(machine, link)

    def _ancestry(self, head):
        while head is not None:
            yield head
            head = self._parents.get(head)

    def _reached_against_a_yes(self):
        """Where a cheat went on in spite of its yes to a ballot that passed."""
        for cheat in self._cheats:
            broken = {ballot.prev for ballot in self._passed.values() if cheat in ballot.voters}
            for record in self._said[cheat].values() if broken else ():
                if isinstance(record, Entry) and any(
                    self._parents.get(head) in broken and head not in self._passed
                    for head in self._ancestry(record.prev)
                ):
                    yield self.positions[record.prev]

    def _reached_beyond(self, logs):
        """A machine that has gone for good may have got further along the same history."""
        heads = {log.position.head for log in logs}
        last = max(log.position.step for log in logs)
        for head, position in self.positions.items():
            if position.step > last and heads <= set(self._ancestry(head)):
                yield position

    def _check_discards(self, machine, link):
        closed = self._closed[machine]
        if link.certificate is None:
            closed.add(link.before.head)
        elif link.before.head in closed and self._world.charter.format > 1:
            self._world.counts["tails kept as discarded"] += 1
            require(link.discarded, f"{machine.index} lost the steps that a vote dropped")

    def _check_promises(self, machine, head, ballot):
        for promise in self._promises.get((machine.index, head), ()) if machine.honest else ():
            wider = ballot and set(promise.absent) < set(ballot.absent)
            kept = promise == ballot or promise in self.refused_ballots
            self.superseded.update([promise] if wider and not kept else ())
            kept |= bool(wider) and self._world.charter.format > 1
            require(kept, f"{machine.index} went on in spite of its yes at step {promise.step}")

    def _compare(self, machine, link):
        at = link.before
        for other in self._world.members:
            theirs = other.replica and other.honest and other.log.chain.links.get(at.step)
            if not theirs or theirs.after is None or theirs.before.head != at.head:
                continue
            if theirs.after.head == link.after.head:
                require(theirs.after.game == link.after.game, f"one head, two games: {at.step}")
            elif machine.index not in theirs.after.live or other.index not in link.after.live:
                # Whoever is voted out, or only watches, may have gone on from the plain entries.
                self.dropped_tails.add(at.head)
            else:
                self.split = True
                complaint = f"{machine.index} and {other.index} diverged at step {at.step}"
                require(any(cheat.two_faced for cheat in self._world.cheats), complaint)

    def outcome(self):
        """How the game has ended for all the honest machines that run, or None if it has not."""
        logs = [m.log for m in self._world.machines if m.replica and m.honest]
        if logs and not any(log.staying or log.winners is not None for log in logs):
            return logs
        if not logs or not all(log.final or log.halted_by for log in logs):
            return None
        finished = [log for log in logs if log.final]
        # A spectator who holds the result looks for no other inviter, and so may lack a late seal.
        spectators = (m.replica for m in self._world.spectators if m.replica)
        cut_off = [replica.log for replica in spectators if not replica.presence.heard_members()]
        heads = {log.position.head for log in finished if not log.ending and log not in cut_off}
        if len({(log.result_id, log.winners) for log in finished}) > 1 or len(heads) > 1:
            return None
        # A result that stands is not undone by a proof, but whoever is halted needs one.
        if len(finished) < len(logs) and not all(log.accused or log.breaches for log in logs):
            return None
        return logs

    def conclude(self, logs):
        standing = (link.before for log in logs for link in log.chain.links.values())
        rightful = *standing, *self._reached_beyond(logs), *self._reached_against_a_yes()
        self._secrecy.check(() if self.split else rightful)
        if self._world.has_secrets:
            self._check_breaches(max(logs, key=lambda log: log.position.step))
        finished = [log for log in logs if log.final]
        halted = [log for log in logs if log.halted_by]
        for log in halted:
            report = audit(export_lines(log), games=REGISTRY)
            named = report.verdict == "invalid" and report.culprit in self._cheats
            require(named, f"the audit of a halted table names no cheat: {report.reason}")
        if finished:
            self._audit(max(finished, key=lambda log: (_discards(log), self._world.rng.random())))
        if halted:
            return "halted, but finished for some" if finished else "halted"
        if not finished:
            report = audit(export_lines(logs[0]), games=REGISTRY)
            # Evidence of an illegal entry halts nobody, but the audit names its author.
            authors = {member for member, _ in logs[0].illegal}
            named = report.verdict == "invalid" and report.culprit in authors
            fair = report.verdict == "unfinished" or named
            require(fair, f"a table that all have left is {report.verdict}")
            return "all left"
        return "conceded" if finished[0].ending else "played out"

    def _check_breaches(self, log):
        breakers = self.referee.replay(log)
        require(breakers <= self._cheats, "an honest node made a move that its hand did not allow")
        played_out = log.winners is not None and not log.ending
        require(not (breakers and played_out), "a move that its hand did not allow went unnoticed")
        if log.breaches:
            report = audit(export_lines(log), games=REGISTRY)
            named = {finding.member for finding in report.findings}
            caught = {breach.member for breach in log.breaches}
            require(caught <= named & breakers, "the audit does not name who broke a hand's rule")
            self._world.counts["breaches named by the audit"] += 1

    def _audit(self, log):
        links = []
        report = audit(export_lines(log), links.append, games=REGISTRY)
        require(report.verdict == "valid", f"the audit says: {report.reason}")
        same = (report.head, report.winners) == (log.position.head, log.winners)
        require(same, "the audit finds another result")
        gone = {member for takeover in report.takeovers for member in takeover.absent}
        require(gone == log.position.departures.keys(), "the audit does not list every takeover")
        require(sum(len(link.discarded) for link in links) == _discards(log), "it misses a discard")


def _discards(log):
    return sum(len(link.discarded) for link in log.chain.links.values())
