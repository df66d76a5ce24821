"""Answering what a phone asks of the GM: a proposed move, or a seat that another phone has."""

from typing import TYPE_CHECKING, TypeAlias

from core.commands.fight.turns import Delay, Next, StepIn
from core.play.command import Command
from core.play.outcomes import Refusal
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import clean
from sr54.words.terms import name
from tui.desk import Desk
from tui.forms.kit.asking import ask
from tui.forms.kit.form import Form
from tui.forms.past.reopening import start_form_of

if TYPE_CHECKING:
    from sr54.phones.table.proposals import Proposal
    from sr54.phones.table.seat_requests import SeatRequest

Waiting: TypeAlias = "SeatRequest | Proposal"


def waiting_requests(desk: Desk) -> list[Waiting]:
    """List the requests for a seat, and then the proposals: the selected row's, then the oldest."""
    if desk.phones is None or desk.visit:
        return []
    table, seats = desk.phones.table, desk.phones.feed.seated()
    table.handout()  # it drops the proposals that can no longer be played
    first = seats.get(desk.selected.id) if desk.selected else None
    listed = (one for one in table.proposals.waiting.values() if one.seat in seats.values())
    return [*table.requests.waiting(), *sorted(listed, key=lambda one: one.seat != first)]


def _author_id(desk: Desk, proposal: "Proposal") -> str:
    """Return the id of the character who proposes it."""
    assert desk.phones
    return next(id for id, seat in desk.phones.feed.seated().items() if seat == proposal.seat)


def describe_request(desk: Desk, asked: Waiting) -> tuple[str, str]:
    """Return who asks and what they ask, as text with the GM's own names and numbers."""
    if asked.kind == "seat":
        return asked.name, _("A new phone asks for this seat")
    assert desk.phones
    gate, (view, own) = desk.phones.feed.gate_of(asked.seat), desk.phones.character(asked.seat)
    return name(gate.true_who(own.id)), clean(asked.move.words(view, own, gate.true_who))


def _why_not(desk: Desk, proposal: "Proposal", command: Command) -> str | None:
    """Return why a proposal's form cannot open, or None. The form shows any other fault."""
    author = desk.state.combatants[_author_id(desk, proposal)]
    if isinstance(command, Delay | Next) and desk.state.turn != author.id:
        return _("{who} does not have the turn yet.").format(who=name(author))
    if getattr(command, "spell", None) == "":
        return _("They have no spell to dispel. {key} declines.").format(
            key=desk.keys_of("decline")
        )
    step = desk.preview(command)
    if isinstance(step, Refusal) and step.reason.kind not in proposal.move.SETTLED_IN_THE_FORM:
        return sentences.refusal_sentence(step.reason)
    return None


def _open_proposal(desk: Desk, proposal: "Proposal") -> None:
    """Open the form of a proposed move, already filled in, or say why it cannot open."""
    assert desk.phones
    proposed = proposal.move.command(*desk.phones.character(proposal.seat))
    command = desk.phones.feed.gate_of(proposal.seat).true_command(proposed)
    if reason := _why_not(desk, proposal, command):
        desk.say(reason)
        return
    if isinstance(command, Delay | Next | StepIn):
        ask(desk, describe_request(desk, proposal)[1], [], lambda: command, "initiative")
    else:
        start_form_of(desk, command)
    form = desk.views[-1]
    if isinstance(form, Form):
        form.refill(command)
        form.focus_first_unfilled()
        desk.proposed = form, proposal


def answer_request(desk: Desk, request: "SeatRequest", *, agreed: bool) -> None:
    """Grant or decline a phone's request for a seat, and tell the GM."""
    request.state = "granted" if agreed else "declined"
    given = _("The seat of {who} goes to the new phone.")
    kept = _("The seat of {who} stays with its phone.")
    desk.say((given if agreed else kept).format(who=request.name))


def accept_request(desk: Desk) -> None:
    """Accept the first waiting request: grant the seat, or open the proposed move's form."""
    asked = waiting_requests(desk)[0]
    if asked.kind == "seat":
        answer_request(desk, asked, agreed=True)
    else:
        _open_proposal(desk, asked)


def decline(desk: Desk) -> None:
    """Decline the first waiting seat request or proposal."""
    assert desk.phones
    asked = waiting_requests(desk)[0]
    if asked.kind == "seat":
        answer_request(desk, asked, agreed=False)
        return
    who, move = describe_request(desk, asked)
    desk.phones.table.proposals.settle(asked, "declined")
    desk.say(_("Declined, and {who} is told: {move}").format(who=who, move=move))
