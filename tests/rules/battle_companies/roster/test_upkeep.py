"""What acts by itself between games, played by two members with no master's rights."""

from datetime import timedelta

import pytest

from rules.battle_companies.invariants import violations
from rules.battle_companies.scenario.state import Scenario
from tests.support.armies import labels, models_of, muster_army
from tests.support.companies import begin, choose_from, company, edit
from tests.support.tabletop import button


@pytest.fixture
def war(tower):
    yield muster_army(tower, "Moria", by="bob")
    assert not list(violations(tower.campaign))


def buy(league, item, name):
    league.do("company buy", item=item, name=name, company="Tower")


def start(league):
    return begin(league, "Tower", "Band")


def finish(league, by="ann", **options):
    return league.do("scenario finish", by=by, result="draw", **options)


def items(league, name):
    return [item.name for item in league[name].items]


def influence(league):
    return company(league, "Tower").influence


def test_wanderers_creatures_and_a_cave_troll_gain_no_xp(war):
    buy(war, "Vagabond", "Tramp")
    buy(war, "Falcon", "Captain")
    war.do("company buy", item="Cave Troll", name="Tiny", company="Band")
    start(war)
    finish(war, wounds="Tramp 1, Captain 1")
    falcon = models_of(war, "Tower")[-1]
    assert (war["Tramp"].xp, falcon.xp, war["Tiny"].xp, war["Captain"].xp) == (0, 0, 0, 2)


@pytest.mark.parametrize(("status", "gain"), [("ready", 4), ("resting", 3)])
def test_a_battle_veteran_earns_one_influence_for_a_game_that_it_took_part_in(war, status, gain):
    war.do("company enlist", company="Tower", profile="Warrior of Minas Tirith with Shield", count=3)
    edit(war, "Captain", special_rules="Battle Veteran")
    if status != "ready":
        edit(war, "Captain", status=status)
    start(war)
    card = finish(war)
    assert (influence(war) - 60, "+1 for Battle Veteran" in card) == (gain, status == "ready")


def test_a_mercenary_is_paid_two_influence_after_a_game_unless_it_is_let_go(war):
    buy(war, "Mercenary Fighter", "Hired")
    start(war)
    assert "Influence 53 (+3 for the draw, -2 in pay)" in finish(war)
    war.press("Let Hired go", by="ann")
    assert (war["Hired"], influence(war)) == (None, 55)


def test_a_dead_mercenary_is_not_paid_however_late_it_rolls(war):
    buy(war, "Mercenary Fighter", "Hired")
    start(war)
    finish(war, by="bob", down="Hired")
    war.do("injury", by="ann", name="Hired", dice="2")
    assert influence(war) == 55


@pytest.mark.parametrize("when", ["during", "at the finish", "after"])
def test_a_creature_is_lost_with_its_master(war, when):
    buy(war, "Falcon", "Captain")
    falcon = models_of(war, "Tower")[-1].name
    start(war)
    if when == "during":
        war.do("injury", by="ann", name="Captain", dice="2")
    finish(war, **({"down": "Captain", "dice": "2"} if when == "at the finish" else {}))
    if when == "after":
        war.do("injury", by="ann", name="Captain", dice="2")
    assert war[falcon].status == "dead"


def test_an_item_for_a_games_start_is_offered_there_and_used_up(war):
    buy(war, "Dwarven Brew", "Captain")
    start(war)
    assert "+1 Courage" in choose_from(war, "a point", "Captain uses Dwarven Brew", by="ann")
    assert "Dwarven Brew" not in items(war, "Captain")


def test_waybread_is_offered_before_the_roll_and_gives_a_full_recovery(war):
    buy(war, "Elvish Waybread", "Captain")
    edit(war, "Captain", conditions="Leg Wound")
    start(war)
    refusal = war.refused("injury", by="ann", name="Captain")
    assert "Full Recovery" in war.press("Eat it", refusal, by="ann")
    assert (war["Captain"].conditions, "Elvish Waybread" in items(war, "Captain")) == ((), False)


def test_waybread_that_is_kept_changes_no_roll(war):
    buy(war, "Elvish Waybread", "Archer")
    start(war)
    war.press("Keep it", war.refused("injury", by="ann", name="Archer", dice="4"), by="ann")
    assert (war["Archer"].status, "Elvish Waybread" in items(war, "Archer")) == ("resting", True)


def test_herbs_add_one_to_all_the_companys_rolls_for_that_game_and_to_no_rivals(war):
    buy(war, "Healing Herbs", "Captain")
    start(war)
    war.press("Use Captain's Herbs", war.refused("injury", by="ann", name="Archer", dice="3"), by="ann")
    war.do("injury", by="ann", name="Bowman", dice="5")
    goblin = models_of(war)[-1].name
    war.do("injury", by="bob", name=goblin, dice="5")
    assert [war[name].status for name in ("Archer", "Bowman", goblin)] == ["resting", "ready", "resting"]
    assert "Healing Herbs" not in items(war, "Captain")


