"""Whether phones on the local network are let in, and the address that links give them."""

from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from typing import Protocol

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import gettext as _

from campaigns.hosting.addresses import Address, lan_addresses
from rules.errors import Refusal


class Door(Protocol):
    """The running server's port."""

    port: int
    is_open: bool

    def set_open(self, wanted: bool) -> None: ...


door: Door | None = None  # Set by the server as it starts.


@dataclass(frozen=True)
class Reach:
    """What the invite page says about reaching this server."""

    is_open: bool
    port: int
    addresses: list[Address]
    chosen: str


def _note() -> Path:
    """A file that exists while phones are let in, and holds the chosen address if there is one."""
    return Path(settings.DATA_FOLDER, "phones-let-in")


def remembered_open() -> bool:
    return not settings.PUBLIC_URL and _note().exists()


def reach(request: HttpRequest | None) -> Reach | None:
    """None when there is nothing to choose, because the site has a public address."""
    if settings.PUBLIC_URL or door is None:
        return None
    addresses = lan_addresses()
    here = [address.ip for address in addresses]
    # The owner's choice, then the address in use, then the likeliest.
    wishes = [_note().read_text() if _note().exists() else "", _host(request) if request else "", *here]
    chosen = next((wish for wish in wishes if wish in here), "")
    return Reach(door.is_open, door.port, addresses, chosen)


def public_base(request: HttpRequest) -> str:
    """The start of a link for someone else's device, with no slash at the end."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    now = reach(request)
    if now and now.is_open and now.chosen:
        by_number = ("localhost", "127.0.0.1", "[::1]", *(address.ip for address in now.addresses))
        if _host(request) in by_number:
            return f"http://{now.chosen}:{now.port}"
    return f"{request.scheme}://{request.get_host()}"


def let_in(address: str) -> None:
    if address and address not in (each.ip for each in lan_addresses()):
        raise Refusal(_("This computer no longer has that address. Choose another."))
    _door().set_open(True)
    _note().write_text(address)


def shut_out(request: HttpRequest) -> None:
    if not _at_the_server(request):
        raise Refusal(_("That would shut you out too. Do it on the computer that runs Rushlight."))
    _door().set_open(False)
    _note().unlink(missing_ok=True)


def _door() -> Door:
    if settings.PUBLIC_URL or door is None:
        raise Refusal(_("This server has a fixed address, so there is nothing to open or close."))
    return door


def _host(request: HttpRequest) -> str:
    return split_domain_port(request.get_host())[0]


def _at_the_server(request: HttpRequest) -> bool:
    try:
        return ip_address(request.META.get("REMOTE_ADDR", "")).is_loopback
    except ValueError:
        return False
