import pytest

from bot.cards.card import Setting, card
from rules.controls import Offer, call
from rules.perform import with_latest_count
from rules.refusal import Refusal
from tests.support.armies import labels, muster_army, suggestions
from tests.support.companies import (
    choose_from,
    edit,
    finish,
    muster,
    open_game,
    own_table,
)
from tests.support.tabletop import ACTORS, button, text_of

ORCS = ("Snaga", "Lug", "Shagrat", "Gorbag", "Grishnak")


def start(league, mission="Seize Ground", **options):
    league.do("scenario generate", by="ann", mission=mission, **options)
    return league.do("scenario start", by="ann")


def tracker(league, name="Rangers"):
    return league.live_card(open_game(league, name))


def pick(league, label, by="ann"):
    choose_from(league, "", label, tracker(league), by)
    return text_of(tracker(league))


def fell(league, count):
    for name in ORCS[:count]:
        pick(league, f"{name} is down", by="bob")
    return text_of(tracker(league))


def test_picking_the_same_hero_twice_counts_two_wounds(rivals):
    start(rivals)
    pick(rivals, "Beren causes a Wound")
    assert "Wounds caused: Beren 2" in pick(rivals, "Beren causes a Wound")
    assert rivals.report.is_count
    finish(rivals)
    assert rivals["Beren"].xp == 3


def test_spent_points_leave_the_sheet_alone_and_are_back_for_the_next_game(rivals):
    start(rivals)
    pick(rivals, "Beren spends Might")
    assert "Might/Will/Fate: Beren 0/1/0" in pick(rivals, "Beren spends Fate")
    assert "Beren spends Might" not in labels(tracker(rivals))
    assert (rivals["Beren"].might, rivals["Beren"].fate) == (1, 1)
    finish(rivals)
    assert "Might/Will/Fate: Beren 1/1/1" in start(rivals)


@pytest.mark.parametrize("amount", [2, -1, 0])
def test_a_hero_neither_spends_more_than_it_has_nor_regains_more_than_it_spent(rivals, amount):
    start(rivals)
    refusal = rivals.refused("company spend", by="ann", name="Beren", point="will", amount=amount)
    assert "has 1 of 1 Will left" in refusal.message


def test_a_spent_point_can_be_given_back(rivals):
    start(rivals)
    rivals.do("company spend", by="ann", name="Beren", point="might")
    assert "has 1 left" in rivals.do("company spend", by="ann", name="Beren", point="might", amount=-1)


def test_points_are_spent_only_in_a_game_and_by_those_who_are_in_it(rivals):
    assert "no game planned" in rivals.refused("company spend", name="Beren", point="might").message
    edit(rivals, "Beren", status="resting")
    start(rivals)
    assert "resting" in rivals.refused("damage", name="Beren", amount=1).message


@pytest.mark.parametrize(
    "label", ["Beren causes a Wound", "Beren spends Might", "Beren loses a Wound", "Hal is down", "Hal flees"]
)
def test_each_player_works_only_their_own_side(rivals, label):
    edit(rivals, "Beren", wounds=2)
    start(rivals)
    with pytest.raises(Refusal, match="another player's"):
        pick(rivals, label, by="bob")


def test_a_model_is_down_at_no_wounds_and_stands_again_when_healed(rivals):
    edit(rivals, "Beren", wounds=2)
    start(rivals)
    assert "Hurt: Beren (1 Wound left)" in pick(rivals, "Beren loses a Wound")
    assert "loses 1 Wound, and is down" in rivals.do("damage", by="ann", name="Beren", amount=5)
    assert "Down: Beren" in text_of(tracker(rivals))
    assert "has 2 left" in rivals.do("damage", by="ann", name="Beren", amount=-9)
    assert "Rangers 5 left" in text_of(tracker(rivals))
    rivals.do("damage", by="ann", name="Beren", amount=2)
    assert "Hurt: Beren (1 Wound left)" in pick(rivals, "Beren is still fighting")