def test_herbs_are_offered_once_and_not_when_their_hero_fell(war):
    buy(war, "Healing Herbs", "Captain")
    start(war)
    started = war.campaign
    war.press("Keep the Herbs", war.refused("injury", by="ann", name="Archer", dice="5"), by="ann")
    assert "Injured" in war.do("injury", by="ann", name="Bowman", dice="5")
    war.campaign = started
    war.do("company mark", by="ann", name="Captain", status="down")
    assert "Injured" in war.do("injury", by="ann", name="Bowman", dice="5")


def test_a_finish_holds_the_rolls_for_waybread_and_herbs(war):
    buy(war, "Healing Herbs", "Captain")
    buy(war, "Elvish Waybread", "Spearman")
    start(war)
    finish(war, down="Spearman, Archer, Bowman")
    card = war.report
    assert {"Spearman eats it", "Roll for Spearman", "Keep the Herbs, and roll"} <= set(labels(card))
    war.dice.rolls.extend([3, 5])
    war.press("Use Captain's Herbs", card, by="ann")
    war.press("Spearman eats it", card, by="ann")
    assert [war[name].status for name in ("Spearman", "Archer", "Bowman")] == ["ready", "resting", "ready"]
    assert not any(model.unsettled for model in models_of(war, "Tower"))


def test_herbs_used_beforehand_count_for_dice_entered_at_the_finish(war):
    buy(war, "Healing Herbs", "Captain")
    start(war)
    war.do("item use", by="ann", name="Captain", item="Healing Herbs")
    finish(war, down="Archer", dice="3")
    assert war["Archer"].status == "resting"


@pytest.mark.parametrize("has_finished", [False, True])
def test_herbs_that_are_reported_after_a_roll_count_for_it(war, has_finished):
    buy(war, "Healing Herbs", "Captain")
    start(war)
    war.press("Keep the Herbs", war.refused("injury", by="ann", name="Archer", dice="3"), by="ann")
    if has_finished:
        finish(war)
    assert war["Archer"].status == "dead"
    assert "now means Injured" in war.do("item use", by="ann", name="Captain", item="Healing Herbs")
    assert (war["Archer"].status, "Healing Herbs" in items(war, "Captain")) == ("resting", False)


@pytest.mark.parametrize("is_planned", [True, False])
@pytest.mark.parametrize("has_finished", [False, True])
@pytest.mark.parametrize(
    ("verb", "options"),
    [
        ("company mark", {"status": "down"}),
        ("company mark", {"status": "fled"}),
        ("company mark", {"status": "absent"}),
        ("injury", {"dice": "5"}),
    ],
)
def test_herbs_come_back_if_their_hero_proves_unable_to_use_them(
    war, is_planned, has_finished, verb, options
):
    buy(war, "Healing Herbs", "Captain")
    if is_planned:
        start(war)
    war.press("Use Captain's Herbs", war.refused("injury", by="ann", name="Archer", dice="3"), by="ann")
    if has_finished:
        finish(war)
    text = war.do(verb, by="ann", name="Captain", **options)
    assert "Herbs that Captain used" in text
    assert "Archer's roll" in text
    assert not war.report.is_count
    assert (war["Archer"].status, "Healing Herbs" in items(war, "Captain")) == ("dead", True)
    if verb == "injury":  # A 6 would have been a Full Recovery.
        assert (war.report.title, war["Captain"].conditions) == ("Captain: Leg Wound", ("Leg Wound",))

    assert "count again" in war.do("undo", by="ann")
    assert (war["Archer"].status, "Healing Herbs" in items(war, "Captain")) == ("resting", False)


def test_off_the_books_herbs_stand_if_their_hero_falls_later_that_evening(war):
    buy(war, "Healing Herbs", "Captain")
    war.press("Use Captain's Herbs", war.refused("injury", by="ann", name="Archer", dice="3"), by="ann")
    war.now += timedelta(hours=2)
    war.do("injury", by="ann", name="Captain", dice="5")
    assert (war["Archer"].status, war["Captain"].conditions) == ("resting", ("Leg Wound",))
    assert "Healing Herbs" not in items(war, "Captain")


