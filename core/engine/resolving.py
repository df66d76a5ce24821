"""`resolve`, the only way from one encounter to the next, and the union of all commands."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from msgspec import ValidationError, json
from msgspec.structs import replace

from core.engine.rulebook import all_commands
from core.mechanics.fight import turns
from core.mechanics.fight.reinforcements import reveal_if_lurking
from core.mechanics.people.sides import keep_players_side
from core.mechanics.settle import settle
from core.model.encounter import Encounter, Lore
from core.model.facts import Event
from core.model.kinds import EventKind
from core.play.command import Command, Rolled
from core.play.given import Assigned, ReplayConstraints
from core.play.outcomes import Outcome, Refusal
from core.play.play import Play
from core.play.reporting import FactInput, Refused, refusal_reason
from core.play.sizes import check_fields, check_growth

if TYPE_CHECKING:
    AnyCommand = Command
else:
    AnyCommand = reduce(or_, all_commands())  # a union, which msgspec decodes by its `do`

_NO_LORE = Lore()


class _TersePlay(Play):
    """A `Play` that logs only the kind of each event, for speed."""

    def log(self, kind: EventKind, /, **said: FactInput) -> None:
        self.events.append(Event(kind))


def _check_choices(play: Play) -> None:
    """Warn of choices for rolls that were not made, and drop the odds if Edge or buying is used."""
    for key in sorted(play.choices.keys() - {roll.key for roll in play.rolls}):
        play.warn("no_such_roll", key=key)
    if any(choice.edge or choice.buy or choice.bought for choice in play.choices.values()):
        play.stakes = None  # the odds are those of plain dice


def require_command(command: object) -> None:
    """Raise `ValueError` unless this is a `Command`."""
    if not isinstance(command, Command):
        raise ValueError(f"expected a command, as `sr54.command` makes, not {command!r:.80}")


def resolve(
    encounter: Encounter,
    command: Command,
    library: Lore | None = None,
    again: ReplayConstraints | None = None,
    *,
    trusted: bool = False,
    terse: bool = False,
) -> Outcome | Refusal:
    """Play one command on an encounter, and return its outcome or its refusal.

    `library` supplies the GM's spells and traditions that the encounter lacks. `again` is for a
    step that is played in the past: see `core.engine.replay`. With `trusted`, the caller vouches
    that the command is within its limits and that the encounter came out of `resolve`: the result
    is the same, with fewer checks. With `terse`, most events lack their facts.
    """
    if not trusted:
        require_command(command)
        try:
            check_fields(command)
            # msgspec checks limits only on decoding, which a command built in Python has skipped.
            command = json.decode(json.encode(command), type=type(command))
        except Refused as refused:
            return Refusal(refused.reason)
        except UnicodeEncodeError:
            return Refusal(refusal_reason("not_utf8"))
        except ValidationError as error:
            return Refusal(refusal_reason("invalid", detail=str(error)))
    choices = command.rolls if isinstance(command, Rolled) else {}
    play = (_TersePlay if terse else Play)(encounter, library or _NO_LORE, choices, again)
    play.secret = isinstance(command, Rolled) and command.secret
    if trusted:
        play.unsettled = set()
    try:
        command.apply(play)
        if play.rolls and play.secret:
            play.log("in_secret")
        if play.rolls:
            reveal_if_lurking(play, play.rolls[0].who.id)
        settle(play)
        turns.ensure_turn_holder(play)
        keep_players_side(play)
        if not trusted:
            check_growth(play)
    except Refused as refused:
        return Refusal(refused.reason, tuple(play.rolls), tuple(play.budgets))
    if choices:
        _check_choices(play)
    return Outcome(
        replace(play.encounter, step=encounter.step + 1),
        tuple(play.events),
        tuple(play.warnings),
        tuple(play.rolls),
        tuple(play.budgets),
        play.stakes,
        Assigned(play.ids, play.numbers, play.borrowed, tuple(play.people)),
        fired=play.fired,
    )