def test_a_model_whose_wounds_were_never_entered_is_not_taken_for_down(rivals):
    start(rivals)
    rivals.do("damage", by="ann", name="Hal", amount=1)
    assert "Hurt: Hal (lost 1 Wound)" in text_of(tracker(rivals))


def test_autocomplete_offers_the_callers_own_models_on_the_field(rivals):
    edit(rivals, "Tom", status="resting")
    start(rivals)
    assert suggestions(rivals, "damage target") == ["Beren", "Mablung", "Damrod", "Hal"]
    assert suggestions(rivals, "spender", by="bob") == ["Grishnak", "Gorbag", "Shagrat"]


def test_a_side_is_broken_once_more_than_half_are_gone_counting_the_fled(rivals):
    rivals.add("Ufthak", "warrior", by="bob")
    start(rivals)
    assert fell(rivals, 3).endswith("Turn 1: Rangers 5 left, Red Eye 3 left")
    assert "Red Eye 2 left (Broken)" in pick(rivals, "Ufthak flees", by="bob")
    assert "Red Eye 1 left (Broken, at a quarter)" in pick(rivals, "Gorbag is down", by="bob")


@pytest.mark.parametrize(("roll", "title"), [(2, "Seize Ground ends after turn 2"), (3, "Turn 3 begins")])
def test_once_a_side_is_broken_each_turn_ends_with_a_d6_and_a_1_or_2_ends_the_game(rivals, roll, title):
    start(rivals)
    assert "The game's end" not in rivals.press("End turn", by="bob")
    fell(rivals, 3)
    rivals.dice.rolls.append(roll)
    assert rivals.press("End turn and roll", tracker(rivals), by="ann").startswith(title)
    assert not rivals.report.is_count
    assert ("End turn and roll" in labels(tracker(rivals))) == (roll == 3)


def test_two_players_who_both_end_a_turn_end_only_one(rivals):
    start(rivals)
    shown = tracker(rivals)
    rivals.press("End turn", shown, by="ann")
    with pytest.raises(Refusal, match="turn 2 now"):
        rivals.press("End turn", shown, by="bob")


def test_a_game_that_ends_at_a_quarter_ends_with_its_turn_and_no_roll(rivals):
    start(rivals, "Chance Encounter")
    assert "ends after this turn" in fell(rivals, 4)
    assert rivals.do("scenario turn", by="bob").startswith("Chance Encounter ends after turn 1")
    assert "Turn 2 begins" in rivals.press("Play on", rivals.refused("scenario turn", by="bob"), by="bob")
    assert "no roll for its end" in rivals.refused("scenario turn", by="bob", dice="2").message


def test_a_game_that_a_mistaken_casualty_ended_plays_on_from_its_tracker(rivals):
    start(rivals, "Chance Encounter")
    fell(rivals, 4)
    rivals.press("End turn", tracker(rivals), by="ann")
    pick(rivals, "Gorbag is still fighting", by="bob")
    ended = tracker(rivals)
    assert rivals.press("Play on", ended, by="bob").startswith("Turn 2 begins")
    with pytest.raises(Refusal, match="turn 2 now"):
        rivals.press("Play on", ended, by="ann")


@pytest.mark.parametrize(("attacker", "ends"), [(0, False), (1, True)])
def test_in_a_rescue_only_the_attackers_losses_end_the_game(rivals, attacker, ends):
    rivals.dice.picks.append(attacker)
    start(rivals, "Rescue")
    assert ("These losses end the game" in fell(rivals, 3)) == ends


@pytest.mark.parametrize("options", [{"mission": "Seize the Outpost"}, {"opponent": "Strangers"}])
def test_an_ending_that_the_bot_cannot_see_has_a_button_for_its_roll(rivals, options):
    start(rivals, **options)
    rivals.dice.rolls.append(1)
    assert "ends after turn 1" in rivals.press("Roll for the end", by="ann")


