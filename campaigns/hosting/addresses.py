"""This machine's addresses on the local network, read from its interfaces without contacting anything."""

from ipaddress import IPv4Address
from typing import NamedTuple

lazy import ifaddr

# Interfaces of containers, virtual machines and tunnels, which a phone on the Wi-Fi seldom reaches.
VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "virtual",
    "vmware",
    "hyper-v",
    "tun",
    "wg",
    "tail",
)


class Address(NamedTuple):
    ip: str
    interface: str


def lan_addresses() -> list[Address]:
    """The likeliest one first."""
    found = [
        Address(address.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str) and not IPv4Address(address.ip).is_loopback
    ]
    return sorted(found, key=_unlikeliness)


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    ip = IPv4Address(address.ip)
    virtual = any(word in address.interface.lower() for word in VIRTUAL)
    return ip.is_link_local, virtual, not ip.is_private, not address.ip.startswith("192.168.")
