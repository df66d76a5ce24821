"""Checks each request's Host, Origin and rate, and adds security headers to each reply."""

import asyncio
from collections.abc import Callable
from time import monotonic
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sr54.phones.address import Address
from sr54.words.i18n import _

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-store"),
]
# How many requests may come at once, and then how many a second
_RATES = {"read": (120, 40.0), "write": (60, 10.0), "sit": (16, 1.0)}
_REFUSAL_SECONDS = 0.02
_MOST_BUCKETS = 1000


def error_response(status: int, message: str) -> Response:
    return JSONResponse({"message": message}, status)


def origin_of(url: str) -> str:
    """Return a URL's origin as a browser writes it, without its scheme's default port."""
    parts = urlsplit(url.lower())
    usual = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(usual)}"


def own_origins(address: Address, public: str | None) -> set[str]:
    """Return the origins under which the table may be reached."""
    urls = [f"http://{address}", public]
    if address.is_loopback:
        urls.append(f"http://localhost:{address.port}")
    return {origin_of(url) for url in urls if url}


def is_host_of(origin: str, host: str) -> bool:
    """Return whether a Host header names this origin."""
    scheme, _slashes, netloc = origin.partition("://")
    return host.lower() in (netloc, f"{netloc}:{443 if scheme == 'https' else 80}")


class RateLimiter:
    """A rate limiter, with a token bucket for each client and kind of request."""

    def __init__(self) -> None:
        self._buckets: dict[tuple[str, str], tuple[float, float]] = {}
        self._refusing = asyncio.Lock()

    async def allows(self, who: str, kind: str) -> bool:
        """Take a token from a client's bucket, and return whether there was one.

        Refusals are delayed and given one at a time, which is what slows a flood down.
        """
        (burst, each_second), now = _RATES[kind], monotonic()
        left, then = self._buckets.pop((who, kind), (burst, now))
        left = min(burst, left + (now - then) * each_second)
        if len(self._buckets) >= _MOST_BUCKETS:
            del self._buckets[next(iter(self._buckets))]
        self._buckets[who, kind] = left - (left >= 1), now
        if left >= 1:
            return True
        async with self._refusing:
            await asyncio.sleep(_REFUSAL_SECONDS)
        return False


class Guard:
    """ASGI middleware that refuses foreign or too frequent requests, and adds security headers.

    Each valid link has its own rate limit, since a proxy gives all phones one address.
    """

    def __init__(self, app: ASGIApp, origins: set[str], is_link: Callable[[str], bool]) -> None:
        self._app, self._origins, self._is_link = app, origins, is_link
        self._allowances = RateLimiter()
        self.has_had_a_visit = False

    async def _check_request(self, scope: Scope) -> Response | None:
        """Return the error response for a request that must be refused, or None."""
        headers, path = Headers(scope=scope), scope["path"].split("/")
        origin = headers.get("origin")
        known_host = any(is_host_of(own, headers.get("host", "")) for own in self._origins)
        known_origin = origin is None or origin.lower() in self._origins
        link = path[2] if len(path) > 2 and self._is_link(path[2]) else ""
        if not (known_host and known_origin):
            link = "foreign"
        elif path[1:2] == ["static"]:
            link = "static"
        self.has_had_a_visit |= bool(link) and link != "foreign"
        is_a_read = scope["method"] == "GET" or path[-1] == "preview"
        kind = "read" if is_a_read else "sit" if path[-1] == "sit" else "write"
        who = f"{(scope['client'] or ('',))[0]} {link}"
        if not await self._allowances.allows(who, kind):
            slow_down = error_response(429, _("Too many requests. Wait a moment."))
            slow_down.headers["retry-after"] = "1"
            return slow_down
        if not known_host:
            return error_response(
                400, _("The table is not served under this name: see phones_url.")
            )
        return (
            None
            if known_origin
            else error_response(403, _("This request comes from another site."))
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_replaced = False

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        async def with_413_as_json(message: Message) -> None:
            """Pass a reply on, but replace Starlette's plain text for a body that is too large."""
            nonlocal is_replaced
            if message.get("status") == 413:
                is_replaced = True
                await error_response(413, _("That is too much to send."))(
                    scope, receive, with_headers
                )
            elif not is_replaced:
                await with_headers(message)

        await (await self._check_request(scope) or self._app)(scope, receive, with_413_as_json)
