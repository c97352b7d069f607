"""A model's story, the recap, the memorial and the chronicle."""

from datetime import timedelta

import pytest

from bot.cards.lines import lines
from rules.refusal import FormNeeded
from tests.support.companies import begin, edit, finish, muster
from tests.support.tabletop import text_of


def story(table, name):
    table.do("roster show", name=name)
    return text_of(table.report.but(foot=None)).partition("### Story\n")[2].splitlines()


def chronicle(table, **options):
    table.do("log", by="ann", download=True, **options)
    assert table.report.title.startswith("Chronicle") != bool(options.keys() & {"every_die", "kind"})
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
def rivals(league):
    return muster(league, "Rangers", "Red Eye")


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
        "### Last game: Escort",
        "The retinue scored 10 VP against the Chaos Cult, and slew 12 DV of the enemy.",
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
        "### Hob",
        "Follower · 1 game · 0 XP",
        "Slain in Escort, against the Chaos Cult, 1 January 2026. “He held the door.”",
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
        "Vex, Hob and Ishka join the roster.",
        "### Game 1: Escort, 1 January 2026",
        "The retinue scored 10 VP against the Chaos Cult, and slew 12 DV of the enemy. "
        "Vex and Hob took the field.",
        "Vex finds Plasmagun.",
        "Hob was slain. Vex went down but made a Full Recovery and reached level 1.",
        "Afterwards: Vex gained Smite.",
    ]
    assert any("🎲" in line for line in chronicle(played, every_die=True))


def test_a_leagues_memorial_counts_games_and_wounds_and_knows_a_failed_rescue(league):
    muster(league, "Rangers", "Red Eye")
    begin(league)
    finish(league, "win", wounds="Beren 2", down="Beren", dice="3")
    assert "Lost, and waiting for a rescue: Beren." in league.do("campaign recap", by="ann")
    begin(league)
    finish(league, "loss")
    *_, career, end = league.do("campaign fallen", by="ann").splitlines()
    assert career == "Hero of Rangers · 1 game · 4 XP · caused 2 Wounds"
    assert end.startswith("Captured in A Daring Rescue, against Red Eye, ")
    assert "Red Eye beat Rangers." in league.do("campaign recap", by="bob")


def test_the_recap_says_where_an_adventure_or_a_season_stands(retinue, league):
    retinue.add("Vex", "acolyte", by="ann")
    retinue.do("adventure start", by="ann", name="The Sarum Affair", chapters=3)
    retinue.do("scenario generate", by="ann", mission="Escort")
    retinue.do("scenario finish", by="ann", vp=2)
    recap = retinue.do("campaign recap", by="ann")
    assert (
        "The Sarum Affair: chapter 2 of 3 is next.\n### Last game: Escort\nChapter 1 of The Sarum Affair."
        in recap
    )
    muster(league, "Rangers", "Red Eye").do("season start", by="ann")
    assert "Still to play: " in league.do("campaign recap", by="bob")


def test_models_with_the_same_fate_share_a_sentence(league):
    begin(muster(league, "Rangers", "Red Eye"))
    finish(league, "win", down="Hal, Tom", dice="4 5")
    assert "Hal and Tom were Injured." in chronicle(league)


def test_a_death_that_is_reported_late_ends_the_story_in_its_own_game(night):
    night.do("scenario finish", by="ann", vp=2, slain_dv=8)
    night.do("scenario generate", by="bob", mission="Saboteurs", environment="none")
    night.do("scenario finish", by="bob", vp=2, slain_dv=8)
    night.do("casualty", by="ann", name="Hob", dice="1 1")
    night.press("Count it for Escort", by="ann")
    assert story(night, "Hob") == ["1. Escort: was slain"]
    assert "Hob\nFollower · 1 game · 0 XP" in night.do("campaign fallen", by="bob")


def test_a_league_death_that_is_reported_late_leaves_no_xp_in_the_games_since(rivals):
    for mission in ("Recovery", "Seize Ground"):
        rivals.do("scenario generate", by="ann", mission=mission)
        rivals.do("scenario finish", by="bob", result="win", new_game=True)
    rivals.do("injury", by="ann", name="Hal", dice="2")
    rivals.press("Count it for Recovery", by="ann")
    (line,) = story(rivals, "Hal")
    assert line.startswith("1. Recovery: was slain")
    assert "Hal\nWarrior of Rangers · 1 game" in rivals.do("campaign fallen", by="bob")


def test_the_chronicle_tells_a_find_that_was_redone_and_a_death_outside_any_game(night):
    night.do("loot", by="ann", name="Vex", dice="2")
    found = f"{night.report.title.replace(':', '')}."
    night.do("undo", by="ann")
    undone = night.report
    assert found not in chronicle(night)
    night.press("Redo", undone, by="ann")
    night.do("scenario finish", by="ann", vp=1)
    night.now += timedelta(days=2)
    night.do("casualty", by="ann", name="Hob", dice="1 1")
    told = chronicle(night)
    assert found in told
    assert "Hob was slain." in told[-1]


def test_a_roll_outside_any_game_is_told_once_when_a_game_takes_it(rivals):
    rivals.do("injury", by="ann", name="Beren", dice="5")
    assert story(rivals, "Beren") == ["Between games: suffered a Leg Wound"]
    rivals.do("scenario finish", by="ann", result="loss")
    assert story(rivals, "Beren") == ["1. A game off the books: suffered a Leg Wound; +1 XP"]


