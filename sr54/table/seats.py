"""Who sits where: the seats' secrets, their characters, and whose phone is there."""

from collections import Counter
from hmac import compare_digest
from time import monotonic

from msgspec.structs import replace

from core.model.names import read_alike
from saves.campaign import table_file
from saves.campaign.table_file import Seat, TableFile, new_secret
from sr54.table.outlook import Outlook
from sr54.words.terms import name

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

    def occupants(self, outlook: Outlook) -> dict[str, Seat]:
        """Give the seat of each character who has one, by id.

        A character who was added anew, and not brought with the party, is known by their name.
        """
        characters = outlook.characters
        ids = {outlook.person(id): id for id in characters}
        found = {ids[seat.person]: seat for seat in self.file.seats if seat.person in ids}
        here = set(map(outlook.person, outlook.state.combatants))
        for seat in reversed(self.file.seats):
            named = [id for id, c in characters.items() if read_alike(name(c), seat.name)]
            if seat.person not in here and len(named) == 1:
                found.setdefault(named[0], seat)
        return found

    def sit(self, outlook: Outlook, id: str) -> Seat:
        """Give a character a new seat. The phone that had it may be dead, so it loses its link."""
        old = self.occupants(outlook).get(id)
        seat = Seat(new_secret(), outlook.person(id), str(name(outlook.characters[id])))
        others = [other for other in self.file.seats if other != old]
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
