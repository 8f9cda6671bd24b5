from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language

from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import device_of, page
from campaigns.live.listener import Listener
from campaigns.live.updates import Watching


class Admitted(HttpResponse):
    status_code = 204
    listener: Listener


@page(Role.SPECTATOR)
def live(request: HttpRequest, viewer: Viewer) -> Admitted:
    """Authorises a socket. Browsers send cookies with any site's sockets, hence the check of its origin."""
    origin = request.headers.get("Origin")
    if origin and origin != settings.PUBLIC_URL and origin.partition("://")[2] != request.get_host():
        raise PermissionDenied
    # A page that was out of touch while its seat or role changed has to be drawn again.
    seat = viewer.seat
    if request.GET.get("seat", seat.ref) != seat.ref or request.GET.get("role", seat.role) != seat.role:
        raise PermissionDenied
    response = Admitted()
    watching = Watching.read(request.META.get("QUERY_STRING", ""), viewer)
    response.listener = Listener.of(
        viewer, device_of(request), watching, get_language() or settings.LANGUAGE_CODE
    )
    return response
