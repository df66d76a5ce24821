"""The open table: it follows the GM's desk, makes each reader's page, and takes what they send.

It lives on the GM's event loop, so a request is dealt with between two keys, and never in one.
"""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from msgspec.structs import replace

from core.model.encounter import Encounter
from core.people.party import party_in
from saves.campaign import folder
from saves.campaign.table_file import Seat, TableFile
from saves.timeline.history import History
from saves.timeline.stages import stage
from sr54.dice_draft import DiceDraft
from sr54.live_fight import LiveFight
from sr54.table.move_forms import FORMS, moves_of
from sr54.table.outlook import LogReader, Outlook
from sr54.table.own_sheet import own_sheet
from sr54.table.page import Chair, MoveForm, OwnSheet, Page, Rejected, Stage
from sr54.table.proposals import Offer, Proposal, Proposals
from sr54.table.public import NO_FIGHT, public_page
from sr54.table.questions import Questions, Reply
from sr54.table.seats import Seats
from sr54.words.i18n import _
from sr54.words.lines import clean
from sr54.words.terms import name


class Host(Protocol):
    """The GM's desk."""

    @property
    def fight(self) -> LiveFight | None: ...

    def open_dice(self) -> DiceDraft | None:
        """Give the dice step that is open in today's fight, if one is."""

    def open_proposal(self) -> Proposal | None:
        """Give the proposal whose form is open, if one is."""

    def wake(self) -> None:
        """Have the screen drawn again."""


def _stage(fight: LiveFight) -> Stage:
    """Only the fight that was played last has its summary shown, as in `watch`."""
    now = stage(fight.history)
    if now == "ended" and folder.playing() == fight.file.path.absolute():
        return "ended"
    return "under_way" if now == "under_way" else "waiting"


