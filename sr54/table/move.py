"""What every move shares: the handles that it names, and its check.

A move is checked against the fight as the players know it, so that no refusal tells a secret.
"""

from typing import Annotated, ClassVar, NoReturn

from msgspec import Meta, Struct

from core.engine.commands import resolve
from core.engine.play import Command, Refusal
from core.model.encounter import Combatant
from core.model.limits import MOST_OWN, Name
from sr54.table.outlook import Outlook
from sr54.table.page import Rejected
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.matrix import node_name

# These may be over by the time that the GM plays the move.
_PASSING = ("surprised", "no_points", "already_working")


class Aim(Struct, frozen=True, forbid_unknown_fields=True):
    id: Name


Aims = Annotated[tuple[Aim, ...], Meta(max_length=MOST_OWN)]


def reject(message: str) -> NoReturn:
    raise Rejected(message)


def id_of(outlook: Outlook, handle: str) -> str:
    return outlook.ids.get(handle) or reject(_("That target is not in sight."))


def ids_of(outlook: Outlook, aims: Aims) -> list[str]:
    ids = [id_of(outlook, aim.id) for aim in aims]
    if len(set(ids)) < len(ids):
        reject(_("A target is named twice."))
    return ids


def names_of(outlook: Outlook, ids: list[str]) -> str:
    return ", ".join(node_name(outlook.named, id) for id in ids)


class Move(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do"):
    """In its methods, `c` is the seat's character as the players know them."""

    SETTLED_IN_THE_FORM: ClassVar = ("needs_toxin",)  # refusals that only the GM can answer

    @property
    def do(self) -> str:
        return str(self.__struct_config__.tag)

    def command(self, outlook: Outlook, c: Combatant) -> Command:
        """Make the GM's command, or raise `Rejected` if it names what the players cannot."""
        raise NotImplementedError

    def words(self, outlook: Outlook, c: Combatant) -> str:
        raise NotImplementedError

    def known_command(self, outlook: Outlook, c: Combatant) -> Command:
        """Make the command as far as the players know it."""
        return self.command(outlook, c)

    def check(self, outlook: Outlook, c: Combatant) -> None:
        result = resolve(outlook.view.magic, self.known_command(outlook, c))
        tolerated = _PASSING + self.SETTLED_IN_THE_FORM
        if not isinstance(result, Refusal) or result.reason.kind in tolerated:
            return
        if "id" in result.reason.facts:  # an id may be a true name
            reject(_("Your character cannot do that now."))
        reject(sentences.refusal(result.reason))
