"""Handles what the phones ask for and send.

It runs on the GM's event loop, so a request is handled between two keys, and never during one.
"""

from collections.abc import Callable
from typing import Protocol

from msgspec.structs import replace

from core.model.combatant import Combatant
from core.model.limits import WITHHELD
from saves.campaign.table_file import Seat
from sr54.phones.table.moves.catalog import move_form
from sr54.phones.table.moves.forms import MoveForm
from sr54.phones.table.page import Page, TurnPreview
from sr54.phones.table.pages import Pages, held_by_phone, places
from sr54.phones.table.proposals import Proposal, ProposalRequest, Proposals, TurnRequest
from sr54.phones.table.seat_requests import SeatRequests
from sr54.phones.table.seats import MOST_FOR_A_PHONE, Seats
from sr54.phones.table.sheets.drafts import Draft, checked_character
from sr54.phones.table.sheets.queue import ProposedSheet, SheetQueue
from sr54.players.handout import Feed, Handout, PhoneReply, Rejected, SeatedCharacter
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import clean
from sr54.words.terms import name


class GmScreen(Protocol):
    """What the table needs of the GM's screen."""

    def open_proposal(self) -> Proposal | None:
        """Return the proposal whose form is open, if one is."""

    def open_sheet(self) -> ProposedSheet | None:
        """Return the player's sheet whose form is open, if one is."""

    def wake(self) -> None:
        """Have the screen drawn again."""


