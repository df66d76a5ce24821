"""The moves on the turn itself, and free text for all that has no form."""

from collections.abc import Sequence

from core.commands.fight.settings import WriteNote
from core.commands.fight.turns import Delay, Next, StepIn
from core.model.monitors import is_conscious
from sr54.phones.table.moves.forms import FormField
from sr54.phones.table.moves.move import LONGEST_LINE, Line, Move, WhoIs, reject
from sr54.players.handout import SeatedCharacter
from sr54.words.i18n import N_, _
from sr54.words.terms import name


class StepInMove(Move, frozen=True, tag="step_in"):
    """Taking a delayed turn now."""

    NEEDS_A_FIGHT = True
    TITLE, PLACE = N_("Step in"), "first"

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return is_conscious(me.own) and me.own.delayed

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        return 9

    def command(self, me: SeatedCharacter) -> StepIn:
        return StepIn(who=me.own.id)


class _EndingMove(Move, frozen=True):
    """The base of the moves that end the character's turn. They wait for that turn."""

    NEEDS_A_FIGHT = True
    PLACE = "end"

    def trial(self, me: SeatedCharacter) -> None:
        """Try nothing: the players do not know who else has yet to play."""


class DelayMove(_EndingMove, frozen=True, tag="delay"):
    """Putting the turn off, to step in later."""

    TITLE = N_("Delay the turn")

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        """Return whether the character can act, and is not the last in sight who can."""
        able = [seen.who.id for seen in me.view.order if seen.rough not in ("down", "dead")]
        return me.own.id in able[:-1] and not me.own.delayed

    def command(self, me: SeatedCharacter) -> Delay:
        return Delay()


class NextMove(_EndingMove, frozen=True, tag="next"):
    """The end of the turn."""

    TITLE = N_("End the turn")

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return not me.own.delayed and (is_conscious(me.own) or me.view.turn == me.own.id)

    def command(self, me: SeatedCharacter) -> Next:
        return Next()


class NoteMove(Move, frozen=True, tag="note"):
    """Free `text`, which becomes a note in the log."""

    TITLE, PLACE = N_("Something else"), "free"

    text: Line

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return True

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        return [FormField("text", _("What do you do?"), name="text", most=LONGEST_LINE)]

    def command(self, me: SeatedCharacter) -> WriteNote:
        """Return a note that quotes the text after the character's name. Reject a blank text."""
        if not self.text.strip():
            reject(_("Write something first."))
        said = self.words(me, me.view.who)
        return WriteNote(text=_("{who}: {text}").format(who=name(me.own), text=said))

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        return _("“{text}”").format(text=self.text.strip())
