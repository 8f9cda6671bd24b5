import pytest
from django.test import Client

from campaigns.models import Campaign
from rules.registry import GAMES
from rushlight.demo import fill


@pytest.mark.django_db
def test_each_link_of_the_demo_opens_a_lived_in_campaign():
    links = fill()
    assert [link[:2] for link in links] == [(game, role) for game in GAMES for role in ("narrator", "player")]
    for _game, role, path in links:
        page = Client().get(path, follow=True)
        assert page.status_code == 200
        assert (b'class="stats"' if role == "player" else b'class="figure') in page.content
    assert all(campaign.events.count() > 20 for campaign in Campaign.objects.all())


def test_a_made_up_demo_link_signs_nobody_in(table, client):
    assert client.get("/demo/anything/").status_code == 404
