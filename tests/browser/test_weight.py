"""What a phone downloads the first time it opens a sheet."""

import re

from tests.support.showcase import Showcase

MOST_BYTES, MOST_REQUESTS = 80_000, 8


def test_a_cold_sheet_is_light_and_its_files_are_kept_for_good(visit):
    showcase = Showcase("aasb")  # the longest sheet
    # A browser with an empty cache, over plain http, where it takes gzip but not Brotli.
    page = visit(showcase.player, "/healthz")
    requests = []
    page.on("request", lambda request: requests.append(request))
    page.goto(
        page.url.replace("/healthz", showcase.player.url("sheet", showcase.hero)), wait_until="networkidle"
    )
    page.evaluate("document.body.offsetHeight && document.fonts.ready")

    sizes = {
        each.url: each.sizes()["responseBodySize"] + each.sizes()["responseHeadersSize"] for each in requests
    }
    assert any(".woff2" in url for url in sizes)
    assert len(requests) <= MOST_REQUESTS, list(sizes)
    assert sum(sizes.values()) <= MOST_BYTES, sizes
    for request in (each for each in requests if "/static/" in each.url):
        headers = request.response().headers
        assert re.search(r"\.[0-9a-f]{12}\.\w+(#.*)?$", request.url)
        assert "immutable" in headers["cache-control"]
        assert headers.get("content-encoding") == "gzip" or ".woff2" in request.url