def test_only_a_games_players_end_its_turns(rivals):
    start(rivals)
    muster(rivals, "Dale")
    assert "Only a player" in rivals.refused("scenario turn", by="cat", company="Rangers").message


def test_the_starts_dice_stay_on_the_card_when_it_is_redrawn(rivals):
    edit(rivals, "Beren", conditions="Old Battle Wound")
    rivals.dice.rolls.append(4)
    assert start(rivals).count("Old Battle Wound") == 1
    assert "Beren's Old Battle Wound: rolled 4" in text_of(tracker(rivals))


def test_a_groups_own_scenario_is_tracked_without_the_books_ending(rivals):
    own_table(
        rivals, "ours", "missions", title="Ours", rows=[{"name": "Seize Ground", "effect": "Ten turns."}]
    )
    start(rivals)
    assert "2 left (Broken)" in fell(rivals, 3)
    assert "The game's end" not in rivals.do("scenario turn", by="ann")


def test_a_pick_from_an_old_copy_after_the_finish_is_a_late_report_or_is_refused(rivals):
    start(rivals)
    old = tracker(rivals)
    finish(rivals)
    assert "which is over" in choose_from(rivals, "", "Beren causes a Wound", old, by="ann")
    assert rivals["Beren"].xp == 2
    with pytest.raises(Refusal, match="is over"):
        choose_from(rivals, "", "Beren spends Might", old, by="ann")


def test_the_menus_that_the_first_release_posted_still_count(rivals):
    start(rivals)
    posted = {"scenario": open_game(rivals, "Rangers"), "name": rivals["Hal"].id}
    rivals.perform(call("company wounds", **posted), by="ann")
    rivals.perform(call("company mark", **posted), by="ann")
    assert "Wounds caused: Hal 1\nFled: Hal" in text_of(tracker(rivals))


async def test_twenty_five_a_side_with_long_names_fit_one_page_with_undo_and_need_no_stored_call(league):
    for side, by in (("A", "ann"), ("B", "bob")):
        league.do("company add", by=by, name=side * 50)
        for number in range(25):
            kind = "hero" if number < 12 else "warrior"
            league.add(f"{side}{number:02} ".ljust(50, "m"), kind, by=by, points=8, wounds=2)
    start(league, "Seize the Outpost")
    for fighter in league.campaign.all(type(league["A00 ".ljust(50, "m")])):
        league.do("company wounds", name=fighter.id, count=12)
        league.do("damage", name=fighter.id, amount=1)
    report = with_latest_count(tracker(league, "A" * 50), league.journal[-1])
    live = call("live card", record=1)
    setting = Setting(campaign_id=2**63 - 1, again=live, more=live, stamp="abcd99999")
    drawn = card(report, setting)
    assert (len(drawn.view.to_components()), drawn.long_calls, drawn.embed.footer.text) == (5, {}, None)
    assert [c.label for c in report.controls if isinstance(c, Offer)][-1] == "Undo"

    last = "A24 ".ljust(50, "m")
    assert "caused 13" in choose_from(league, "", f"{last} causes a Wound", report, by="ann")
    posted = {"scenario": open_game(league, "A" * 50), "pick": f"{league[last].id} more deeds", "start": 48}
    more = league.refused("company count", by="ann", **posted)
    assert "caused 14" in choose_from(league, "", f"{last} causes a Wound", more, by="ann")


def test_a_book_model_plays_with_its_profiles_wounds(league):
    muster_army(league, "Minas Tirith", name="Rangers", names="ABCDEF")
    start(league)
    assert "is down" in league.do("damage", by="ann", name="F", amount=1)
    league.dice.rolls.append(4)
    assert "Down: F (Injured)" in pick(league, "Roll F's injury now")
    assert league.press("Tracker", by="ann") == text_of(tracker(league))
    assert button(league.report, "End turn")


def tick(league, *names, by="ann"):
    menu = next(each for each in tracker(league).foot.controls if each.label.startswith("Your kill"))
    return league.perform(menu.call.given(ticked=[league[name].id for name in names]), by)


