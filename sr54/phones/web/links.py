"""Finds whose link a request comes by, and reads its body."""

from typing import TypeVar

from msgspec import DecodeError, ValidationError, json
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from saves.campaign.table_file import Seat
from sr54.phones.address import Address, base_url, seat_link
from sr54.phones.table.table import Table
from sr54.phones.web.guards import is_host_of, origin_of
from sr54.players.handout import Rejected
from sr54.words import sentences
from sr54.words.i18n import _

T = TypeVar("T")


async def _decode_body(request: Request, shape: type[T]) -> T:
    """Return the JSON body as `shape`. Raise `Rejected` if it does not fit, or 400 if not JSON."""
    try:
        return json.decode(await request.body(), type=shape)
    except ValidationError as error:
        raise Rejected(sentences.plain_validation_error(str(error))) from None
    except (DecodeError, UnicodeDecodeError, RecursionError, ClientDisconnect):
        raise HTTPException(400, _("This is not valid JSON.")) from None


class Links:
    """The links of one table. `public` is its address behind a proxy, if it has one."""

    def __init__(self, table: Table, address: Address, public: str | None) -> None:
        self._table, self._address, self._public = table, address, public

    def seat(self, request: Request) -> Seat:
        """Return the seat whose secret is in the request's path, or raise 404."""
        seat = self._table.seats.find(request.path_params["seat"])
        if seat is None:
            raise HTTPException(404)
        return seat

    def seat_or_table(self, request: Request) -> Seat | None:
        """Return the request's seat, or None for the table's link. Raise 404 for any other."""
        if "seat" in request.path_params:
            return self.seat(request)
        if not self._table.seats.is_table_secret(request.path_params["table"]):
            raise HTTPException(404)
        return None

    def acting_seat(self, request: Request) -> Seat:
        """Return the seat of the character whom the request is `as`, or raise `Rejected`."""
        seat = self._table.playing(self.seat(request), request.query_params.get("as", ""))
        if seat is None:
            raise Rejected(_("This phone does not play that character."))
        return seat

    async def read_body(self, request: Request, shape: type[T]) -> T:
        """Decode a request's body, checking its link both before and after.

        The seat may be freed while a slow body comes in.
        """
        self.seat_or_table(request)
        body = await _decode_body(request, shape)
        self.seat_or_table(request)
        return body

    def link_of(self, seat: Seat, request: Request) -> str:
        """Return a seat's link, on the public address only if the request came by that."""
        public = self._public
        if public and not is_host_of(origin_of(public), request.headers["host"]):
            public = None
        return seat_link(base_url(self._address, public), seat.secret)