@pytest.mark.parametrize("has_finished", [False, True])
@pytest.mark.parametrize(("die", "status", "xp"), [(1, "dead", 1), (2, "resting", 2)])
def test_herbs_come_back_if_a_late_old_battle_wound_keeps_their_hero_out(war, has_finished, die, status, xp):
    buy(war, "Healing Herbs", "Captain")
    start(war)
    first = war.campaign.running[0].id
    finish(war)
    start(war)
    war.press("Use Captain's Herbs", war.refused("injury", by="ann", name="Archer", dice="3"), by="ann")
    if has_finished:
        finish(war)
    war.dice.rolls.append(die)
    war.do("injury", by="ann", name="Captain", dice="10", scenario=first)
    if not has_finished:
        finish(war)
    assert (war["Archer"].status, war["Captain"].xp) == (status, xp)
    assert ("Healing Herbs" in items(war, "Captain")) == (die == 1)


def test_herbs_add_nothing_to_a_finish_that_names_their_hero_as_down(war):
    buy(war, "Healing Herbs", "Captain")
    start(war)
    war.do("item use", by="ann", name="Captain", item="Healing Herbs")
    assert "Herbs add" not in finish(war, down="Archer, Captain", dice="3 5")
    assert (war["Archer"].status, war["Captain"].conditions) == ("dead", ("Leg Wound",))
    assert "Healing Herbs" in items(war, "Captain")


def test_herbs_come_back_if_their_hero_proves_to_have_been_lost_in_the_game_before(war):
    buy(war, "Healing Herbs", "Captain")
    start(war)
    finish(war)
    start(war)
    war.press("Use Captain's Herbs", war.refused("injury", by="ann", name="Archer", dice="3"), by="ann")
    war.do("injury", by="ann", name="Captain", dice="3")
    war.press("Count it for", by="ann")
    assert (war["Captain"].status, war["Archer"].status) == ("lost", "dead")
    assert "Healing Herbs" in items(war, "Captain")


def test_herbs_that_are_reported_after_a_roll_off_the_books_count_for_it_within_a_day(war):
    buy(war, "Healing Herbs", "Captain")
    war.press("Keep the Herbs", war.refused("injury", by="ann", name="Bowman", dice="3"), by="ann")
    war.now += timedelta(hours=25)
    war.press("Keep the Herbs", war.refused("injury", by="ann", name="Archer", dice="3"), by="ann")
    war.do("item use", by="ann", name="Captain", item="Healing Herbs")
    assert (war["Bowman"].status, war["Archer"].status) == ("dead", "resting")


def test_a_roll_that_is_moved_leaves_the_herbs_of_one_game_and_takes_those_used_for_it(war):
    buy(war, "Healing Herbs", "Captain")
    start(war)
    finish(war)
    start(war)
    started = war.campaign
    war.do("item use", by="ann", name="Captain", item="Healing Herbs")
    war.do("injury", by="ann", name="Archer", dice="3")
    war.press("Count it for", by="ann")
    assert war["Archer"].status == "dead"

    war.campaign = started
    war.press("Use Captain's Herbs", war.refused("injury", by="ann", name="Archer", dice="3"), by="ann")
    war.press("Count it for", by="ann")
    war.do("injury", by="ann", name="Bowman", dice="3")
    assert (war["Archer"].status, war["Bowman"].status) == ("resting", "dead")


def test_herbs_go_with_their_roll_through_a_game_that_had_a_roll_of_its_own(war):
    buy(war, "Healing Herbs", "Captain")
    for down in ({}, {"down": "Bowman", "dice": "3"}):
        start(war)
        finish(war, **down)
    start(war)
    war.press("Use Captain's Herbs", war.refused("injury", by="ann", name="Archer", dice="3"), by="ann")
    war.press("Count it for", by="ann")
    war.press("Count it for", by="ann")
    assert (war["Archer"].status, war["Bowman"].status) == ("ready", "dead")  # It has rested since.


def test_herbs_are_moved_to_an_earlier_game_and_back_whatever_has_happened_since(war):
    buy(war, "Healing Herbs", "Captain")
    start(war)
    finish(war, down="Archer", dice="3")
    start(war)
    war.do("item use", by="ann", name="Captain", item="Healing Herbs")
    used = war.report
    finish(war, down="Bowman", dice="3")
    war.press("Count it for", used, by="ann")
    assert (war["Archer"].status, war["Bowman"].status) == ("ready", "dead")  # It has rested since.
    war.press("It was in", by="ann")
    assert (war["Archer"].status, war["Bowman"].status) == ("dead", "resting")


def test_herbs_whose_purchase_is_entered_during_a_game_count_for_its_earlier_rolls(war):
    start(war)
    war.do("injury", by="ann", name="Archer", dice="3")
    buy(war, "Healing Herbs", "Captain")
    assert "now means Injured" in war.do("item use", by="ann", name="Captain", item="Healing Herbs")
    assert (war["Archer"].status, "Healing Herbs" in items(war, "Captain")) == ("resting", False)


