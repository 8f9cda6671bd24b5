import re

import pytest

from rules.registry import GAMES


def test_a_printed_sheet_shows_no_more_than_the_sheet_does(table):
    wren, grix = table.character(), table.npc(revealed=True)
    with table.player.writing() as write:
        write.update(wren, data={**wren.data, "notes": "I took the <key>"})
    assert "I took the &lt;key&gt;" in table.player.get("print_sheet", wren).text
    assert "Wren" in table.other.get("print_sheet", wren).text
    assert "I took" not in table.other.get("print_sheet", wren).text
    assert table.player.get("print_sheet", grix).status_code == 404
    assert "Grix" in table.narrator.get("print_sheet", grix).text


@pytest.mark.parametrize("system", GAMES)
def test_anyone_can_reach_a_blank_sheet_from_the_rules(client, system):
    address = f"/blank-sheets/{system}/"
    assert address in client.get(f"/rules/{system}/").text
    assert set(re.findall(r"</h2>\s*<b>(.*?)</b>", client.get(address).text)) == {""}
