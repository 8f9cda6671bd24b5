import random
import re
from html.parser import HTMLParser

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.journal import bulk, reading
from campaigns.journal.history import versions
from campaigns.journal.links import embeds_of
from campaigns.journal.pages import Wording
from campaigns.journal.shelves import open_quests
from tests.support.journal import edit_page, found, open_editor, prose, source, write_page


def test_markdown_is_rendered_and_markup_stays_text(table):
    text = "# Ford\n**Deep** <b>x</b> [a](javascript:alert(1)) ![map](https://example.org/m.png) 2d6+1 `1d4`"
    html = prose(table.player, write_page(table.player, "O'Neill <i>", text))
    assert '<h2 id="h-ford">Ford</h2>' in html
    assert "<strong>Deep</strong> &lt;b&gt;" in html
    assert re.findall(r'href="(.*?)"', html) == ["https://example.org/m.png"]
    assert "<img" not in html
    assert re.findall(r'data-roll="(.*?)"', html) == ["2d6+1"]


def test_a_reference_cannot_multiply_an_address(table):
    page = write_page(table.player, "Echo", f"[a]: /{'x' * 1000}\n\n" + "[a] " * 100)
    assert len(prose(table.player, page)) < 2000


def test_pictures_come_from_the_finder_and_are_noted_for_those_who_can_read_them(table, monkeypatch):
    monkeypatch.setattr(reading, "PICTURE_FINDERS", [lambda viewer, refs: {"aa": "/aa.webp"}])
    page = write_page(
        table.narrator, "Map", "![Coast|300](picture:aa) ![Gone](picture:bb) %%![](picture:cc)%%"
    )
    assert '<img src="/aa.webp" alt="Coast" width="300"' in prose(table.player, page)
    assert "[Gone]" in prose(table.player, page)
    assert [embeds_of(table.player.viewer, ref).exists() for ref in ("aa", "cc")] == [True, False]


def test_links_lead_to_pages_aliases_and_characters_and_are_listed_back(table):
    wren = table.character()
    school = write_page(table.player, "Élève Hall", aliases="The School")
    page = write_page(
        table.player, "Notes", "[[eleve hall#Top Floor|up]] [[the school]] [[Wren]] [[No & where]]"
    )
    url = table.player.url
    assert re.findall(r'href="(.*?)"', prose(table.player, page)) == [
        url("page", school) + "#h-top-floor",
        url("page", school),
        url("sheet", wren),
        url("new_page") + "?title=No+%26+where",
    ]
    assert url("page", page) in table.player.get("page", school).text
    assert url("page", page) in table.player.get("sheet", wren).text


def test_a_link_follows_a_rename_even_when_another_page_takes_the_name(table):
    page = write_page(table.narrator, "Road", "[[Inn]]")
    inn = write_page(table.narrator, "Inn", readers="narrators")
    edit_page(table.narrator, inn, title="The Drowned Rat")
    assert "Drowned" not in prose(table.player, page)
    table.narrator.post("share_page", inn, readers="everyone")
    other = write_page(table.narrator, "Inn")
    edit_page(table.player, page, text="To the [[Inn]]")
    assert f'{inn.ref}/" rel="noopener noreferrer">The Drowned Rat</a>' in prose(table.player, page)
    assert page.ref in table.player.get("page", inn).text
    assert page.ref not in table.player.get("page", other).text


def test_completion_tells_apart_pages_of_one_title(table):
    write_page(table.player, "Old Mill")
    second = write_page(table.player, "Old Mill")
    page = write_page(table.player, "Road", f"[[~{second.ref}|Old Mill]]")
    links = re.findall(r'data-link="(.*?)"', table.player.get("complete_link", q="mi").text)
    assert links == ["[[Old Mill]]", f"[[~{second.ref}|Old Mill]]"]
    assert second.ref in prose(table.player, page)


def test_two_saves_merge_unless_they_overlap(table):
    page = write_page(table.player, "Ford", "One\n\nTwo\n\nThree", tags="a, b")
    opened = open_editor(table.other, page)
    edit_page(table.player, page, text="First\n\nTwo\n\nThree", title="Old Ford", tags="a, c")
    edit_page(table.other, page, opened, text="One\n\nTwo\n\nThird", tags="a, b, d")
    now = open_editor(table.player, page)
    assert (now["title"], now["text"], now["tags"]) == ("Old Ford", "First\n\nTwo\n\nThird", "a, c, d")

    clash = edit_page(table.other, page, opened, text="Uno\n\nTwo\n\nThree")
    assert "<del>First</del><ins>Uno</ins>" in clash.text
    assert source(table.player, page) == now["text"]
    edit_page(
        table.other, page, opened, text="Both", seen=re.search('name="seen" value="(.*?)"', clash.text)[1]
    )
    assert source(table.player, page) == "Both"


