import re
from html import unescape

from campaigns.log.talk import Talk, speak

EIGHT = {"base": 8, "current": 8}


def contest(table, *rivals, **options):
    rows = {
        f"contestants__{index}__{name}": value
        for index, rival in enumerate(rivals)
        for name, value in (("who", rival), ("ability", "vigour"))
    }
    table.narrator.do(None, "contest", **rows, **options)


def test_a_secret_roll_is_seen_by_its_roller_and_the_narrators_only(table):
    members = table.player, table.narrator, table.other, table.spectator
    table.player.do(table.character(), "roll", ability="vigour", secret="on")
    assert ["rolls Vigour" in member.log()[-1] for member in members] == [True, True, False, False]


def test_a_whisper_is_not_heard_by_the_narrator_unless_it_is_to_them(table):
    table.player.post("talk", text="psst", to=table.other.seat)
    table.player.post("talk", text="help", to="narrators")
    heard = [
        [line for line in member.log() if line in ("psst.", "help.")]
        for member in (table.player, table.other, table.narrator)
    ]
    assert heard == [["psst.", "help."], ["psst."], ["help."]]


def test_a_hidden_npcs_roll_leaves_no_trace_for_players(table):
    before = table.player.log()
    table.narrator.do(table.npc(), "roll", ability="vigour")
    assert table.player.log() == before


def test_a_hidden_rival_stays_nameless_even_after_it_is_revealed(table):
    wren, grix = table.character(vigour=EIGHT), table.npc()
    contest(table, wren, grix, faces=[2, 7])
    table.narrator.post("reveal_npc", grix)
    assert table.player.log()[-2:] == ["Contest. Wren, Vigour. The die shows 2: Loses.", "You meet Grix."]
    assert "Grix wins" in table.narrator.log()[-2]
    assert b"Contest" not in table.player.get("log", about=grix.ref).content


def test_players_see_a_known_npcs_dice_but_not_its_sheet(table):
    grix = table.npc(revealed=True, strengths=["Sharp teeth"])
    table.narrator.do(grix, "roll", ability="vigour", helps="strength-0", faces=[2, 6])
    table.narrator.do(grix, "damage", abilities="vigour")
    seen, whole = (member.get("log").content.decode() for member in (table.player, table.narrator))
    assert "d8: 6" in seen
    assert [(text in seen, text in whole) for text in ("Sharp teeth", "d8 → d6")] == [(False, True)] * 2


def test_the_log_pages_back_to_the_start_without_gaps(table):
    with table.player.writing() as write:
        for number in range(70):
            speak(write, Talk(text=f"line {number}"))
    seen, address = [], table.player.url("log")
    while address:
        html = table.player.client.get(address).content.decode()
        seen += re.findall(r"<p>line (\d+)</p>", html)
        address = unescape("".join(re.findall(r'hx-get="([^"]*/older/[^"]*)"', html)))
    assert seen == [str(number) for number in reversed(range(70))]


def test_the_log_filters_by_character(table):
    wren, odile = table.character(), table.character("Odile")
    for each in (wren, odile):
        table.player.do(each, "roll", ability="vigour")
    html = table.other.get("log", about=wren.ref).content
    assert (b"Wren rolls" in html, b"Odile rolls" in html) == (True, False)


def test_typed_markup_stays_text(table):
    table.player.post("talk", text="<img src=x> {who} O'Hara")
    html = table.narrator.get("log").content.decode()
    assert "<p>&lt;img src=x&gt; {who} O&#x27;Hara</p>" in html
    assert "<img src=x>" not in html