class Table:
    """The state that all phones share: seats, proposals, sheets and pages.

    Where a `seat` may be None, None is a reader of the table's own link. `listeners` are called on
    any change.
    """

    def __init__(self, host: GmScreen, feed: Feed, seats: Seats) -> None:
        self._host, self._feed, self.seats = host, feed, seats
        self.proposals, self.requests = Proposals(feed), SeatRequests(seats)
        self.listeners: list[Callable[[], object]] = []
        self._handout, self._snapshots = Handout(), 0
        self.sheets = SheetQueue(seats, host.open_sheet)
        self._pages = Pages(feed, self.proposals, self.sheets)
        self._last_notified: object = None

    def handout(self) -> Handout:
        """Return the current snapshot. If it is new, update the pages and the proposals."""
        handout = self._feed.handout()
        if handout is not self._handout:
            if handout.fight != self._handout.fight:
                self.proposals.forget()
            self._handout, self._snapshots = handout, self._snapshots + 1
            self._pages.follow(handout, self.seats.file.seats)
            self.proposals.follow(handout)
        return handout

    def catch_up(self) -> None:
        """Read the GM's latest changes, and call the listeners if a page may have changed."""
        self.handout()
        proposals = self.proposals
        questions = self._pages.questions = self._feed.questions()
        proposals.opened = self._host.open_proposal()
        timer = self._feed.countdown(None)
        sheets = self.sheets.changes, self.sheets.opened()
        now = self._snapshots, questions, proposals.changes, proposals.opened, timer, sheets
        if now != self._last_notified:
            self._last_notified = now
            for listener in self.listeners:
                listener()
            self._pages.mark_stale()

    def _update_phones_and_gm(self) -> None:
        """Bring the phones up to date, and have the GM's screen drawn again."""
        self.catch_up()
        self._host.wake()

    def places(self) -> list[tuple[Combatant, Seat | None]]:
        """List the characters on offer, each with their seat if it is taken."""
        return places(self.handout())

    def playing(self, seat: Seat, handle: str = "") -> Seat | None:
        """Return the seat of the character or spirit `handle`, if this seat's phone plays them.

        With no handle, it is the first of the phone's characters who is here, or else `seat`.
        """
        held = held_by_phone(self.handout(), seat)
        if not handle:
            return next(iter(held), seat)
        return next((other for other, me in held.items() if me.own.id == handle), None)

    def page(self, seat: Seat | None) -> Page:
        """Return a reader's current page, whose version goes up whenever it changes."""
        self.catch_up()
        return self._pages.page(seat)

    def move_form(self, seat: Seat, do: str) -> MoveForm:
        """Return the form for a seat's move, or raise `Rejected` if none is on offer now."""
        if do not in self.page(seat).moves:
            raise Rejected(_("Your character cannot do that now."))
        return move_form(do, self._handout.characters[seat])

    def sit(
        self, handle: str, phone: str = "", leaving: Seat | None = None, beside: Seat | None = None
    ) -> Seat:
        """Seat a phone, and free the seats that it is `leaving`, or add to the one that it has.

        For a seat that another phone has, raise `SeatTaken` until the GM has agreed. For a handle
        that is not on offer, or one seat too many, raise `Rejected`.
        """
        c, holder = next((one for one in self.places() if one[0].id == handle), (None, None))
        if c is None:
            raise Rejected(_("There is no such seat."))
        left, kept = self.seats.held_with(leaving), self.seats.held_with(beside)
        if holder and (holder in kept or [holder] == left):
            return holder
        if len(kept) >= MOST_FOR_A_PHONE:
            raise Rejected(_("A phone plays at most two characters."))
        try:
            if holder and holder not in left:
                self.requests.ask(holder, clean(name(c)), phone)
            return self.seats.sit(c.person, str(name(c)), (holder, *left), beside)
        finally:
            self._update_phones_and_gm()

    def answer(self, seat: Seat, reply: PhoneReply) -> None:
        """Put a reply in the GM's dice step and update every screen, or raise `Rejected`."""
        self.catch_up()
        self._feed.answer(seat, reply)
        self._update_phones_and_gm()

    def preview(self, seat: Seat, turn: TurnRequest) -> TurnPreview:
        """Return what would wait if a seat proposed this turn, or raise `Rejected`."""
        self.catch_up()
        parts = self.proposals.tried(seat, self._handout.characters.get(seat), turn)
        waiting, moves = self.proposals.waiting.get(seat), [part.move for part in parts]
        is_kept = waiting is None or all(move in moves for move in waiting.moves)
        preview = TurnPreview(
            tuple(part.words() for part in parts),
            why=clean(
                " ".join(sentences.warning_sentence(one) for part in parts for one in part.debts)
            ),
            replaces="" if is_kept or not waiting else waiting.text,
        )
        guess = next((part.roll for part in parts if part.roll), None)
        if guess is None or any(one.value == WITHHELD for one in guess.pool.base[:1]):
            return preview
        size, reasons = self._feed.true_pool(seat, guess)
        why = f"{clean(sentences.parts_as_sum(reasons))} {preview.why}".strip()
        return replace(preview, pool=size, dice=sentences.dice_count_text(size), why=why)

    def propose(self, seat: Seat, offer: ProposalRequest) -> None:
        """Queue a seat's turn for the GM and update every screen, or raise `Rejected`."""
        self.catch_up()
        self.proposals.propose(seat, self._handout.characters.get(seat), offer)
        self._update_phones_and_gm()

    def withdraw(self, seat: Seat, id: str) -> None:
        """Remove a seat's proposal and update every screen. Raise `TooLate` if the GM opened it."""
        self.catch_up()
        self.proposals.withdraw(seat, id)
        self._update_phones_and_gm()

    def character(self, seat: Seat) -> SeatedCharacter:
        """Return a seat's character, or raise `Rejected` if they are away or are a spirit."""
        me = self.handout().characters.get(seat)
        if me is None or me.own.spirit:
            raise Rejected(_("Your character is not in this encounter."))
        return me

    def propose_sheet(self, seat: Seat | None, id: str, draft: Draft) -> None:
        """Queue a newcomer's sheet or a seat's edit for the GM, or raise `Rejected`."""
        outcome = self.sheets.outcome(id)
        if outcome and outcome.state == "accepted":
            return  # it is sent again, after a reply that was lost
        me = self.character(seat) if seat else None
        character = checked_character(draft, self.handout().view, me)
        self.sheets.propose(ProposedSheet(id, character, seat, me.own.sheet if me else None))
        self._update_phones_and_gm()

    def count_stream(self, seat: Seat | None, change: int) -> None:
        """Add `change` to the count of a seat's open streams, and redraw the GM's screen."""
        if seat:
            self.seats.count_stream(seat.secret, change)
            self._host.wake()
