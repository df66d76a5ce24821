"""Starting a fight, and passing, delaying or giving the turn."""

from msgspec.structs import replace

from core.mechanics.fight.initiative import (
    anyone_takes_turns,
    initiative,
    still_to_play,
    turn_takers,
)
from core.mechanics.fight.turns import end_turn, interrupt_turn, open_next_round
from core.model.limits import Count, Name
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse


class Start(Command, frozen=True, kw_only=True, tag="start"):
    """Begin round 1."""

    def apply(self, play: Play) -> None:
        if play.encounter.round:
            refuse("already_started")
        open_next_round(play)


class Next(Command, frozen=True, kw_only=True, tag="next"):
    """Pass the turn. Before the fight, start it."""

    def apply(self, play: Play) -> None:
        if not play.encounter.round:
            open_next_round(play)
        elif not anyone_takes_turns(play.encounter):
            play.log("nobody_can_act")
        end_turn(play)


class Delay(Command, frozen=True, kw_only=True, tag="delay"):
    """Whoever has the turn puts it off until they step in, or the end of the round."""

    def apply(self, play: Play) -> None:
        if play.encounter.turn is None:
            refuse("nobody_has_the_turn")
        c = play.get(play.encounter.turn)
        if all(other.delayed for other in still_to_play(play.encounter)):
            refuse("last_to_play", who=c)
        if c.action_round == play.encounter.round:
            play.warn("delays_after_acting", who=c)
        play.log("delayed", who=play.change(c.id, delayed=True))
        play.set(turn=None)


class StepIn(Command, frozen=True, kw_only=True, tag="step_in"):
    """Take a delayed turn now. Someone interrupted before acting gets their turn back."""

    who: Name

    def apply(self, play: Play) -> None:
        c, encounter = play.get(self.who), play.encounter
        if not c.delayed or c not in turn_takers(encounter):
            refuse("not_delayed", who=c)
        play.log("stepped_in", who=c)
        interrupt_turn(play, c.id)


class GiveTurn(Command, frozen=True, kw_only=True, tag="turn"):
    """Hand the turn to someone. Its holder keeps their place if they have not acted."""

    target: Name

    def apply(self, play: Play) -> None:
        c, encounter = play.get(self.target), play.encounter
        if c not in turn_takers(encounter):
            refuse("takes_no_turns", who=c)
        if not encounter.round:
            open_next_round(play)
        play.log("given_turn", who=c)
        interrupt_turn(play, c.id)


class SetInitiative(Command, frozen=True, kw_only=True, tag="initiative"):
    """Set a score by hand; null goes back to the formula."""

    target: Name
    score: Count | None

    def apply(self, play: Play) -> None:
        c = play.get(self.target)
        c = play.change(c.id, sheet=replace(c.sheet, initiative=self.score))
        play.log("initiative", who=c, score=initiative(c))
