from django.http import HttpRequest, HttpResponse

from campaigns.core.models import Role
from campaigns.core.viewer import Viewer
from campaigns.core.views import page, show
from campaigns.search import finding
from rules.web.htmx import by_htmx


@page(Role.SPECTATOR)
def search(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    query = request.GET.get("q", "")[: finding.LONGEST_QUERY].strip()
    template = "search/results.html" if by_htmx(request) else "search/page.html"
    return show(viewer, template, query=query, hits=finding.search(viewer, query))
