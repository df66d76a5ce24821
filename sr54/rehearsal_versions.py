"""The versions of a fight that the GM is trying, and the rehearsals that run for them."""

from core.engine.commands import resolve
from core.engine.play import Refusal, Refused
from core.model.encounter import Encounter
from core.model.limits import USUAL_FIGHTS
from core.people.groups import Recount
from core.rehearsal.fights import Fights, Plan
from core.rehearsal.results import Results
from sr54.rehearsing import Rehearsal


class Version:
    """`base` with some groups at other `counts`. Raises `Refused` if it leaves no fight."""

    def __init__(self, base: Encounter, counts: dict[str, int], meters: int) -> None:
        self.counts, self.encounter = counts, base
        if counts:
            outcome = resolve(base, Recount(counts=counts))
            if isinstance(outcome, Refusal):
                raise Refused(outcome.reason)
            self.encounter = outcome.encounter
        # With the base's seed, so that all versions are played on the same dice as far as can be
        self.plan = Plan(self.encounter, base.seed, meters)
        self.fights = Fights(self.plan)
        self.results = Results()
        self._running: Rehearsal | None = None

    @property
    def finished(self) -> bool:
        return self.results.fights == USUAL_FIGHTS

    def advance(self) -> bool:
        """Start it if need be, and take in its figures. Says whether there are new ones."""
        if self.finished:
            return False
        self._running = self._running or Rehearsal(self.plan, USUAL_FIGHTS)
        self._running.wait(0)
        latest = self._running.results
        if latest.fights <= self.results.fights:  # after a stop, it has to catch up
            return False
        self.results = latest
        if self.finished:
            self.stop()
        return True

    def stop(self) -> None:
        if self._running:
            self._running.stop()
        self._running = None
