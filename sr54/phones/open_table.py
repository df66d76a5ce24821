"""Opens and closes the phones' table: its socket, its seats and its server."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from saves.campaign import table_file
from saves.campaign.table_file import TableFile
from saves.files.disk import FileProblem
from saves.timeline.history import History
from sr54.fight.answers import Answers
from sr54.phones.address import Address, base_url, table_link
from sr54.phones.played_parts import OpenedProposal, mark_played_parts
from sr54.phones.table.seats import Seats
from sr54.phones.table.table import GmScreen, Table
from sr54.phones.waiting import WaitingFile
from sr54.players import desk_feed

if TYPE_CHECKING:
    from sr54.phones.web.server import Server

PATIENT_SECONDS = 60


class PhonesDesk(desk_feed.FeedSource, GmScreen, Protocol):
    """What the phones need of the GM's desk: its fight, its answers, and a screen to redraw."""

    answers: Answers


class Phones:
    """An open table for the phones, which owns the listening socket that it is given.

    `public` is the setting `phones_url`. The links' secrets from last time are kept, so that the
    phones reconnect by themselves.
    """

    def __init__(self, desk: PhonesDesk, listener: socket.socket, public: str | None) -> None:
        self._listener, self.public = listener, public
        self._server: Server | None = None
        self._opened = monotonic()
        self.address = address = Address(*listener.getsockname()[:2])
        with ExitStack() as held:
            held.callback(listener.close)
            held.callback(table_file.claim().release)
            table_file.note_owner(str(address))
            file = replace(table_file.load() or TableFile(*address), **address._asdict(), open=True)
            table_file.save(file)
            self._held = held.pop_all()
        seats = Seats(file)
        self.feed = desk_feed.DeskFeed(desk, lambda: seats.file)
        self.table = Table(desk, self.feed, seats)
        self._desk, self._waiting = desk, WaitingFile(self.table, self.feed)
        self._trouble: Exception | None = None
        with self._keeping_trouble():
            self._waiting.read()
        with self._keeping_trouble():
            self.table.sheets.read()
        self.table.listeners.append(self._keep_what_waits)
        self.table.catch_up()

    @property
    def link(self) -> str:
        return table_link(base_url(self.address, self.public), self.table.seats.file.secret)

    @property
    def is_unreached(self) -> bool:
        """Whether the table has been open for a while, and no phone has come to it."""
        has_had_a_visit = self._server and self._server.routes.app.has_had_a_visit
        return not has_had_a_visit and monotonic() - self._opened > PATIENT_SECONDS

    @contextmanager
    def _keeping_trouble(self) -> Iterator[None]:
        """Keep a file's error for `pop_error`, so that the table goes on without that file."""
        try:
            yield
        except FileProblem as fault:
            self._trouble = fault

    def _keep_what_waits(self) -> None:
        """Bring back what waited in the open fight, if it has just opened, and save what waits."""
        fight, answers = self._desk.fight, self._desk.answers
        if fight and not self.table.handout().paused:
            self._waiting.restore(fight, answers)
            with self._keeping_trouble():
                self._waiting.write(fight, answers)

    def follow_steps(self, before: History, opened: OpenedProposal | None) -> None:
        """Take off the queue the proposed parts that the steps since `before` have played."""
        proposals, fight = self.table.proposals, self._desk.fight
        if proposals.waiting and fight:
            mark_played_parts(proposals, self.feed.seated(), before.state, fight.history, opened)

    def publish(self) -> None:
        """Tell the phones what has changed. The first call starts the server on this loop."""
        if self._server is None:
            from sr54.phones.web.server import Server

            self._server = Server(self.table, self._listener, self.public)
        self.table.catch_up()

    def pop_error(self) -> Exception | None:
        """Return and clear the last error of a request or of the table's files, if any."""
        trouble, self._trouble = self._trouble, None
        if self._server and not trouble:
            trouble, self._server.routes.trouble = self._server.routes.trouble, None
        return trouble

    def close(self) -> None:
        """Stop the server if it has started, release the table's lock and close the socket."""
        if self._server:
            self._server.stop()
        self._held.close()
