"""Helping the phones to reach the table: which address is offered, and what to check."""

import pytest

from sr54.phones import open_table
from sr54.phones.interfaces import Interface, likeliest_first, read_interfaces
from tests.sr54.phones.at_table import AtTable
from tests.sr54.phones.served import Bot, Served
from tests.tui.gm import demo_file

LOOPBACK = Interface("lo", ("127.0.0.1", "::1"))


@pytest.mark.parametrize(
    "other",
    [
        Interface("Ethernet 2", ("192.168.56.1",), "0A-00-27-00-00-0B"),
        Interface("vEthernet (WSL)", ("172.20.48.1",)),
        Interface("VMware Network Adapter VMnet8", ("192.168.80.1",)),
        Interface("docker0", ("172.17.0.1",)),
        Interface("utun3", ("192.168.200.4",)),
        Interface("work", ("192.168.200.4",), is_a_tunnel=True),
        Interface("Tailscale", ("100.101.5.2",)),
        Interface("Ethernet", ("192.168.1.7",), is_up=False),
        Interface("Ethernet", ("169.254.3.3", "fe80::1%3")),
    ],
    ids=lambda interface: interface.name,
)
@pytest.mark.parametrize("name", ["Wi-Fi", "enp3s0"])
def test_the_real_network_comes_before_a_virtual_or_a_dead_one(name, other):
    real = Interface(name, ("fd00::5", "10.0.0.5"), "3c:22:fb:00:00:01")
    assert next(iter(likeliest_first([LOOPBACK, other, real]))) == "10.0.0.5"


def test_wifi_comes_before_a_cable_and_a_public_address_comes_last():
    found = [
        Interface("eth0", ("8.8.4.4", "192.168.0.2")),
        LOOPBACK,
        Interface("wlan0", ("10.0.0.5",)),
    ]
    assert list(likeliest_first(found)) == [
        "10.0.0.5",
        "192.168.0.2",
        "127.0.0.1",
        "::1",
        "8.8.4.4",
    ]


def test_this_machines_interfaces_can_be_read():
    assert "127.0.0.1" in likeliest_first(read_interfaces())


def test_after_a_minute_with_no_phone_the_screen_says_what_to_check(monkeypatch):
    gm = AtTable().type("Q")
    assert "No phone has connected" not in gm.screen
    monkeypatch.setattr(open_table, "PATIENT_SECONDS", -1)
    assert gm.tracker.poll()
    assert all(words in gm.screen for words in ("No phone has", "same", "guest", "firewall"))


def test_a_body_that_is_too_large_is_refused_in_json():
    with Served(demo_file()) as gm:
        reply = Bot(gm.link).post("sit", seat="x" * 20_000)
    assert (reply.status_code, reply.json()) == (413, {"message": "That is too much to send."})
