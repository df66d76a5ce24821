"""Opens and closes the phones' table: its socket, its seats and its server."""

import socket
from contextlib import ExitStack
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from saves.campaign import table_file
from saves.campaign.table_file import Seat, TableFile
from sr54.phones.address import Address, base_url, table_link
from sr54.phones.table.seats import Seats
from sr54.phones.table.table import GmScreen, Table
from sr54.players import desk_feed
from sr54.players.handout import SeatedCharacter

if TYPE_CHECKING:
    from sr54.phones.web.server import Server


class PhonesDesk(desk_feed.FeedSource, GmScreen, Protocol):
    """What the phones need of the GM's desk: its fight, and a screen to redraw."""


class Phones:
    """An open table for the phones, which owns the listening socket that it is given.

    `public` is the setting `phones_url`. The links' secrets from last time are kept, so that the
    phones reconnect by themselves.
    """

    def __init__(self, desk: PhonesDesk, listener: socket.socket, public: str | None) -> None:
        self._listener, self.public = listener, public
        self._server: Server | None = None
        self.address = address = Address(*listener.getsockname()[:2])
        with ExitStack() as held:
            held.callback(listener.close)
            held.callback(table_file.claim().release)
            table_file.note_owner(str(address))
            file = replace(table_file.load() or TableFile(*address), **address._asdict())
            table_file.save(file)
            self._held = held.pop_all()
        seats = Seats(file)
        self.feed = desk_feed.DeskFeed(desk, lambda: seats.file)
        self.table = Table(desk, self.feed, seats)

    @property
    def link(self) -> str:
        return table_link(base_url(self.address, self.public), self.table.seats.file.secret)

    def character(self, seat: Seat) -> SeatedCharacter:
        return self.table.handout().characters[seat]

    def publish(self) -> None:
        """Tell the phones what has changed. The first call starts the server on this loop."""
        if self._server is None:
            from sr54.phones.web.server import Server

            self._server = Server(self.table, self._listener, self.public)
        self.table.catch_up()

    def pop_error(self) -> Exception | None:
        """Return and clear the last error that a request raised in the server, if any."""
        if self._server is None:
            return None
        trouble, self._server.routes.trouble = self._server.routes.trouble, None
        return trouble

    def close(self) -> None:
        """Stop the server if it has started, release the table's lock and close the socket."""
        if self._server:
            self._server.stop()
        self._held.close()
