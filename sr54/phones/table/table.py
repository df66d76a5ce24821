"""Builds each phone's page from the players' view, and handles what the phones send.

It runs on the GM's event loop, so a request is handled between two keys, and never during one.
"""

import time
from collections.abc import Callable, Mapping
from typing import Protocol

from msgspec.structs import replace

from core.model.combatant import Combatant
from saves.campaign.table_file import Seat
from sr54.phones.table.move_forms import FORMS, available_moves
from sr54.phones.table.own_sheet import build_own_sheet
from sr54.phones.table.page import MoveForm, OwnSheet, Page, SeatChoice
from sr54.phones.table.proposals import Proposal, ProposalRequest, Proposals
from sr54.phones.table.public import public_page
from sr54.phones.table.seat_requests import SeatRequests
from sr54.phones.table.seats import Seats
from sr54.players.handout import Feed, Handout, OpenQuestions, PhoneReply, Rejected
from sr54.words.i18n import _
from sr54.words.lines import clean
from sr54.words.terms import name


class GmScreen(Protocol):
    """What the table needs of the GM's screen."""

    def open_proposal(self) -> Proposal | None:
        """Return the proposal whose form is open, if one is."""

    def wake(self) -> None:
        """Have the screen drawn again."""


class Table:
    """The state that all phones share: seats, questions, proposals and cached pages.

    Where a `seat` may be None, None is a reader of the table's own link. `listeners` are called on
    any change.
    """

    def __init__(self, host: GmScreen, feed: Feed, seats: Seats) -> None:
        self._host, self._feed, self.seats = host, feed, seats
        self.proposals, self.requests = Proposals(), SeatRequests(seats)
        self.listeners: list[Callable[[], object]] = []
        self._handout = Handout()
        self._questions: Mapping[Seat, OpenQuestions] = {}
        self._public: Page | None = None
        self._sheets: dict[Seat, OwnSheet] = {}
        self._pages: dict[Seat | None, Page] = {}
        self._last_notified: object = None

    def handout(self) -> Handout:
        """Return the current snapshot. If it is new, clear the caches and update the proposals."""
        handout = self._feed.handout()
        if handout is not self._handout:
            if handout.fight != self._handout.fight:
                self.proposals.forget()
            self._handout, self._public, self._sheets = handout, None, {}
            readers = None, *self.seats.file.seats
            self._pages = {seat: page for seat, page in self._pages.items() if seat in readers}
            self.proposals.follow(handout)
        return handout

    def catch_up(self) -> None:
        """Read the GM's latest changes, and call the listeners if a page may have changed."""
        handout, proposals = self.handout(), self.proposals
        self._questions = self._feed.questions()
        proposals.opened = self._host.open_proposal()
        waiting = dict(proposals.waiting), dict(proposals.replies), proposals.opened
        now = handout, self.seats.file, self._questions, waiting
        if now != self._last_notified:
            self._last_notified = now
            for listener in self.listeners:
                listener()

    def _update_phones_and_gm(self) -> None:
        """Bring the phones up to date, and have the GM's screen drawn again."""
        self.catch_up()
        self._host.wake()

    def places(self) -> list[tuple[Combatant, Seat | None]]:
        """List the characters on offer, each with their seat if it is taken.

        Outside a fight, only those who roll their own dice are offered.
        """
        view, seated = self.handout().view, self.handout().characters
        taken = {character.own.person: seat for seat, character in seated.items()}
        characters = view.characters() | {one.own.person: one.own for one in seated.values()}
        return [
            (c, taken.get(person))
            for person, c in characters.items()
            if view.stage == "under_way" or c.sheet.player or person in taken
        ]

    def _shared_page(self) -> Page:
        """Return the cached page for a reader with no seat, which a seat's page builds on."""
        if self._public is None:
            view, paused = self._handout.view, self._handout.paused
            chairs = (
                SeatChoice(c.id, clean(name(c)), seat is not None) for c, seat in self.places()
            )
            paused = paused and view.stage == "under_way"
            self._public = replace(public_page(view), seats=tuple(chairs), paused=paused)
        return self._public

    def _build_page(self, seat: Seat | None) -> Page:
        """Build a reader's page, without its version number."""
        page = self._shared_page()
        if seat is None:
            return page
        if seat not in self._handout.characters:
            return replace(page, you=SeatChoice("", clean(seat.name), True))
        view, own = self._handout.characters[seat]
        if view is not self._handout.view:
            page = replace(public_page(view), seats=page.seats, paused=page.paused)
        under_way = view.stage == "under_way"
        if under_way and seat not in self._sheets:
            self._sheets[seat] = build_own_sheet(view, own)
        asked, splits = self._questions.get(seat, OpenQuestions())
        return replace(
            page,
            you=SeatChoice(own.id, clean(name(own)), True),
            sheet=self._sheets.get(seat),
            asked=asked,
            splits=splits,
            proposal=self.proposals.shown(seat),
            reply=self.proposals.replies.get(seat),
            moves=available_moves(view, own) if under_way else (),
        )

    def page(self, seat: Seat | None) -> Page:
        """Return a reader's current page, whose version goes up whenever it changes.

        Versions start from the clock, so that they keep growing across restarts.
        """
        self.catch_up()
        last = self._pages.get(seat)
        version = last.version if last else time.time_ns() // 1_000_000
        page = replace(self._build_page(seat), version=version)
        if page != last:
            self._pages[seat] = replace(page, version=version + 1)
        return self._pages[seat]

    def move_form(self, seat: Seat, do: str) -> MoveForm:
        """Return the form for a seat's move, or raise `Rejected` if none is on offer now."""
        if do not in FORMS or do not in self.page(seat).moves:
            raise Rejected(_("Your character cannot do that now."))
        return FORMS[do](*self._handout.characters[seat])

    def sit(self, handle: str, phone: str = "", leaving: Seat | None = None) -> Seat:
        """Seat a phone, and free the seat that it is `leaving`.

        For a seat that another phone has, raise `SeatTaken` until the GM has agreed. For a handle
        that is not on offer, raise `Rejected`.
        """
        c, holder = next((one for one in self.places() if one[0].id == handle), (None, None))
        if c is None:
            raise Rejected(_("There is no such seat."))
        if holder and holder == leaving:
            return holder
        try:
            if holder:
                self.requests.ask(holder, clean(name(c)), phone)
            return self.seats.sit(c.person, str(name(c)), replacing=(holder, leaving))
        finally:
            self._update_phones_and_gm()

    def answer(self, seat: Seat, reply: PhoneReply) -> None:
        """Put a seat's reply in the GM's dice step and update every screen, or raise `Rejected`."""
        self.catch_up()
        self._feed.answer(seat, reply)
        self._update_phones_and_gm()

    def propose(self, seat: Seat, offer: ProposalRequest) -> None:
        """Queue a seat's move for the GM and update every screen, or raise `Rejected`."""
        self.catch_up()
        self.proposals.propose(seat, self._handout.characters.get(seat), offer)
        self._update_phones_and_gm()

    def withdraw(self, seat: Seat, id: str) -> None:
        """Remove a seat's proposal and update every screen. Raise `TooLate` if the GM opened it."""
        self.catch_up()
        self.proposals.withdraw(seat, id)
        self._update_phones_and_gm()

    def count_stream(self, seat: Seat | None, change: int) -> None:
        """Add `change` to the count of a seat's open streams, and redraw the GM's screen."""
        if seat:
            self.seats.count_stream(seat.secret, change)
            self._host.wake()
