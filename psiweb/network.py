"""The address at which others in the room can reach this machine."""

import platform
import socket
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

import psutil

# How the interfaces of VPNs, containers and virtual machines are named.
_VIRTUAL = (
    *("tun", "tap", "utun", "ppp", "ipsec", "wg", "tailscale", "zt", "feth", "ham", "nordlynx", "proton", "cscotun"),
    *("docker", "br-", "veth", "podman", "cni", "lxc", "lxd", "incus", "virbr", "vmnet", "vboxnet", "vnic", "bridge"),
)
_HOME_NETWORKS = IPv4Network("192.168.0.0/16")
_SET_URL = "set PSIWEB_URL to the address that players can reach, such as http://192.168.1.20:8000"


class NetworkError(Exception):
    pass


@dataclass(frozen=True)
class Interface:
    name: str
    address: IPv4Address
    is_tunnel: bool = False
    is_hardware: bool = False  # only Linux tells


def interfaces() -> list[Interface]:
    """Those that are up."""
    states = psutil.net_if_stats()
    return [
        Interface(
            name,
            IPv4Address(address.address),
            is_tunnel="pointopoint" in states[name].flags,
            is_hardware=Path("/sys/class/net", name, "device").exists(),
        )
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and name in states and states[name].isup
    ]


def room_interfaces(found: Iterable[Interface]) -> list[Interface]:
    """The likeliest first. The default route is no guide, as a VPN takes it."""
    usable = [
        interface
        for interface in found
        if not (interface.address.is_loopback or interface.address.is_link_local)
        and not (interface.is_tunnel or interface.name.startswith(("lo", *_VIRTUAL)))
    ]
    return sorted(
        usable, key=lambda one: (one.is_hardware, one.address in _HOME_NETWORKS, one.address.is_private), reverse=True
    )


def _is_behind_wsl_nat() -> bool:
    """WSL 2 has a network of its own inside Windows, unless it is set to share Windows's."""
    if "microsoft-standard" not in platform.release().lower():
        return False
    try:
        mode = subprocess.run(["wslinfo", "--networking-mode"], capture_output=True, text=True).stdout
    except OSError:
        return True
    return mode.strip() not in ("mirrored", "bridged")


def room_address() -> IPv4Address:
    if _is_behind_wsl_nat():
        raise NetworkError(
            "Under WSL 2, only this computer can reach Psiweb. Put networkingMode=mirrored under [wsl2] in Windows's "
            ".wslconfig, run `wsl --shutdown`, and let the port through Windows's firewall. "
            f"Or forward the port from Windows, and {_SET_URL}."
        )
    if not (found := room_interfaces(interfaces())):
        raise NetworkError(f"This machine is on no local network, VPNs aside. Join the room's, or {_SET_URL}.")
    best, *others = found
    if others:
        addresses = ", ".join(f"{other.address} ({other.name})" for other in others)
        print(f"Using {best.name}. If players are on the network of {addresses}, set PSIWEB_URL.", file=sys.stderr)
    return best.address
