"""Who sits where: the seats' secrets, their characters, and whose phone is there."""

from collections import Counter
from collections.abc import Collection
from hmac import compare_digest
from time import monotonic

from msgspec.structs import replace

from saves.campaign import table_file
from saves.campaign.table_file import Seat, TableFile, new_secret

MOST_SEATS = 64  # beyond which the oldest is freed
PRESENT_SECONDS = 15  # after a request, for a bot that holds no stream


def _is_secret(given: str, secret: str) -> bool:
    return given.isascii() and compare_digest(given, secret)


class Seats:
    """A change is written before it holds, and raises `FileProblem` if it cannot be."""

    def __init__(self, file: TableFile) -> None:
        self.file = file
        self._streams = Counter[str]()
        self._heard: dict[str, float] = {}

    def _keep(self, file: TableFile) -> None:
        table_file.save(file)
        self.file = file

    def is_table(self, secret: str) -> bool:
        return _is_secret(secret, self.file.secret)

    def find(self, secret: str) -> Seat | None:
        return next((seat for seat in self.file.seats if _is_secret(secret, seat.secret)), None)

    def is_link(self, secret: str) -> bool:
        return self.is_table(secret) or self.find(secret) is not None

    def sit(self, person: str, name: str, replacing: Collection[Seat | None] = ()) -> Seat:
        """Give a character a new seat. The seats that it is `replacing` lose their links."""
        seat = Seat(new_secret(), person, name)
        others = [other for other in self.file.seats if other not in replacing]
        self._keep(replace(self.file, seats=(*others, seat)[-MOST_SEATS:]))
        self.hear(seat.secret)
        return seat

    def free(self, seat: Seat) -> None:
        self._keep(replace(self.file, seats=tuple(s for s in self.file.seats if s != seat)))

    def renew(self) -> None:
        """Make every link given so far useless."""
        self._keep(TableFile(self.file.host, self.file.port))

    def hear(self, secret: str) -> None:
        self._heard[secret] = monotonic()

    def count_stream(self, secret: str, change: int) -> None:
        self._streams[secret] += change
        self._heard.pop(secret, None)

    def is_present(self, seat: Seat) -> bool:
        heard = self._heard.get(seat.secret)
        lately = heard is not None and monotonic() - heard < PRESENT_SECONDS
        return lately or self._streams[seat.secret] > 0
