import random
import re

import pytest

from campaigns.journal.passages import carried, joined, merged_sources, revealed, reworded, split

SCRAPS = ["%%", "%%", "%", "\\", "\n", "\n\n", " ", "ox", "elm", ".", "`", "[[", "]]", "- ", "|"]


def scribble(chance, scraps=SCRAPS, most=14):
    return "".join(chance.choices(scraps, k=chance.randrange(most))).strip()


@pytest.mark.parametrize(
    ("source", "open_text"),
    [
        ("One.\n\n%%Hush.%%\n\nTwo.", "One.\n\nTwo."),
        ("One %%hush%% two", "One two"),
        ("One %%hush%%.", "One."),
        ("%%Hush%%\n\n%%hush%%\n\nOne", "One"),
        ("One\n\n%%Hush%% %%hush%%", "One"),
        ("One\n\n%%Hush%% two", "One\n\ntwo"),
        ("- a\n%%- hush%%\n- b", "- a\n- b"),
        ("50%%%hush%%", "50%"),
        ("`%%hush%%` a", "`` a"),
    ],
)
def test_a_passage_leaves_no_gap_and_comes_back_where_it_was(source, open_text):
    text, passages = split(source)
    assert text == open_text
    assert joined(text, passages) == source


def test_with_a_mark_missing_everything_after_the_first_is_secret():
    text, passages = split("Open %%one, then %%two%% and on")
    assert text == "Open"
    assert len(passages) == 1


def test_passages_keep_their_ids_when_moved_or_reworded():
    _, old = split("A %%one%% B %%two%% C")
    _, new = reworded("A %%uno%% %%two%% B C", old)
    assert [passage.id for passage in new] == [passage.id for passage in old]


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ("New.\n\nOne.\n\nTwo.", "New.\n\nOne.\n\n%%Hush%%\n\nTwo."),
        ("One. And more.\n\nTwo.", "One. And more.\n\n%%Hush%%\n\nTwo."),
        ("One!\n\nThree.", "One!\n\n%%Hush%%\n\nThree."),
        ("", "\n\n%%Hush%%"),
    ],
)
def test_a_passage_keeps_its_place_in_an_edit(edit, expected):
    text, passages = split("One.\n\n%%Hush%%\n\nTwo.")
    assert joined(edit, carried(passages, text, edit)) == expected


def test_a_merge_never_turns_a_passage_inside_out():
    assert merged_sources("a\nb\nc", "%%a\nb\nc%%", "a\nb %%hush%%\nc") is None
    assert merged_sources("a\nb\nc", "%%a%%\nb\nc", "a\nb\nc %%hush%%") == "%%a%%\nb\nc %%hush%%"


def test_no_edit_or_reveal_lets_out_or_loses_another_passage():
    chance = random.Random(5)
    typed = [scrap for scrap in SCRAPS if scrap != "%%"]
    for _ in range(1500):
        around = [re.sub("%+", "%", scribble(chance, typed, 6)) for _ in range(5)]
        around[2] = around[2].lstrip("%")
        text, passages = split("{}%%A{}A%%{}x%%B{}B%%{}".format(*around))
        edit = re.sub("%+", "%", scribble(chance, typed))
        text, passages = reworded(joined(edit, carried(passages, text, edit)), passages)
        assert not set(text) & {"A", "B"}
        assert [re.sub("[^AB]", "", passage.text) for passage in passages] in (["AA", "BB"], ["AA", "", "BB"])
        text, passages = revealed(text, passages, passages[0].id)
        assert re.sub("[^AB]", "", text) == "AA"
        assert passages[-1].text.count("B") == 2


def test_any_text_splits_and_joins_without_losing_a_word():
    chance = random.Random(6)
    for _ in range(1500):
        source = scribble(chance)
        text, passages = split(source)
        assert "%%" not in text
        assert re.findall("[a-z]", joined(text, passages)) == re.findall("[a-z]", source)
