"""The base class of a player's moves, and the checks on the handles that they name.

A move is checked against the fight as the players know it, so that no refusal tells a secret.
"""

from collections.abc import Callable, Iterable
from typing import Annotated, ClassVar, NoReturn

from msgspec import Meta, Struct

from core.engine.resolving import resolve
from core.model.combatant import Combatant
from core.model.facts import Who
from core.model.limits import MOST_PER_COMBATANT, Name
from core.play.command import Command
from core.play.outcomes import Refusal
from core.secrecy.view import PlayersView
from sr54.players.handout import Rejected
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.terms import name

# These refusals may no longer hold by the time that the GM plays the move.
_TEMPORARY_REFUSALS = ("surprised", "no_points", "already_working")


class Aim(Struct, frozen=True, forbid_unknown_fields=True):
    id: Name


Aims = Annotated[tuple[Aim, ...], Meta(max_length=MOST_PER_COMBATANT)]
WhoIs = Callable[[str], Who]  # by handle


def reject(message: str) -> NoReturn:
    raise Rejected(message)


def require_in_sight(view: PlayersView, handle: str) -> str:
    """Return a handle that a phone sent, or raise `Rejected` if nobody in sight has it."""
    if handle not in view.known.combatants and handle not in view.known.icons:
        reject(_("That target is not in sight."))
    return handle


def checked_targets(view: PlayersView, aims: Aims) -> list[str]:
    """Return the targets' handles, or raise `Rejected` if one is unseen or repeated."""
    handles = [require_in_sight(view, aim.id) for aim in aims]
    if len(set(handles)) < len(handles):
        reject(_("A target is named twice."))
    return handles


def joined_names(who_is: WhoIs, handles: Iterable[str]) -> str:
    return ", ".join(name(who_is(handle)) for handle in handles)


class Move(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do"):
    """An action that a player proposes, as their phone sends it.

    In its methods, `c` is the seat's character as the players know them.
    """

    SETTLED_IN_THE_FORM: ClassVar = ("needs_toxin",)  # refusals that only the GM can answer

    @property
    def do(self) -> str:
        return str(self.__struct_config__.tag)

    def command(self, view: PlayersView, c: Combatant) -> Command:
        """Return the move as a command that uses handles, or raise `Rejected`."""
        raise NotImplementedError

    def words(self, view: PlayersView, c: Combatant, who_is: WhoIs) -> str:
        """Describe the move, with the names that `who_is` gives: the players' own, or the GM's."""
        raise NotImplementedError

    def check(self, view: PlayersView, c: Combatant) -> None:
        """Raise `Rejected` if the rules refuse this move in the fight as the players know it."""
        result = resolve(view.known, self.command(view, c))
        tolerated = _TEMPORARY_REFUSALS + self.SETTLED_IN_THE_FORM
        if not isinstance(result, Refusal) or result.reason.kind in tolerated:
            return
        if "id" in result.reason.facts:  # a handle would mean nothing to a player
            reject(_("Your character cannot do that now."))
        reject(sentences.refusal_sentence(result.reason))
