from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

ONE_PACKET = 1400


class CompressText(GZipMiddleware):
    """Django's own, which pads against BREACH, kept away from pictures, archives and short replies."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith(("text/", "application/json"))
        worth_it = is_text and isinstance(response, HttpResponse) and len(response.content) > ONE_PACKET
        return super().process_response(request, response) if worth_it else response
