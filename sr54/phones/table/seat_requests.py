"""Phones that ask for a seat which another phone has. Only the GM gives it away."""

from dataclasses import dataclass
from time import monotonic
from typing import Literal

from saves.campaign.table_file import Seat
from sr54.phones.table.seats import Seats
from sr54.players.handout import TooLate
from sr54.words.i18n import _

KEPT_SECONDS = 120  # after a phone last asked


class SeatTaken(TooLate):
    """The phone should ask again while it is `waiting` for the GM."""

    def __init__(self, message: str, *, waiting: bool) -> None:
        super().__init__(message)
        self.waiting = waiting


@dataclass(eq=False)
class SeatRequest:
    """`phone` is whatever the phone calls itself, so that the GM's word serves no other."""

    seat: Seat
    name: str
    phone: str
    heard: float
    state: Literal["waiting", "granted", "declined"] = "waiting"
    kind: Literal["seat"] = "seat"


class SeatRequests:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._requests: list[SeatRequest] = []

    def _current(self) -> list[SeatRequest]:
        """Drop the requests of phones that have given up, and those for seats that are freed."""
        recent = (one for one in self._requests if monotonic() - one.heard < KEPT_SECONDS)
        self._requests = [one for one in recent if one.seat in self._seats.file.seats]
        return self._requests

    def waiting(self) -> list[SeatRequest]:
        return [request for request in self._current() if request.state == "waiting"]

    def ask(self, seat: Seat, name: str, phone: str) -> None:
        """Return if the GM has given this phone the seat, and else raise `SeatTaken`.

        The GM is asked about one phone at a time, so that another cannot slip into its place.
        """
        request = next((r for r in self._current() if (r.seat, r.phone) == (seat, phone)), None)
        if request and request.state == "granted":
            return
        if request and request.state == "declined":
            self._requests.remove(request)
            kept = _("The GM leaves the seat of {who} with the other phone.")
            raise SeatTaken(kept.format(who=name), waiting=False)
        if request:
            request.heard = monotonic()
        elif all(other.seat != seat for other in self.waiting()):
            self._requests.append(SeatRequest(seat, name, phone, monotonic()))
        asked = _("Another phone plays {who}. The GM is asked to give you the seat.")
        raise SeatTaken(asked.format(who=name), waiting=True)
