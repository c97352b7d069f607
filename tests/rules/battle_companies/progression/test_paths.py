import pytest

from rules.battle_companies.progression.abilities import list_active_rules
from rules.battle_companies.roster.rating import worth
from rules.perform import suggest
from rules.refusal import FormNeeded
from tests.rules.battle_companies.data.test_paths import BOOK
from tests.support.armies import models_of, muster_army, suggestions
from tests.support.companies import edit, finish, own_table
from tests.support.progression import add_model, labels, owed, roll_for
from tests.support.tabletop import ACTORS

OPEN_TO_ALL = ["Warrior", "General", "Adventurer", "Sorcerer"]


@pytest.fixture
def cirion(league):
    """A Warrior of Minas Tirith with a shield, F3/4+ S3 D6 A1 W1 C3, who leads and is worth 23."""
    add_model(league, "Cirion", "minas-tirith", "warrior-of-minas-tirith", "shield")
    return league


def open_paths(league, name):
    names = suggest(league.campaign, "path", {"name": name}, ACTORS["ann"], league.now)
    return {name.removeprefix("Path of the ") for name in names}


def form_of(league, **options):
    with pytest.raises(FormNeeded) as needed:
        league.do("roster advance", by="ann", **options)
    return needed.value.form


@pytest.mark.parametrize("key", BOOK)
def test_every_option_of_every_row_gives_what_the_book_says(league, key):
    add_model(league, "Cirion", "minas-tirith", "warrior-of-minas-tirith", might=0, will=0)
    edit(league, "Cirion", path=key)
    start, before = league.campaign, league["Cirion"]
    for total, row in enumerate(BOOK[key].split("; "), 2):
        for option in row.split(", "):
            league.campaign = start
            roll_for(league, "Cirion", total)
            stat = option.split()[0] if option.split()[0] in before.stats() else None
            if league["Cirion"].owed:
                league.press(f"+1 {stat}" if stat else option, by="ann")
            after = league["Cirion"]
            changed = {name for name, value in after.stats().items() if value != before.stats()[name]}
            gained = [*after.special_rules, *(item.name for item in after.items[len(before.items) :])]
            if stat:
                step = -1 if stat == "Shoot" else 1
                assert (changed, gained) == ({stat}, [])
                assert after.find_stat(stat) == before.find_stat(stat) + step
            else:
                assert (changed, [name.removesuffix(" (5+)").lower() for name in gained]) == (
                    set(),
                    [option.lower()],
                )
            price = {"Attacks": 10, "Wounds": 10, "Shoot": 0, "Staff of Power": 0, "Throwing Daggers": 1}
            assert (worth(after) - worth(before), after.owed) == (price.get(stat or option, 5), ())


def test_the_roll_waits_for_the_path_and_the_form_makes_it(cirion):
    edit(cirion, "Cirion", xp=4)
    card = finish(cirion, company="The Few")
    assert "Cirion needs a path" in card
    assert "2D6" not in card
    with pytest.raises(FormNeeded) as needed:
        cirion.press("Cirion's path", by="ann")
    card = cirion.perform(needed.value.form.call.given(path="Path of the Warrior", dice="7"), "ann")
    assert card.startswith("Cirion gains +1 Fight")
    assert (cirion["Cirion"].stats()["Fight"], cirion["Cirion"].owed, worth(cirion["Cirion"])) == (
        "4",
        (),
        28,
    )


def test_rolls_that_were_entered_without_a_path_stand_and_are_looked_up_on_it(cirion):
    edit(cirion, "Cirion", xp=4)
    finish(cirion, "win", company="The Few", wounds="Cirion 4", dice="7 6")
    assert (owed(cirion["Cirion"]), labels(cirion.report)) == (
        ["Advance: 7", "Advance: 6"],
        ["Cirion's path"],
    )
    assert [blank.option for blank in form_of(cirion, name="Cirion").blanks] == ["path"]
    cirion.do("roster advance", by="ann", name="Cirion", path="general")
    assert cirion["Cirion"].increases == ("Courage", "Fight")


