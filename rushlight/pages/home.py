from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core.viewer import seated
from campaigns.core.views import device_of
from rules.web.access import public


@public
def home(request: HttpRequest) -> HttpResponse:
    return render(
        request, "pages/home.html", {"seats": seated(device_of(request)).select_related("campaign")}
    )
