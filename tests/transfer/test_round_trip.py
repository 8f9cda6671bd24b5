from datetime import timedelta

import pytest

from campaigns.core.write import writing
from campaigns.invites.links import Invite, replace_link
from campaigns.models import Campaign, Link, Mention, Name, Person, Revision, SearchRow, Shelving
from campaigns.seats import membership, returning
from rules.errors import Refusal
from rules.registry import GAMES
from rushlight import cli
from rushlight.transfer import staging
from rushlight.transfer.importing import import_campaign
from tests.support.exports import exported, files_in, furnished_demo, imported, open_everything
from tests.support.tables import Member


def derived(campaign):
    """The rows that an import has to make again for itself."""
    tables = (
        Mention.objects.filter(event__campaign=campaign).values_list("event__number", "thing__ref", "public"),
        Link.objects.filter(campaign=campaign).values_list(
            "page__ref", "key", "secret", "author", "target__ref"
        ),
        Name.objects.filter(campaign=campaign).values_list("thing__ref", "key", "rank"),
        Shelving.objects.filter(campaign=campaign).values_list("page__ref", "shelf"),
        Revision.objects.filter(page__campaign=campaign).values_list("ref", "at", "whole_digest"),
        SearchRow.objects.filter(thing__campaign=campaign).values_list("thing__ref", "title", "text"),
        SearchRow.objects.filter(event__campaign=campaign).values_list("event__number"),
    )
    return [sorted(rows, key=repr) for rows in tables]


def member_of(campaign, person):
    return Member(person, campaign.seats.get(person=person))


def titles(member):
    return set(member.viewer.things("page").values_list("name", flat=True))


def reclaim(campaign, seat_ref, narrator):
    with membership.writing_unseated(campaign) as write:
        person = returning.ask(write, None, seat_ref, "player")
    assert narrator.post("approve_seat", person.seat_requests.get()).status_code == 200
    return member_of(campaign, person)


@pytest.mark.parametrize("system", GAMES)
def test_a_demo_exported_imported_and_exported_is_equal(system, host):
    original = furnished_demo(system, host)
    first = exported(original)
    copy = imported(first, Person.objects.create(name="Ida", username="ida"))
    files = files_in(first)
    assert files_in(exported(copy)) == files
    assert derived(copy) == derived(original)
    assert all(
        files[f"{name}.jsonl"] for name in ("seats", "things", "events", "revisions", "names", "links")
    )
    assert {name.rpartition(".")[2] for name in files if name.startswith("journal/")} >= {"md", "webp"}


def test_the_copy_reads_the_same_and_undo_still_works(furnished, host, client):
    furnished.narrator.post("set_status", furnished.wren, status="dead")
    copy = imported(exported(furnished.campaign), host)
    narrator = member_of(copy, host)
    assert narrator.log() == furnished.narrator.log()
    open_everything(client, copy, host)
    assert narrator.post("undo", furnished.last_event.number).status_code == 200
    assert copy.things.get(ref=furnished.wren.ref).status == "active"
    assert furnished.campaign.things.get(ref=furnished.wren.ref).status == "dead"


def test_private_notes_go_to_whoever_first_reclaims_the_seat(furnished, host):
    copy = imported(exported(furnished.campaign), host)
    narrator, seat = member_of(copy, host), furnished.player.seat.ref
    assert "My own jottings" in titles(narrator)
    assert "My suspicions" not in titles(narrator)
    assert b"suspicions" not in narrator.client.get(f"/c/{copy.ref}~{seat}/journal/").content
    player = reclaim(copy, seat, narrator)
    assert b"My suspicions" in player.get("journal").content
    assert player.viewer.may_edit(copy.things.get(ref=furnished.wren.ref))
    assert "My suspicions" not in titles(reclaim(copy, seat, narrator))


def test_no_token_or_person_is_in_the_zip(furnished):
    with writing(furnished.narrator.viewer, key="tap-key") as write:
        replace_link(write, "player")
    campaign, player = furnished.campaign, furnished.player
    everything = b"".join(files_in(exported(campaign)).values()).decode(errors="ignore")
    tokens = ["tap-key", campaign.data["invites"]["player"], Invite(campaign, "player").token, player.device]
    assert not [token for token in (*tokens, player.person.ref, campaign.ref) if token in everything]


def test_the_commands_carry_a_campaign_to_the_first_owner(furnished, tmp_path, capsys, monkeypatch):
    for command in ("export", "import_"):
        monkeypatch.setattr(f"rushlight.commands.{command}.open_site", lambda: None)
    monkeypatch.setattr("rushlight.config.static.collect", lambda: None)
    file = str(tmp_path / "road.zip")
    assert cli.main(["export"]) == 0
    assert f"{furnished.campaign.ref}  aoad       The Salt Road" in capsys.readouterr().out
    assert cli.main(["export", "the salt road", file]) == 0
    assert cli.main(["export", "the salt road", file]) == 1
    assert cli.main(["import", file, "--narrator", "nobody"]) == 1
    assert cli.main(["import", file]) == 0
    assert cli.main(["export", "the salt road"]) == 1
    said = capsys.readouterr().err
    assert all(cause in said for cause in ("--overwrite", "No account", "Several campaigns"))
    owner = Person.objects.create(name="Ola", username="ola", is_owner=True)
    assert "My own jottings" in titles(Member(owner, owner.seats.get(role="narrator")))


def test_an_import_is_unseen_until_it_ends_and_is_swept_only_once_abandoned(
    furnished, host, monkeypatch, tmp_path
):
    path = tmp_path / "road.zip"
    path.write_bytes(exported(furnished.campaign))
    seen = []

    def look(percent):
        staging.sweep()
        seen.append((percent, host.seats.count(), staging.published().count()))

    import_campaign(path, host, progress=look)
    assert {state[1:] for state in seen} == {(0, 1)}
    assert seen[0][0] < 10 < 80 < seen[-1][0]
    assert (host.seats.count(), staging.published().count()) == (1, 2)

    monkeypatch.setattr(staging, "ABANDONED_AFTER", timedelta(seconds=-1))
    with pytest.raises(Refusal, match="cleared away"):
        import_campaign(path, host, progress=lambda percent: percent > 30 and staging.sweep())
    assert Campaign.objects.count() == 2