def test_only_its_player_chooses_a_path_and_keeps_to_it(cirion):
    edit(cirion, "Cirion", owed="Progression roll; Progression roll")
    cirion.do("campaign settings", open_rolls=True)
    assert (
        "another player's"
        in cirion.refused("roster advance", by="bob", name="Cirion", path="general").message
    )
    cirion.do("roster advance", by="ann", name="Cirion", path="warrior", dice="7 7")
    edit(cirion, "Cirion", owed="Progression roll")
    refusal = cirion.refused("roster advance", by="ann", name="Cirion", path="general")
    assert "is on the Path of the Warrior" in refusal.message


@pytest.mark.parametrize(
    ("army", "model", "paths"),
    [
        ("minas-tirith", ["warrior-of-minas-tirith", "shield"], [*OPEN_TO_ALL, "Knight"]),
        ("minas-tirith", ["ranger-of-gondor"], [*OPEN_TO_ALL, "Knight", "Ranger", "Scout"]),
        ("rohan", ["warrior-of-rohan", "throwing-spears"], [*OPEN_TO_ALL, "Knight", "Scout"]),
        ("rohan", ["rider-of-rohan"], [*OPEN_TO_ALL, "Knight", "Ranger"]),
        ("moria", ["moria-goblin", "spear"], [*OPEN_TO_ALL, "Scout"]),
        ("warg-riders", ["wild-warg"], ["Beast"]),
    ],
)
def test_a_hero_is_offered_the_paths_that_it_may_take(league, army, model, paths):
    add_model(league, "Hero", army, *model)
    assert open_paths(league, "Hero") == set(paths)


def test_a_barred_path_says_why_and_can_be_taken_anyway(cirion):
    edit(cirion, "Cirion", owed="Progression roll")
    refusal = cirion.refused("roster advance", by="ann", name="Cirion", path="scout", dice="4")
    assert "it has heavy armour" in refusal.message
    assert "By the book" in cirion.press("Take it anyway", refusal, by="ann")
    assert (cirion["Cirion"].path, cirion["Cirion"].increases) == ("Path of the Scout", ("Courage",))


def test_a_hero_on_foot_buys_its_mount_on_becoming_a_knight_with_one_undo(cirion):
    edit(cirion, "Cirion", owed="Progression roll")
    cirion.do("company influence", amount=3, reason="Spoils")
    before = cirion["Cirion"]
    refusal = cirion.refused("roster advance", by="ann", name="Cirion", path="knight", dice="7")
    cirion.press("Buy Horse for 3 Influence", refusal, by="ann")
    hero = cirion["Cirion"]
    assert (hero.path, hero.items[-1].name, worth(hero)) == ("Path of the Knight", "Horse", 33)
    cirion.do("undo", by="ann")
    assert cirion["Cirion"] == before


def test_one_sorcerer_joins_with_will_and_a_spell_that_improves_twice_for_no_more_points(cirion):
    add_model(cirion, "Anborn", "minas-tirith", "warrior-of-minas-tirith")
    roll_for(cirion, "Cirion", 7, path="sorcerer")
    hero = cirion["Cirion"]
    assert (hero.will, hero.special_rules, worth(hero)) == (2, ("Immobilise/Transfix (5+)",), 33)
    cirion.press("Immobilise/Transfix (4+)", by="ann")
    roll_for(cirion, "Cirion", 7)
    cirion.press("Immobilise/Transfix (3+)", by="ann")
    assert "can't be taken" in roll_for(cirion, "Cirion", "7 10")
    assert (cirion["Cirion"].special_rules, worth(cirion["Cirion"])) == (("Immobilise/Transfix (3+)",), 38)
    assert "Sorcerer" not in open_paths(cirion, "Anborn")


