"""The demo's links sign their visitor in on a GET. They exist only in the memory of a demo server."""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponseRedirect
from django.urls import reverse

from campaigns.models import Person
from rules.web.access import public

_links: dict[str, tuple[int, str]] = {}


def link_for(person: Person, landing: str) -> str:
    token = secrets.token_urlsafe(12)
    _links[token] = person.pk, landing
    return reverse("demo", args=[token])


@public
def enter(request: HttpRequest, token: str) -> HttpResponseRedirect:
    person_id, landing = _links.get(token, (0, ""))
    person = Person.objects.filter(pk=person_id).first()
    if not person:
        raise Http404
    login(request, person, settings.AUTHENTICATION_BACKENDS[-1])
    return HttpResponseRedirect(landing)