@pytest.fixture
def made_hero(rivals):
    """Hal's Wound in Recovery took him to 5 XP, and his progression roll made him a Hero."""
    edit(rivals, "Hal", xp=3)
    rivals.do("scenario generate", by="ann", mission="Recovery")
    rivals.do("scenario finish", by="ann", result="draw", wounds="Hal 1", dice="6")
    return rivals


def test_a_new_hero_is_told_once_in_its_story_the_recap_and_the_chronicle(made_hero):
    assert story(made_hero, "Hal")[-1] == "1. Recovery: caused 1 Wound; became a Hero; +2 XP"
    assert "Hal became a Hero." in made_hero.do("campaign recap", by="bob")
    assert "Hal became a Hero." in chronicle(made_hero)


def test_a_promotion_that_a_correction_takes_back_is_not_told(made_hero):
    made_hero.do("company wounds", by="ann", name="Hal", count=-1)
    assert story(made_hero, "Hal")[-1] == "1. Recovery: +1 XP"
    assert "became" not in made_hero.do("campaign recap", by="bob")
    made_hero.do("company wounds", by="ann", name="Hal", count=1)
    assert story(made_hero, "Hal")[-1] == "1. Recovery: caused 1 Wound; became a Hero; +2 XP"


def test_an_edit_of_a_models_kind_is_told_only_if_it_is_a_promotion_that_stands(rivals):
    for name, kinds in {"Hal": ["hero", "warrior"], "Damrod": ["warrior", "hero"], "Tom": ["hero"]}.items():
        for kind in kinds:
            edit(rivals, name, kind=kind)
    assert story(rivals, "Hal") == story(rivals, "Damrod") == []
    assert story(rivals, "Tom") == ["Between games: became a Hero"]


def test_an_operative_that_an_edit_brought_back_is_remembered_for_its_last_death(night):
    night.do("casualty", by="ann", name="Hob", dice="1 1")
    night.do("scenario finish", by="ann", vp=0)
    edit(night, "Hob", status="ready")
    night.do("scenario generate", by="ann", mission="Saboteurs")
    night.do("scenario deploy", by="ann", names="Vex, Hob")
    night.do("scenario start", by="ann")
    night.do("casualty", by="ann", name="Hob", dice="1 1")
    assert "2 games · 0 XP\nSlain in Saboteurs" in night.do("campaign fallen", by="bob")


def test_a_league_game_is_told_by_round_and_company_with_the_highest_tally_first(rivals):
    rivals.do("season start", by="ann", name="Winter")
    rivals.do("scenario generate", by="ann", mission="Recovery")
    wounds = "Hal 1, Beren 2, Mablung 2"
    rivals.do("scenario finish", by="ann", result="win", wounds=wounds, down="Hal, Tom", dice="7 2")
    assert chronicle(rivals)[2:] == [
        "Round 1 of Winter. Rangers beat Red Eye. "
        "Beren, Mablung, Damrod, Hal and Tom took the field for Rangers. "
        "Grishnak, Gorbag, Shagrat, Snaga and Lug took the field for Red Eye.",
        "Beren and Mablung each caused 2 Wounds. Hal caused 1 Wound.",
        "Tom was slain. Hal went down but made a Full Recovery.",
    ]
    recap = rivals.do("campaign recap", by="bob")
    assert "each caused 2 Wounds." in recap
    assert "caused 1 Wound" not in recap


def test_the_chronicle_opens_a_chapter_with_what_was_read_out_once_it_is_briefed(retinue):
    retinue.add("Vex", "acolyte", by="ann")
    retinue.do("adventure start", by="ann", name="Sarum")
    retinue.do("adventure prepare", title="The Chapel", text="Bells toll.")
    assert chronicle(retinue) == ["Vex joins the roster. Sarum begins."]
    retinue.do("scenario generate", by="ann")
    assert retinue.do("campaign recap", by="ann").count("is planned") == 1
    assert chronicle(retinue)[1:3] == ["### Game 1: The Chapel", "“Bells toll.”"]


def test_a_ransom_that_is_paid_from_the_rescues_briefing_is_told_between_games(rivals):
    rivals.do("campaign settings", ransom="3")
    rivals.do("scenario generate", by="ann", mission="Recovery")
    rivals.do("scenario finish", by="ann", result="win", down="Beren", dice="3")
    rivals.do("scenario generate", by="bob")
    rivals.press("Pay 3 Influence", by="ann")
    assert story(rivals, "Beren") == [
        "1. Recovery: was Lost in Battle; +2 XP",
        "Between games: was ransomed for 3 Influence",
    ]
    assert "Afterwards: Beren was ransomed for 3 Influence." in chronicle(rivals)


def test_the_recap_says_that_a_dead_leader_has_no_successor_yet(rivals):
    begin(rivals)
    finish(rivals, "loss", down="Beren", dice="2")
    death = rivals.report
    assert "Rangers has no leader yet." in rivals.do("campaign recap", by="bob")
    rivals.press("Mablung leads", death, by="ann")
    assert "Still open" not in rivals.do("campaign recap", by="bob")


@pytest.mark.parametrize(
    ("verb", "told"), [("roster add", "Orn joins the roster."), ("roster replace", "Orn takes Vex's place.")]
)
def test_the_chronicle_tells_of_a_new_acolyte_who_succeeds(night, verb, told):
    night.do("scenario finish", by="ann", vp=1, down="Vex 1 1 1")
    options = {"kind": "acolyte"} if verb == "roster add" else {"replacing": night["Vex"].id}
    night.do(verb, by="ann", name="Orn", **options)
    assert chronicle(night)[-1] == f"Afterwards: {told}"
