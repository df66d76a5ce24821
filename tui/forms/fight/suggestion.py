"""Opening a foe's usual form, filled in with the move that the rehearsal's tactics would play."""

from core.commands.fight.settings import ChangeSettings
from core.play.command import Rolled
from core.rehearsal.suggesting import suggest
from sr54.words.i18n import _
from sr54.words.lines import STRONG, line
from sr54.words.rehearsal import idleness_sentence, motive_sentence
from sr54.words.terms import name
from tui.desk import Desk
from tui.forms.past.reopening import open_filled_form
from tui.forms.rolls.rolled_form import RolledForm


def open_suggested_move(desk: Desk) -> None:
    """Open the form of the move suggested to whoever has the turn, or say why there is none."""
    c = desk.holder
    assert c
    if c.sheet.player or c.id in desk.seated():
        desk.say(_("A player has the turn."))
        return
    move, idleness = suggest(desk.state, c)
    if move is None:
        if c.action_round == desk.state.round:
            desk.say(_("{who} has already acted.").format(who=name(c)))
        elif idleness:
            desk.say(idleness_sentence(c, *idleness))
        else:
            desk.say(_("{who} sees no foe.").format(who=name(c)))
        return
    if form := open_filled_form(desk, move.command):
        if isinstance(form, RolledForm) and isinstance(move.command, Rolled) and move.command.rolls:
            form.suggested = move.command
        reasons = " ".join(motive_sentence(desk.state, why) for why in move.reasons)
        form.remark = line((reasons, STRONG))


def toggle_tactics(desk: Desk) -> None:
    """Have the foes play well, or carelessly again, in suggestions and in rehearsals."""
    desk.play(ChangeSettings(foes_play_well=not desk.state.foes_play_well))
