import re

import pytest

from campaigns.core.text import digest_of
from campaigns.journal.history import versions
from campaigns.journal.pages import page_of
from campaigns.models import Thing
from tests.support.journal import edit_page, found, open_editor, prose, source, write_page

FORD = "A ford.\n\n%%A zebra guards it, with [[Mill]].%%\n\nA bridge %%of zebra bones%% too."


def everything(member, address=""):
    """All that the journal, search and the log will show a member, or a narrator viewing as them."""
    urls = [member.url("journal"), member.url("journal") + "?tag=hush", member.url("log")]
    urls += [
        f"{member.url(route)}?q={query}"
        for route in ("search", "complete_link")
        for query in ("", "zeb", "a")
    ]
    for page in Thing.objects.filter(kind="page"):
        urls += [member.url(route, page) for route in ("page", "edit_page", "page_history", "page_readers")]
        urls += [member.url("page_version", page, revision) for revision in page.revisions.all()]
        urls += [member.url("passage", page, passage.id) for passage in page_of(page).passages]
    campaign = member.seat.campaign.ref
    return "".join(member.client.get(url.replace(campaign, address or campaign)).text for url in urls).lower()


def reveal(table, page, index):
    passage = page_of(Thing.objects.get(pk=page.pk)).passages[index]
    return table.narrator.post("reveal_passage", page, passage.id, digest=digest_of(passage.text))


def test_no_secret_reaches_a_player_or_a_spectator(table):
    mill = write_page(table.narrator, "Mill", "Once a zebra stable", readers="narrators")
    edit_page(table.narrator, mill, text="A mill")
    table.narrator.post("share_page", mill, readers="everyone")
    ford = write_page(table.narrator, "Ford", FORD)
    write_page(table.narrator, "Zebra lair", "[[Mill]]", readers="narrators", tags="zebra, hush")
    write_page(table.narrator, "Zebra dream", "[[Mill]]", readers="chosen", seats=table.other.seat)
    write_page(table.other, "Zebra diary", "[[Mill]]", readers="me")
    slip = write_page(table.narrator, "Slip", "Calm. The zebra did it.")
    edit_page(table.narrator, slip, text="Calm. %%The zebra did it.%%")
    for member in (table.player, table.spectator):
        assert "zebra" not in re.sub("</?mark>", "", everything(member))
        assert ford.ref not in member.get("page", mill).text
    assert ford.ref in table.narrator.get("page", mill).text
    assert found(table.other, "zebra") == ["Zebra dream", "Zebra diary"]


def test_a_page_for_its_author_alone_is_kept_from_narrators(table):
    table.player.post("talk", text="Hello")
    before = table.last_event
    diary = write_page(table.player, "Zebra", "zebra", readers="me", type="quest", tags="zebra")
    table.player.post("quest_status", diary, status="done")
    view_as = f"{table.campaign.ref}~{table.player.seat.ref}"
    assert "zebra" not in everything(table.narrator) + everything(table.narrator, view_as)
    assert table.last_event == before


def test_a_narrators_new_page_starts_hidden(table):
    assert 'value="narrators" checked' in table.narrator.get("new_page").text
    table.narrator.post("create_page", title="Plot")
    assert found(table.player, "plot") == []


@pytest.mark.parametrize("renamed", [False, True])
def test_a_link_to_a_hidden_page_is_a_link_to_nothing(table, renamed):
    page = write_page(table.player, "Guess", "[[The Traitor]]")
    nothing = prose(table.player, page)
    hidden = write_page(table.narrator, "The Traitor", readers="narrators")
    if renamed:
        edit_page(table.narrator, hidden, title="Bram")
        table.narrator.post("share_page", hidden, readers="everyone")
        assert page.ref not in table.player.get("page", hidden).text
    assert prose(table.player, page) == nothing
    assert write_page(table.player, "The Traitor").ref in prose(table.player, page)


def test_a_players_edit_merge_and_restore_keep_the_passages(table):
    page = write_page(table.narrator, "Ford", FORD)
    opened = open_editor(table.player, page)
    assert opened["text"] == "A ford.\n\nA bridge too."
    edit_page(table.narrator, page, text=FORD.replace("guards", "haunts"))
    assert open_editor(table.player, page) == opened
    assert len(versions(table.player.viewer, page)) == 1

    stale = open_editor(table.narrator, page)
    edit_page(table.player, page, opened, text="A deep ford.\n\nA bridge too.")
    edit_page(table.narrator, page, stale, text=FORD)
    assert source(table.narrator, page) == FORD.replace("A ford", "A deep ford")
    assert "zebra" not in edit_page(table.player, page, opened, text="A dry ford.").text

    edit_page(table.player, page, text="")
    assert source(table.narrator, page).count("zebra") == 2
    first = versions(table.player.viewer, page)[-1]
    table.player.post("restore_page", page, first, based_on=open_editor(table.player, page)["based_on"])
    assert source(table.player, page) == opened["text"]
    assert source(table.narrator, page).count("zebra") == 2


def test_a_player_is_told_that_their_marks_would_hide_nothing(table):
    response = table.player.post("create_page", title="Ford", text="%%mine%%")
    assert "players cannot write" in response.json()["reason"]
    assert "100%%" in prose(table.player, write_page(table.player, "Ford", r"100%\%"))


def test_narrators_keep_their_passages_when_a_player_takes_a_page_back(table):
    page = write_page(table.player, "Ford", "A ford.")
    edit_page(table.narrator, page, text="A ford. %%A zebra.%%")
    table.player.post("share_page", page, readers="me")
    assert table.narrator.get("page", page).status_code == 404
    assert found(table.narrator, "zebra") == ["Ford"]
    assert "zebra" not in everything(table.player)


def test_passages_are_revealed_one_at_a_time_logged_and_can_be_undone(table):
    page = write_page(table.narrator, "Ford", FORD)
    passage = page_of(page).passages[1]
    assert table.player.post("reveal_passage", page, passage.id).status_code == 403
    assert (
        "has changed"
        in table.narrator.post("reveal_passage", page, passage.id, digest="old").json()["reason"]
    )
    reveal(table, page, 1)
    assert source(table.player, page) == "A ford.\n\nA bridge of zebra bones too."
    assert table.player.log()[-1] == "A secret comes to light in Ford."
    table.narrator.post("undo", table.last_event.number)
    assert source(table.narrator, page) == FORD
    assert "zebra" not in everything(table.player)