@pytest.mark.parametrize("ticked", [("Beren", "Gorbag"), ("Gorbag", "Beren")])
def test_a_kill_is_one_pick_that_counts_the_victims_last_wounds_and_leaves_its_roll_to_its_player(
    rivals, ticked
):
    edit(rivals, "Gorbag", wounds=3)
    start(rivals)
    pick(rivals, "Gorbag loses a Wound", by="bob")
    assert tick(rivals, *ticked).startswith("Beren takes down Gorbag")
    assert rivals.report.summons == (ACTORS["bob"].id,)
    with pytest.raises(Refusal, match="another player's"):
        rivals.press("Roll for Gorbag", by="ann")
    with pytest.raises(Refusal, match="already out of the fight"):
        tick(rivals, "Beren", "Gorbag", by="bob")
    assert ["Wounds caused: Beren 2" in (text := text_of(tracker(rivals))), "Down: Gorbag" in text] == [
        True
    ] * 2
    rivals.do("undo", by="ann")
    assert ["Wounds caused" in (text := text_of(tracker(rivals))), "Down" in text] == [False] * 2


@pytest.mark.parametrize(("ticked", "by"), [(["Hal"], "ann"), (["Lug"], "ann"), (["Hal", "Lug"], "gm")])
def test_a_kill_that_leaves_a_doubt_asks(rivals, ticked, by):
    start(rivals)
    with pytest.raises(Refusal, match="Who took down whom") as asked:
        tick(rivals, *ticked, by=by)
    assert rivals.press("Hal took down Lug", asked.value, by=by).startswith("Hal takes down Lug")


@pytest.mark.parametrize(
    ("ticked", "by"), [(["Hal", "Tom"], "ann"), (["Hal", "Lug", "Snaga"], "ann"), (["Hal", "Lug"], "cat")]
)
def test_a_kill_takes_one_model_of_your_own_and_one_enemy(rivals, ticked, by):
    start(rivals)
    with pytest.raises(Refusal, match="Tick two models"):
        tick(rivals, *ticked, by=by)


@pytest.mark.parametrize(
    ("count", "way_back"),
    [
        ("Beren causes a Wound", "Beren caused one Wound fewer"),
        ("Beren spends Will", "Beren gets 1 Will back"),
        ("Beren loses a Wound", "Beren gets a lost Wound back"),
        ("Beren is down", "Beren is still fighting"),
        ("Beren flees", "Beren is still fighting"),
    ],
)
def test_any_count_is_taken_back_after_a_roll_and_the_other_players_press(rivals, count, way_back):
    edit(rivals, "Beren", wounds=2)
    start(rivals)
    before = pick(rivals, "Lug causes a Wound", by="bob")
    pick(rivals, count)
    rivals.do("roll", by="ann", expression="d6")
    pick(rivals, "Lug causes a Wound", by="bob")
    pick(rivals, "Lug caused one Wound fewer", by="bob")
    assert pick(rivals, way_back) == before


def test_a_card_has_the_foot_of_its_players_own_game_and_no_other(rivals):
    start(rivals)
    muster(rivals, "Dale")
    assert "Turn 1: Rangers 5 left, Red Eye 5 left" in rivals.do("roll", by="bob", expression="d6")
    for by in ("cat", "gm"):
        assert "Turn 1" not in rivals.do("roll", by=by, expression="d6")
    rivals.do("scenario generate", by="cat", opponent="Strangers", outside=True)
    assert "Turn 1" not in rivals.do("scenario show", by="ann", company="Dale")


def test_the_finish_form_takes_a_tally_of_zero(rivals):
    start(rivals)
    pick(rivals, "Hal causes a Wound")
    pick(rivals, "Hal caused one Wound fewer")
    form = rivals.refused("scenario finish", by="ann").form
    assert [blank.default for blank in form.blanks if blank.option == "wounds"] == ["Hal 0"]
    rivals.perform(form.call.given(result="draw", wounds="0"), by="ann")
    assert rivals["Hal"].xp == 1
