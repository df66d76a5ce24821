"""Answering what a phone asks of the GM: a proposed move, or a seat that another phone has."""

from typing import TYPE_CHECKING, TypeAlias

from core.model.combatant import Combatant
from sr54.words.i18n import _
from sr54.words.terms import name
from tui.desk import Desk

if TYPE_CHECKING:
    from sr54.phones.table.proposals import Proposal
    from sr54.phones.table.seat_requests import SeatRequest

Waiting: TypeAlias = "SeatRequest | Proposal"


def waiting_requests(desk: Desk) -> list[Waiting]:
    """List the requests for a seat, and then the proposals: the selected row's, then the oldest."""
    if desk.phones is None or desk.visit:
        return []
    table, seats = desk.phones.table, desk.phones.feed.seated()
    if table.proposals.waiting:
        table.handout()  # it drops those that can no longer be played
    first = seats.get(desk.selected.id) if desk.selected else None
    listed = (one for one in table.proposals.waiting.values() if one.seat in seats.values())
    return [*table.requests.waiting(), *sorted(listed, key=lambda one: one.seat != first)]


def described_parts(desk: Desk, proposal: "Proposal") -> list[str]:
    """Describe each part of a proposal, with the GM's own names and numbers."""
    assert desk.phones
    gate = desk.phones.feed.gate_of(proposal.seat)
    return [part.words(gate.true_who) for part in proposal.parts]


def author_of(desk: Desk, proposal: "Proposal") -> Combatant:
    """Return the character or the spirit who proposes it."""
    assert desk.phones
    seats = desk.phones.feed.seated()
    return next(desk.today.state.combatants[id] for id in seats if seats[id] == proposal.seat)


def describe_request(desk: Desk, asked: Waiting) -> tuple[str, str]:
    """Return who asks and what they ask."""
    if asked.kind == "seat":
        return asked.name, _("A new phone asks for this seat")
    return name(author_of(desk, asked)), " · ".join(described_parts(desk, asked))


def answer_request(desk: Desk, request: "SeatRequest", *, agreed: bool) -> None:
    """Grant or decline a phone's request for a seat, and tell the GM."""
    request.state = "granted" if agreed else "declined"
    given = _("The seat of {who} goes to the new phone.")
    kept = _("The seat of {who} stays with its phone.")
    desk.say((given if agreed else kept).format(who=request.name))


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
