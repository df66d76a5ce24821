"""Builds each reader's page from the players' view, and numbers its versions."""

import time
from collections.abc import Collection, Mapping

from msgspec.structs import replace

from core.model.combatant import Combatant
from saves.campaign.table_file import Seat
from sr54.phones.table.moves.catalog import MOST_LIKELY, likely_moves, offered_moves
from sr54.phones.table.own_sheet import build_own_sheet
from sr54.phones.table.page import HeldCharacter, Page, RepeatedTurn, SeatChoice
from sr54.phones.table.proposals import BETWEEN_PARTS, Proposals
from sr54.phones.table.public import public_page, result_cards
from sr54.phones.table.sheets.queue import SheetQueue
from sr54.phones.table.whole_turn import repeated_turn
from sr54.players.handout import Feed, Handout, OpenQuestions, SeatedCharacter
from sr54.words.lines import clean
from sr54.words.terms import name


def places(handout: Handout) -> list[tuple[Combatant, Seat | None]]:
    """List the characters on offer, each with their seat if it is taken.

    Outside a fight, only those who roll their own dice are offered.
    """
    view = handout.view
    seated = {seat: me.own for seat, me in handout.characters.items() if not me.own.spirit}
    taken = {own.person: seat for seat, own in seated.items()}
    characters = view.characters() | {own.person: own for own in seated.values()}
    return [
        (c, taken.get(person))
        for person, c in characters.items()
        if view.stage in ("under_way", "between_fights") or c.sheet.player or person in taken
    ]


def held_by_phone(handout: Handout, seat: Seat) -> dict[Seat, SeatedCharacter]:
    """Return the characters, and then the spirits, that this seat's phone plays in the fight."""
    return {other: me for other, me in handout.characters.items() if other.secret == seat.secret}


def _repeated_turn(me: SeatedCharacter) -> RepeatedTurn | None:
    """Return the turn that "Again" proposes, or None if there is none."""
    parts = repeated_turn(me)
    text = BETWEEN_PARTS.join(part.words() for part in parts)
    return RepeatedTurn(text, tuple(part.move for part in parts)) if parts else None


class Pages:
    """The page of each reader, by seat. None is a reader of the table's own link.

    `questions` is what the GM's dice step asks now.
    """

    def __init__(self, feed: Feed, proposals: Proposals, sheets: SheetQueue) -> None:
        self._feed, self._proposals, self._sheets = feed, proposals, sheets
        self.questions: Mapping[Seat, OpenQuestions] = {}
        self._handout = Handout()
        self._of_this_step: dict[Seat | None, Page] = {}  # all that only a step can change
        self._latest: dict[Seat | None, Page] = {}
        self._fresh: set[Seat | None] = set()

    def follow(self, handout: Handout, seats: Collection[Seat]) -> None:
        """Take a new snapshot, and forget the pages of the seats that are gone."""
        self._handout, self._of_this_step = handout, {}
        readers = {None, *seats, *handout.characters}
        self._latest = {seat: page for seat, page in self._latest.items() if seat in readers}

    def mark_stale(self) -> None:
        """Note that any page may have changed."""
        self._fresh.clear()

    def _public_page(self) -> Page:
        """Build the page for a reader with no seat."""
        view = self._handout.view
        chairs = (
            SeatChoice(c.id, clean(name(c)), seat is not None) for c, seat in places(self._handout)
        )
        paused = self._handout.paused and view.stage == "under_way"
        page = public_page(view, self._handout.last_fight)
        return replace(page, seats=tuple(chairs), paused=paused)

    def _seats_page(self, seat: Seat) -> Page:
        """Build a seat's page, with its sheet and its moves, but nothing that waits or is asked."""
        page, me = self._page_of_this_step(None), self._handout.characters.get(seat)
        if me is None:
            return replace(page, you=SeatChoice("", clean(seat.name), True))
        if me.view is not self._handout.view:
            page = replace(public_page(me.view), seats=page.seats, paused=page.paused)
        page = replace(page, you=SeatChoice(me.own.id, clean(name(me.own)), True))
        if me.view.stage in ("waiting", "ended"):
            page = replace(page, results=result_cards(me.view))
        held = [one.own for one in held_by_phone(self._handout, seat).values()]
        moves, again = offered_moves(me), _repeated_turn(me)
        return replace(
            page,
            held=tuple(
                HeldCharacter(c.id, clean(name(c)), bool(c.spirit)) for c in held if len(held) > 1
            ),
            sheet=build_own_sheet(me),
            moves=moves,
            likely=likely_moves(me, moves, MOST_LIKELY),
            again=again,
        )

    def _page_of_this_step(self, seat: Seat | None) -> Page:
        """Return all of a reader's page that only a step can change, from a cache."""
        if seat not in self._of_this_step:
            self._of_this_step[seat] = self._seats_page(seat) if seat else self._public_page()
        return self._of_this_step[seat]

    def _whole_page(self, seat: Seat | None) -> Page:
        """Build a reader's page, without its version number."""
        page = replace(self._page_of_this_step(seat), timer=self._feed.countdown(seat))
        if seat is None or seat not in self._handout.characters:
            return page
        asks = [one for other, one in self.questions.items() if other.secret == seat.secret]
        return replace(
            page,
            asked=tuple(roll for one in asks for roll in one.asked),
            splits=tuple(split for one in asks for split in one.splits),
            counters=tuple(offer for one in asks for offer in one.counters),
            notices=tuple(notice for one in asks for notice in one.notices),
            proposal=self._proposals.shown(seat),
            reply=self._proposals.reply(seat),
            sheet_edit=self._sheets.state_for(seat),
        )

    def page(self, seat: Seat | None) -> Page:
        """Return a reader's page, whose version goes up whenever it changes.

        Versions start from the clock, so that they keep growing across restarts.
        """
        last = self._latest.get(seat)
        if last and seat in self._fresh:
            return last
        self._fresh.add(seat)
        version = last.version if last else time.time_ns() // 1_000_000
        page = replace(self._whole_page(seat), version=version)
        if page != last:
            self._latest[seat] = replace(page, version=version + 1)
        return self._latest[seat]
