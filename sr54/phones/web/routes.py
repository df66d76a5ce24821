"""The HTTP routes of docs/routes.md. Each checks its link, and hands the request to the table."""

import mimetypes
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from core.model.limits import Label, Name
from saves.files.disk import FileProblem
from sr54.phones.address import Address
from sr54.phones.table.page import Page
from sr54.phones.table.proposals import ProposalRequest, TurnRequest
from sr54.phones.table.seat_requests import SeatTaken
from sr54.phones.table.sheets.reading import WrongFields
from sr54.phones.table.table import Table
from sr54.phones.web import rendering
from sr54.phones.web.guards import Guard, error_response, own_origins
from sr54.phones.web.links import Links
from sr54.phones.web.sheet_routes import SheetRoutes
from sr54.phones.web.streams import Encoder, Streams
from sr54.players.handout import PagePart, PhoneReply, Rejected, TooLate
from sr54.words.i18n import _

MOST_BODY_BYTES = 16 * 1024


class _SitRequest(Struct, forbid_unknown_fields=True):
    """The body of a request for a seat.

    `phone` tells apart those who ask for a taken seat. `leaving` is the secret of the seat that the
    phone has now, to give it up, and `keeping` the same to play both.
    """

    seat: Name
    phone: Label = ""
    leaving: Label = ""
    keeping: Label = ""


class _Withdrawal(Struct, forbid_unknown_fields=True):
    id: Name


def _json_response(value: PagePart) -> Response:
    return Response(rendering.as_json(value), media_type="application/json")


def _empty_response() -> Response:
    return JSONResponse({})


class Routes:
    """The web app of one table. `trouble` is the last unexpected error, to be shown to the GM."""

    def __init__(self, table: Table, address: Address, public: str | None) -> None:
        self._table, self._links = table, Links(table, address, public)
        self._streams = Streams(table)
        self.trouble: Exception | None = None
        mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise
        routes = [
            Route("/t/{table}/sit", self._sit, methods=["POST"]),
            Route("/s/{seat}/answer", self._answer, methods=["POST"]),
            Route("/s/{seat}/propose", self._propose, methods=["POST"]),
            Route("/s/{seat}/preview", self._preview, methods=["POST"]),
            Route("/s/{seat}/withdraw", self._withdraw, methods=["POST"]),
            Route("/s/{seat}/moves/{do}", self._serve_move_form),
            *SheetRoutes(table, self._links).routes(),
            Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
        ]
        for link in ("/t/{table}", "/s/{seat}"):
            routes += [
                Route(link, self._serve_page),
                Route(f"{link}/state", self._serve_state),
                Route(f"{link}/events", self._stream_events),
            ]
        handled = HTTPException, Rejected, FileProblem, Exception
        app = Starlette(
            routes=routes,
            exception_handlers=dict.fromkeys(handled, self._handle_error),
            max_body_size=MOST_BODY_BYTES,
        )
        app.router.redirect_slashes = False
        self.app = Guard(app, own_origins(address, public), table.seats.is_link_secret)

    async def _handle_error(self, request: Request, error: Exception) -> Response:
        """Return an error's response: 409 for a conflict, 422 for a refusal, or its HTTP status.

        A browser gets a page for a 404. Any other error gives 500, and is kept in `trouble`.
        """
        if isinstance(error, SeatTaken):
            return JSONResponse({"message": str(error), "waiting": error.waiting}, 409)
        if isinstance(error, WrongFields):
            return JSONResponse({"message": str(error), "errors": error.errors}, 422)
        if isinstance(error, Rejected):
            return error_response(409 if isinstance(error, TooLate) else 422, str(error))
        if not isinstance(error, HTTPException):
            self.trouble = error
            return error_response(500, _("The tracker could not do that. The GM is told why."))
        if error.status_code != 404:
            return error_response(error.status_code, error.detail)
        if "text/html" in request.headers.get("accept", ""):
            return HTMLResponse(rendering.render("gone"), 404)
        return error_response(404, _("This link no longer works."))

    def _page_reader(self, request: Request) -> Callable[[], Page]:
        """Return a function that gives the request's page as it is then. Raise 404 for a bad link.

        The page is that of the character whom the request is `as`, while the phone plays them.
        """
        table, link = self._table, self._links.seat_or_table(request)
        handle = request.query_params.get("as", "")
        if link is None:
            return lambda: table.page(None)

        def page() -> Page:
            seat = table.seats.find(link.secret) or link
            return table.page(table.playing(seat, handle) or table.playing(seat))

        return page

    async def _serve_page(self, request: Request) -> Response:
        return HTMLResponse(rendering.render_page(self._page_reader(request)()))

    async def _serve_state(self, request: Request) -> Response:
        """Serve the reader's page as JSON, and count a seat's phone as present."""
        seat = self._links.seat_or_table(request)
        if seat:
            self._table.seats.hear(seat.secret)
        return _json_response(self._page_reader(request)())

    async def _stream_events(self, request: Request) -> Response:
        """Stream the reader's page as server-sent events: JSON, or with `?html` changed parts."""
        seat = self._links.seat_or_table(request)
        secret = seat.secret if seat else request.path_params["table"]
        encode: Encoder = rendering.as_json
        beat = b": beat\n\n"
        if "html" in request.query_params:  # EventSource hides comments, so beats are data
            encode = rendering.changed_parts_encoder(request.query_params["html"])
            beat = b"data: {}\n\n"
        events = self._streams.events(secret, seat, self._page_reader(request), encode, beat)
        unbuffered = {"x-accel-buffering": "no"}
        return StreamingResponse(events, headers=unbuffered, media_type="text/event-stream")

    async def _serve_move_form(self, request: Request) -> Response:
        """Serve the HTML form of the move named in the path."""
        form = self._table.move_form(self._links.acting_seat(request), request.path_params["do"])
        return HTMLResponse(rendering.render_move_form(form))

    async def _sit(self, request: Request) -> Response:
        """Seat the phone and reply with its link."""
        sitting = await self._links.read_body(request, _SitRequest)
        leaving, keeping = map(self._table.seats.find, (sitting.leaving, sitting.keeping))
        seat = self._table.sit(sitting.seat, sitting.phone, leaving, keeping)
        return JSONResponse({"link": self._links.link_of(seat, request)})

    async def _answer(self, request: Request) -> Response:
        """Pass a seat's answer to the GM's dice step, and reply with `{}`."""
        reply = await self._links.read_body(request, PhoneReply)
        self._table.answer(self._links.seat(request), reply)
        return _empty_response()

    async def _preview(self, request: Request) -> Response:
        """Reply with what a turn would be if it were proposed, and with its pool."""
        turn = await self._links.read_body(request, TurnRequest)
        return _json_response(self._table.preview(self._links.acting_seat(request), turn))

    async def _propose(self, request: Request) -> Response:
        """Queue a seat's proposed turn for the GM, and reply with `{}`."""
        offer = await self._links.read_body(request, ProposalRequest)
        self._table.propose(self._links.acting_seat(request), offer)
        return _empty_response()

    async def _withdraw(self, request: Request) -> Response:
        """Take back a seat's proposal, and reply with `{}`."""
        withdrawal = await self._links.read_body(request, _Withdrawal)
        self._table.withdraw(self._links.acting_seat(request), withdrawal.id)
        return _empty_response()
