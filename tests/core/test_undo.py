EIGHT = {"base": 8, "current": 8}


def undo(member, event):
    return member.post("undo", event.number)


def test_a_player_undoes_their_change_but_not_their_roll(table):
    wren = table.character()
    table.player.do(wren, "coins", gain=5)
    assert undo(table.player, table.last_event).status_code == 200
    table.player.do(wren, "roll", ability="vigour")
    assert undo(table.player, table.last_event).status_code == 403
    assert table.sheet(wren).coins == 10


def test_a_player_cannot_undo_what_the_narrator_did(table):
    table.narrator.do(table.character(vigour=EIGHT), "damage", abilities="vigour")
    assert undo(table.player, table.last_event).status_code == 403


def test_an_undone_roll_stays_in_the_log_and_its_side_effects_go(table):
    wren = table.character(training=[{"id": "row", "name": "Rowing", "basics": True}])
    table.player.do(wren, "roll", ability="vigour", helps="row", faces=[4])
    roll = table.last_event
    assert table.sheet(wren).training[0].ticks == 1
    undo(table.narrator, roll)
    assert table.sheet(wren).training[0].ticks == 0
    assert b"undone" in table.player.get("log").content.split(f'id="entry-{roll.number}"'.encode())[1][:40]


def test_undo_leaves_later_changes_to_other_fields(table):
    wren = table.character(vigour=EIGHT)
    table.narrator.do(wren, "damage", abilities="vigour")
    damage = table.last_event
    table.player.do(wren, "coins", gain=5)
    undo(table.narrator, damage)
    assert (table.sheet(wren).vigour.current, table.sheet(wren).coins) == (8, 15)


def test_undo_refuses_when_the_value_has_changed_since(table):
    wren = table.character()
    table.player.do(wren, "coins", gain=5)
    first = table.last_event
    table.player.do(wren, "coins", gain=1)
    assert "Wren has changed since then" in undo(table.player, first).json()["reason"]
    assert table.sheet(wren).coins == 16


def test_a_hand_over_is_undone_on_both_sheets(table):
    wren, odile = table.character(), table.character("Odile", table.other)
    before = table.sheet(wren), table.sheet(odile)
    table.player.do(wren, "give_item", item=before[0].items[1].id, to=odile)
    undo(table.player, table.last_event)
    assert (table.sheet(wren), table.sheet(odile)) == before


def test_undoing_an_undo_brings_the_change_back(table):
    wren = table.character()
    table.player.do(wren, "coins", gain=5)
    gain = table.last_event
    undo(table.player, gain)
    assert undo(table.player, gain).status_code == 422
    undo(table.player, table.last_event)
    gain.refresh_from_db()
    assert (table.sheet(wren).coins, gain.undone) == (15, False)


def test_a_player_cannot_undo_on_a_character_that_was_taken_from_them(table):
    wren = table.character()
    table.player.do(wren, "coins", gain=5)
    gain = table.last_event
    table.narrator.post("assign", wren, seat=table.other.seat)
    assert undo(table.player, gain).status_code == 403
