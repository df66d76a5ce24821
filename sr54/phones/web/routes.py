"""The routes of docs/phones.md: each finds its reader, and hands the request to the table."""

import mimetypes
from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, Struct, ValidationError, json
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from core.model.limits import Label, Name
from saves.campaign.table_file import Seat
from saves.files.disk import FileProblem
from sr54.phones.address import Address, base_url, seat_link
from sr54.phones.table.proposals import Offer
from sr54.phones.table.seat_requests import SeatTaken
from sr54.phones.table.table import Table
from sr54.phones.web import rendering
from sr54.phones.web.guards import Guard, is_host_of, origin_of, own_origins, refusal
from sr54.phones.web.streams import Streams
from sr54.players.handout import Rejected, Reply, TooLate
from sr54.words import sentences
from sr54.words.i18n import _

MOST_BODY_BYTES = 16 * 1024
T = TypeVar("T")


class _Sitting(Struct, forbid_unknown_fields=True):
    """`phone` tells apart those who ask for a taken seat. `leaving` is the secret of its own."""

    seat: Name
    phone: Label = ""
    leaving: Label = ""


class _Withdrawal(Struct, forbid_unknown_fields=True):
    id: Name


async def _body(request: Request, shape: type[T]) -> T:
    try:
        return json.decode(await request.body(), type=shape)
    except ValidationError as error:
        raise Rejected(sentences.readable(str(error))) from None
    except (DecodeError, UnicodeDecodeError, RecursionError, ClientDisconnect):
        raise HTTPException(400, _("This is not valid JSON.")) from None


def _done() -> Response:
    return JSONResponse({})


class Routes:
    """`trouble` is what the GM must be told of the last request that failed on our side."""

    def __init__(self, table: Table, address: Address, public: str | None) -> None:
        self._table, self._address, self._public = table, address, public
        self._streams = Streams(table)
        self.trouble: Exception | None = None
        mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise
        routes = [
            Route("/t/{table}/sit", self._sit, methods=["POST"]),
            Route("/s/{seat}/answer", self._answer, methods=["POST"]),
            Route("/s/{seat}/propose", self._propose, methods=["POST"]),
            Route("/s/{seat}/withdraw", self._withdraw, methods=["POST"]),
            Route("/s/{seat}/moves/{do}", self._move_form),
            Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
        ]
        for link in ("/t/{table}", "/s/{seat}"):
            routes += [
                Route(link, self._page),
                Route(f"{link}/state", self._state),
                Route(f"{link}/events", self._events),
            ]
        handled = HTTPException, Rejected, FileProblem, Exception
        app = Starlette(
            routes=routes,
            exception_handlers=dict.fromkeys(handled, self._refuse),
            max_body_size=MOST_BODY_BYTES,
        )
        app.router.redirect_slashes = False
        self.app = Guard(app, own_origins(address, public), table.seats.is_link)

    async def _refuse(self, request: Request, error: Exception) -> Response:
        if isinstance(error, SeatTaken):
            return JSONResponse({"message": str(error), "waiting": error.waiting}, 409)
        if isinstance(error, Rejected):
            return refusal(409 if isinstance(error, TooLate) else 422, str(error))
        if not isinstance(error, HTTPException):
            self.trouble = error
            return refusal(500, _("The tracker could not do that. The GM is told why."))
        if error.status_code != 404:
            return refusal(error.status_code, error.detail)
        if "text/html" in request.headers.get("accept", ""):
            return HTMLResponse(rendering.render("gone"), 404)
        return refusal(404, _("This link no longer works."))

    def _seat(self, request: Request) -> Seat:
        seat = self._table.seats.find(request.path_params["seat"])
        if seat is None:
            raise HTTPException(404)
        return seat

    def _reader(self, request: Request) -> Seat | None:
        if "seat" in request.path_params:
            return self._seat(request)
        if not self._table.seats.is_table(request.path_params["table"]):
            raise HTTPException(404)
        return None

    async def _read(self, request: Request, shape: type[T]) -> T:
        """Read a body. Its link is checked again, as it may be freed while a slow one comes in."""
        self._reader(request)
        body = await _body(request, shape)
        self._reader(request)
        return body

    async def _page(self, request: Request) -> Response:
        return HTMLResponse(rendering.whole(self._table.page(self._reader(request))))

    async def _state(self, request: Request) -> Response:
        seat = self._reader(request)
        if seat:
            self._table.seats.hear(seat.secret)
        return Response(rendering.as_json(self._table.page(seat)), media_type="application/json")

    async def _events(self, request: Request) -> Response:
        seat = self._reader(request)
        secret = seat.secret if seat else request.path_params["table"]
        if "html" in request.query_params:  # a script is not shown comments
            events = self._streams.events(secret, seat, rendering.changes(), b"data: {}\n\n")
        else:
            events = self._streams.events(secret, seat, rendering.as_json, b": beat\n\n")
        unbuffered = {"x-accel-buffering": "no"}
        return StreamingResponse(events, headers=unbuffered, media_type="text/event-stream")

    async def _move_form(self, request: Request) -> Response:
        form = self._table.move_form(self._seat(request), request.path_params["do"])
        return HTMLResponse(rendering.move_form(form))

    async def _sit(self, request: Request) -> Response:
        sitting = await self._read(request, _Sitting)
        seat = self._table.sit(sitting.seat, sitting.phone, self._table.seats.find(sitting.leaving))
        public = self._public
        if public and not is_host_of(origin_of(public), request.headers["host"]):
            public = None
        return JSONResponse({"link": seat_link(base_url(self._address, public), seat.secret)})

    async def _answer(self, request: Request) -> Response:
        reply = await self._read(request, Reply)
        self._table.answer(self._seat(request), reply)
        return _done()

    async def _propose(self, request: Request) -> Response:
        offer = await self._read(request, Offer)
        self._table.propose(self._seat(request), offer)
        return _done()

    async def _withdraw(self, request: Request) -> Response:
        withdrawal = await self._read(request, _Withdrawal)
        self._table.withdraw(self._seat(request), withdrawal.id)
        return _done()
