"""Turns and rounds: passing the turn, delaying, stepping in."""

from msgspec.structs import replace

from core.engine.play import Command, Play, refuse
from core.engine.settle import settle
from core.fight.clock import dismiss_banished, pass_time
from core.fight.conditions import (
    lift_as_round_opens,
    lift_as_turn_starts,
    lift_surprise,
    lift_tied_to,
)
from core.fight.initiative import (
    able,
    anyone_able,
    first_to_play,
    initiative,
    still_to_play,
    turn_taker,
)
from core.fight.reminders import announce
from core.fight.works import land
from core.magic.defense import refreshed
from core.matrix.upkeep import end_reboots
from core.model.encounter import Combatant
from core.model.limits import Count, Name


def _give_turn(play: Play, c: Combatant) -> None:
    """A turn that resumes, after a delay or an interruption, does not start a second time."""
    encounter = play.encounter
    play.set(turn=c.id)
    if encounter.interrupted:
        play.set(interrupted=tuple(id for id in encounter.interrupted if id != c.id))
    taker = play.change(c.id, turn_round=encounter.round, delayed=False)
    play.log("turn", who=c)
    if c.turn_round == encounter.round:
        return
    if taker.defense or taker.defense_used or taker.suppresses:
        play.put(replace(refreshed(taker), suppresses=0))
    if encounter.reminders:
        announce(play, initiative(c))
    lift_as_turn_starts(play, c)
    end_reboots(play, lambda reboot: reboot.until == c.id and reboot.round <= encounter.round)
    if c.work and c.work.unit == "rounds" and c.work.due <= encounter.round:
        land(play, c.id)
        settle(play)


def _end_turn(play: Play) -> None:
    if play.encounter.turn:
        lift_tied_to(play, play.encounter.turn, "end")
    play.set(turn=None)


def cut_in(play: Play, id: str) -> None:
    encounter = play.encounter
    if encounter.turn and play.get(encounter.turn).action_round < encounter.round:
        play.set(interrupted=(*encounter.interrupted, encounter.turn))
    else:
        _end_turn(play)
    _give_turn(play, play.get(id))


def _new_round(play: Play) -> None:
    ended = play.encounter.round
    play.set(round=ended + 1, interrupted=())
    play.log("round", round=ended + 1)
    if not ended:
        return
    for c in play.encounter.everyone():
        if c.delayed:
            play.change(c.id, delayed=False)
    lift_as_round_opens(play, {c.id for c in play.combatants.values() if c.turn_round < ended})
    lift_surprise(play)
    end_reboots(play, lambda reboot: reboot.round + bool(reboot.until) <= ended + 1)
    dismiss_banished(play, ended)
    pass_time(play, play.encounter.house.round_seconds)


def _follow_the_first_time(play: Play) -> None:
    """In a replay, pass the turn as it was passed then, even over someone who is up after all."""
    again = play.again
    play.again = replace(again, round=0, turn=None)
    if play.encounter.round < again.round:
        for c in still_to_play(play.encounter):
            if c.id not in play.encounter.interrupted:
                play.warn("turn_missed", who=c, round=play.encounter.round)
        _new_round(play)
    if taker := turn_taker(play.encounter, again.turn):
        _give_turn(play, taker)


def fill_turn(play: Play) -> None:
    """In a fight, somebody has the turn exactly when somebody can act."""
    while play.encounter.round:
        holder = play.combatants.get(play.encounter.turn or "")
        someone = anyone_able(play.encounter)
        if someone and holder and not holder.reserve:
            return
        if play.encounter.turn:
            play.set(turn=None)
        if not someone:
            return
        if play.again.round:
            _follow_the_first_time(play)
        elif coming := first_to_play(play.encounter):
            _give_turn(play, coming)
        else:
            _new_round(play)


class Start(Command, frozen=True, kw_only=True, tag="start"):
    """Begin round 1."""

    def apply(self, play: Play) -> None:
        if play.encounter.round:
            refuse("already_started")
        _new_round(play)


class Next(Command, frozen=True, kw_only=True, tag="next"):
    """Pass the turn. Before the fight, start it."""

    def apply(self, play: Play) -> None:
        if not play.encounter.round:
            _new_round(play)
        elif not anyone_able(play.encounter):
            play.log("nobody_can_act")
        _end_turn(play)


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
        if not c.delayed or c not in able(encounter):
            refuse("not_delayed", who=c)
        play.log("stepped_in", who=c)
        cut_in(play, c.id)


class GiveTurn(Command, frozen=True, kw_only=True, tag="turn"):
    """Hand the turn to someone. Its holder keeps their place if they have not acted."""

    target: Name

    def apply(self, play: Play) -> None:
        c, encounter = play.get(self.target), play.encounter
        if c not in able(encounter):
            refuse("takes_no_turns", who=c)
        if not encounter.round:
            _new_round(play)
        play.log("given_turn", who=c)
        cut_in(play, c.id)


class SetInitiative(Command, frozen=True, kw_only=True, tag="initiative"):
    """Set a score by hand; null goes back to the formula."""

    target: Name
    score: Count | None

    def apply(self, play: Play) -> None:
        c = play.get(self.target)
        c = play.change(c.id, sheet=replace(c.sheet, initiative=self.score))
        play.log("initiative", who=c, score=initiative(c))
