"""The table's QR code and its seats. It shows nothing secret, since the players look at it."""

from collections.abc import Callable
from itertools import zip_longest
from typing import TYPE_CHECKING

from saves.campaign.table_file import Seat
from sr54.words.i18n import _
from sr54.words.lines import CAUTION, CURSOR, GOOD, QUIET, STRONG, TITLE, Line, clean, line
from sr54.words.terms import name
from tui.desk import Desk
from tui.forms.kit.asking import ask
from tui.forms.phones import opening
from tui.forms.phones.proposals import answer_request
from tui.kit.news import PaintHistory
from tui.kit.panes import Pane, Stack, VerticalStack
from tui.kit.text import clickable, fit, visible_range, width, wrap
from tui.kit.view import Hint, View, index_after_key, key_name
from tui.parts.qr_code import qr_lines

if TYPE_CHECKING:
    from sr54.phones.open_table import Phones
    from sr54.phones.table.seat_requests import SeatRequest

LEAST_LIST_CELLS = 30
_STATE_CELLS = 19


def _things_to_check(cells: int) -> list[Line]:
    """Return the advice for a table that no phone has reached."""
    checks = (
        _("The phones are on the same Wi-Fi as this computer."),
        _("It is no guest Wi-Fi, which keeps devices apart. A phone's hotspot works."),
        _("The firewall lets Python in."),
        _("This is the Wi-Fi's address. To pick another, press c, then Q."),
    )
    title = line((_("No phone has connected. Check:"), f"bold {CAUTION}"))
    items = (row for text in checks for row in wrap(line(f"• {text}"), cells, 2))
    return [*wrap(title, cells), *items]


