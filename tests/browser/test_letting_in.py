import socket

import pytest
from playwright.sync_api import expect

from campaigns.models import Person
from tests.support.tables import Table


def test_owner_opens_and_closes_the_running_server_from_the_invite_page(server, visit):
    def knock():
        # Only a server that listens on every interface answers at this loopback address.
        socket.create_connection(("127.0.0.2", server.port), timeout=5).close()

    owner = Table().narrator
    Person.objects.filter(pk=owner.person.pk).update(is_owner=True)
    page = visit(owner, "invite", laptop=True)
    page.get_by_role("button", name="Let phones in").click()
    expect(page.get_by_role("button", name="Keep phones out")).to_be_visible()
    knock()
    page.get_by_role("button", name="Keep phones out").click()
    expect(page.get_by_role("button", name="Let phones in")).to_be_visible()
    with pytest.raises(ConnectionRefusedError):
        knock()
