"""What worked against release 1 (commit 4a0ddbe) keeps working, and what it stored still opens.

The files in samples/release-1 and the button ids below were written by that release. They are never edited
or regenerated: if a test here fails, mend the code. A later release gets a folder of its own.

The JSON files are what the functions in support/surface.py returned for that release. The database is the
SQLite file that it left after these games were played in the simulated Discord, and the ids are from their
cards:

- Sarum, an ACOLYTE campaign in #table. Ann has Vex and Hob, and Bob has Zoë. They finished Saboteurs, in
  which Vex got a Lingering Ailment. Escort is running, and Vex has just found a Plasmagun.
- Bree, a Battle Companies campaign in #lounge. Ann's Rangers (Beren and Hal) are playing Bob's Orcs (Gorbag
  and Snaga). Beren has caused a Wound, and is owed a roll on the homebrew Path of the Knight. Gorbag has
  Just a Scratch, and Bob has yet to choose what to do about it.
"""

import gzip
import json
import pkgutil
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import discord
import pytest

from bot.cards.presses import PATTERN, Press
from bot.cli import main
from bot.settings import HostSettings
from rules.battle_companies.roster.rating import worth
from rules.controls import call
from rules.games import GAMES, RECORDS
from rules.journal import KINDS
from rules.records import Choice, Homebrew, Model, Named
from tests.support.club import Seen
from tests.support.surface import breaks, python_parameters, rule_options, synced_commands

RELEASE = Path(__file__).parent / "samples" / "release-1"

SARUM, BREE = 0x143503FEFA00000B, 0x143503FEFA00002C
ONCE = 'am|143503fefa00000b||0|o|["loot",{"name":1,"scenario":5}]'
REPEATABLE = 'am|143503fefa00000b|10|1|r|["who loots",{"scenario":5}]'
PAGE = 'am|143503fefa00000b||0|p0|["log",{"upto":11,"page":1}]'
MENU_OF_ONE = 'am|143503fefa00002c|12|5|rname|["company wounds",{"scenario":8}]'
MENU_OF_MANY = 'am|143503fefa00000b||0|rnames*|["scenario pick",{"scenario":5,"first":1,"last":3}]'
LONG_CALL = "am|143503fefa00000b||1|o|7401fc11a85159329d63782d"
CHAINED = (
    'am|143503fefa00000b||1|o|["roster add",{"name":"Pell","kind":"follower"},"casualty",{"name":"Pell"}]'
)
FORM = 'am|143503fefa00000b|10|0|r|["scenario finish",{"scenario":5}]'
NEXT_SCENARIO = 'am|143503fefa00000b|8|0|o|["scenario generate",{"difficulty":"hard"}]'
ANSWER = 'am|143503fefa00002c|14|0|r|["answer",{"choice":9,"pick":0}]'


def released(name):
    return json.loads((RELEASE / f"{name}.json").read_text("utf-8"))


@pytest.fixture
def club_url(tmp_path):
    """Puts a copy of the released database behind the club fixture."""
    copy = tmp_path / "club.db"
    copy.write_bytes(gzip.decompress((RELEASE / "campaigns.sqlite.gz").read_bytes()))
    return f"sqlite:///{copy}"


@pytest.fixture
async def old_club(club):
    """The club, moved to a server whose channels and members have the ids that the database knows."""
    server, env = released("server"), club.env
    await env.advance_time(2)  # Ids come from the simulation's clock, which read 1 second for the old games.
    club.guild = env.create_guild("Old club", id=server["guild"])

    def with_id(wanted, create, name):
        with patch.object(env.backend, "snowflake", return_value=wanted):
            return create(name)

    club.table = with_id(server["channels"]["table"], club.guild.create_text_channel, "table")
    club.lounge = with_id(server["channels"]["lounge"], club.guild.create_text_channel, "lounge")
    club.members = {
        name: club.guild.add_member(with_id(user_id, env.create_user, name))
        for name, user_id in server["members"].items()
    }
    await env.settle()
    return club


async def stored(club, name):
    return next(campaign for campaign in await club.campaigns() if campaign.settings.name == name)


async def post(club, channel, item):
    """Put a control in a channel, as the release left it there."""
    view = discord.ui.View(timeout=None).add_item(item)
    view.stop()
    with club.env.time_context():
        return await club.env.bot.get_channel(channel.id).send("An old card", view=view)


async def press(club, custom_id, *, by="ann", where=None, times=1):
    message = await post(club, where or club.table, discord.ui.Button(label="Old", custom_id=custom_id))
    return [Seen(await club.members[by].click(message, custom_id=custom_id)) for _ in range(times)][-1]


