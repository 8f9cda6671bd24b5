from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django_htmx.http import HttpResponseClientRedirect


def by_htmx(request: HttpRequest) -> bool:
    """django-htmx's middleware would say the same, but refusals are also made before any has run."""
    return "HTTP_HX_REQUEST" in request.META


def go(request: HttpRequest, address: str) -> HttpResponse:
    """Send the browser on, whether or not htmx made the request."""
    return HttpResponseClientRedirect(address) if by_htmx(request) else HttpResponseRedirect(address)
