"""What release 2 (commit b809afc) stored opens with the same sheets, undoes and plays on.

The files in samples/release-2 were written by that release, as these campaigns were played in the simulated
Discord. They are never edited or regenerated: if a test here fails, mend the code.

- Sarum, an ACOLYTE campaign in #table, is in the fourth chapter of an adventure, and the fifth is secret. It
  has had two deaths, a succession, finds, Investigations, two late casualties, hand edits and an undo. Escort
  is running, and Ishka is owed a choice.
- Bree, a Battle Companies campaign in #lounge, has four companies in the third round of a season. It has had
  deaths, a succession, a reward, promotions, advances, recruits, purchases, a bounty, late reports, hand
  edits and an undo. Two Heroes are lost, Tower are playing Eye to rescue one, and several choices are open.

| file | holds |
|---|---|
| campaigns.sqlite.gz, server.json | The database, and the ids of its server, channels and members |
| cards.json | Every form, and every card with controls as it last stood, oldest first |
| NAME-export.json.gz | What /campaign export gave |
| NAME-sheets.json | What `read_sheets` gave at the end |
| NAME-history.json | Each entry of the log: who did what, and the fields of those sheets that it changed |
| NAME-shown.json | The text of every datacard and overview at the end, by its command |
"""

import re

import pytest

from bot.cards.presses import PATTERN, Press
from tests.support.releases import RELEASES, pick, press, sheets_of, stored
from tests.support.sheets import narrow_to

RELEASE = RELEASES[2]
CARDS = RELEASE.read("cards")
NOT_UNDERSTOOD = re.compile("doesn't know that|went wrong|restored from a backup|won't do for|needs a value")

for_each_campaign = pytest.mark.parametrize("name", ["Sarum", "Bree"])


@pytest.fixture
def release():
    return RELEASE


def channel_of(club, name):
    return club.table if name == "Sarum" else club.lounge


def read(name, part):
    return RELEASE.read(f"{name.lower()}-{part}")


def list_earlier_sheets(name):
    """For each entry that can be undone, newest first, its number and the sheets from before it."""
    sheets, earlier = {}, []
    for entry in read(name, "history"):
        if entry["did"] == "/undo":  # It took back the entry just before it.
            earlier.pop()
        else:
            earlier.append((entry["entry"], sheets))
        changed = {key: new and sheets.get(key, {}) | new for key, new in entry["changes"].items()}
        sheets = {key: row for key, row in (sheets | changed).items() if row}  # A renamed model's is null.
    return earlier[:0:-1]  # The first entry started the campaign.


async def assert_sheets(club, name, expected):
    assert narrow_to(expected, await sheets_of(club, name)) == expected


async def use(club, name, label, by):
    """Press the newest button with that label, or pick the newest entry of a menu with it."""
    where = channel_of(club, name)
    for card in reversed([card for card in CARDS if card["campaign"] == name]):
        for control in card.get("controls", ()):
            if control["label"] == label:
                return await press(club, control["id"], by=by, where=where)
            if values := [value for value, text in control.get("picks", {}).items() if text == label]:
                return await pick(club, control["id"], values, by=by, where=where)
    raise LookupError(label)


async def open_old_form(club, name, by):
    """The simulation submits only a form that it has shown, so a new one is given the old form's id."""
    form = await club.run("/scenario finish", by=by, where=channel_of(club, name))
    form.form["custom_id"] = [card for card in CARDS if card["campaign"] == name][-1]["id"]
    return form


@for_each_campaign
async def test_the_database_opens_with_the_same_sheets(old_club, name):
    await assert_sheets(old_club, name, read(name, "sheets"))
    assert (await stored(old_club, name)).entries == len(read(name, "history"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "line", "kept"),
    [
        ("Sarum", '/roster show name:"Vex"', "Plays with|Items|Ploys|Level gains"),
        ("Sarum", '/roster show name:"Ishka"', "Plays with|Items|Kills|Owed"),
        ("Sarum", '/roster show name:"Hob"', "Epitaph"),
        ("Sarum", "/item list", "Stash"),
        ("Sarum", "/adventure prepared", ".*The Drowned Chapel"),
        ("Bree", '/roster show name:"Beren"', "Plays with"),
        ("Bree", '/roster show name:"Gorbag"', "Plays with"),
        ("Bree", "/season show", r"\d\) |Still to play"),
    ],
)
async def test_cards_keep_their_facts(old_club, name, line, kept):
    facts = [text for text in read(name, "shown")[line].splitlines() if re.match(kept, text)]
    shown = (await old_club.run(line, where=channel_of(old_club, name))).text
    assert facts
    assert [fact for fact in facts if fact not in shown] == []


async def test_the_tracker_keeps_its_score_and_has_the_stats_behind_more(old_club):
    old = read("Sarum", "shown")["/scenario show"].splitlines()
    tracker = await old_club.run("/scenario show", where=channel_of(old_club, "Sarum"))
    (score,) = [text.removeprefix("Score") for text in old if text.startswith("Score")]
    assert score in tracker.text
    more = (await old_club.click(tracker, "More")).text
    assert [text in more for text in old if re.match("Vex|Ishka", text)] == [True, True]