async def pick(club, custom_id, values, *, where):
    options = [discord.SelectOption(label=value) for value in values]
    menu = discord.ui.Select(custom_id=custom_id, options=options, max_values=len(values))
    await club.members["ann"].select(await post(club, where, menu), values, custom_id=custom_id)


def test_commands_and_their_options_only_grow_or_loosen(club):
    assert breaks(released("commands"), synced_commands(club)) == []


def test_each_games_verbs_and_their_options_only_grow_or_loosen():
    current = {
        f"{game.key}: {verb}": rule_options(action)
        for game in GAMES.values()
        for verb, action in game.actions.items()
    }
    assert breaks(released("verbs"), current) == []


def test_the_python_interface_only_grows():
    current = {}
    for path in released("python"):
        with suppress(ImportError, AttributeError):  # It is then reported as gone.
            current[path] = python_parameters(pkgutil.resolve_name(path))
    assert breaks(released("python"), current) == []


def test_record_tags_and_their_fields_only_grow():
    assert breaks(released("records"), {tag: python_parameters(kind) for tag, kind in RECORDS.items()}) == []


def test_the_logs_kinds_keep_the_order_that_the_database_numbers_them_by():
    assert " ".join(KINDS[:10]) == "injury loot scenario roster item company choice roll undo campaign"


@pytest.mark.parametrize(
    ("command", "words"),
    [([], ["--version", "demo", "backup"]), (["demo"], ["--port", "--no-browser"]), (["backup"], ["FILE"])],
)
def test_the_command_line_keeps_its_commands_and_flags(command, words, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["aftermath", *command, "--help"])
    with pytest.raises(SystemExit, match="0"):
        main()
    assert set(words) <= set(capsys.readouterr().out.replace(",", " ").split())


def test_a_hosts_settings_are_still_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    environment = {
        "DISCORD_TOKEN": "a.b.c",
        "DATABASE_URL": "sqlite:///other.db",
        "DATABASE_TIMEOUT": "600",
        "SHARD_COUNT": "4",
        "SHARD_IDS": "0,2-3",
        "LOG_LEVEL": "debug",
    }
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    read = HostSettings()
    assert read.discord_token.get_secret_value() == "a.b.c"
    assert read.database_url.get_secret_value() == "sqlite:///other.db"
    assert (read.database_timeout, read.log_level) == (600, "DEBUG")
    assert (read.shard_count, read.shard_ids) == (4, [0, 2, 3])
    monkeypatch.delenv("DATABASE_URL")
    assert HostSettings().database_url.get_secret_value() == "sqlite:///aftermath.db"


@pytest.mark.parametrize(
    ("custom_id", "meaning"),
    [
        (ONCE, Press(call("loot", name=1, scenario=5), SARUM, once=True)),
        (REPEATABLE, Press(call("who loots", scenario=5), SARUM, source=10)),
        (PAGE, Press(call("log", upto=11, page=1), SARUM, page=0)),
        (MENU_OF_ONE, Press(call("company wounds", scenario=8), BREE, source=12, option="name")),
        (
            MENU_OF_MANY,
            Press(call("scenario pick", scenario=5, first=1, last=3), SARUM, option="names", many=True),
        ),
        (LONG_CALL, Press("7401fc11a85159329d63782d", SARUM, once=True)),
        (
            CHAINED,
            Press(
                call("roster add", name="Pell", kind="follower").before(call("casualty", name="Pell")),
                SARUM,
                once=True,
            ),
        ),
        (FORM, Press(call("scenario finish", scenario=5), SARUM, source=10)),
    ],
)
def test_a_posted_id_means_what_it_meant(custom_id, meaning):
    assert Press.decode(PATTERN.fullmatch(custom_id)) == meaning


async def test_the_database_opens_whole(old_club):
    sarum, bree = await stored(old_club, "Sarum"), await stored(old_club, "Bree")
    assert (sarum.entries, bree.entries) == (11, 14)
    vex = sarum.find(Model, "Vex")
    assert (vex.xp, vex.conditions, vex.owed) == (30, ("Lingering Ailment",), ("Firefight Ploy",))
    assert [item.name for item in vex.items] == ["Auspex", "Plasmagun"]
    assert [model.name for model in sarum.all(Model)] == ["Vex", "Zoë", "Hob"]
    assert [model.name for model in bree.all(Model)] == ["Beren", "Hal", "Gorbag", "Snaga"]
    assert [worth(model) for model in bree.all(Model)] == [25, 8, 25, 8]
    assert sarum.find(Named, "Escort").status == bree.find(Named, "Recovery").status == "running"
    assert [choice.model for choice in bree.all(Choice)] == [bree.find(Model, "Gorbag").id]
    assert [own.table.title for own in bree.all(Homebrew)] == ["Path of the Knight"]


