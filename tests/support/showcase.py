"""A demo campaign with one of everything in it, and a crawl that finds each kind of page and panel."""

import html
import re
from collections import deque
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import NoReverseMatch, Resolver404, get_resolver, resolve, reverse
from PIL import Image

from campaigns.models import Person
from rushlight.demo import fill_campaign
from tests.support.pasting import paste
from tests.support.tables import Member, Table
from tests.support.visitors import invite_path

UNBROKEN = "Llanfairpwllgwyngyllgogerychwyrndrobwll🐉🔥"
RIGHT_TO_LEFT = "ليلى بنت عبد الرحمن الأندلسية"
LINK = re.compile(r'<(?:a|button)\b[^>]*?\s(href|hx-get)="([/?][^"#]*)"([^>]*)>')


def picture(size):
    out = BytesIO()
    Image.effect_mandelbrot(size, (-2, -1, 1, 1), 20).save(out, "PNG")
    return SimpleUploadedFile("coast.png", out.getvalue())


def sent(member, route, *args, **data):
    response = member.post(route, *args, **data)
    assert response.status_code == 200, (route, response.content)


class Showcase(Table):
    """The demo, joined by people and things with names that strain a layout."""

    def __init__(self, system):
        host = Person.objects.create(
            name="Nia", username=f"nia-{system}", is_owner=system == "aoad", invited=True
        )
        demo = fill_campaign(system, host)
        name, player = next(iter(demo.players.items()))
        self.system, self.hero = system, demo.things[name]
        self.narrator, self.player = Member(host, demo.narrator.seat), Member(player.seat.person, player.seat)
        self.other = self.seat(RIGHT_TO_LEFT, "player")
        self.stranger = self.character(UNBROKEN, self.other)
        self.character(RIGHT_TO_LEFT, self.seat(UNBROKEN[-40:], "player"))

    def latest(self, kind):
        return self.campaign.things.filter(kind=kind).latest("pk")

    def furnish(self):
        narrator = self.narrator
        sent(narrator, "add_picture", picture=picture((900, 600)), name=UNBROKEN, shared="on")
        self.map = self.latest("picture")
        sent(narrator, "add_pin", self.map, target=self.latest("page"), x=30, y=40)
        sent(self.other, "upload_portrait", self.stranger, picture=picture((90, 90)))
        sent(narrator, "stash_add", id="gem", name=UNBROKEN, quantity=2)
        sent(narrator, "stash_pay", put_in=17)
        sent(narrator, "start_clock", name=UNBROKEN, size=6)
        sent(narrator, "bin_clock", self.latest("clock"))
        sent(narrator, "prepare_encounter", name=UNBROKEN)
        rung = re.search(r'name="rung" value="([^"]+)"', narrator.get("workshop").content.decode())[1]
        sent(narrator, "add_foes", self.latest("encounter"), rung=rung, count=2)
        sent(narrator, "make_npcs", rung=rung)
        rows = f"# {UNBROKEN}\n1. Rain\n2-4. {RIGHT_TO_LEFT}"
        for path in (narrator.url("paste_tables"), reverse("paste_library_tables")):
            assert "HX-Redirect" in paste(narrator.client, path, rows).headers
        sent(self.other, "make_guided", name="Ash")
        sent(self.other, "talk", text=f"{UNBROKEN} {RIGHT_TO_LEFT}")
        return self

    def start_trouble(self):
        """A session, a fight and an asked roll, all under way."""
        sent(self.narrator, "start_session")
        sent(self.narrator, "start_now")
        sent(self.narrator, "ask", self.campaign.game.asks[0])

    def doors(self):
        """Where a crawl starts, as (member, path). A stranger is None."""
        return [
            (self.player, self.player.url("sheet", self.hero)),
            (self.narrator, self.narrator.url("table")),
            (self.narrator, self.narrator.url("sheet", self.campaign.things.filter(kind="npc").first())),
            (self.other, self.other.url("draft", self.campaign.things.get(name="Ash"))),
        ]

    def other_doors(self):
        """Those that look the same in every game."""
        return [
            (self.narrator, "/"),
            (self.narrator, self.narrator.url("random_tables")),
            (self.narrator, reverse("table_library")),
            (self.narrator, self.narrator.url("picture_page", self.map)),
            (self.narrator, self.narrator.url("page", self.campaign.things.filter(kind="page").first())),
            (self.narrator, self.narrator.url("people")),
            (self.narrator, self.narrator.url("bin")),
            (self.narrator, self.narrator.url("search") + "?q=bell"),
            (self.other, self.other.url("sheet", self.stranger)),
            (self.spectator, self.spectator.url("table")),
            (self.spectator, self.spectator.url("sheet", self.hero)),
            (None, "/"),
            (None, invite_path(self)),
            (None, "/no-such-page/"),
        ]

    def unlinked_doors(self, seen):
        """Any page in the URL configuration that needs no object and that the crawl has not met."""
        for name in sorted(name for name in get_resolver().reverse_dict if isinstance(name, str)):
            for args in ((), (self.campaign.ref,)):
                with suppress(NoReverseMatch):
                    path = reverse(name, args=args)
                    response = None if name in seen else self.narrator.client.get(path)
                    if (
                        response
                        and response.status_code == 200
                        and response.getvalue().startswith(b"<!DOCTYPE")
                    ):
                        yield self.narrator, path


class Stop(NamedTuple):
    device: str  # "" for a stranger
    path: str
    panel: str  # opened over the page at `path`; "" for the page itself
    name: str


def name_of(path):
    """The route, and the action if the route serves many."""
    match = resolve(urlsplit(path).path)
    return " ".join(filter(None, (match.url_name, match.kwargs.get("name"))))


def crawl(doors, seen, follow=lambda name: True):
    """Each door, then one of each kind of page or panel that links lead to and that is not in `seen`."""
    for member, door in doors:
        client, device = (member.client, member.device) if member else (Client(), "")
        queue = deque([Stop(device, door, "", door)])
        with suppress(Resolver404):
            seen.add(name_of(door))
        while queue:
            stop = queue.popleft()
            headers = {"HX-Request": "true"} if stop.panel else {}
            response = client.get(stop.panel or stop.path, headers=headers, follow=True)
            if not response["Content-Type"].startswith("text/html"):
                continue
            assert response.status_code == 200 or stop.name == door, (stop, response.content)
            yield stop
            for attribute, link, rest in LINK.findall(response.content.decode()):
                link = urljoin(stop.path, html.unescape(link))
                is_panel = attribute == "hx-get"
                if link.startswith("/static/") or (is_panel and "#panel" not in rest):
                    continue
                if (name := name_of(link)) not in seen and follow(name):
                    seen.add(name)
                    queue.append(Stop(device, *((stop.path, link) if is_panel else (link, "")), name))
