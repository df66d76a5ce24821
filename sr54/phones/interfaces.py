"""Lists this machine's network interfaces, and ranks their addresses for the phones."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

import psutil

# Virtual machines, containers and VPNs, which phones cannot reach
_VIRTUAL_NAME = re.compile(
    r"docker|br-|veth|virbr|vbox|vmnet|lxc|lxd|cni|podman|u?tun|tap|wg|zt|ppp|ipsec|bridge|awdl|llw"
    r"|.*(?:virtual|vmware|wsl|hyper-v|vpn|tailscale|wireguard|zerotier|hamachi|nordlynx|tooth)",
    re.IGNORECASE,
)
# Windows may name these “Ethernet 2”: VirtualBox, VMware, Hyper-V, Docker and a TAP driver.
_VIRTUAL_MAKERS = "0a:00:27", "00:50:56:c0", "00:15:5d", "02:42", "00:ff"
_WIRELESS_NAME = re.compile(r"wl|wi-?fi|en0$", re.IGNORECASE)
_HOME_NETWORK = ip_network("192.168.0.0/16")


class Interface(NamedTuple):
    """A network interface, with its IP addresses and any hardware address."""

    name: str
    hosts: tuple[str, ...]
    hardware: str = ""
    is_up: bool = True
    is_a_tunnel: bool = False

    @property
    def is_virtual(self) -> bool:
        made_by = self.hardware.lower().replace("-", ":").startswith(_VIRTUAL_MAKERS)
        return self.is_a_tunnel or made_by or bool(_VIRTUAL_NAME.match(self.name))


def read_interfaces() -> list[Interface]:
    states, found = psutil.net_if_stats(), []
    for name, addresses in psutil.net_if_addrs().items():
        hosts = (
            one.address for one in addresses if one.family in (socket.AF_INET, socket.AF_INET6)
        )
        hardware = next((one.address for one in addresses if one.family == psutil.AF_LINK), "")
        state = states.get(name)
        is_up, flags = (state.isup, state.flags) if state else (True, "")
        found.append(Interface(name, tuple(hosts), hardware, is_up, "pointopoint" in flags))
    return found


def _unlikeliness(ip: IPv4Address | IPv6Address, interface: Interface) -> tuple[object, ...]:
    """Return a key that sorts an address on the phones' own network first.

    A public address comes after loopback, so that Enter alone never opens the table to the world.
    """
    return (
        ip.is_global,
        ip.is_loopback,
        not interface.is_up,
        interface.is_virtual or not ip.is_private,
        ip.version,
        not _WIRELESS_NAME.match(interface.name),
        ip not in _HOME_NETWORK,
    )


def likeliest_first(interfaces: Iterable[Interface]) -> dict[str, str]:
    """Return each address with its interface's name, in order. Link-local ones are left out."""
    found = [(ip_address(host), one) for one in interfaces for host in one.hosts]
    usable = sorted(
        (two for two in found if not two[0].is_link_local), key=lambda two: _unlikeliness(*two)
    )
    return {str(ip): interface.name for ip, interface in usable}
