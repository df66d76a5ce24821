"""Keeps the seats: their secrets, their characters, and whether their phones are connected."""

from collections import Counter
from collections.abc import Collection
from hmac import compare_digest
from time import monotonic

from msgspec.structs import replace

from saves.campaign import table_file
from saves.campaign.table_file import Seat, TableFile, new_secret

MOST_FOR_A_PHONE = 2
MOST_SEATS = 64  # beyond which the oldest is freed
PRESENT_SECONDS = 15  # after a request, for a bot that holds no stream


def _matches_secret(given: str, secret: str) -> bool:
    """Return whether `given` is the secret, comparing in constant time."""
    return given.isascii() and compare_digest(given, secret)


class Seats:
    """The table's seats. A change is saved first, and raises `FileProblem` if that fails."""

    def __init__(self, file: TableFile) -> None:
        self.file = file
        self._streams = Counter[str]()
        self._last_request_time: dict[str, float] = {}

    def _save(self, file: TableFile) -> None:
        """Write the table's file to disk, and adopt it only if that succeeds."""
        table_file.save(file)
        self.file = file

    def is_table_secret(self, secret: str) -> bool:
        """Return whether this is the secret of the table's shared link."""
        return _matches_secret(secret, self.file.secret)

    def find(self, secret: str) -> Seat | None:
        return next(
            (seat for seat in self.file.seats if _matches_secret(secret, seat.secret)), None
        )

    def held_with(self, seat: Seat | None) -> list[Seat]:
        """Return the seats of the phone that has this one, which all share one secret."""
        return [other for other in self.file.seats if seat and other.secret == seat.secret]

    def is_link_secret(self, secret: str) -> bool:
        """Return whether this is the secret of the table's link or of any seat's."""
        return self.is_table_secret(secret) or self.find(secret) is not None

    def sit(
        self, person: str, name: str, replacing: Collection[Seat | None], beside: Seat | None = None
    ) -> Seat:
        """Seat a character on a new link, or `beside` another. Free those it is `replacing`.

        Beyond `MOST_SEATS`, the oldest seat is freed too.
        """
        seat = Seat(beside.secret if beside else new_secret(), person, name)
        others = [other for other in self.file.seats if other not in replacing]
        self._save(replace(self.file, seats=(*others, seat)[-MOST_SEATS:]))
        self.hear(seat.secret)
        return seat

    def free(self, seat: Seat) -> None:
        self._save(replace(self.file, seats=tuple(s for s in self.file.seats if s != seat)))

    def note_closed(self) -> None:
        """Record that the GM has closed the table, so that the next start does not offer it."""
        self._save(replace(self.file, open=False))

    def renew(self) -> None:
        """Replace the table's secret and free every seat, so that no earlier link works."""
        self._save(TableFile(self.file.host, self.file.port, open=True))

    def hear(self, secret: str) -> None:
        """Record that the phone with this secret has just made a request."""
        self._last_request_time[secret] = monotonic()

    def count_stream(self, secret: str, change: int) -> None:
        """Add `change` to the count of a seat's open event streams, and forget its last request."""
        self._streams[secret] += change
        self._last_request_time.pop(secret, None)

    def is_present(self, seat: Seat) -> bool:
        """Return whether a seat's phone has a stream open, or made a request recently."""
        heard = self._last_request_time.get(seat.secret)
        lately = heard is not None and monotonic() - heard < PRESENT_SECONDS
        return lately or self._streams[seat.secret] > 0
