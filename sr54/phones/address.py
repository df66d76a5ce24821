"""Parses the phones' server's address, opens its socket, and builds the links to it."""

import errno
import socket
import sys
from ipaddress import ip_address
from typing import NamedTuple

from sr54.words.i18n import _
from sr54.words.lines import clean

USUAL_PORT = 8054
MOST_PORT = 65535
BACKLOG = 32
_SILENT_MILLISECONDS = 15_000  # after which a phone that acknowledges nothing has dropped


class AddressProblem(Exception):
    """The server cannot listen on an address. The message is in the GM's language."""


class Address(NamedTuple):
    """An IP address and a port, which print as HOST:PORT, with brackets around an IPv6 host."""

    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        return ip_address(self.host).is_loopback


def own_hosts() -> dict[str, str]:
    """Return this machine's IP addresses with their interfaces' names, the likeliest first."""
    from sr54.phones.interfaces import likeliest_first, read_interfaces  # psutil is slow to import

    return likeliest_first(read_interfaces())


def _unknown_host_error(host: str) -> AddressProblem:
    """Return the error for a host that is not this machine's, listing its real addresses."""
    text = _("“{host}” is not an address of this machine, which has {hosts}.")
    return AddressProblem(clean(text.format(host=host, hosts=", ".join(own_hosts()))))


def parse_address(text: str) -> Address:
    """Parse ADDRESS:PORT, or raise `AddressProblem`. Port 0 means any free port.

    The address is "localhost" or an IP address. A wildcard such as 0.0.0.0 is refused.
    """
    host, colon, port = text.strip().rpartition(":")
    if not (colon and port.isascii() and port.isdigit() and len(port) < 6) or int(port) > MOST_PORT:
        example = _("Give an address and a port, such as {example}.")
        raise AddressProblem(example.format(example=f"192.168.1.20:{USUAL_PORT}"))
    try:
        ip = ip_address("127.0.0.1" if host == "localhost" else host.strip("[]"))
    except ValueError:
        raise _unknown_host_error(host) from None
    if ip.is_unspecified:  # it would listen on every network, and no link could be made of it
        raise _unknown_host_error(host)
    return Address(str(ip), int(port))


def listen(address: Address) -> socket.socket:
    """Return a socket that listens on this address, or raise `AddressProblem`."""
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        listener = socket.create_server(address, family=family, backlog=BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise _unknown_host_error(address.host) from None
        text = _("The table cannot open on {address}: {cause}.")
        if error.errno == errno.EADDRINUSE:
            text = _(
                "{address} is in use, perhaps by another tracker. Quit it, or change the port."
            )
        cause = str(error.strerror).partition(" (while")[0]
        raise AddressProblem(text.format(address=address, cause=cause)) from None
    # Each connection inherits these.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _SILENT_MILLISECONDS)
    return listener


def base_url(address: Address, public: str | None = None) -> str:
    """Return the start of every link: the `public` URL if there is one, else the address."""
    return public.rstrip("/") if public else f"http://{address}"


def table_link(base: str, secret: str) -> str:
    return f"{base}/t/{secret}"


def seat_link(base: str, secret: str) -> str:
    return f"{base}/s/{secret}"
