"""A link for another device, with its QR code."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
lazy import segno

from campaigns.hosting.phones import public_base


@dataclass(frozen=True)
class Shared:
    """For accounts/share.html."""

    address: str

    @classmethod
    def at(cls, request: HttpRequest, route: str, token: str) -> Shared:
        return cls(public_base(request) + reverse(route, args=[token]))

    @property
    def only_here(self) -> bool:
        """No other device can open it."""
        return self.address.partition("://")[2].startswith(("127.0.0.1", "localhost", "[::1]"))

    @property
    def qr(self) -> SafeString:
        code = segno.make(self.address, micro=False)
        return mark_safe(code.svg_inline(svgclass="qr", lineclass=None, omitsize=True, border=2))
