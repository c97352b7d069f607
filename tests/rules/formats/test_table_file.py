import json

import pytest

from bot.files.uploads import content_of
from rules.formats.table_file import read_tables
from rules.refusal import Refusal
from tests.support.uploads import sample, xlsx


def table_in(text, **options):
    return read_tables(text, untitled="Untitled", **options)[0].table


def rows_of(table):
    return [(row.span, row.name) for row in table.rows]


def test_the_sample_table_is_read_as_printed():
    table = table_in(content_of(sample("homebrew-table.txt")))
    assert (table.title, table.die) == ("UNDERHIVE SCRAP", "2D6")
    assert rows_of(table) == [
        ("2-3", "Booby trap"),
        ("4-6", "Rusted junk"),
        ("7", "D3 ration packs"),
        ("8-9", "Grenade"),
        ("10-12", "Sealed data-slate"),
    ]
    assert table.rows[3].then == "grenades"


@pytest.mark.parametrize(
    "text",
    [
        "Finds\nD6 Result\n1-2 Rope, frayed\n3 Lamp\n4+ Old map",
        "Finds (D6)\n\n1–2: Rope, frayed\n3. Lamp\n4 or more - Old map",
        "Finds\nD6\tResult\n2 or less\tRope,\nfrayed\n3\tLamp\n4 to 6\tOld\nmap",
        "Finds\nD6\nResult\n1-2\nRope, frayed\n3\nLamp\n4—6\nOld map",
        "Finds\n1, 2 Rope, frayed\n3 Lamp\n4, 5, 6 Old map",
        "# Finds\n\n| D6 | Result |\n|---|---|\n| 1-2 | Rope, frayed |\n| 3 | Lamp |\n| 4-6 | Old map |",
        'Finds,\r\nItem,Roll\r\nOld map,4-6\r\n"Rope, frayed",1-2\r\nLamp,3\r\n',
        "Finds\nRoll (1d6),Result\n1-2,Rope, frayed\n3,Lamp\n4+,Old map",
        "Finds;\n1-2;Rope, frayed\n3;Lamp\n4-6;Old map",
        "Finds\nResult;Effect\n1-2;Rope, frayed\n3;Lamp\n4-6;Old map",
        "Finds\nMin;Max;Result\n1;2;Rope, frayed\n3;;Lamp\n4;6;Old map",
        "Finds\nItem;From;To\nRope, frayed;1;2\nLamp;3;3\nOld map;4;6",
        "Finds\nname;weight\nRope, frayed;2\nLamp;1\nOld map;3",
        'title = "Finds"\ndie = "D6"\n'
        'rows = [{roll = "1–2", name = "Rope, frayed"}, {roll = 3, name = "Lamp"}, '
        '{roll = "4+", name = "Old map"}]',
        content_of(
            xlsx(S=[["Finds"], ["D6", "Find"], ["1-2", "Rope, frayed"], [3, "Lamp"], ["4+", "Old map"]])
        ),
    ],
)
def test_a_table_is_the_same_however_it_is_written(text):
    table = table_in(text)
    assert (table.title, table.die) == ("Finds", "D6")
    assert rows_of(table) == [("1-2", "Rope, frayed"), ("3", "Lamp"), ("4-6", "Old map")]


@pytest.mark.parametrize(
    ("text", "die", "spans"),
    [
        ("D66 Result\n11-36 A\n41+ B", "D66", ["11-36", "41-66"]),
        ("11-26 A\n31-66 B", "D66", ["11-26", "31-66"]),
        ("2-6 A\n7-12 B", "2D6", ["2-6", "7-12"]),
        ("D% Result\n01-95 A\n96-00 B", "D100", ["1-95", "96-100"]),
        ("D10 Result\n1-9 A\n0 B", "D10", ["1-9", "10"]),
    ],
)
def test_any_die_is_read_or_told_from_the_rows(text, die, spans):
    table = table_in(text)
    assert (table.die, [row.span for row in table.rows]) == (die, spans)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Rope\nD6 candles\n10 credits", "Untitled"),
        ("Finds\n\nRope\nD6 candles\n10 credits", "Finds"),
        ("Finds\n- Rope\n- D6 candles\n- 10 credits", "Finds"),
        ("Name,Cost\nRope,1\nD6 candles,2\n10 credits,10", "Untitled"),
        ("name,effect\nRope,Long\nD6 candles,\n10 credits,", "Untitled"),
    ],
)
def test_a_plain_list_is_drawn_from(text, title):
    table = table_in(text)
    assert (table.title, table.drawn) == (title, True)
    assert [row.name for row in table.rows] == ["Rope", "D6 candles", "10 credits"]


def test_a_list_of_66_is_not_taken_for_a_d66():
    table = table_in("\n".join(f"Find {n}" for n in range(66)))
    assert len(table.rows) == 66
    assert len({table.weight(row) for row in table.rows}) == 1