def test_a_creature_keeps_the_herbs_that_it_cannot_use(war):
    buy(war, "Falcon", "Captain")
    falcon = models_of(war, "Tower")[-1].name
    buy(war, "Healing Herbs", falcon)
    assert "can't use" in war.refused("item use", by="ann", name=falcon, item="Healing Herbs").message


def test_waybread_moves_to_a_game_whose_herbs_its_model_then_gets_back(war):
    buy(war, "Healing Herbs", "Captain")
    buy(war, "Elvish Waybread", "Captain")
    start(war)
    war.do("item use", by="ann", name="Captain", item="Healing Herbs")
    finish(war)
    start(war)
    war.do("item use", by="ann", name="Captain", item="Elvish Waybread")
    war.press("Count it for", by="ann")
    assert {"Healing Herbs", "Elvish Waybread"} & set(items(war, "Captain")) == {"Healing Herbs"}


def test_herbs_that_were_bought_after_a_game_do_nothing_for_it(war):
    start(war)
    finish(war)
    buy(war, "Healing Herbs", "Captain")
    assert (
        "had no Herbs yet" in war.refused("item use", by="ann", name="Captain", item="Healing Herbs").message
    )
    assert "Archer: Dead" in war.do("injury", by="ann", name="Archer", dice="3")


def test_herbs_used_off_the_books_count_for_the_game_that_a_finish_records(war):
    buy(war, "Healing Herbs", "Captain")
    war.press("Use Captain's Herbs", war.refused("injury", by="ann", name="Archer", dice="3"), by="ann")
    finish(war, down="Bowman", dice="3")
    assert (war["Archer"].status, war["Bowman"].status) == ("resting", "resting")


def test_a_battle_veterans_influence_follows_a_late_word_on_whether_it_played(war):
    edit(war, "Captain", special_rules="Battle Veteran")
    start(war)
    finish(war)
    paid = influence(war)
    war.do("company mark", by="ann", name="Captain", status="absent")
    odds = war.campaign.get(Scenario, war["Captain"].last_game)
    assert influence(war) == paid - 1 + odds.bonus(odds.sides[0])
    war.do("company mark", by="ann", name="Captain", status="fighting")
    assert influence(war) == paid


def test_a_creature_is_back_for_a_game_that_its_master_turns_out_to_have_lived_through(war):
    buy(war, "Falcon", "Captain")
    falcon = models_of(war, "Tower")[-1].name
    edit(war, "Captain", conditions="Arm Wound")
    start(war)
    finish(war)
    start(war)
    finish(war, down="Captain", dice="4")  # A second Arm Wound retires a Hero.
    assert (war["Captain"].status, war[falcon].status) == ("dead", "dead")
    refusal = war.refused("injury", by="ann", name="Captain", dice="7")  # This heals the first one.
    assert "is back with Captain" in war.press("It was in", refusal, by="ann")
    assert (war["Captain"].status, war[falcon].status) == ("ready", "ready")


def test_a_mercenarys_pay_follows_its_death_from_game_to_game(war):
    buy(war, "Mercenary Fighter", "Hired")
    for _ in range(2):
        start(war)
        finish(war, new_game=True)
    paid_for_both = influence(war)
    war.do("injury", by="ann", name="Hired", dice="2")
    assert influence(war) == paid_for_both + 2
    war.press("Count it for", by="ann")
    assert influence(war) == paid_for_both + 4 + count_bonus(war)
    war.press("It was in", by="ann")
    assert influence(war) == paid_for_both + 2


def count_bonus(league):
    last = league.campaign.all(Scenario)[-1]
    return last.bonus(last.sides[0])


def test_a_mercenary_is_not_paid_for_a_game_from_before_it_was_hired(war):
    start(war)
    war.do("scenario cancel", by="ann")
    late = button(war.report, "It was played").call
    start(war)
    buy(war, "Mercenary Fighter", "Hired")
    assert "in pay" not in finish(war) + war.perform(late.given(result="draw"), "ann")


def test_what_was_bought_for_a_model_that_had_already_died_is_refunded(war):
    start(war)
    finish(war)
    after_the_game = influence(war)
    buy(war, "Horse", "Captain")
    buy(war, "Falcon", "Captain")
    after_buying = influence(war)
    start(war)
    card = war.do("injury", by="ann", name="Captain", dice="2")
    assert (influence(war), "Defence" in card) == (after_buying, False)
    assert "comes back" in war.press("Count it for", by="ann")
    assert influence(war) == after_the_game
    war.press("It was in", by="ann")
    assert influence(war) == after_buying


def test_a_creature_fights_on_until_the_game_in_which_its_master_dies_is_over(war):
    buy(war, "Falcon", "Captain")
    start(war)
    war.do("injury", by="ann", name="Captain", dice="2")
    assert "Tower 6 left" in war.do("scenario show", by="ann")
    assert "is lost with its master" in war.do("scenario cancel", by="ann")
