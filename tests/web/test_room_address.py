"""The address that `--lan` prints. The networks are described, as a test cannot join them."""

import platform
from ipaddress import IPv4Address

import pytest

from psiweb import network
from psiweb.network import Interface, NetworkError, interfaces, room_address


def one(name, address, **kind):
    return Interface(name, IPv4Address(address), **kind)


LOOPBACK, WIFI = one("lo", "127.0.0.1"), one("wlp2s0", "10.1.2.3", is_hardware=True)


@pytest.fixture
def machine(monkeypatch):
    def describe(*found, release="6.1.0"):
        monkeypatch.setattr(network, "interfaces", lambda: [LOOPBACK, *found])
        monkeypatch.setattr(platform, "release", lambda: release)

    return describe


@pytest.mark.parametrize(
    "other",
    [
        one("tun0", "10.8.0.2"),
        one("mullvad-se", "192.168.7.2", is_tunnel=True),
        one("tailscale0", "100.101.1.2"),
        one("docker0", "172.17.0.1"),
        one("vboxnet0", "192.168.56.1"),
        one("eth0", "169.254.3.4", is_hardware=True),
    ],
    ids=lambda interface: interface.name,
)
def test_a_vpn_or_a_virtual_network_is_not_the_room(machine, other):
    machine(other, WIFI)
    assert str(room_address()) == "10.1.2.3"
    machine(other)
    with pytest.raises(NetworkError, match="no local network"):
        room_address()


def test_of_two_networks_the_other_is_named(machine, capsys):
    machine(one("mybridge", "192.168.9.1"), WIFI)
    assert (str(room_address()), "192.168.9.1 (mybridge)" in capsys.readouterr().err) == ("10.1.2.3", True)


def test_wsl_2_is_reachable_only_when_it_shares_windowss_network(machine, tmp_path, monkeypatch):
    machine(one("eth0", "172.28.1.5"), release="5.15.153.1-microsoft-standard-WSL2")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(NetworkError, match="networkingMode=mirrored"):
        room_address()
    (tmp_path / "wslinfo").touch(0o755)
    (tmp_path / "wslinfo").write_text("#!/bin/sh\necho nat\n")
    with pytest.raises(NetworkError, match="networkingMode=mirrored"):
        room_address()
    (tmp_path / "wslinfo").write_text("#!/bin/sh\necho mirrored\n")
    assert str(room_address()) == "172.28.1.5"


def test_this_machines_interfaces_are_read():
    assert IPv4Address("127.0.0.1") in [interface.address for interface in interfaces()]
