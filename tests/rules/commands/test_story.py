"""A model's story, the recap, the memorial and the chronicle."""

from datetime import timedelta

import pytest

from bot.cards.lines import lines
from rules.refusal import FormNeeded
from tests.support.companies import begin, finish, muster


def story(table, name):
    return table.do("roster show", name=name).partition("### Story\n")[2].splitlines()


def chronicle(table, **options):
    table.do("log", by="ann", download=True, **options)
    return [line.replace("\\", "") for step in table.report.download.steps for line in lines(step)]


@pytest.fixture
def night(retinue):
    """Escort is running, with Vex and Hob deployed and Ishka at home."""
    retinue.add("Vex", "acolyte", by="ann", items="Auspex")
    retinue.add("Hob", "follower", by="ann")
    retinue.add("Ishka", "acolyte", by="bob")
    retinue.do("scenario generate", by="ann", mission="Escort", environment="none")
    retinue.do("scenario deploy", by="ann", names="Vex, Hob")
    retinue.do("scenario start", by="ann")
    return retinue


@pytest.fixture
def played(night):
    night.do("loot", by="ann", name="Vex", dice="7 2")
    night.do("loot", by="ann", name="Vex", dice="5")
    night.do("casualty", by="ann", name="Vex", dice="3")
    night.do("casualty", by="ann", name="Hob", dice="1 1")
    night.death = night.report
    night.do("scenario finish", by="bob", vp=10, slain_dv=12)
    return night


def test_a_story_tells_a_full_recovery_and_a_game_sat_out(played):
    assert story(played, "Vex") == [
        "1. Escort: gained Plasmagun; went down but made a Full Recovery; reached level 1; +27 XP"
    ]
    assert story(played, "Ishka") == ["1. Escort: sat this one out"]


def test_a_running_game_is_under_way_and_dates_a_gift(night):
    night.do("item give", by="ann", name="Vex", item="Auspex", to="Hob")
    assert story(night, "Hob") == ["1. Escort: gained Auspex"]
    assert story(night, "Vex") == ["1. Escort: under way"]
    night.do("scenario finish", by="ann", vp=0)
    night.do("item give", by="ann", name="Hob", item="Auspex", to="Vex")
    assert story(night, "Vex") == ["1. Escort: came through unchanged", "Between games: gained Auspex"]


def test_a_test_that_is_moved_is_told_in_its_own_game_alone(night):
    night.do("scenario finish", by="ann", vp=0, slain_dv=8)
    night.now += timedelta(days=7)
    night.do("scenario generate", by="ann", mission="Saboteurs", environment="none")
    night.do("scenario start", by="ann")
    night.do("casualty", by="ann", name="Vex", dice="1 5")
    night.press("Escort", by="ann")
    assert story(night, "Vex") == ["1. Escort: suffered Lingering Ailment; +4 XP", "2. Saboteurs: under way"]


def test_the_recap_has_the_last_game_the_players_lines_and_what_is_open(played):
    played.do("campaign note", by="bob", text="First draft")
    played.do("campaign note", by="bob", text="I should have been there.")
    assert played.do("campaign recap", by="ann").splitlines() == [
        "The story so far",
        "Escort: The retinue scored 10 VP against the Chaos Cult, and slew 12 DV of the enemy.",
        "Hob was slain.",
        "Vex went down but made a Full Recovery and reached level 1.",
        "Vex finds Plasmagun.",
        "bob: “I should have been there.”",
        "### Still open",
        "Vex is owed: Firefight Ploy.",
    ]


def test_only_a_player_adds_a_line_and_only_to_a_finished_game(night):
    assert "finished game" in night.refused("campaign note", by="ann", text="Early").message
    night.do("scenario finish", by="ann", vp=1)
    assert "Only its players" in night.refused("campaign note", by="cat", text="Boo").message
    assert "at most 200" in night.refused("campaign note", by="ann", text="x" * 201).message


def test_an_epitaph_is_written_from_the_death_card_by_the_models_player(played):
    with pytest.raises(FormNeeded) as asked:
        played.press("Epitaph for Hob", played.death, by="ann")
    assert "another player's" in played.refused("roster epitaph", by="bob", name="Hob", text="Meh").message
    played.perform(asked.value.form.call.given(text="He held the door."), by="ann")
    assert played.do("campaign fallen", by="bob").splitlines()[1:] == [
        "Hob: Follower · 1 game · 0 XP",
        "Slain in Escort, 1 January 2026. “He held the door.”",
    ]


def test_an_epitaph_does_not_stand_in_the_way_of_undoing_the_death(night):
    night.do("casualty", by="ann", name="Hob", dice="1 1")
    death = night.report
    night.do("roster epitaph", by="ann", name="Hob", text="Too soon")
    night.press("Undo", death, by="ann")
    assert "Nobody has fallen" in night.do("campaign fallen")


def test_the_chronicle_tells_each_game_in_a_few_paragraphs_without_what_was_undone(played):
    played.do("roster advance", by="ann", name="Vex", value="Wrong ploy")
    played.do("undo", by="ann")
    played.do("roster advance", by="ann", name="Vex", value="Smite")
    assert chronicle(played) == [
        "Vex joins the roster. Hob joins the roster. Ishka joins the roster.",
        "### Game 1: Escort, 1 January 2026",
        "The retinue scored 10 VP against the Chaos Cult, and slew 12 DV of the enemy. "
        "Vex and Hob took the field.",
        "Vex finds Plasmagun.",
        "Hob was slain. Vex went down but made a Full Recovery and reached level 1.",
        "Afterwards: Vex gains Smite.",
    ]
    assert any("🎲" in line for line in chronicle(played, every_die=True))


def test_a_leagues_memorial_counts_games_and_wounds_and_knows_a_failed_rescue(league):
    muster(league, "Rangers", "Red Eye")
    begin(league)
    finish(league, "win", wounds="Beren 2", down="Beren", dice="3")
    assert "Lost, and waiting for a rescue: Beren." in league.do("campaign recap", by="ann")
    begin(league)
    finish(league, "loss")
    _, career, end = league.do("campaign fallen", by="ann").splitlines()
    assert career == "Beren: Hero · 1 game · 4 XP · caused 2 Wounds"
    assert end.startswith("Captured in ")
    assert "Red Eye beat Rangers." in league.do("campaign recap", by="bob")


def test_the_recap_says_where_an_adventure_or_a_season_stands(retinue, league):
    retinue.add("Vex", "acolyte", by="ann")
    retinue.do("adventure start", by="ann", name="The Sarum Affair", chapters=3)
    retinue.do("scenario generate", by="ann", mission="Escort")
    retinue.do("scenario finish", by="ann", vp=2)
    recap = retinue.do("campaign recap", by="ann")
    assert "The Sarum Affair: chapter 2 of 3 is next.\nEscort: Chapter 1 of The Sarum Affair." in recap
    muster(league, "Rangers", "Red Eye").do("season start", by="ann")
    assert "Still to play: " in league.do("campaign recap", by="bob")


def test_models_with_the_same_fate_share_a_sentence(league):
    begin(muster(league, "Rangers", "Red Eye"))
    finish(league, "win", down="Hal, Tom", dice="4 5")
    assert "Hal and Tom were Injured." in chronicle(league)
