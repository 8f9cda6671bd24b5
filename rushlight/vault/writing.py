"""The journal as Markdown files that open as an Obsidian vault."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property

lazy import yaml

from campaigns.core.audience import NARRATORS
from campaigns.core.models import Campaign, Role, Seat, Thing
from campaigns.core.viewer import Viewer
from campaigns.journal.links import Target, resolve
from campaigns.journal.models import Link
from campaigns.journal.pages import PAGE, QUEST, TYPES, Wording, wording_for
from campaigns.journal.wikilinks import BY_REF, LINK, PICTURE, Written, key_of, keys_in
from campaigns.pictures import picture
from campaigns.pictures.showing import may_see
from rushlight.vault.syntax import OURS, as_label, obsidian_tag, rewritten, wikilink

BATCH = 100
LONGEST_STEM = 120  # in bytes, which leaves room for folders within Windows' limit on a path

_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*#^\[\]%`]')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|com[0-9¹²³]|lpt[0-9¹²³])(?= *(\.|$))", re.I)
_LINK_OR_PICTURE = re.compile(
    rf"{LINK.pattern}|!\[(?P<alt>[^\[\]]{{0,400}})\]\({PICTURE}(?P<picture>[a-z0-9]{{1,40}})\)"
)


class _Everyone(Viewer):
    """A narrator who holds every key in the campaign."""

    @cached_property
    def keys(self) -> frozenset[str]:
        audiences = self.campaign.things.values_list("audience", flat=True).distinct()
        return frozenset({NARRATORS, *" ".join(audiences).split()})


class _Stems:
    """File names that every system accepts, and that differ even where case and accents are ignored."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._tries: Counter[str] = Counter()

    def claim(self, name: str) -> str:
        words = " ".join(_UNSAFE.sub(" ", unicodedata.normalize("NFC", name)).split())
        words = words.encode()[:LONGEST_STEM].decode(errors="ignore").strip(". ~") or "Untitled"
        if device := _DEVICE.match(words):
            words = f"{device[0]}_{words[device.end() :]}"
        stem, key = words, key_of(words)
        while key_of(stem) in self._taken:
            self._tries[key] += 1
            stem = f"{words} ({self._tries[key] + 1})"
        self._taken.add(key_of(stem))
        return stem


class Vault:
    """What a viewer may read of the journal or, with no viewer, all of it. The bin is left out."""

    def __init__(self, campaign: Campaign, viewer: Viewer | None = None) -> None:
        self._viewer = viewer or _Everyone(campaign, Seat(campaign=campaign, role=Role.NARRATOR))
        self._picture_stems = _Stems()
        self._embedded: dict[str, str] = {}  # file names by ref; "" where the viewer may not see it
        self._stems: dict[str, str] = {}
        # The ref of the picture that belongs at each path. It is complete once `notes` is exhausted.
        self.pictures: dict[str, str] = {}

    def notes(self) -> Iterator[tuple[str, str]]:
        """Each page's path and Markdown."""
        pages = self._viewer.things(PAGE).order_by("pk")
        stems = _Stems()
        self._stems = {ref: stems.claim(name) for ref, name in pages.values_list("ref", "name")}
        tied = Link.objects.filter(campaign=self._viewer.campaign).exclude(target=None)
        following = set(tied.values_list("page_id", flat=True))
        refs = list(self._stems)
        for start in range(0, len(refs), BATCH):
            things = pages.filter(ref__in=refs[start : start + BATCH])
            batch = [(thing, wording_for(self._viewer, thing)) for thing in things]
            targets = resolve(self._viewer, {key for _, wording in batch for key in keys_in(wording.text)})
            for thing, wording in batch:
                own = resolve(self._viewer, keys_in(wording.text), thing) if thing.pk in following else None
                yield self._note(thing, wording, own or targets)

    def _note(self, thing: Thing, wording: Wording, targets: Mapping[str, Target]) -> tuple[str, str]:
        def change(match: re.Match[str], bar: str) -> str:
            return self._embed(match, bar) if match["picture"] else self._link(match, bar, targets)

        stem = self._stems[thing.ref]
        text = rewritten(wording.text, _LINK_OR_PICTURE, change)
        return f"{TYPES[wording.type][1]}/{stem}.md", f"---\n{_front_matter(wording, stem)}---\n{text}\n"

    def _link(self, match: re.Match[str], bar: str, targets: Mapping[str, Target]) -> str:
        written = Written.of(match)
        target = targets.get(written.key)
        if not target:
            return written.text if written.name.startswith(BY_REF) else match[0]
        shown = (written._replace(name=target.name) if target.renamed else written).text
        name = self._stems.get(target.ref) or as_label(re.sub("[|#]", " ", target.name))
        if name.lower() == written.name.lower() and not target.renamed:
            return match[0]
        return wikilink(Written(name, written.heading, shown), bar)

    def _embed(self, match: re.Match[str], bar: str) -> str:
        ref, alt = match["picture"], re.split(r"\\?\|", match["alt"])
        if ref not in self._embedded:
            self._embedded[ref] = self._picture_file(ref)
        if not self._embedded[ref]:
            return alt[0]
        return f"![[{bar.join(filter(None, [self._embedded[ref], *alt]))}]]"

    def _picture_file(self, ref: str) -> str:
        thing = self._viewer.campaign.things.filter(kind=picture.PICTURE, ref=ref, binned=False).first()
        if not thing or not may_see(self._viewer, thing):
            return ""
        # Someone who sees a picture only inside a page is never told its name.
        name = self._picture_stems.claim(thing.name if self._viewer.sees(thing.audience) else ref) + ".webp"
        self.pictures[f"Pictures/{name}"] = ref
        return name


def _front_matter(wording: Wording, stem: str) -> str:
    properties = {
        "title": wording.title if wording.title != stem else "",
        "type": wording.type,
        "status": wording.status if wording.type == QUEST else "",
        "tags": [obsidian_tag(tag) for tag in wording.tags],
        "tag-names": [tag for tag in wording.tags if tag != obsidian_tag(tag)],
        "aliases": list(wording.aliases),
        OURS: 1,
    }
    filled = {name: value for name, value in properties.items() if value}
    return yaml.safe_dump(filled, allow_unicode=True, sort_keys=False, width=1000)
