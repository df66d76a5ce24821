"""The routes by which a player writes, sends and saves their sheet."""

from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from saves.campaign import character_file
from saves.campaign.table_file import Seat
from sr54.phones.table.sheets import drafts
from sr54.phones.table.sheets.queue import SheetId
from sr54.phones.table.table import Table
from sr54.phones.web import rendering
from sr54.phones.web.links import Links

MOST_SHEET_BYTES = 128 * 1024  # an upload that is escaped as JSON, and every field


class _ProposedDraft(drafts.Draft, frozen=True, kw_only=True):
    id: SheetId


class SheetRoutes:
    """The sheet's routes. On the table's link they are a newcomer's, and on a seat's its own."""

    def __init__(self, table: Table, links: Links) -> None:
        self._table, self._links = table, links

    def routes(self) -> list[Route]:
        routes = [Route("/s/{seat}/sheet/file", self._serve_file)]
        for path in ("/t/{table}/sheet", "/s/{seat}/sheet"):
            routes += [
                Route(path, self._serve_page),
                Route(path, self._propose, methods=["POST"], max_body_size=MOST_SHEET_BYTES),
                Route(
                    f"{path}/form",
                    self._serve_form,
                    methods=["POST"],
                    max_body_size=MOST_SHEET_BYTES,
                ),
                Route(f"{path}/state", self._serve_state),
            ]
        return routes

    def _author(self, request: Request) -> Seat | None:
        """Return the seat whose sheet the request is about, or None for a newcomer's."""
        return self._links.seat_or_table(request) and self._links.acting_seat(request)

    async def _serve_page(self, request: Request) -> Response:
        """Serve the page around the form, which its script then asks for."""
        seat = self._author(request)
        page = rendering.render(
            "sheet_page",
            person=seat.person if seat else "",
            stock={} if seat else drafts.stock_choices(),
            most_kilobytes=drafts.MOST_UPLOAD_KILOBYTES,
        )
        return HTMLResponse(page)

    async def _serve_form(self, request: Request) -> Response:
        """Serve the HTML of the form, filled in from what a draft starts from."""
        draft, seat = await self._links.read_body(request, drafts.Draft), self._author(request)
        form = drafts.form_of(draft, self._table.character(seat) if seat else None)
        return HTMLResponse(rendering.render("sheet_form", form=form))

    async def _propose(self, request: Request) -> Response:
        """Queue a sheet for the GM, and reply with `{}`."""
        draft = await self._links.read_body(request, _ProposedDraft)
        self._table.propose_sheet(self._author(request), draft.id, draft)
        return JSONResponse({})

    async def _serve_state(self, request: Request) -> Response:
        """Reply with the state of the sheet of this `id`, and any link that a newcomer has won."""
        is_a_newcomer = self._author(request) is None
        outcome = self._table.sheets.outcome(request.query_params.get("id", ""))
        reply = {"state": outcome.state} if outcome else {}
        seat = outcome.seat if outcome and outcome.is_a_newcomers and is_a_newcomer else None
        if seat and seat in self._table.seats.file.seats:
            return JSONResponse(reply | {"link": self._links.link_of(seat, request)})
        return JSONResponse(reply)

    async def _serve_file(self, request: Request) -> Response:
        """Serve the seat's character as a file to save, which can be imported again."""
        c = self._table.character(self._links.acting_seat(request)).own
        saving = f"attachment; filename*=UTF-8''{quote(c.sheet.name, safe='')}.json"
        headers = {"content-disposition": saving}
        return Response(character_file.encode(c), media_type="application/json", headers=headers)
