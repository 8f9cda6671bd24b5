"""The journal, used as its editor would."""

import html
import re

from campaigns.models import Thing


def write_page(member, title, text="", readers="everyone", **fields):
    response = member.post("create_page", title=title, text=text, readers=readers, **fields)
    assert "HX-Redirect" in response.headers, response.content
    return Thing.objects.get(ref=response["HX-Redirect"].split("/")[-2])


def open_editor(member, page):
    """The fields that the editor would send back."""
    body = member.get("edit_page", page).text
    fields = {
        name: re.search(rf'name="{name}" value="(.*?)"', body)[1] for name in ("title", "tags", "based_on")
    }
    fields["text"] = re.search(r'<textarea id="text".*?>\n(.*?)</textarea>', body, re.S)[1]
    fields["type"] = re.search(r'<option value="(\w+)" selected', body)[1]
    return {name: html.unescape(value) for name, value in fields.items()}


def edit_page(member, page, opened=None, **changes):
    return member.post("save_page", page, **{**(opened or open_editor(member, page)), **changes})


def source(member, page):
    return open_editor(member, page)["text"]


def prose(member, page):
    return re.search(r'<article class="prose">(.*?)</article>', member.get("page", page).text, re.S)[
        1
    ].strip()


def found(member, query):
    """The titles that a search shows, in order."""
    titles = re.findall(r'<b dir="auto">(.*?)</b>', member.get("search", q=query).text)
    return [html.unescape(re.sub("</?mark>", "", title)) for title in titles]
