"""The versions of a fight that the GM is trying, and the rehearsals that run for them."""

from msgspec.structs import replace

from core.commands.people.groups import Recount
from core.engine.resolving import resolve
from core.model.encounter import Encounter
from core.model.limits import USUAL_FIGHTS
from core.play.outcomes import Refusal
from core.play.reporting import Refused
from core.rehearsal.fights import Fights, Plan
from core.rehearsal.results import Results
from sr54.rehearsal.running import Rehearsal
from sr54.words.rehearsal import our_side


class Run:
    """One plan, and its figures so far."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.fights, self.results = plan, Fights(plan), Results()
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


class Version(Run):
    """`base` with some groups at other `counts`. Raises `Refused` if it leaves no fight.

    Its own figures are with the players careless, and those of `well` with them playing well.
    """

    def __init__(
        self, base: Encounter, counts: dict[str, int], meters: int, *, sharp_foes: bool = False
    ) -> None:
        self.counts, self.encounter = counts, base
        if counts:
            outcome = resolve(base, Recount(counts=counts))
            if isinstance(outcome, Refusal):
                raise Refused(outcome.reason)
            self.encounter = outcome.encounter
        # With the base's seed, so that all versions are played on the same dice as far as can be
        plan = Plan(self.encounter, base.seed, meters)
        fights = Fights(plan)
        self.ours = our_side(fights.start, fights.sides)
        foes = (side for side in fights.sides if fights.camps.stance(self.ours, side) == "foe")
        sharp = tuple(foes) if sharp_foes else ()
        super().__init__(replace(plan, sharp=sharp))
        self.well = Run(replace(plan, sharp=(self.ours, *sharp)))

    def run(self, *, well: bool) -> Run:
        return self.well if well else self