@pytest.mark.parametrize(("name", "channel", "entries"), [("Sarum", "table", 11), ("Bree", "lounge", 14)])
async def test_every_old_entry_undoes(old_club, name, channel, entries):
    for entry in range(entries, 1, -1):  # The first entry started the campaign.
        await old_club.run(f"/undo entry:{entry}", where=getattr(old_club, channel))
    campaign = await stored(old_club, name)
    assert campaign.entries == 2 * entries - 1
    assert list(campaign) == [campaign.settings]


async def test_undoing_an_old_finish_puts_the_sheets_back(old_club):
    for entry in (11, 10, 9, 8):
        await old_club.run(f"/undo entry:{entry}")
    sarum = await stored(old_club, "Sarum")
    vex = sarum.find(Model, "Vex")
    assert (vex.xp, vex.owed, [item.name for item in vex.items]) == (20, (), ["Auspex"])
    assert sarum.find(Named, "Saboteurs").status == "running"


async def test_an_old_button_that_acts_once_still_acts_once(old_club):
    old_club.dice.rolls += [14, 14]  # A Medkit.
    await press(old_club, ONCE, times=2)
    vex = (await stored(old_club, "Sarum")).find(Model, "Vex")
    assert [item.name for item in vex.items] == ["Auspex", "Plasmagun", "Medkit"]


async def test_an_old_next_scenario_button_asks_before_it_replaces_a_mission(old_club):
    for entry in (11, 10):  # Back to before Escort was started.
        await old_club.run(f"/undo entry:{entry}")
    assert "Replace it with another mission" in (await press(old_club, NEXT_SCENARIO)).buttons
    await old_club.run("/scenario cancel")
    assert "Hard" in (await press(old_club, NEXT_SCENARIO)).text


async def test_an_old_repeatable_button_still_repeats(old_club):
    assert "Vex" in (await press(old_club, REPEATABLE, times=2)).buttons


async def test_an_old_page_button_turns_its_own_card(old_club):
    turned = await press(old_club, PAGE)
    assert not turned.private
    assert "Zoë" in turned.text
    assert "Plasmagun" not in turned.text


async def test_an_old_menu_gives_its_one_pick(old_club):
    await pick(old_club, MENU_OF_ONE, ["3"], where=old_club.lounge)
    assert (await stored(old_club, "Bree")).find(Model, "Beren").outing.wounds == 2


async def test_an_old_menu_gives_its_many_picks(old_club):
    for entry in (11, 10):  # Back to before Escort was started.
        await old_club.run(f"/undo entry:{entry}")
    await pick(old_club, MENU_OF_MANY, ["1", "3"], where=old_club.table)
    assert (await stored(old_club, "Sarum")).find(Named, "Escort").deployed == (1, 3)


@pytest.mark.parametrize(
    ("custom_id", "name"), [(CHAINED, "Pell"), (LONG_CALL, "Interrogator Pell of the Ordo")]
)
async def test_an_old_chain_of_calls_runs_to_its_end_from_the_id_or_the_database(old_club, custom_id, name):
    old_club.dice.rolls += [1, 1]  # A Battle Scar and then grievous harm, which slays a Follower.
    await press(old_club, custom_id)
    added = (await stored(old_club, "Sarum")).find(Model, name)
    assert (added.kind, added.status) == ("follower", "dead")


async def test_a_form_left_open_finishes_the_running_scenario(old_club):
    # The simulation submits only a form that it has shown, so this one is given the old form's id.
    form = await press(old_club, FORM)
    form.form["custom_id"] = FORM
    old_club.dice.rolls.append(1)  # Vex fails the Recovery Test.
    await old_club.submit(form, by="ann", vp="4", slain_dv="6")
    sarum = await stored(old_club, "Sarum")
    assert sarum.find(Named, "Escort").status == "finished"
    assert sarum.find(Model, "Vex").xp == 30 + 6 + 4 * 1.5


async def test_the_open_choice_is_settled_and_the_running_game_is_finished(old_club):
    await press(old_club, ANSWER, by="bob", where=old_club.lounge)
    bree = await stored(old_club, "Bree")
    assert (bree.all(Choice), bree.find(Model, "Gorbag").status) == ([], "resting")
    await old_club.run("/scenario finish result:win", by="ann", where=old_club.lounge)
    bree = await stored(old_club, "Bree")
    assert bree.find(Named, "Recovery").status == "finished"
    assert bree.find(Model, "Beren").xp == 3 + 1 + 1 + 1  # For taking part, for the Wound and for the win.


async def test_a_hero_still_rolls_on_the_homebrew_path(old_club):
    await old_club.run("/roster advance name:Beren dice:9", by="ann", where=old_club.lounge)
    assert "Lance Master" in (await stored(old_club, "Bree")).find(Model, "Beren").model_dump_json()