def test_a_version_can_be_compared_and_restored(table):
    page = write_page(table.player, "Ford", "A shallow ford")
    edit_page(table.other, page, text="A deep ford")
    second, first = versions(table.player.viewer, page)
    assert (
        "A <del>shallow</del><ins>deep</ins> ford" in table.spectator.get("page_version", page, second).text
    )
    table.player.post("restore_page", page, first, based_on=open_editor(table.player, page)["based_on"])
    assert source(table.player, page) == "A shallow ford"
    assert len(versions(table.player.viewer, page)) == 3


def test_open_quests_follow_their_status(table):
    quest = write_page(table.narrator, "Find the bell", type="quest")
    write_page(table.narrator, "Sink the bell", type="quest", readers="narrators")
    assert open_quests(table.player.viewer) == [quest]
    table.player.post("quest_status", quest, status="done")
    assert open_quests(table.player.viewer) == []
    assert table.player.log()[-1] == "Quest done: Find the bell."


def test_only_its_author_or_a_narrator_shares_locks_or_bins_a_page(table):
    page = write_page(table.player, "Ford")
    assert table.other.post("bin_page", page).status_code == 403
    assert table.other.post("share_page", page, readers="narrators").status_code == 403
    assert table.spectator.get("edit_page", page).status_code == 403
    table.player.post("share_page", page, readers="everyone", locked="on")
    assert table.other.post("save_page", page, title="Mine").status_code == 403
    table.player.post("bin_page", page)
    assert page.ref not in table.player.get("journal").text
    assert found(table.player, "ford") == []
    table.player.post("undo", table.last_event.number)
    assert page.ref in table.player.get("journal").text
    assert found(table.player, "ford") == ["Ford"]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"title": " \x01"}, "Give the page a title"),
        ({"text": "x" * 100_001}, "100"),
        ({"text": "x\n" * 5_001}, "5,000 lines"),
        ({"text": "> " * 11 + "x"}, "10 deep"),
        ({"text": "- " * 5_000 + "x"}, "10 deep"),
        ({"text": "[[a]]" * 1_001}, "1,000 links"),
        ({"text": "%%a%% " * 201}, "200 secret"),
        ({"text": "|a" * 200 + "\n" + "|-" * 200 + "\na" * 300}, "50,000 cells"),
        ({"text": "%%a"}, "not closed"),
        ({"type": "spell"}, ""),
        ({"readers": "chosen", "seats": "nobody"}, "Tick at least one"),
    ],
)
def test_bad_input_is_refused_by_name(table, fields, reason):
    response = table.narrator.post("create_page", **{"title": "Ford", **fields})
    assert reason in response.json()["reason"]
    assert not table.campaign.things.exists()


def test_staged_pages_show_once_published_and_lists_cost_the_same_at_any_size(table):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for route in ("journal", "search", "complete_link"):
                assert "Cairn" in table.narrator.get(route, q="cairn").text
        return len(made)

    write_page(table.narrator, "Cairn")
    table.narrator.get("log")
    few = queries()
    pages = [
        bulk.prepare_page(Wording(title=f"Cairn {n:02}", text="%%open", tags=["hill"])) for n in range(40)
    ]
    with table.narrator.writing() as write:
        bulk.stage_pages(write, pages)
    assert found(table.narrator, "cairn") == ["Cairn"]
    with table.narrator.writing() as write:
        bulk.publish_pages(write, [page.ref for page in pages])
    table.narrator.get("log")
    assert queries() <= few
    first = table.narrator.get("journal", tag="hill").text
    rest = table.narrator.get("journal", tag="hill", after=re.search(r"after=(\w+)", first)[1]).text
    assert re.findall(r"Cairn (\d+)", first + rest) == [f"{n:02}" for n in range(40)]
    assert source(table.narrator, pages[0]) == "%%open%%"


def test_scribbled_markdown_gives_safe_html_and_keeps_its_secret(table):
    class Checker(HTMLParser):
        def handle_starttag(self, tag, attrs):
            assert tag not in ("script", "img")
            assert not any(
                name.startswith("on") or str(value).startswith("javascript") for name, value in attrs
            )

    scraps = [
        "[[",
        "]]",
        "|",
        "#",
        "~",
        "![",
        "](",
        ")",
        "picture:",
        "javascript:",
        "`",
        "```",
        "\n",
        "\\",
        '"',
    ]
    scraps += ["<script>", " onx=", "*", "> ", "- ", "|-|", "d6", "a", "\0", "\ufdd0", "&#37;", "[a]: "]
    chance, player, narrator = random.Random(7), table.player.viewer, table.narrator.viewer
    for _ in range(150):
        text = "{}%%{}zebra%%{}".format(*("".join(chance.choices(scraps, k=8)) for _ in range(3)))
        assert "zebra" not in reading.markdown_html(player, text)
        html = reading.markdown_html(narrator, text)
        assert 'class="secret"' in html
        Checker().feed(html)