class PhonesScreen(View):
    """The screen where players scan the table's link, and the GM gives and frees seats."""

    rule = "phones"

    def __init__(self, desk: Desk, phones: "Phones") -> None:
        self.desk, self.phones, self.at = desk, phones, 0
        self._shown: object = None
        self._requests = PaintHistory(None)

    def _places(self) -> list[tuple[str, Seat | None]]:
        """Return a name and seat for each playable character, then for seats outside this fight."""
        table = self.phones.table
        here = [(clean(name(c)), seat) for c, seat in table.places()]
        taken = table.handout().characters
        away = (seat for seat in table.seats.file.seats if seat not in taken)
        return [*here, *((seat.name, seat) for seat in away)]

    def _selected(self) -> Seat | None:
        """Return the seat under the cursor, or None if that place is free or there is none."""
        places = self._places()
        return places[min(self.at, len(places) - 1)][1] if places else None

    def _confirm(self, title: str, warning: str, act: Callable[[], object]) -> None:
        """Open a form that shows `warning`. If the GM confirms, close it and call `act`."""

        def done() -> None:
            self.desk.pop()
            act()

        ask(self.desk, title, [], rule=self.rule, info=lambda: [warning], done=done)

    def _close(self) -> None:
        """Close the table to the phones, leave this screen, and say so."""
        self.phones.table.seats.note_closed()
        opening.close_table(self.desk)
        self.desk.pop()
        self.desk.say(_("The table is closed. The phones come back when you open it again."))

    def _first_request(self) -> "SeatRequest | None":
        return next(iter(self.phones.table.requests.waiting()), None)

    def _answer(self, request: "SeatRequest", *, agreed: bool) -> None:
        """Grant or decline a seat request, but only if the GM has had time to see it.

        Otherwise, tell them to read it first, and drop the keys typed ahead.
        """
        if self._requests.seen(self.desk.key_age) is request:
            answer_request(self.desk, request, agreed=agreed)
        else:
            self.desk.say(_("A phone has just asked this: read it first."))
            self.desk.drop_keys()

    def painted(self) -> None:
        self._requests.painted()

    def key(self, key: str) -> None:
        """Go back, move the cursor, or run the key's action.

        f or delete frees the seat, y grants the first seat request and Y declines it, r renews
        all links after asking, and c closes the table.
        """
        seats, seat = self.phones.table.seats, self._selected()
        if key in ("escape", "enter", "q", "Q"):
            self.desk.pop()
        elif (at := index_after_key(key, self.at, len(self._places()))) is not None:
            self.at = at
        elif key in ("f", "delete") and seat:
            seats.free(seat)
            self.desk.say(_("The seat of {who} is free.").format(who=seat.name))
        elif key in ("y", "Y") and (request := self._first_request()):
            self._answer(request, agreed=key == "y")
        elif key == "r":
            warning = _("Every link stops working, and everyone scans the new code.")
            self._confirm(_("Renew all links"), warning, seats.renew)
        elif key == "c":
            self._close()

    def click(self, kind: str, which: str) -> None:
        """Put the cursor on the clicked seat."""
        if kind == "seat":
            self.at = int(which)

    def hints(self) -> list[Hint]:
        """Return the keys, with those to answer a request or free a seat only where they apply."""
        freeing = [("f", _("free the seat"))] if self._selected() else []
        others = [("r", _("renew links")), ("c", _("close the table")), ("↑↓", _("choose"))]
        asked = [("y", _("give the seat")), ("Y", _("decline"))] if self._first_request() else []
        return [(key_name("escape"), _("back")), *asked, *freeing, *others]

    def _seat_status(self, seat: Seat | None) -> Line:
        """Return "free" for no seat, or else "a new phone asks", "seated" or "dropped"."""
        if seat is None:
            return line((_("free"), QUIET))
        if (request := self._first_request()) and request.seat == seat:
            return line((_("a new phone asks"), f"bold {CAUTION}"))
        present = self.phones.table.seats.is_present(seat)
        return line((_("seated"), GOOD) if present else (_("offline"), CAUTION))

    def _seat_statuses(self) -> list[tuple[str, Line]]:
        """Return each place's name and status, then those of the new characters that wait."""
        new = (one.character.name for one in self.phones.table.sheets.waiting() if not one.seat)
        waits = line((_("a sheet waits"), f"bold {CAUTION}"))
        places = [(label, self._seat_status(seat)) for label, seat in self._places()]
        return places + [(clean(label), waits) for label in new]

    def poll(self) -> bool:
        """Return whether this screen is on top and its seats have changed since they were drawn."""
        now = self._seat_statuses(), self.phones.is_unreached
        return self.desk.views[-1] is self and now != self._shown

    def _seat_lines(self, advice: str, cells: int, rows: int) -> list[Line]:
        """Return `advice` and the seats that fit, and record the statuses and request drawn."""
        states = self._seat_statuses()
        self._shown = states, self.phones.is_unreached
        self._requests.draw(self._first_request())
        head = [(), *wrap(line(advice), cells), ()]
        if self.phones.is_unreached:
            head = [(), *_things_to_check(cells), ()]
        if not states:
            nobody = _("Nobody has a character yet. Each player can write one on their phone.")
            return head + wrap(line((nobody, QUIET)), cells)
        at = min(self.at, len(states) - 1)
        names = min(max(width(line(label)) for label, _seat_status in states), cells - _STATE_CELLS)

        def row(index: int) -> Line:
            (label, state), here = states[index], index == at
            who = fit(line((label, CURSOR if here else STRONG)), names)
            return clickable(line("›" if here else " ", who, "  ", state), f"seat:{index}")

        return head + [
            row(index) for index in visible_range(len(states), at, max(1, rows - len(head)))
        ]

    def panes(self, cells: int, rows: int) -> Stack:
        """Return the link, and the seats beside its QR code.

        The code is left out if it does not fit, or on an ASCII or colorless terminal.
        """
        inner, link = max(20, cells - 2), self.phones.link
        title = line((_("Phones"), TITLE), "  ", (link, STRONG))
        head = [title] if width(title) <= inner else wrap(line((link, STRONG)), inner)
        room = max(1, rows - len(head))
        code, advice = [], _("Open this link on each phone, and tap a character.")
        if not (self.desk.ascii or self.desk.colorless):
            code = qr_lines(link, inner - LEAST_LIST_CELLS, room)
            advice += " " + _("The QR code needs a larger terminal.")
        if code:
            advice = _(
                "Scan the code, then pick or write your character. A TV can show this link too."
            )
        left = width(code[0]) + 2 if code else 0
        beside = self._seat_lines(advice, inner - left, room)
        lines = [
            fit(a, left) + b if left else b for a, b in zip_longest(code, beside, fillvalue=())
        ]
        return VerticalStack(
            [Pane("header", head, cells, len(head)), Pane("page", lines, cells, room)]
        )


def show(desk: Desk) -> None:
    """Show the phones' screen, and warn if no side is set as the players'.

    If the table is closed, reopen it where a restart left it, or else first ask where to open it.
    """
    if desk.phones:
        desk.push(PhonesScreen(desk, desk.phones))
        desk.say_if_no_players_side()
    elif not opening.reopen_table(desk):
        opening.ask_for_address(desk, then=lambda: show(desk))
