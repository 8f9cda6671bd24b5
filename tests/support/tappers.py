import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import httpx

from campaigns.core.changes import applied
from campaigns.models import Thing


def assert_sheet_agrees_with_log(table, thing, since):
    """`thing` is as it was at event number `since`."""
    events = list(table.campaign.events.filter(number__gt=since).order_by("number"))
    assert [event.number for event in events] == list(range(since + 1, table.campaign.last_event + 1))
    replayed = applied({"data": thing.data}, [change for event in events for change in event.changes])
    assert replayed["data"] == Thing.objects.get(pk=thing.pk).data


class Tappers:
    """Phones that each add a coin over and over, retrying a tap with its key until it is answered."""

    def __init__(self, server, table, thing, count=3):
        self.answered, self.enough = [], Event()
        self.url = table.player.url("do", thing, "coins")
        self.pool = ThreadPoolExecutor(count)
        self.phones = [
            self.pool.submit(self.tap, server.client(table.player), phone) for phone in range(count)
        ]

    def tap(self, client, phone):
        with client:
            for key in (f"{phone}-{count}" for count in itertools.count()):
                if self.enough.is_set():
                    return
                deadline = time.monotonic() + 60
                while not self.attempt(client, key):
                    assert time.monotonic() < deadline
                    time.sleep(0.05)
                self.answered.append(key)

    def attempt(self, client, key):
        try:
            reply = client.post(self.url, data={"gain": 1}, headers={"Rushlight-Key": key})
        except httpx.TransportError:
            return False
        assert reply.status_code in (200, 502, 503), reply.text
        return reply.is_success

    def wait_for_more(self):
        target, deadline = len(self.answered) + 5, time.monotonic() + 60
        while len(self.answered) < target:
            assert time.monotonic() < deadline
            assert not any(phone.done() for phone in self.phones), [
                phone.result() for phone in self.phones if phone.done()
            ]
            time.sleep(0.01)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.enough.set()
        for phone in self.phones:
            phone.result()
        self.pool.shutdown()

    def assert_each_happened_once(self, table, thing, since):
        assert sorted(table.campaign.events.exclude(key="").values_list("key", flat=True)) == sorted(
            self.answered
        )
        assert table.sheet(thing).coins == thing.data["sheet"]["coins"] + len(self.answered)
        assert_sheet_agrees_with_log(table, thing, since)
