import contextlib
import io
import random
import zipfile

import pytest

from rules.errors import Refusal
from rushlight.archives import Archive, Limits


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file


def test_lists_files_with_forward_slashes_and_reads_them():
    with Archive(zipped({"a/": "", "a\\b.md": "one\ntwo", "./c.md": "é"})) as archive:
        assert archive.names == ["a/b.md", "c.md"]
        assert list(archive.lines("a/b.md")) == [b"one\n", b"two"]
        assert archive.read("c.md").decode() == "é"


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (zipped({"../x": ""}), "leads outside"),
        (zipped({"a\\..\\..\\x": ""}), "leads outside"),
        (zipped({"/x": ""}), "leads outside"),
        (zipped({"C:\\x": ""}), "leads outside"),
        (zipped({"a/b": "", "a\\b": ""}), "twice"),
        (zipped({"x": ""}, zipfile.ZIP_BZIP2), "unusual compression"),
        (zipped({"x": bytes(600), "y": bytes(600)}), "too large when unpacked"),
        (zipped(dict.fromkeys("abcd", "")), "too many files"),
        (zipped(dict.fromkeys(map(str, range(500)), "")), "too many files"),
        (io.BytesIO(zipped({"x": "y"}).getvalue()[:-9]), "cut short"),
        (io.BytesIO(b""), "not a zip"),
    ],
)
def test_refuses_by_name(file, cause):
    with pytest.raises(Refusal, match=cause):
        Archive(file, Limits(entries=3, unpacked=1000))


def test_refuses_a_file_or_line_that_is_missing_or_too_long():
    with Archive(zipped({"x": "y" * 11})) as archive:
        with pytest.raises(Refusal, match="has no z"):
            archive.read("z")
        with pytest.raises(Refusal, match="x is too large"):
            archive.read("x", most=10)
        with pytest.raises(Refusal, match="too long"):
            list(archive.lines("x", longest=10))


def test_damage_anywhere_is_refused_or_harmless():
    text = b"a line of text\n" * 20
    whole, chance, refused = zipped({"é.md": text, "b/c.md": text}).getvalue(), random.Random(1), 1500
    for _ in range(refused):
        damaged = bytearray(whole)
        for _ in range(chance.randint(1, 3)):
            damaged[chance.randrange(len(whole))] = chance.randrange(256)
        with contextlib.suppress(Refusal), Archive(io.BytesIO(damaged)) as archive:
            assert all(archive.read(name) == text for name in archive.names)
            refused -= 1
    assert refused > 500
