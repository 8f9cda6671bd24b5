from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from rules.web.access import public

ICON_SIZES = (192, 512)
INK = "#2a2019"


@public
@require_safe
@cache_control(max_age=24 * 60 * 60)
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {"src": static(f"app/{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    about = {
        "name": "Rushlight",
        "description": _("Your character sheet, your dice and your table."),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": INK,
        "theme_color": INK,
        "icons": icons,
    }
    return JsonResponse(about, content_type="application/manifest+json")


@public
@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """Not a static file, because a worker needs a lasting address above every page that it serves."""
    script = settings.ASSETS / "static" / "js" / "offline" / "worker.js"
    return HttpResponse(script.read_bytes(), content_type="text/javascript; charset=utf-8")


@public
@require_safe
def device(request: HttpRequest) -> HttpResponse:
    return render(request, "offline/device.html")