def test_an_either_or_is_one_press_by_its_player_and_once_only(cirion):
    roll_for(cirion, "Cirion", 8, path="warrior")
    card = cirion.report
    assert labels(card) == ["Cirion: +1 Strength", "Cirion: +1 Defence"]
    take = card.controls[0].call
    assert "another player's" in cirion.refused(take.verb, by="bob", **take.options).message
    cirion.press("Strength", card, by="ann")
    assert "already settled" in cirion.refused(take.verb, by="ann", **take.options).message
    assert roll_for(cirion, "Cirion", 8).startswith("Cirion gains +1 Defence")
    assert roll_for(cirion, "Cirion", "8 5").startswith("Cirion gains +1 Courage")


def test_a_choice_that_an_earlier_one_used_up_is_rolled_again(league):
    add_model(league, "Cirion", "minas-tirith", "ranger-of-gondor", increases=["Wounds"])
    edit(league, "Cirion", path="ranger", owed="Advance: 5; Advance: 5")
    assert "Cirion has the same choice again" in league.do("roster show", name="Cirion")
    card = league.report
    league.press("+1 Attacks", card, by="ann")
    refusal = league.refused("roster take", by="ann", **card.controls[0].call.options)
    league.dice.rolls.append(9)
    league.press("Roll again", refusal, by="ann")
    assert league["Cirion"].increases == ("Wounds", "Attacks", "Defence")


def test_in_a_finish_a_result_that_cannot_be_taken_leaves_the_next_models_die_alone(cirion):
    add_model(cirion, "Hal", "minas-tirith", "warrior-of-minas-tirith", kind="warrior", xp=4)
    edit(cirion, "Cirion", path="warrior", xp=4, fight=6)
    finish(cirion, company="The Few", dice="7 6")
    assert (cirion["Hal"].kind, labels(cirion.report)) == ("hero", ["Roll again for Cirion"])
    cirion.do("roster advance", by="ann", name="Cirion", dice="5")
    assert cirion["Cirion"].increases == ("Courage",)


def test_a_special_rule_may_be_swapped_for_the_hero_upgrade_once(cirion):
    roll_for(cirion, "Cirion", 2, path="warrior")
    assert labels(cirion.report) == ["Cirion: Parry", "Cirion: For the White City!"]
    cirion.press("White City", by="ann")
    assert roll_for(cirion, "Cirion", 2).startswith("Cirion gains Parry")
    assert "Parry: Can make its foe re-roll" in cirion.do("roster show", name="Cirion")


def test_a_rule_from_the_profile_or_the_army_is_not_gained_again(league):
    add_model(league, "Eothain", "rohan", "rider-of-rohan")
    card = roll_for(league, "Eothain", "4 6 7", path="knight")
    assert (card.count("can't be taken"), league["Eothain"].increases) == (2, ("Fight",))


def test_rally_to_me_is_taken_twice_and_battle_veteran_acts_between_games(cirion):
    edit(cirion, "Cirion", path="general", special_rules="For the White City!")
    for dice in ("5", "5", "5 2"):
        roll_for(cirion, "Cirion", dice)
    hero = cirion["Cirion"]
    assert hero.special_rules[1:] == ("Rally to me! ×2", "Battle Veteran")
    assert sum(rule.influence_after_game for rule in list_active_rules(cirion.campaign, hero)) == 1


def take_everything(league, name):
    while "advance on" in (card := roll_for(league, name, "")):
        if league[name].owed:
            league.press(labels(league.report)[0], by="ann")
    return card


def test_with_nothing_left_on_a_path_a_second_is_offered(cirion):
    edit(cirion, "Cirion", path="warrior")
    with pytest.raises(FormNeeded) as needed:
        take_everything(cirion, "Cirion")
    stats = list(cirion["Cirion"].stats().values())
    assert stats == ['6"', "6", "4+", "4", "7", "3", "3", "5", "3", "1", "1"]
    assert "Path of the Warrior" not in [pick.value for pick in needed.value.form.blanks[0].picks]
    cirion.do("roster advance", by="ann", name="Cirion", path="general", dice="7")
    assert (cirion["Cirion"].paths, cirion["Cirion"].stats()["Courage"]) == (("warrior", "general"), "6")


