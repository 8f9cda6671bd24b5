from tests.support.forms import opened


def start(table, **fields):
    table.narrator.post("start_clock", name="The flood", size=2, **fields)
    return table.campaign.things.get(kind="clock")


def test_a_shared_clock_ticks_until_it_is_full(table):
    clock = start(table, shared="on")
    assert [table.narrator.post("tick_clock", clock, by=1).status_code for _tick in range(3)] == [
        200,
        200,
        422,
    ]
    assert table.player.log()[-2:] == ["The flood: 1 of 2.", "The flood: the clock is full."]
    assert b"2 of 2" in table.player.get("table").content


def test_a_clock_starts_hidden_and_shows_nothing_until_revealed(table):
    before = table.player.log()
    clock = start(table)
    table.narrator.post("tick_clock", clock, by=1)
    assert (table.player.log(), b"The flood" in table.player.get("table").content) == (before, False)
    table.narrator.post("share_clock", clock, shared="on")
    assert table.player.log()[-1] == "A clock is running: The flood, at 1 of 2."


def test_shrinking_a_clock_keeps_it_within_its_face(table):
    clock = start(table)
    table.narrator.post("change_clock", clock, name="The flood", size=4)
    for _tick in range(4):
        table.narrator.post("tick_clock", clock, by=1)
    table.narrator.post("change_clock", clock, name="The flood", size=3)
    assert table.campaign.things.get().data == {"size": 3, "filled": 3}


def test_a_stale_form_changes_only_what_was_edited_in_it(table):
    clock = start(table)
    form = opened(table.narrator.get("edit_clock", clock))
    table.narrator.post("change_clock", clock, **form | {"size": 8})
    table.narrator.post("change_clock", clock, **form | {"name": "The fire"})
    clock.refresh_from_db()
    assert (clock.name, clock.data["size"]) == ("The fire", 8)
