"""Sends server-sent events: a reader's page at once, and again each time that it changes."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from saves.campaign.table_file import Seat
from sr54.phones.table.page import Page
from sr54.phones.table.table import Table

BEAT_SECONDS = 5  # the page's script takes three missed beats for a dead line
MOST_FOR_A_SEAT, MOST_FOR_THE_TABLE = 3, 24
Encoder = Callable[[Page], bytes]


class Streams:
    """The open event streams of a table."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._open: dict[str, list[asyncio.Event]] = defaultdict(list)  # by link, the oldest first
        table.listeners.append(self._wake_all)

    def _wake_all(self) -> None:
        """Wake every open stream, so that it checks whether its page has changed."""
        for streams in self._open.values():
            for changed in streams:
                changed.set()

    def _register(self, secret: str, most: int) -> asyncio.Event:
        """Register a stream for a link, and return the event that wakes it.

        Beyond `most` streams, the oldest is closed: its phone has probably disconnected.
        """
        streams, changed = self._open[secret], asyncio.Event()
        streams.append(changed)
        while len(streams) > most:
            streams.pop(0).set()
        return changed

    async def events(
        self, secret: str, seat: Seat | None, read: Callable[[], Page], encode: Encoder, beat: bytes
    ) -> AsyncIterator[bytes]:
        """Yield the page that `read` gives whenever it changes, and `beat` as a regular keep-alive.

        A page is built only once it can be sent, so a slow reader skips states and never queues
        them. The stream ends when its link stops working, or when newer streams push it out.
        """
        changed = self._register(secret, MOST_FOR_A_SEAT if seat else MOST_FOR_THE_TABLE)
        clock, sent = asyncio.get_running_loop().time, None
        next_beat = clock() + BEAT_SECONDS
        self._table.count_stream(seat, 1)
        try:
            while changed in self._open[secret] and self._table.seats.is_link_secret(secret):
                page = read()
                changed.clear()
                if page is not sent:
                    sent = page
                    yield b"data: %b\n\n" % encode(page)
                elif clock() >= next_beat:  # on a fixed schedule, so as not to reveal hidden steps
                    next_beat = clock() + BEAT_SECONDS
                    yield beat
                else:
                    with suppress(TimeoutError):
                        async with asyncio.timeout_at(next_beat):
                            await changed.wait()
        finally:
            self._table.count_stream(seat, -1)
            with suppress(ValueError):
                self._open[secret].remove(changed)