def test_a_beast_that_has_gained_everything_goes_without(league):
    add_model(league, "Fang", "warg-riders", "wild-warg")
    edit(league, "Fang", path="beast")
    assert "nothing left to gain" in take_everything(league, "Fang")
    assert league["Fang"].owed == ()


def test_a_hero_entered_by_hand_can_have_its_roll_looked_up_or_go_on_typing(rivals):
    edit(rivals, "Beren", owed="Advance: 7", fight=4)
    form = form_of(rivals, name="Beren", owed="Advance: 7")
    assert [blank.option for blank in form.blanks] == ["stat", "rule", "path"]
    rivals.perform(form.call.given(path="Path of the Warrior"), "ann")
    assert (rivals["Beren"].fight, worth(rivals["Beren"])) == (5, 30)
    assert roll_for(rivals, "Beren", 5).startswith("Beren gains +1 Courage")


def test_a_path_that_was_only_named_before_the_bot_had_it_stays_on_paper(rivals):
    rivals.campaign = rivals.campaign.with_record(rivals["Beren"].but(path="Path of the Sorcerer"))
    roll_for(rivals, "Beren", 10)
    assert owed(rivals["Beren"]) == ["Advance: 10"]
    rivals.do("roster advance", by="ann", name="Beren", path="sorcerer")
    assert (rivals["Beren"].will, rivals["Beren"].increases) == (1, ("Courage",))


def test_a_plain_table_wins_over_the_books_path_of_its_name(cirion):
    rows = [{"roll": "2-7", "name": "Shield Wall"}, {"roll": "8-12", "name": "Lance Master"}]
    own_table(cirion, "homebrew-knight", title="Path of the Knight", kind="path", die="2D6", rows=rows)
    edit(cirion, "Cirion", owed="Advance: 9")
    cirion.do("roster advance", by="ann", name="Cirion", path="knight")
    roll_for(cirion, "Cirion", 3)
    assert owed(cirion["Cirion"]) == ["Advance: Lance Master", "Advance: Shield Wall"]


def test_a_groups_own_path_applies_itself_and_stays_while_a_hero_is_on_it(cirion):
    cirion.do("table export", table="Path of the Warrior")
    text = cirion.report.download.text.replace('stat = "Fight", cap = 6', 'stat = "Move", cap = 7')
    cirion.do("table import", content=text, name="Path of the Runner")
    roll_for(cirion, "Cirion", 7, path="Path of the Runner")
    assert cirion["Cirion"].stats()["Move"] == '7"'
    assert "Cirion" in cirion.refused("table remove", table="Path of the Runner").message
    cirion.do("table export", table="Path of the Runner")
    cirion.do("table import", content=cirion.report.download.text.replace("of the Runner", "of Haste"))
    assert cirion["Cirion"].path == "Path of Haste"


def test_a_corrected_profile_reaches_the_sheets_and_goes_with_its_army(cirion):
    cirion.do("table export", table="Minas Tirith")
    printed = "points = 7\nstats = { move = 6, fight = 3"
    corrected = "points = 9\nstats = { move = 6, fight = 4"
    cirion.do("table import", content=cirion.report.download.text.replace(printed, corrected))
    assert (cirion["Cirion"].stats()["Fight"], worth(cirion["Cirion"])) == ("4", 25)
    cirion.do("table remove", table="Minas Tirith")
    assert (cirion["Cirion"].stats()["Fight"], worth(cirion["Cirion"])) == ("3", 23)


def test_an_army_stays_while_a_company_has_it(league):
    league.do("table export", table="Rohan")
    league.do("table import", content=league.report.download.text, name="Eastfold")
    add_model(league, "Eothain", "eastfold", "rider-of-rohan")
    assert "The Few" in league.refused("table remove", table="Eastfold").message


@pytest.mark.parametrize(("place", "is_open"), [(0, True), (1, False)])
def test_in_the_shire_only_the_leader_can_buy_a_pony_and_so_become_a_knight(league, place, is_open):
    hero = models_of(muster_army(league, "The Shire"))[place]
    assert ("Path of the Knight" in suggestions(league, "path", name=hero.name)) == is_open
