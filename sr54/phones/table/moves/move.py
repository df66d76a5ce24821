"""The base classes of a player's moves, and the checks on the handles that they name.

A move is offered and checked on the fight as the players know it, so that nothing tells a secret.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, ClassVar, Literal, NoReturn, Self

from msgspec import Meta, Struct, json

from core.model.facts import Who
from core.model.limits import MOST_PER_COMBATANT, NO_CONTROLS, Name
from core.play.command import Command
from core.secrecy.view import LastAction
from sr54.phones.table.moves.forms import FormField
from sr54.players.handout import Rejected, SeatedCharacter
from sr54.words.i18n import _
from sr54.words.terms import name

LONGEST_LINE = 300
Line = Annotated[str, Meta(max_length=LONGEST_LINE, pattern=NO_CONTROLS)]
WhoIs = Callable[[str], Who]  # by handle
# Where a move stands in a turn. A turn has at most one action, and one end.
Place = Literal["first", "action", "free", "end"]


class Aim(Struct, frozen=True, forbid_unknown_fields=True):
    id: Name


Aims = Annotated[tuple[Aim, ...], Meta(max_length=MOST_PER_COMBATANT)]


def aims_at(handles: Iterable[str]) -> tuple[Aim, ...]:
    return tuple(map(Aim, handles))


def reject(message: str = "") -> NoReturn:
    """Raise `Rejected`, by default saying only that the move cannot be made."""
    raise Rejected(message or _("Your character cannot do that now."))


def checked_target(me: SeatedCharacter, handle: str) -> str:
    """Return a handle that a phone sent, or raise `Rejected` if its target is unseen or dead."""
    c = me.known.combatants.get(handle)
    if handle not in me.known.icons and (c is None or c.reserve):
        reject(_("That target is not in sight."))
    if c and c.dead:
        reject(_("{who} is dead.").format(who=name(c)))
    return handle


def checked_targets(me: SeatedCharacter, aims: Aims) -> list[str]:
    """Return the targets' handles, or raise `Rejected` if one is unseen, dead or repeated."""
    handles = [checked_target(me, aim.id) for aim in aims]
    if len(set(handles)) < len(handles):
        reject(_("A target is named twice."))
    return handles


def joined_names(who_is: WhoIs, handles: Iterable[str]) -> str:
    return ", ".join(name(who_is(handle)) for handle in handles)


class Move(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, tag_field="do"):
    """Something that a player proposes, as their phone sends it. Its tag is its command's.

    In its methods, `me` is the character who makes it, in the fight as the players know it.
    """

    TITLE: ClassVar[str]
    PLACE: ClassVar[Place] = "action"
    ENDS_THE_TURN: ClassVar = True  # for an action, whether "then end my turn" starts ticked
    NEEDS_A_FIGHT: ClassVar = False
    LEFT_TO_THE_GM: ClassVar[tuple[str, ...]] = ()  # refusals that the GM's form settles

    def __hash__(self) -> int:
        """Hash the move even if a field is a dict, since pages are cached by what they show."""
        return hash(json.encode(self, order="sorted", enc_hook=str))

    @property
    def do(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def outlasts_the_scene(self) -> bool:
        """Whether it goes on waiting when the GM opens another encounter."""
        return False

    @classmethod
    def title(cls) -> str:
        return _(cls.TITLE)

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        """Return something true if the character can propose this move now."""
        raise NotImplementedError

    @classmethod
    def is_possible(cls, me: SeatedCharacter) -> bool:
        """Return whether the move is offered, and any fight that it needs is under way."""
        return (me.is_fighting or not cls.NEEDS_A_FIGHT) and bool(cls.is_offered(me))

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        """Return how likely a move on offer is. The page shows the likeliest few above 0 first."""
        return 0

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        """Return the fields of the move's form, which start on what was done last."""
        return ()

    @classmethod
    def note(cls, me: SeatedCharacter) -> str:
        """Return a remark to show under the form's fields, or ""."""
        return ""

    @classmethod
    def repeating(cls, me: SeatedCharacter, last: LastAction) -> Self | None:
        """Return the move that repeats the character's last action, if it is one of this kind."""
        return None

    def command(self, me: SeatedCharacter) -> Command:
        """Return the move as a command that uses handles, or raise `Rejected`."""
        raise NotImplementedError

    def trial(self, me: SeatedCharacter) -> Command | None:
        """Return the command to try on the known fight, or None if that would prove nothing."""
        return self.command(me)

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        """Describe the move, with the names that `who_is` gives: the players' own, or the GM's."""
        return self.title()

    def titled(self, subject: str) -> str:
        """Return the move's title, followed by what it is about."""
        return _("{who}: {text}").format(who=self.title(), text=subject)
