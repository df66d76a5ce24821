"""Puts the parts of a proposed turn in order, and tries them on the known fight."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from core.dice.rolls import Roll
from core.engine.resolving import resolve
from core.model.facts import Event
from core.play.command import Command
from core.play.outcomes import Outcome, Refusal
from sr54.phones.table.moves.catalog import MOVES
from sr54.phones.table.moves.move import Move, WhoIs, reject
from sr54.phones.table.moves.turns import NextMove, StepInMove
from sr54.players.handout import Rejected, SeatedCharacter
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import clean

MOST_PARTS = 8
_DEBTS = "too_little_nuyen", "too_little_karma"
_RANKS = {"first": 0, "action": 1, "free": 1, "end": 2}


class CheckedPart(NamedTuple):
    """One move of a turn, with the character as they are when they come to it.

    `command` uses handles. `roll` is the character's own, as the known fight would have it.
    """

    move: Move
    me: SeatedCharacter
    command: Command
    roll: Roll | None = None
    debts: tuple[Event, ...] = ()  # the warnings that the character cannot afford it

    def words(self, who_is: WhoIs | None = None) -> str:
        """Describe the move with the players' names, or with those that `who_is` gives."""
        return clean(self.move.words(self.me, who_is or self.me.view.who))


def arranged(moves: Iterable[Move]) -> tuple[Move, ...]:
    """Return a turn's moves in the order of play, or raise `Rejected` if they make no turn.

    What helps an action, such as an action point, goes first, and the end of the turn last.
    """
    ordered = tuple(sorted(moves, key=lambda move: _RANKS[move.PLACE]))
    places = [move.PLACE for move in ordered]
    if places.count("action") > 1:
        reject(_("A turn has only one action or roll."))
    if places.count("end") > 1:
        reject(_("A turn ends only once."))
    if len(ordered) > MOST_PARTS:
        reject(_("A turn has at most {most} parts.").format(most=MOST_PARTS))
    return ordered


def _tried(move: Move, me: SeatedCharacter) -> Outcome | None:
    """Return what a move does in the known fight, if that can be told, or raise `Rejected`."""
    command = move.trial(me)
    if command is None:
        return None
    # With nobody holding the turn, the rules would hand it on.
    result = resolve(replace(me.known, turn=me.known.turn or me.view.turn), command)
    if not isinstance(result, Refusal):
        return result
    if result.reason.kind in move.LEFT_TO_THE_GM:
        return None
    # A handle would mean nothing to a player.
    return reject("" if "id" in result.reason.facts else sentences.refusal_sentence(result.reason))


def checked_parts(me: SeatedCharacter, moves: Sequence[Move]) -> list[CheckedPart]:
    """Check each move after the free parts before it, or raise `Rejected`.

    The action's effects are left out, since its dice are not rolled yet.
    """
    parts = []
    for move in moves:
        if not move.is_possible(me):
            reject()
        command, outcome = move.command(me), _tried(move, me)
        own_rolls = (roll for roll in outcome.rolls if roll.who.id == me.own.id) if outcome else ()
        warnings = outcome.warnings if outcome else ()
        debts = tuple(
            one for one in warnings if one.kind in _DEBTS and one.facts["who"] == me.own.who
        )
        parts.append(CheckedPart(move, me, command, next(iter(own_rolls), None), debts))
        if outcome and move.PLACE != "action":
            after = outcome.encounter
            me = me._replace(view=me.view._replace(known=after), own=after.combatants[me.own.id])
    return parts


def repeated_turn(me: SeatedCharacter) -> list[CheckedPart]:
    """Return the whole turn that repeats a character's last action, or nothing if none can."""
    last = me.view.last_actions.get(me.own.id) if me.is_fighting else None
    repeats = (move.repeating(me, last) for move in MOVES.values()) if last else ()
    action = next(filter(None, repeats), None)
    if action is None:
        return []
    start = [StepInMove()] if me.own.delayed else []
    try:
        return checked_parts(me, [*start, action, NextMove()])
    except Rejected:
        return []
