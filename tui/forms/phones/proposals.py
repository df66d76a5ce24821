"""Answering what a phone asks of the GM: a proposed move, a sheet, or a seat that is taken."""

from typing import TYPE_CHECKING, TypeAlias

from core.model.combatant import Combatant
from sr54.words.i18n import _
from sr54.words.terms import name
from tui.desk import Desk

if TYPE_CHECKING:
    from sr54.phones.table.proposals import Proposal
    from sr54.phones.table.seat_requests import SeatRequest
    from sr54.phones.table.sheets.queue import ProposedSheet

Waiting: TypeAlias = "SeatRequest | Proposal | ProposedSheet"


def waiting_requests(desk: Desk) -> list[Waiting]:
    """List the requests for a seat, then the moves with the selected row's first, then sheets."""
    if desk.phones is None or desk.visit:
        return []
    table, seats = desk.phones.table, desk.phones.feed.seated()
    if table.proposals.waiting:
        table.handout()  # it drops those that can no longer be played
    first = seats.get(desk.selected.id) if desk.selected else None
    listed = (one for one in table.proposals.waiting.values() if one.seat in seats.values())
    sheets = (one for one in table.sheets.waiting() if one.seat in (None, *seats.values()))
    return [*table.requests.waiting(), *sorted(listed, key=lambda one: one.seat != first), *sheets]


def described_parts(desk: Desk, proposal: "Proposal") -> list[str]:
    """Describe each part of a proposal, with the GM's own names and numbers."""
    assert desk.phones
    gate = desk.phones.feed.gate_of(proposal.seat)
    return [part.words(gate.true_who) for part in proposal.parts]


def author_of(desk: Desk, proposal: "Proposal | ProposedSheet") -> Combatant:
    """Return the character or the spirit who proposes it."""
    assert desk.phones
    seats = desk.phones.feed.seated()
    return next(desk.today.state.combatants[id] for id in seats if seats[id] == proposal.seat)


def describe_request(desk: Desk, asked: Waiting) -> tuple[str, str]:
    """Return who asks and what they ask."""
    if asked.kind == "seat":
        return asked.name, _("A new phone asks for this seat")
    if asked.kind == "sheet" and asked.seat:
        return name(author_of(desk, asked)), _("Changes to their sheet")
    if asked.kind == "sheet":
        return asked.character.name, _("A new character")
    author, state = author_of(desk, asked), desk.today.state
    is_early = asked.has("end") and state.turn != author.id and not author.delayed
    when = [_("For their turn")] if is_early else []
    return name(author), " · ".join((*when, *described_parts(desk, asked)))


def answer_request(desk: Desk, request: "SeatRequest", *, agreed: bool) -> None:
    """Grant or decline a phone's request for a seat, and tell the GM."""
    request.state = "granted" if agreed else "declined"
    given = _("The seat of {who} goes to the new phone.")
    kept = _("The seat of {who} stays with its phone.")
    desk.say((given if agreed else kept).format(who=request.name))


def decline(desk: Desk) -> None:
    """Decline the first waiting seat request, move or sheet."""
    assert desk.phones
    asked = waiting_requests(desk)[0]
    if asked.kind == "seat":
        answer_request(desk, asked, agreed=False)
        return
    who, move = describe_request(desk, asked)
    if asked.kind == "sheet":
        desk.phones.table.sheets.settle(asked, "declined")
    else:
        desk.phones.table.proposals.settle(asked, "declined")
    desk.say(_("Declined, and {who} is told: {move}").format(who=who, move=move))
