"""Keeps the sheets that wait for the GM, and what became of them. They outlive a restart."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from core.model.sheet import Sheet
from saves.campaign import table_file
from saves.campaign.character_file import SavedCharacter
from saves.campaign.table_file import Seat
from sr54.phones.table.page import SheetState
from sr54.phones.table.seats import Seats
from sr54.players.handout import TooLate
from sr54.words.i18n import _

MOST_NEWCOMERS = 8  # who wait at once
_SETTLED_KEPT = 64
# A phone makes it up. It is long, since whoever has a newcomer's is given their seat.
SheetId = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{16,80}\Z")]


class ProposedSheet(Struct, frozen=True):
    """A newcomer's character, or the edit of a `seat`'s sheet, which was `before` until then."""

    id: str
    character: SavedCharacter
    seat: Seat | None = None
    before: Sheet | None = None
    kind: Literal["sheet"] = "sheet"

    def __hash__(self) -> int:
        return hash(self.id)


class SettledSheet(Struct, frozen=True):
    """What became of a proposed sheet, and the `seat` that it is for or was given."""

    id: str
    state: SheetState
    seat: Seat | None = None
    is_a_newcomers: bool = False


class _SheetsFile(Struct, frozen=True):
    """The sheets of the table whose link has this `secret`."""

    secret: str = ""
    waiting: tuple[ProposedSheet, ...] = ()
    settled: tuple[SettledSheet, ...] = ()


class SheetQueue:
    """The proposed sheets. A change is saved first, and raises `FileProblem` if that fails.

    `opened` gives the sheet that is in the GM's form, if any.
    """

    def __init__(self, seats: Seats, opened: Callable[[], ProposedSheet | None]) -> None:
        self._seats, self.opened = seats, opened
        self._file = _SheetsFile()
        self.changes = 0  # counts them, so that the phones can be told

    def read(self) -> None:
        """Bring back the sheets that waited when the tracker last ran."""
        self._file = table_file.load_private(table_file.sheets_path(), _SheetsFile) or self._file

    def _current(self) -> _SheetsFile:
        """Return the sheets, or none if the links have been renewed since they were sent."""
        secret = self._seats.file.secret
        return self._file if self._file.secret == secret else _SheetsFile(secret)

    def _save(self, file: _SheetsFile) -> None:
        table_file.save_private(table_file.sheets_path(), file)
        self._file, self.changes = file, self.changes + 1

    def waiting(self) -> list[ProposedSheet]:
        """List the sheets that wait, the oldest first, less those whose seat was freed."""
        seats = (None, *self._seats.file.seats)
        return [one for one in self._current().waiting if one.seat in seats]

    def propose(self, sheet: ProposedSheet) -> None:
        """Queue a sheet in place of its author's last, or raise `TooLate` if it cannot wait now."""
        earlier = [
            one
            for one in self.waiting()
            if one.seat == sheet.seat and (sheet.seat or one.id == sheet.id)
        ]
        if self.opened() in earlier:
            raise TooLate(_("The GM is reading your sheet. Wait a moment."))
        others = [one for one in self.waiting() if one not in earlier]
        if not sheet.seat and sum(not one.seat for one in others) >= MOST_NEWCOMERS:
            raise TooLate(_("Too many new characters wait for the GM. Send yours again later."))
        self._save(replace(self._current(), waiting=(*others, sheet)))

    def settle(self, sheet: ProposedSheet, state: SheetState, seat: Seat | None = None) -> None:
        """Take a sheet off the queue, and record the GM's answer and any `seat` that it won."""
        file = self._current()
        outcome = SettledSheet(sheet.id, state, seat or sheet.seat, is_a_newcomers=not sheet.seat)
        waiting = tuple(one for one in file.waiting if one != sheet)
        self._save(
            replace(file, waiting=waiting, settled=(*file.settled, outcome)[-_SETTLED_KEPT:])
        )

    def _outcomes(self) -> list[SettledSheet]:
        """List the state of every sheet, the latest first."""
        waiting = (
            SettledSheet(one.id, "opened" if one is self.opened() else "waiting", one.seat)
            for one in self.waiting()
        )
        return [*self._current().settled, *waiting][::-1]

    def outcome(self, id: str) -> SettledSheet | None:
        """Return the state of the sheet that was last sent with this id, if any was."""
        return next((one for one in self._outcomes() if one.id == id), None)

    def state_for(self, seat: Seat) -> SheetState | None:
        """Return the state of the last edit that a seat sent, if it has sent any."""
        edits = (one for one in self._outcomes() if one.seat == seat and not one.is_a_newcomers)
        return next((one.state for one in edits), None)
