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
from sr54.words.rehearsal import verdict_side


class Run:
    """The rehearsal of one plan, which can be stopped and restarted, and its results so far."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.fights, self.results = plan, Fights(plan), Results()
        self._running: Rehearsal | None = None

    @property
    def finished(self) -> bool:
        return self.results.fights == USUAL_FIGHTS

    def advance(self) -> bool:
        """Start the rehearsal if need be, collect its results, and return whether they are new."""
        if self.finished:
            return False
        self._running = self._running or Rehearsal(self.plan, USUAL_FIGHTS)
        self._running.wait(0)
        latest = self._running.results
        if latest.fights <= self.results.fights:  # a restarted rehearsal begins from zero
            return False
        self.results = latest
        if self.finished:
            self.stop()
        return True

    def stop(self) -> None:
        """Stop the rehearsal if it is running, keeping its results. `advance` starts it anew."""
        if self._running:
            self._running.stop()
        self._running = None


class Version(Run):
    """The fight `base` with some groups resized to `counts`, and its two runs.

    In its own run the players are careless, and in `well` they play well. `ours` is their side.
    Creating one raises `Refused` if the counts leave no fight.
    """

    def __init__(
        self, base: Encounter, counts: dict[str, int], meters: int, *, sharp_foes: bool = False
    ) -> None:
        base = replace(base, foes_play_well=False)  # `sharp_foes` decides
        self.counts, self.encounter = counts, base
        if counts:
            outcome = resolve(base, Recount(counts=counts))
            if isinstance(outcome, Refusal):
                raise Refused(outcome.reason)
            self.encounter = outcome.encounter
        # All versions use the base's seed, so that they share their dice as far as possible.
        plan = Plan(self.encounter, base.seed, meters)
        fights = Fights(plan)
        self.ours = verdict_side(fights.start, fights.sides)
        foes = (side for side in fights.sides if fights.camps.stance(self.ours, side) == "foe")
        sharp = tuple(foes) if sharp_foes else ()
        super().__init__(replace(plan, sharp=sharp))
        self.well = Run(replace(plan, sharp=(self.ours, *sharp)))

    def run(self, *, well: bool) -> Run:
        """Return the run in which the players play `well`, or the careless one."""
        return self.well if well else self