@pytest.mark.slow
@for_each_campaign
@pytest.mark.parametrize("source", ["database", "export"])
async def test_every_entry_undoes_to_the_sheets_from_before_it(old_club, name, source):
    where = channel_of(old_club, name)
    if source == "export":
        await replace_by_its_export(old_club, name)
    for number, sheets in list_earlier_sheets(name):
        undone = await old_club.run(f"/undo entry:{number}", where=where)
        assert "Undone" in undone.text
        assert (number, narrow_to(sheets, await sheets_of(old_club, name))) == (number, sheets)


async def replace_by_its_export(club, name):
    where = channel_of(club, name)
    await club.click(await club.run("/campaign delete", where=where), "for good")
    file = ("campaign.json", RELEASE.unpack(f"{name.lower()}-export.json"))
    assert f"{name} is imported" in (await club.run("/campaign import", where=where, file=file)).text


@pytest.mark.slow
@for_each_campaign
async def test_an_export_imports_with_the_same_sheets_and_portrait(old_club, name):
    async def export_portraits():
        exported = await old_club.run("/campaign export", where=channel_of(old_club, name))
        return re.findall(rb'"/9j/[^"]+"', await old_club.download(exported))  # a JPEG, in base64

    released = re.findall(rb'"/9j/[^"]+"', RELEASE.unpack(f"{name.lower()}-export.json"))
    assert len(released) == 1
    assert await export_portraits() == released
    await replace_by_its_export(old_club, name)
    assert await export_portraits() == released
    await assert_sheets(old_club, name, read(name, "sheets"))


@pytest.mark.slow
@for_each_campaign
async def test_every_kind_of_control_is_still_understood(old_club, name):
    newest = {}
    for card in CARDS:
        for control in card.get("controls", ()) if card["campaign"] == name else ():
            meant = Press.decode(PATTERN.fullmatch(control["id"]))
            call = meant.call if isinstance(meant.call, str) else (meant.call.verb, *meant.call.options)
            newest[call, meant.option] = control
    for control in newest.values():
        where = channel_of(old_club, name)
        if "picks" in control:
            answer = await pick(old_club, control["id"], list(control["picks"])[:1], by="gm", where=where)
        else:
            answer = await press(old_club, control["id"], by="gm", where=where)
        # The rules may well refuse an old card's button. The bot must know the button, and must not fail.
        assert answer.form or not NOT_UNDERSTOOD.search(answer.text), control


async def test_the_adventure_plays_on_from_its_old_cards_to_its_secret_chapter(old_club):
    assert "3 VP" in (await use(old_club, "Sarum", "+1 VP", by="bob")).text
    await use(old_club, "Sarum", "#3 Cult Leader", by="ann")
    asked = await use(old_club, "Sarum", "Ishka: Move or Wounds", by="bob")
    await old_club.click(asked, "Wounds", by="bob")
    form = await open_old_form(old_club, "Sarum", by="ann")
    old_club.dice.rolls.append(6)  # Ishka passes the Recovery Test.
    assert "Debrief: Escort" in (await old_club.submit(form, by="ann", vp="4", slain_dv="6")).text
    sheets = await sheets_of(old_club, "Sarum")
    assert int(sheets["Vex"]["xp"]) == 63 + 6 + 4 * 1.5
    assert (sheets["Ishka"]["wounds"], sheets["Ishka"]["owed"]) == ("9", "")
    briefing = await old_club.run("/scenario generate", by="bob")
    assert "The Drowned Chapel" in briefing.text
    assert "Chapter 5 of 6" in briefing.text


async def test_an_old_refusals_long_chain_of_calls_runs_to_its_end(old_club):
    old_club.dice.rolls += [1, 1]  # A Battle Scar and then grievous harm, which slays a Follower.
    await use(old_club, "Sarum", "Add as Follower and roll", by="ann")
    added = (await sheets_of(old_club, "Sarum"))["Interrogator Pell of the Ordo Hereticus"]
    assert (added["kind"], added["status"]) == ("follower", "dead")


async def test_the_season_plays_on_from_its_old_cards_to_its_next_round(old_club):
    assert "caused 2" in (await use(old_club, "Bree", "Beren causes a Wound", by="ann")).text
    await use(old_club, "Bree", "Miss next game", by="bob")
    await use(old_club, "Bree", "Fjorin: Blade Master", by="cat")
    old_club.dice.rolls.append(2)
    await use(old_club, "Bree", "Roll for Ufthak", by="bob")
    debrief = await old_club.submit(await open_old_form(old_club, "Bree", by="ann"), by="ann", result=["Win"])
    assert "Tower beat Eye" in debrief.text
    sheets = await sheets_of(old_club, "Bree")
    statuses = [sheets[name]["status"] for name in ("Mablung", "Gorbag", "Ufthak", "Skolin")]
    assert statuses == ["ready", "resting", "dead", "lost"]
    assert int(sheets["Beren"]["xp"]) == 6 + 1 + 2 + 1  # For taking part, for the Wounds and for the win.
    assert int(sheets["Tower"]["Influence"]) == 3 + 4
    assert "Blade Master" in sheets["Fjorin"]["special_rules"]
    assert "round 4 of 6" in (await use(old_club, "Bree", "Open round 4", by="gm")).text


async def test_an_old_finish_still_takes_a_late_wound(old_club):
    await old_club.run("/company wounds name:Sturli count:2", by="cat", where=old_club.lounge)
    assert int((await sheets_of(old_club, "Bree"))["Sturli"]["xp"]) == 5 + 2