class Table:
    """A reader is a seat, or None for the table's own link. `listeners` hear of any change."""

    def __init__(self, host: Host, file: TableFile) -> None:
        self._host, self.seats = host, Seats(file)
        self.questions, self.proposals = Questions(), Proposals()
        self.listeners: list[Callable[[], object]] = []
        self._log, self._path = LogReader(), Path()
        self._outlook = Outlook(History(Encounter()), "waiting", file.salt, self._log)
        self._seen: tuple[History | None, TableFile] = None, file
        self._paused = False
        self._occupants: dict[str, Seat] = {}
        self._public: Page | None = NO_FIGHT
        self._sheets: dict[str, OwnSheet] = {}
        self._pages: dict[Seat | None, Page] = {}
        self._told: object = None

    @property
    def outlook(self) -> Outlook:
        self._follow_the_fight()
        return self._outlook

    @property
    def occupants(self) -> dict[str, Seat]:
        """The seat of each character who has one, by id."""
        self._follow_the_fight()
        return self._occupants

    def seated(self) -> dict[str, Seat]:
        """Give those of the GM's open encounter who have a seat."""
        occupants = self.occupants
        return {} if self._paused else occupants

    def _follow_the_fight(self) -> None:
        """Follow the open encounter. One with no party and no fight leaves the last on show."""
        fight, file = self._host.fight, self.seats.file
        history = fight.history if fight else None
        if self._seen[0] is history and self._seen[1] is file:
            return
        self._seen = history, file
        shown, now = self._outlook.history, self._outlook.stage
        self._paused = not (history and (history.state.round or party_in(history.state)))
        if fight and not self._paused:
            shown, now = fight.history, _stage(fight)
            if fight.file.path != self._path:
                self._path = fight.file.path
                self.proposals.forget()
        self._outlook = Outlook(shown, now, file.salt, self._log)
        self._occupants = self.seats.occupants(self._outlook)
        self._public, self._sheets = None, {}
        self._pages = {s: page for s, page in self._pages.items() if s in (None, *file.seats)}
        secrets = {id: seat.secret for id, seat in self._occupants.items()}
        self.proposals.follow(self._outlook, secrets)

    def catch_up(self) -> None:
        """Take in what the GM has done, and tell the listeners if a page may have changed."""
        outlook, questions, proposals = self.outlook, self.questions, self.proposals
        questions.follow(outlook, self._host.open_dice(), self.seated())
        proposals.opened = self._host.open_proposal()
        waiting = dict(proposals.waiting), dict(proposals.replies), proposals.opened
        now = outlook, questions.asked, questions.splits, waiting
        if now != self._told:
            self._told = now
            for listener in self.listeners:
                listener()

    def _changed_by_a_phone(self) -> None:
        self.catch_up()
        self._host.wake()

    def character(self, seat: Seat) -> str | None:
        return next((id for id, held in self.occupants.items() if held == seat), None)

    def chairs(self) -> dict[str, Chair]:
        """List the characters on offer. Outside a fight, the GM's allies and foes are not."""
        outlook, taken = self.outlook, self.occupants
        # A side that is only guessed at may be that of a foe who rolls their own dice.
        named = outlook.state.players is not None or "runners" in outlook.sides
        is_theirs = named or taken or not self.seats.file.seats
        return {
            id: Chair(outlook.handles[id], clean(name(c)), id in taken)
            for id, c in outlook.characters.items()
            if outlook.stage == "under_way" or (c.sheet.player and is_theirs) or id in taken
        }

    def _unnumbered(self, seat: Seat | None) -> Page:
        outlook, chairs = self.outlook, self.chairs()
        self._public = self._public or public_page(outlook)
        paused = self._paused and outlook.stage == "under_way"
        page = replace(self._public, seats=tuple(chairs.values()), paused=paused)
        if seat is None:
            return page
        id = self.character(seat)
        if id is None:
            return replace(page, you=Chair("", clean(seat.name), True))
        if id not in self._sheets and outlook.stage == "under_way":
            self._sheets[id] = own_sheet(outlook, id)
        return replace(
            page,
            you=chairs[id],
            sheet=self._sheets.get(id),
            asked=self.questions.asked.get(id, ()),
            splits=self.questions.splits.get(id, ()),
            proposal=self.proposals.shown(seat.secret),
            reply=self.proposals.replies.get(seat.secret),
            moves=moves_of(outlook, outlook.characters[id]) if outlook.stage == "under_way" else (),
        )

    def page(self, seat: Seat | None) -> Page:
        """Make a reader's page. Its version starts from the clock, so it grows across restarts."""
        self.catch_up()
        last = self._pages.get(seat)
        version = last.version if last else time.time_ns() // 1_000_000
        page = replace(self._unnumbered(seat), version=version)
        if page != last:
            self._pages[seat] = replace(page, version=version + 1)
        return self._pages[seat]

    def move_form(self, seat: Seat, do: str) -> MoveForm:
        id = self.character(seat)
        if id is None or do not in FORMS or do not in self.page(seat).moves:
            raise Rejected(_("Your character cannot do that now."))
        return FORMS[do](self.outlook, self.outlook.characters[id])

    def sit(self, handle: str) -> Seat:
        id = self.outlook.ids.get(handle)
        if id is None or id not in self.chairs():
            raise Rejected(_("There is no such seat."))
        seat = self.seats.sit(self.outlook, id)
        self._changed_by_a_phone()
        return seat

    def answer(self, seat: Seat, reply: Reply) -> None:
        self.catch_up()
        self.questions.answer(self.character(seat), reply)
        self._changed_by_a_phone()

    def propose(self, seat: Seat, offer: Offer) -> None:
        self.catch_up()
        self.proposals.propose(self.outlook, seat.secret, self.character(seat), offer)
        self._changed_by_a_phone()

    def withdraw(self, seat: Seat, id: str) -> None:
        self.catch_up()
        self.proposals.withdraw(seat.secret, id)
        self._changed_by_a_phone()

    def count_stream(self, seat: Seat | None, change: int) -> None:
        if seat:
            self.seats.count_stream(seat.secret, change)
            self._host.wake()
