"""Gives a campaign years of history in seconds."""

import random
from io import BytesIO
from itertools import accumulate, product

from PIL import Image

from campaigns.core.audience import EVERYONE, NARRATORS, NOBODY
from campaigns.core.models import Event, Mention
from campaigns.core.viewer import Viewer
from campaigns.core.write import LOG, Write, writing
from campaigns.journal.bulk import prepare_page, publish_pages, stage_pages
from campaigns.journal.pages import TYPES, Wording
from campaigns.pictures.decoding import decode
from campaigns.pictures.picture import adding
from campaigns.search.indexing import index_events
from campaigns.tables.operations import add_tables
from characters.roster import add_npc
from characters.storage import AWAY
from rules.npcs import ladder_of, make
from rules.tables.reading import read_text

BATCH = 500
SYLLABLES = "ba dor el fen gar hol is kel lan mor nim or pel ras sil tor ul ven wyn zar".split()  # noqa: SIM905
WORDS = ["lantern", "oil", *random.sample(["".join(parts) for parts in product(SYLLABLES, repeat=3)], 8000)]
# As in real prose, a few words are on nearly every page and most are rare.
_WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def _prose(words: int) -> str:
    return " ".join(random.choices(WORDS, cum_weights=_WEIGHTS, k=words)).capitalize() + "."


def _add_pages(write: Write, count: int) -> None:
    titles = [f"{random.choice(WORDS).title()} {random.choice(WORDS)} {number}" for number in range(count)]
    party = [thing.name for thing in write.viewer.things("character")]
    for start in range(0, count, BATCH):
        pages = []
        for title in titles[start : start + BATCH]:
            links = " ".join(f"[[{name}]]" for name in (*random.choices(titles, k=3), random.choice(party)))
            text = f"{_prose(70)} {links}\n\n## {_prose(3)}\n\n{_prose(70)} 2d6\n\n%%{_prose(20)}%%"
            tags = [random.choice(SYLLABLES)]
            wording = {"title": title, "type": random.choice(list(TYPES)), "text": text, "tags": tags}
            pages.append(prepare_page(Wording.checked(wording)))
        stage_pages(write, pages)
        publish_pages(write, [page.ref for page in pages[::2]], EVERYONE)
        publish_pages(write, [page.ref for page in pages[1::2]], NARRATORS)


def _add_npcs(write: Write, count: int) -> None:
    ladder = ladder_of(write.campaign.system)
    assert ladder
    for number in range(count):
        npc = make(write.campaign.system, random.choice(ladder.rungs).key, write.dice)
        details = {"description": npc.persona.look, "persona": npc.persona.stored()}
        add_npc(write, f"{npc.name} {number}", npc.sheet, AWAY, **details)


def _add_events(write: Write, count: int) -> None:
    """The evening so far, over and over. Players see a third of it, and none of the latest twentieth."""
    campaign = write.campaign
    told = ("kind", "actor", "audience", "rolled", "record", "narrators_record", "extra")
    evening = [
        ({name: getattr(event, name) for name in told}, list(event.mentions.values("thing_id", "public")))
        for event in campaign.events.exclude(audience=NOBODY).order_by("number")
    ]
    for start in range(0, count, BATCH):
        events, mentions = [], []
        for step in range(start, min(start + BATCH, count)):
            fields, named = evening[step % len(evening)]
            campaign.last_event += 1
            event = Event(
                campaign_id=campaign.pk, number=campaign.last_event, version=write.touch(LOG), **fields
            )
            if step > count * 0.95 or random.random() > 1 / 3:
                event.audience = NARRATORS
            events.append(event)
            mentions += [Mention(event=event, **mention) for mention in named]
        Event.objects.bulk_create(events)
        Mention.objects.bulk_create(mentions)
        index_events(campaign, events)


def furnish(narrator: Viewer) -> None:
    """What no demo has, and no button alone can make: a map and a random table."""
    file = BytesIO()
    Image.effect_noise((800, 600), 30).save(file, "PNG")
    file.seek(0)
    with adding(writing(narrator), narrator.campaign, decode(file), "Map", audience=EVERYONE) as (
        write,
        _map,
    ):
        add_tables(write, read_text("\n".join(_prose(6) for _row in range(20))).tables, shared=True)


def grow(narrator: Viewer, events: int, npcs: int, pages: int) -> None:
    for add, count in ((_add_events, events), (_add_npcs, npcs), (_add_pages, pages)):
        with writing(narrator) as write:
            add(write, count)