def test_a_long_result_becomes_a_name_and_an_effect():
    effect = "the enemy sets up again, anywhere out of sight. If it can't, roll on Loot."
    row = table_in(f"1 Ambush: {effect}\n2 Quiet").rows[0]
    assert (row.name, row.effect, row.then) == ("Ambush", effect, None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("D6 Result\n1-3 A\n3-6 B", "row 2 (1-3) and row 3 (3-6) overlap at 3"),
        ("D6 Result\n1-2 A\n5-6 B", "no row covers 3-4, between row 2 (1-2) and row 3 (5-6)"),
        ("D6 Result\n2-5 A", "no row covers 1, before row 2 (2-5) and no row covers 6"),
        ("D6 Result\n1-5 A\n6-7 B", "can't roll row 3 (6-7)"),
        ("D66 Result\n11-17 A\n21-66 B", "both digits from 1 to 6"),
        ("D6 Result\n6-1 A", "row 2 (6-1) runs backwards"),
        ("2-9 A\n10+ B", "which die"),
        ("Roll,Result\n1,A\n02-Mar,B", "turned a range into a date"),
        ("Roll,Result\n1,A\n,B,x", "The roll in row 3 is missing"),
        ("D2 Result\n1 A\n2", "no result in row 3"),
        ("1 A\n2 500D6 rats", "500D6 in row 2 can't be rolled"),
        ("100D100 Result\n100+ A", "at most 1,000 totals"),
        ("Rope\n" * 1001, "at most 1,000 rows"),
        ("", "no rows"),
        ("rows = [{name = 'A'", "looks like TOML"),
        ('{"format": "aftermath-campaign"}', "/campaign import"),
    ],
    ids=lambda text: text[:30],
)
def test_a_faulty_table_is_refused_by_row(text, cause):
    with pytest.raises(Refusal) as caught:
        table_in(text)
    assert cause in caught.value.message


@pytest.mark.parametrize(
    "results",
    [
        [
            {"type": 0, "text": "<b>[[/r 1d4 + 1]]</b> rats &amp; mice", "range": [1, 4], "weight": 4},
            {"type": 1, "text": "Grenades", "collection": "RollTable", "resultId": "x", "range": [5, 6]},
        ],
        [
            {"type": "text", "text": "[[1d4+1]] rats & mice", "range": [1, 4]},
            {"type": "document", "text": "Grenades", "documentCollection": "RollTable", "range": [5, 6]},
        ],
        [
            {"type": "text", "name": "", "description": "<p>1d4+1 rats &amp; mice</p>", "range": [1, 4]},
            {"type": "document", "name": "Grenades", "documentUuid": "RollTable.x", "range": [5, 6]},
        ],
        [{"text": "1d4 + 1 rats & mice", "weight": 4}, {"text": "@UUID[RollTable.x]{Grenades}", "weight": 2}],
    ],
    ids=["version 9", "version 12", "version 13", "weights"],
)
def test_a_foundry_roll_table_is_read(results):
    table = table_in(json.dumps({"name": "Cellar", "formula": "1d6", "results": results}, indent=2))
    assert (table.title, table.die) == ("Cellar", "D6")
    assert rows_of(table) == [("1-4", "1d4+1 rats & mice"), ("5-6", "Grenades")]
    assert [row.then for row in table.rows] == [None, "Grenades"]


def test_a_foundry_formula_that_overshoots_its_results_is_cut_to_them():
    results = [{"text": "A", "range": [1, 1]}, {"text": "B", "range": [2, 4]}]
    (brought,) = read_tables(json.dumps({"name": "Cellar", "formula": "1d5", "results": results}))
    assert brought.table.die == "D4"
    assert "results end at 4" in brought.remarks[0]


@pytest.mark.parametrize("name", ["Mulu 🔥 ✅", "💀💀💀", "é", "“Ω” ½ ×2"])
def test_utf_8_keeps_its_emoji_and_signs(name):
    assert table_in(content_of(f"1 {name}\n2 B".encode())).rows[0].name == name


def test_a_block_copied_from_a_chat_loses_its_fence():
    assert rows_of(table_in('```json\n{"results": [{"text": "A", "range": [1, 2]}]}\n```')) == [("1-2", "A")]


def test_chances_are_weights():
    assert rows_of(table_in("Item,Chance\nRope,75%\nLamp,25%")) == [("1-75", "Rope"), ("76-100", "Lamp")]


def test_the_rulebooks_make_a_roll_on_leads_to_that_table():
    row = table_in("1 Grenade (make a roll on grenades table)\n2 Lasgun").rows[0]
    assert (row.name, row.then) == ("Grenade", "grenades table")


def test_the_rulebooks_mission_list_is_read_by_its_header():
    table = table_in("SCENARIOS\tACOLYTE ROLE\tSPECIAL RULES\nAmbush\tDefender\t\nRaid\tEither\tDark")
    assert [(row.name, row.facts) for row in table.rows] == [
        ("Ambush", {"role": "Defender"}),
        ("Raid", {"role": "Either", "rules": "Dark"}),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Range DV Operative Limit Keyword\n1-2 3 Boss Nob 1 LEADER\n3-6 2 Loota – HEAVY GUNNER",
        "D6 Operative DV Limit Keyword\n1-2 Boss Nob 3 1 LEADER\n3-6 Loota 2 HEAVY GUNNER",
    ],
)
def test_a_bestiary_with_only_spaces_is_read_in_its_headers_order(text):
    assert [(row.name, row.facts) for row in table_in(text).rows] == [
        ("Boss Nob", {"dv": 3, "limit": 1, "keyword": "LEADER"}),
        ("Loota", {"dv": 2, "keyword": "HEAVY GUNNER"}),
    ]
