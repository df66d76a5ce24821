"""Letting time pass."""

from core.mechanics.fight.clock import dismiss_banished, pass_time
from core.mechanics.fight.conditions import lift_conditions_where, lift_surprise
from core.mechanics.fight.reminders import announce_reminders
from core.mechanics.magic.effects import end_spell
from core.mechanics.magic.works import finish_work
from core.mechanics.matrix.upkeep import end_reboots
from core.mechanics.settle import settle
from core.model.limits import Measure, Name
from core.model.time_units import MINUTE
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse_repeats


class Wait(Command, frozen=True, kw_only=True, tag="wait"):
    """Let time pass, first dropping the spells in `drop`."""

    minutes: Measure
    drop: tuple[Name, ...] = ()

    def apply(self, play: Play) -> None:
        refuse_repeats(self.drop)
        play.log("waited", minutes=self.minutes, clock=play.encounter.clock + self.minutes * MINUTE)
        for id in self.drop:
            end_spell(play, play.casting(id).id)
        if not self.minutes:
            return
        for worker in play.encounter.everyone():
            work = play.combatants[worker.id].work if worker.id in play.combatants else None
            if work and work.unit == "rounds":
                finish_work(play, worker.id)
                settle(play)
        dismiss_banished(play)
        for c in play.encounter.everyone():
            if c.suppresses:
                play.change(c.id, suppresses=0)
        lift_surprise(play)
        lift_conditions_where(play, lambda _c, held: held.timed)
        end_reboots(play, lambda _reboot: True)
        if play.encounter.round:  # before the fight, no round is under way to count from
            announce_reminders(play, None)
        pass_time(play, self.minutes * MINUTE)
