import json

import pytest
from django.contrib.staticfiles.storage import staticfiles_storage
from django.http.request import validate_host

from campaigns.hosting.addresses import Address
from rules.errors import Refusal
from rushlight.config import databases, folder, hosts, static


def test_secret_is_made_once_for_each_folder_and_kept_private(tmp_path):
    one, other = folder.data_folder(str(tmp_path / "one")), folder.data_folder(str(tmp_path / "other"))
    assert folder.secret_key(one, "") == folder.secret_key(one, "") != folder.secret_key(other, "")
    assert (one / folder.SECRET_FILE).stat().st_mode & 0o077 == 0
    with pytest.raises(Refusal, match="too short"):
        folder.secret_key(one, "swordfish")


def test_hosts_follow_the_machines_address_and_admit_no_other_name(monkeypatch):
    allowed = hosts.allowed_hosts("", ["table.test"])
    monkeypatch.setattr(hosts, "lan_addresses", lambda: [Address("192.0.2.5", "wlan0")])
    assert all(validate_host(name, allowed) for name in ("localhost", "table.test", "192.0.2.5"))
    assert not any(validate_host(name, allowed) for name in ("rebound.example", "192.0.2.6"))
    monkeypatch.setattr(hosts, "lan_addresses", lambda: [Address("192.0.2.6", "wlan0")])
    assert validate_host("192.0.2.6", allowed)
    assert not validate_host("192.0.2.6", hosts.allowed_hosts("https://games.example", []))


@pytest.mark.parametrize(
    ("typed", "origin"),
    [("https://Games.Example:443/", "https://games.example"), ("http://[::1]:8000", "http://[::1]:8000")],
)
def test_public_url_becomes_an_origin(typed, origin):
    assert hosts.public_url(typed) == origin


@pytest.mark.parametrize(
    "typed", ["games.example", "https://games.example/play", "https://x:port", "ftp://x"]
)
def test_bad_public_url_is_refused(typed):
    with pytest.raises(Refusal, match="RUSHLIGHT_URL must"):
        hosts.public_url(typed)


@pytest.mark.parametrize(
    "url", ["mysql://a:hunter2@b/c", "postgres://a:hunter2@b", "postgres://a:hunter2@b:x/c"]
)
def test_bad_database_url_is_refused_without_repeating_the_password(url, tmp_path):
    with pytest.raises(Refusal, match="DATABASE_URL must") as refusal:
        databases.database(url, tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_static_files_are_bundled_and_collected_only_when_changed(settings, tmp_path):
    source = tmp_path / "static"
    files = {
        "css/2.css": "b{src:url(../f.woff2)}",
        "css/1.css": "a{}",
        "js/a.js": "a;",
        "js/pages/b.js": "b;",
        "f.woff2": "",
    }
    for name, text in files.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(text)
    settings.DATA_FOLDER, settings.STATICFILES_DIRS, settings.STATIC_ROOT = (
        tmp_path,
        [source],
        tmp_path / "out",
    )
    settings.STATICFILES_FINDERS = ["rushlight.config.static.BundleFinder"]
    settings.STORAGES = {
        "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"}
    }

    assert [static.collect(), static.collect()] == [True, False]
    names = json.loads((tmp_path / "out/staticfiles.json").read_text())["paths"]
    assert set(names) == {"site.css", "site.js", "js/pages/b.js", "f.woff2"}
    assert (tmp_path / "out" / names["site.css"]).read_text() == f'a{{}}\nb{{src:url("{names["f.woff2"]}")}}'
    (source / "js/a.js").write_text("changed;")
    assert static.collect()
    assert (tmp_path / "out" / staticfiles_storage.stored_name("site.js")).read_text().endswith("\nchanged;")
