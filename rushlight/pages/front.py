from django.http import HttpRequest, HttpResponse

from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import page, show


@page(Role.SPECTATOR)
def front(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return show(viewer, "pages/front.html")
