"""Handles phones that ask for a seat which another phone has. Only the GM can give it away."""

from dataclasses import dataclass
from time import monotonic
from typing import Literal

from saves.campaign.table_file import Seat
from sr54.phones.table.seats import Seats
from sr54.players.handout import TooLate
from sr54.words.i18n import _

KEPT_SECONDS = 120  # after a phone last asked


class SeatTaken(TooLate):
    """Another phone has the seat. With `waiting`, the GM has yet to decide: ask again."""

    def __init__(self, message: str, *, waiting: bool) -> None:
        super().__init__(message)
        self.waiting = waiting


@dataclass(eq=False)
class SeatRequest:
    """One phone's request for a taken seat.

    `phone` is the id that the phone gives itself, so that the GM's approval serves no other.
    `heard` is when it last asked.
    """

    seat: Seat
    name: str
    phone: str
    heard: float
    state: Literal["waiting", "granted", "declined"] = "waiting"
    kind: Literal["seat"] = "seat"


class SeatRequests:
    """The phones' requests for taken seats, which expire unless they are repeated."""

    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._requests: list[SeatRequest] = []

    def _live_requests(self) -> list[SeatRequest]:
        """Return the requests, after dropping those that expired or whose seat was freed."""
        recent = (one for one in self._requests if monotonic() - one.heard < KEPT_SECONDS)
        self._requests = [one for one in recent if one.seat in self._seats.file.seats]
        return self._requests

    def waiting(self) -> list[SeatRequest]:
        return [request for request in self._live_requests() if request.state == "waiting"]

    def ask(self, seat: Seat, name: str, phone: str) -> None:
        """Request a taken seat, and raise `SeatTaken` unless the GM has granted it.

        The GM is asked about one phone at a time, so that another cannot slip into its place.
        """
        request = next(
            (r for r in self._live_requests() if (r.seat, r.phone) == (seat, phone)), None
        )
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
