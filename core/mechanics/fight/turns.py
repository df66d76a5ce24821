"""Starting and ending turns and rounds."""

from msgspec.structs import replace

from core.mechanics.fight.clock import dismiss_banished, pass_time
from core.mechanics.fight.conditions import (
    lift_as_round_opens,
    lift_as_turn_starts,
    lift_surprise,
    lift_tied_to,
)
from core.mechanics.fight.initiative import (
    anyone_takes_turns,
    first_to_play,
    initiative,
    still_to_play,
    turn_taker,
)
from core.mechanics.fight.reinforcements import due_reinforcements
from core.mechanics.fight.reminders import announce_reminders
from core.mechanics.magic.defense import with_defense_refreshed
from core.mechanics.magic.works import finish_work
from core.mechanics.matrix.upkeep import end_reboots
from core.mechanics.settle import settle
from core.model.combatant import Combatant
from core.play.play import Play
from core.play.reporting import refuse


def _give_turn(play: Play, c: Combatant) -> None:
    """Give someone the turn, and apply all that happens as it starts.

    A turn that resumes after a delay or an interruption does not start a second time.
    """
    encounter = play.encounter
    play.set(turn=c.id)
    if encounter.interrupted:
        play.set(interrupted=tuple(id for id in encounter.interrupted if id != c.id))
    taker = play.change(c.id, turn_round=encounter.round, delayed=False)
    play.log("turn", who=c)
    if c.turn_round == encounter.round:
        return
    if taker.defense or taker.defense_used or taker.suppresses:
        play.put(replace(with_defense_refreshed(taker), suppresses=0))
    if encounter.reminders:
        announce_reminders(play, initiative(c))
    lift_as_turn_starts(play, c)
    end_reboots(play, lambda reboot: reboot.until == c.id and reboot.round <= encounter.round)
    if c.work and c.work.unit == "rounds" and c.work.due <= encounter.round:
        finish_work(play, c.id)
        settle(play)


def end_turn(play: Play) -> None:
    """Lift the conditions that end with the current turn, and leave no one holding the turn."""
    if play.encounter.turn:
        lift_tied_to(play, play.encounter.turn, "end")
    play.set(turn=None)


def interrupt_turn(play: Play, id: str) -> None:
    """Give someone the turn now. Its holder gets it back later if they have not acted."""
    encounter = play.encounter
    if encounter.turn and play.get(encounter.turn).action_round < encounter.round:
        play.set(interrupted=(*encounter.interrupted, encounter.turn))
    else:
        end_turn(play)
    _give_turn(play, play.get(id))


def open_next_round(play: Play) -> None:
    """Start the next round, ending what expires and advancing the clock."""
    if play.encounter.place_of:
        refuse("no_turns_here")
    ended = play.encounter.round
    play.set(round=ended + 1, interrupted=())
    play.log("round", round=ended + 1)
    if due := due_reinforcements(play.encounter):
        play.log("reinforcements_due", who=due)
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


def _replay_turn_change(play: Play) -> None:
    """In a replay, pass the turn as it was first passed, even over someone who can now act."""
    again = play.again
    play.again = replace(again, round=0, turn=None)
    if play.encounter.round < again.round:
        for c in still_to_play(play.encounter):
            if c.id not in play.encounter.interrupted:
                play.warn("turn_missed", who=c, round=play.encounter.round)
        open_next_round(play)
    if taker := turn_taker(play.encounter, again.turn):
        _give_turn(play, taker)


def ensure_turn_holder(play: Play) -> None:
    """Pass the turn on, opening rounds as needed, so that someone has it if anyone can act."""
    while play.encounter.round:
        holder = play.combatants.get(play.encounter.turn or "")
        someone = anyone_takes_turns(play.encounter)
        if someone and holder and not holder.reserve:
            return
        if play.encounter.turn:
            play.set(turn=None)
        if not someone:
            return
        if play.again.round:
            _replay_turn_change(play)
        elif coming := first_to_play(play.encounter):
            _give_turn(play, coming)
        else:
            open_next_round(play)
