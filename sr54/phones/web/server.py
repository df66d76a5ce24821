"""Runs uvicorn on the tracker's event loop, without ever blocking it."""

import asyncio
import logging
import socket
from collections import Counter
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from sr54.phones.address import BACKLOG, Address
from sr54.phones.table.table import Table
from sr54.phones.web.routes import Routes

MOST_CONNECTIONS = 128  # well under any limit on open files, which saving needs too
# Safari does not send a POST again on a connection that has closed, so let the phone close first.
_IDLE_SECONDS = 600


class _Connection(H11Protocol):
    """An HTTP connection that keeps the number of open ones within `MOST_CONNECTIONS`."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        """Accept a connection, and drop another if there are too many.

        It drops one of the client that has the most, an idle one if it can.
        """
        super().connection_made(transport)
        others: list[Any] = [c for c in self.connections if not c.transport.is_closing()]
        if len(others) <= MOST_CONNECTIONS:
            return
        held = Counter(c.client and c.client[0] for c in others)
        others.remove(self)

        def expendable(c: H11Protocol) -> tuple[int, bool]:
            return held[c.client and c.client[0]], c.cycle is None or not c.cycle.response_started

        max(others, key=expendable).transport.abort()


class _Uvicorn(uvicorn.Server):
    """A uvicorn server that installs no signal handlers."""

    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """Leave signals to the tracker, which must restore the terminal on exit."""
        return nullcontext()


def _silence_the_log() -> None:
    """Turn off uvicorn's log, which would show the links' secrets and draw over the screen."""
    log = logging.getLogger("uvicorn")
    log.propagate, log.handlers = False, [logging.NullHandler()]


class Server:
    """A running server for a table, on a listening socket. `public` is the setting `phones_url`."""

    def __init__(self, table: Table, listener: socket.socket, public: str | None) -> None:
        _silence_the_log()
        self._listener = listener
        self.routes = Routes(table, Address(*listener.getsockname()[:2]), public)
        config = uvicorn.Config(
            self.routes.app,
            http=_Connection,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            backlog=BACKLOG,
            timeout_keep_alive=_IDLE_SECONDS,
        )
        self._uvicorn = _Uvicorn(config)
        self._task = asyncio.get_running_loop().create_task(self._uvicorn.serve([listener]))

    def stop(self) -> None:
        """Drop every connection at once: waiting for a stalled phone would never end."""
        self._task.cancel()
        for server in getattr(self._uvicorn, "servers", ()):
            server.close()
        self._listener.close()
        for connection in list(self._uvicorn.server_state.connections):
            connection.transport.abort()
        for task in self._uvicorn.server_state.tasks:
            task.cancel()
