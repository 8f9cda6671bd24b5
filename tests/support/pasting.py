"""Adds random tables as the paste form does."""

import re

HX = {"HX-Request": "true"}


def form_in(response):
    """The fields of a preview or an edit form, as a browser would send them."""
    html = response.content.decode()
    fields = dict(re.findall(r'<input (?:type="hidden" )?name="([\w.]+)" [^>]*?value="([^"]*)"', html))
    return fields | dict.fromkeys(re.findall(r'name="([\w.]+)" checked', html), "on")


def paste(client, url, text, **changes):
    preview = client.post(url, {"text": text}, headers=HX)
    return client.post(url, {"text": text, "save": "on", **form_in(preview), **changes}, headers=HX)
