"""The names this server answers to. Answering to any name would let a web page reach it by DNS rebinding."""

import socket
from collections.abc import Iterator
from ipaddress import ip_network
from urllib.parse import urlsplit

from campaigns.hosting.addresses import lan_addresses
from rules.errors import Refusal

LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]


class OwnHosts(list[str]):
    """Fixed names, then the machine's addresses as they are now: a laptop's change from room to room."""

    def __iter__(self) -> Iterator[str]:
        yield from super().__iter__()
        # Django stops at the first match, so the interfaces are read only for a name not seen before.
        for address in lan_addresses():
            if address.ip not in self:
                self.append(address.ip)
                yield address.ip


def public_url(text: str) -> str:
    """RUSHLIGHT_URL as a browser sends it in `Origin`, or "" when it is not set."""
    if not text:
        return ""
    wrong = Refusal(
        f"RUSHLIGHT_URL must be an address with no path, like https://games.example.org, not {text}."
    )
    try:
        parts = urlsplit(text)
        port, host = parts.port, (parts.hostname or "").encode("idna").decode()
    except ValueError:
        raise wrong from None
    if parts.scheme not in ("http", "https") or not host or parts.path.strip("/") or parts.query:
        raise wrong
    origin = f"{parts.scheme}://[{host}]" if ":" in host else f"{parts.scheme}://{host}"
    return origin if port in (None, {"http": 80, "https": 443}[parts.scheme]) else f"{origin}:{port}"


def allowed_hosts(url: str, extra: list[str]) -> list[str]:
    names = [*LOOPBACK, *(name.strip() for name in extra)]
    if url:
        host = urlsplit(url).hostname or ""
        return [f"[{host}]" if ":" in host else host, *names]
    machine = socket.gethostname().lower()
    return OwnHosts([*names, machine, f"{machine.partition('.')[0]}.local"])


def proxies(networks: list[str]) -> list[str]:
    try:
        return [str(ip_network(network.strip())) for network in networks]
    except ValueError as error:
        raise Refusal(f"RUSHLIGHT_PROXIES must list addresses or networks: {error}.") from error
