from datetime import timedelta
from io import BytesIO

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image
from pillow_heif import register_heif_opener

from campaigns.journal.operations import create_page
from campaigns.journal.pages import Wording
from campaigns.pictures import files
from campaigns.pictures.files import file_name
from tests.support.pictures import image_bytes
from tests.support.tables import Table

register_heif_opener()


def image_file(format="PNG", size=(60, 30), **options):
    return SimpleUploadedFile(f"old_map.{format.lower()}", image_bytes(format, size, **options))


def upload(table, member, file=None, **fields):
    response = member.post("add_picture", picture=file or image_file(), **fields)
    assert response.status_code == 200, response.content
    return table.campaign.things.filter(kind="picture").latest("pk")


def served(member, picture, **query):
    return Image.open(BytesIO(member.get("picture", picture, **query).getvalue()))


def page(member, title, text="", audience="*"):
    with member.writing() as write:
        return create_page(write, Wording.checked({"title": title, "text": text}), audience=audience)


@pytest.mark.parametrize("format", ["JPEG", "HEIF", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_loses_its_location(table, format):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "MYHOUSE"
    picture = upload(table, table.narrator, image_file(format, size=(64, 32), exif=exif.tobytes()))
    content = table.narrator.get("picture", picture, size="full").getvalue()
    assert (Image.open(BytesIO(content)).size, b"MYHOUSE" in content, picture.name) == (
        (32, 64),
        False,
        "old map",
    )


@pytest.mark.parametrize(
    ("format", "mode", "colour"),
    [
        ("GIF", "P", "gray"),
        ("PNG", "I;16", 32896),
        ("JPEG", "CMYK", (0, 0, 0, 127)),
        ("PNG", "LA", (128, 255)),
    ],
)
def test_unusual_colour_modes_keep_their_tone(table, format, mode, colour):
    picture = upload(table, table.narrator, image_file(format, mode=mode, colour=colour))
    assert served(table.narrator, picture).convert("L").getpixel((5, 5)) == pytest.approx(128, abs=4)


def test_a_large_picture_is_resized_for_phones(table):
    picture = upload(table, table.narrator, image_file(size=(2000, 100)))
    assert [served(table.narrator, picture, size=size).width for size in ("full", "phone", "thumb")] == [
        2000,
        1280,
        320,
    ]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (
            lambda: SimpleUploadedFile("map.svg", b"<svg xmlns='http://www.w3.org/2000/svg'/>"),
            "not a picture",
        ),
        (
            lambda: SimpleUploadedFile("map.png", image_file(size=(600, 600)).read()[:200]),
            "damaged or cut short",
        ),
        (lambda: SimpleUploadedFile("map.png", bytes(20 * 2**20 + 1)), "20 MB"),
        (lambda: image_file(size=(8000, 7600), mode="1", colour=0), "60 megapixels"),
    ],
)
def test_a_bad_file_is_refused_by_its_cause(table, file, cause):
    assert cause in table.narrator.post("add_picture", picture=file()).json()["reason"]
    assert not table.campaign.things.exists()


def test_a_full_quota_refuses_and_leaves_no_files(table, settings):
    settings.PICTURE_QUOTA_MB = 0
    assert "0 MB for pictures" in table.narrator.post("add_picture", picture=image_file()).json()["reason"]
    assert default_storage.listdir(table.campaign.ref) == ([], [])


def test_a_narrators_picture_is_served_to_players_only_once_shown(table):
    picture = upload(table, table.narrator)
    assert [table.player.get(route, picture).status_code for route in ("picture", "picture_page")] == [
        404,
        404,
    ]
    table.narrator.post("show_picture", picture)
    assert table.spectator.get("picture", picture).status_code == 200
    assert b"data-showing" in table.player.get("log").content
    table.narrator.post("share_picture", picture)
    assert (
        table.player.get("picture", picture).status_code,
        b"old map" in table.player.get("table").content,
    ) == (404, False)


def test_a_picture_in_a_page_is_seen_by_those_who_can_read_that_part(table):
    plain, secret = upload(table, table.narrator), upload(table, table.narrator)
    page(table.narrator, "The inn", f"![](picture:{plain.ref})\n\n%%![](picture:{secret.ref})%%")
    page(table.player, "My guess", f"![](picture:{secret.ref})")
    assert [table.player.get("picture", each).status_code for each in (plain, secret)] == [200, 404]


def test_a_pin_follows_its_page(table):
    picture = upload(table, table.narrator, shared="on")
    for title, audience in (("The inn", "*"), ("The lair", "narrators")):
        table.narrator.post(
            "add_pin", picture, target=page(table.narrator, title, audience=audience), x="12.5", y=80
        )
    seen, whole = (
        member.get("picture_page", picture).content.decode() for member in (table.player, table.narrator)
    )
    assert (seen.count('x="12.5%"'), "The lair" in seen, whole.count('x="12.5%"')) == (1, False, 2)
    assert [line for line in table.player.log() if "pinned" in line] == ["The inn is pinned on old map."]


def test_a_portrait_is_seen_with_its_character_and_can_be_undone(table):
    grix = table.npc()
    table.narrator.post("upload_portrait", grix, picture=image_file())
    portrayed = table.last_event
    assert table.player.get("portrait", grix).status_code == 404
    table.narrator.post("reveal_npc", grix)
    assert table.player.get("portrait", grix)["Content-Type"] == "image/webp"
    table.narrator.post("undo", portrayed.number)
    assert table.player.get("portrait", grix).status_code == 404


def test_erasing_a_picture_removes_its_files(table, django_capture_on_commit_callbacks):
    picture = upload(table, table.narrator)
    table.narrator.post("bin_picture", picture)
    assert default_storage.exists(file_name(table.campaign.ref, picture.ref, "full"))
    with django_capture_on_commit_callbacks(execute=True):
        table.narrator.post("erase_thing", picture)
    assert default_storage.listdir(table.campaign.ref) == ([], [])


def test_a_stray_file_is_swept_even_if_other_campaigns_folders_are_missing(table, monkeypatch):
    upload(table, table.narrator)
    for _campaign in range(8):
        Table().campaign.things.create(kind="picture", name="Lost")
    stray = default_storage.save(file_name(table.campaign.ref, "stray", "full"), BytesIO(b"half"))
    monkeypatch.setattr(files, "ORPHANED_AFTER", timedelta(minutes=-1))
    files.sweep_orphans()
    assert not default_storage.exists(stray)
    assert len(default_storage.listdir(table.campaign.ref)[1]) == 3
