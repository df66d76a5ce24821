"""Playing or declining the move that a player has proposed."""

from typing import TYPE_CHECKING

from core.engine.play import Command, Refusal
from core.fight.turns import Delay, Next, StepIn
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.terms import name
from tui.desk import Desk
from tui.forms.kit.form import Form, ask
from tui.forms.past.reopening import start_form_of

if TYPE_CHECKING:
    from sr54.table.proposals import Proposal


def waiting(desk: Desk) -> list["Proposal"]:
    """List the proposals: the selected row's first, then the oldest."""
    if desk.phones is None or desk.visit:
        return []
    seated, selected = desk.seated(), desk.selected and desk.selected.id
    listed = (one for one in desk.phones.table.proposals.waiting.values() if one.who in seated)
    return sorted(listed, key=lambda proposal: proposal.who != selected)


def _why_not(desk: Desk, proposal: "Proposal", command: Command) -> str | None:
    """Say what keeps its form from opening as it was proposed. The form shows any other fault."""
    who = name(desk.state.combatants[proposal.who])
    if isinstance(command, Delay | Next) and desk.state.turn != proposal.who:
        return _("{who} does not have the turn yet.").format(who=who)
    if getattr(command, "spell", None) == "":
        return _("They have no spell to dispel. {key} declines.").format(
            key=desk.keys_of("decline")
        )
    step = desk.preview(command)
    if isinstance(step, Refusal) and step.reason.kind not in proposal.move.SETTLED_IN_THE_FORM:
        return sentences.refusal(step.reason)
    return None


def play(desk: Desk) -> None:
    assert desk.phones
    proposal, outlook = waiting(desk)[0], desk.phones.table.outlook
    command = proposal.move.command(outlook, outlook.characters[proposal.who])
    if reason := _why_not(desk, proposal, command):
        desk.say(reason)
        return
    if isinstance(command, Delay | Next | StepIn):
        ask(desk, proposal.for_the_gm, [], lambda: command, "initiative")
    else:
        start_form_of(desk, command)
    form = desk.views[-1]
    if isinstance(form, Form):
        form.refill(command)
        form.skip_to_the_end()
        desk.proposed = form, proposal


def decline(desk: Desk) -> None:
    assert desk.phones
    proposal = waiting(desk)[0]
    desk.phones.table.proposals.settle(proposal, "declined")
    who = name(desk.state.combatants[proposal.who])
    desk.say(_("Declined, and {who} is told: {move}").format(who=who, move=proposal.for_the_gm))
