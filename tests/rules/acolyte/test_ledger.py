"""What follows from working the sheets out afresh: late falls, returns from the dead, redo and the story."""

from dataclasses import replace

import pytest

from rules.acolyte.events import casualty_in
from rules.acolyte.scenario.current import current
from rules.acolyte.scenario.state import Scenario
from rules.controls import call
from rules.ledger import Decision
from rules.refusal import Refusal
from tests.support.battles import labels, results_of, scenario_of
from tests.support.tabletop import button

AILMENT, IMPAIRMENT, TREMOR = "Lingering Ailment", "Critical Impairment", "Micro-motorics Disruption"


def play_a_game(table, mission=None, **report):
    """Start and finish the planned game, or a new one, and return its id."""
    if mission:
        table.do("scenario generate", by="ann", mission=mission, environment="none")
    table.do("scenario start", by="ann")
    table.do("scenario finish", by="ann", **{"slain_dv": 10} | report)
    return scenario_of(table).id


def test_a_follower_slain_in_game_2_succeeds_an_acolyte_who_fell_in_game_1(squad):
    first = play_a_game(squad)
    play_a_game(squad, "Plunder", down="Hob 1 1")
    squad.do("casualty", by="ann", name="Vex", dice="1 1 1", scenario=first)
    squad.press("Promote a Follower", by="ann")
    squad.dice.rolls.append(5)  # An Acolyte's grievous harm leads to the Permanent Injury test.
    squad.press("Hob", by="ann")
    hob = squad["Hob"]
    assert (hob.kind, hob.status, hob.conditions, hob.xp) == ("acolyte", "ready", ("Maimed Leg",), 5)


def test_a_follower_who_fell_beside_the_acolyte_cannot_succeed_it(squad):
    play_a_game(squad, down="Vex 1 1 1, Hob 1 1")
    assert "Hob is slain" in squad.refused("roster promote", by="ann", name="Hob").message


def test_a_follower_revived_by_a_late_recovery_test_is_counted_in_by_a_button(squad):
    squad.do("roster edit", by="ann", name="Hob", field="conditions", value=AILMENT)
    first = scenario_of(squad).id
    squad.do("scenario start", by="ann")
    squad.do("scenario close", by="ann", scenario=first)
    play_a_game(squad, "Plunder", down="Hob 2 1")  # Its scar makes the 2 a 1.
    play_a_game(squad, "Ambush")
    squad.do("scenario generate", by="ann", mission="Saboteurs")
    squad.do("scenario start", by="ann")

    squad.dice.rolls.append(5)
    card = squad.do("scenario finish", by="bob", scenario=first, slain_dv=10)
    assert "Hob was left out of Ambush and Saboteurs." in card
    assert (squad["Hob"].status, squad["Hob"].xp) == ("ready", 2 + 1)
    counting = button(squad.report, "Count Hob in").call
    with pytest.raises(Refusal, match="another player's"):
        squad.perform(counting, "bob")
    squad.perform(counting, "ann")
    squad.do("scenario finish", by="ann", slain_dv=10)
    assert squad["Hob"].xp == 2 + 1 + 2 + 2


def test_striking_out_an_old_death_names_the_games_since(squad):
    squad.do("casualty", by="ann", name="Vex", dice="1 1 1")
    squad.do("scenario finish", by="ann", slain_dv=10)
    play_a_game(squad, "Plunder")
    squad.do("roster edit", by="ann", name="Vex", field="status", value="ready")
    assert squad["Vex"].xp == 0
    assert "Vex was left out of Plunder." in squad.press("Vex was never slain", by="ann")
    squad.press("Count Vex in", by="ann")
    assert squad["Vex"].xp == 20


def test_a_fatal_test_that_assumed_a_scar_is_read_again_once_the_scar_is_chosen(squad):
    squad.do("roster edit", by="ann", name="Hob", field="conditions", value=f"{AILMENT}; {IMPAIRMENT}")
    play_a_game(squad, dice="6")
    debrief = squad.report
    squad.do("scenario start", by="ann")
    squad.dice.rolls += [1, 2, 1]  # If it still has its Critical Impairment, the 2 is rolled again.
    squad.do("scenario finish", by="bob", vp=0, down="Hob")
    assert squad["Hob"].status == "dead"
    squad.dice.rolls.append(1)
    squad.press(f"Hob: {IMPAIRMENT}", debrief, by="ann")
    assert (squad["Hob"].status, squad["Hob"].conditions) == ("ready", (AILMENT, IMPAIRMENT))


def test_a_promotion_lapses_with_the_death_that_it_was_for(squad):
    squad.dice.rolls += [1, 1, 1]
    squad.do("scenario finish", by="bob", slain_dv=10, down="Vex")
    debrief = squad.report
    squad.do("roster promote", by="ann", name="Hob")
    assert "Hob is a Follower again" in squad.press("Vex didn't go down", debrief, by="ann")
    play_a_game(squad, "Plunder", down="Vex 1 1 1")
    assert (squad["Hob"].kind, squad["Hob"].xp, squad["Vex"].is_vacancy) == ("follower", 4, True)


def test_a_promotion_that_was_put_off_can_be_dated_from_the_fall(squad):
    play_a_game(squad, down="Vex 1 1 1")
    play_a_game(squad, "Plunder")
    squad.do("roster promote", by="ann", name="Hob")
    promotion = squad.report
    play_a_game(squad, "Ambush")
    assert squad["Hob"].xp == 10
    squad.press("Date it from Vex's fall", promotion, by="ann")
    assert squad["Hob"].xp == 20


@pytest.mark.parametrize("before", [["scenario start"], [], ["scenario cancel"]])
def test_a_casualty_that_is_redone_after_the_finish_halves_the_xp(squad, before):
    for verb in before:
        squad.do(verb, by="ann")
    squad.do("casualty", by="ann", name="Vex", dice="1 3")
    squad.press("Undo", by="ann")
    undone = squad.report
    squad.do("scenario finish", by="bob", slain_dv=30)
    assert "15 XP for" in squad.press("Redo", undone, by="ann")
    assert (squad["Vex"].conditions, squad["Vex"].xp, squad["Vex"].level) == ((TREMOR,), 15, 0)


def test_a_test_is_not_redone_beside_the_one_that_took_its_place(squad):
    squad.do("casualty", by="ann", name="Vex", dice="3")
    squad.press("Undo", by="ann")
    undone = squad.report
    squad.do("scenario finish", by="ann", slain_dv=30, down="Vex 4")
    with pytest.raises(Refusal, match="can't be redone"):
        squad.press("Redo", undone, by="ann")


def test_a_test_that_is_moved_keeps_its_own_dice_and_not_those_that_an_undo_left_there(squad):
    squad.dice.rolls += [1, 1, 1]
    squad.do("scenario finish", by="bob", vp=1, down="Vex")
    squad.do("undo", by="bob")
    squad.do("scenario finish", by="bob", vp=1)
    squad.do("scenario start", by="bob")
    squad.do("casualty", by="ann", name="Vex", dice="3")
    squad.press("Count it for Escort", by="ann")
    squad.do("scenario finish", by="bob", scenario=squad.campaign.all(Scenario)[0].id, vp=2)
    kept = [event for event in squad.campaign.ledger.since(0) if isinstance(event, Decision)]
    assert (results_of(squad, "Vex"), len(kept)) == (["Full Recovery"], 1)


def test_a_master_who_undoes_the_move_of_a_players_test_leaves_it_its_dice(squad):
    play_a_game(squad)
    squad.do("scenario start", by="ann")
    squad.dice.rolls += [1, 5]
    squad.do("casualty", by="ann", name="Vex")
    squad.press("Count it for Escort", by="ann")
    squad.dice.rolls.append(3)
    squad.do("undo", by="gm")
    assert results_of(squad, "Vex") == [AILMENT]


def test_a_test_keeps_the_house_rule_that_it_was_rolled_under(squad):
    squad.do("roster edit", by="ann", name="Vex", field="conditions", value="Maimed Leg")
    first = play_a_game(squad, down="Vex 1 3")
    squad.do("campaign settings", scar_penalty="all-tests")
    squad.do("scenario finish", by="ann", scenario=first, slain_dv=20)
    squad.do("casualty", by="ann", name="Hob", dice="3", scenario=first)
    assert results_of(squad, "Vex") == [TREMOR]


def test_an_advance_goes_with_its_level_and_returns_with_it_in_a_later_game(squad):
    first = play_a_game(squad, slain_dv=30)
    squad.do("roster advance", by="ann", name="Vex", value="Overwatch")
    assert "Overwatch is set aside" in squad.do("scenario finish", by="ann", scenario=first, slain_dv=20)
    assert (squad["Vex"].ploys, squad["Vex"].owed) == ((), ())
    play_a_game(squad, "Plunder")
    assert (squad["Vex"].ploys, squad["Vex"].owed) == (("Overwatch",), ())
    assert "gained Overwatch" in squad.do("roster show", name="Vex")


def test_briefing_a_mission_again_changes_that_game(squad):
    first = squad.report
    card = squad.do("scenario generate", by="bob", mission="Escort", difficulty="hard")
    assert ("replaces" in card, "Finish Escort" in labels(squad.report)) == (False, False)
    squad.do("scenario finish", by="ann", vp=5)
    with pytest.raises(Refusal, match="finished already"):
        squad.perform(button(first, "Finish").call.given(vp=5), "bob")
    assert (len(squad.campaign.all(Scenario)), squad["Vex"].xp) == (1, 10)


def test_a_mission_that_is_replaced_and_then_briefed_again_is_paid_once(squad):
    squad.do("scenario generate", by="ann", mission="Plunder")
    finish_escort = button(squad.report, "Finish Escort").call
    squad.do("scenario generate", by="ann", mission="Escort")
    squad.do("scenario finish", by="ann", slain_dv=10)
    squad.perform(finish_escort.given(slain_dv=12), "bob")
    assert squad["Vex"].xp == 12


def test_briefing_a_prepared_chapter_again_uses_up_no_chapter(squad):
    squad.do("adventure start", name="Sarum", chapters=2)
    squad.do("adventure prepare", title="The Chapel", objective="Hold it")
    squad.do("scenario generate")
    chapter = current(squad.campaign).id
    squad.do("adventure prepare", chapter=1, objective="Burn it")
    assert "Burn it" in squad.do("scenario generate")
    assert (current(squad.campaign).id, "Finish The Chapel" in labels(squad.report)) == (chapter, False)


def test_only_the_card_that_replaces_a_mission_offers_to_finish_it(squad):
    squad.do("scenario generate", by="ann", mission="Plunder")
    assert "Finish Escort" in labels(squad.report)
    for verb, options in [
        ("scenario show", {}),
        ("scenario start", {}),
        ("casualty", {"name": "Vex", "dice": "3"}),
        ("campaign show", {}),
        ("scenario finish", {"vp": 1}),
    ]:
        squad.do(verb, by="ann", **options)
        assert not [c for c in squad.report.controls if c.label == "Finish Escort"], verb


def test_a_find_that_was_carried_into_a_game_is_kept_if_it_is_stashed_there(squad):
    squad.do("loot", by="ann", name="Vex", dice="4")
    squad.do("scenario finish", by="ann", vp=0)
    squad.do("scenario start", by="ann")
    assert "is lost unless" not in squad.do("item stash", by="ann", name="Vex", item="Lasgun")
    squad.do("scenario finish", by="ann", vp=0)
    assert "Stash: Lasgun" in squad.do("item list")


def test_stashing_a_find_before_its_free_game_warns_that_it_will_be_lost(squad):
    squad.do("loot", by="ann", name="Vex", dice="4")
    squad.do("scenario finish", by="ann", vp=0)
    assert "is lost unless somebody carries it" in squad.do("item stash", by="ann", name="Vex", item="Lasgun")


def test_a_find_is_moved_back_through_later_games_and_ages_with_them(squad):
    play_a_game(squad)
    play_a_game(squad, "Plunder")
    squad.do("scenario start", by="ann")
    squad.do("loot", by="ann", name="Vex", dice="4")
    squad.press("Count it for Plunder", by="ann")
    squad.press("Count it for Escort", by="ann")
    assert (squad["Vex"].items, "Stash: Lasgun" in squad.do("item list")) == ((), True)


def test_an_adventures_summary_has_investigations_and_promotions(squad):
    squad.add("Pell", "follower", by="bob")
    squad.do("roster edit", name="Ishka", field="conditions", value=AILMENT)
    squad.do("adventure start", name="Sarum")
    squad.do("scenario investigate", dice="3")
    play_a_game(squad, down="Vex 1 1 1")
    squad.do("roster promote", by="ann", name="Hob")
    squad.do("scenario generate", mission="Plunder")
    squad.do("scenario investigate", dice="10 1 1")
    play_a_game(squad)
    assert squad.do("adventure finish").split("The retinue\n")[1].splitlines()[:4] == [
        "Vex: +0 XP · fell in chapter 1",
        f"Ishka: +20 XP · recovered from {AILMENT}",
        "Hob: +12 XP · became an Acolyte",
        "Pell: +2 XP · fell before chapter 2",
    ]


def test_a_cancelled_game_is_not_counted_as_played(squad):
    squad.do("scenario start", by="ann")
    squad.do("scenario cancel")
    play_a_game(squad, "Plunder")
    story = squad.do("roster show", name="Vex")
    assert ("Plunder" in story, "Escort" in story) == (True, False), story


def test_a_late_debrief_announces_a_level_once(squad):
    first = scenario_of(squad).id
    squad.do("scenario start", by="ann")
    squad.do("scenario close", by="ann", scenario=first)
    play_a_game(squad, "Plunder", slain_dv=30)
    late = squad.do("scenario finish", by="ann", scenario=first, slain_dv=30)
    assert [late.count(f"Vex reaches level {level}") for level in (1, 2)] == [0, 1]
    assert squad["Vex"].owed == ("Firefight Ploy",)


def test_a_game_night_needs_no_more_of_the_ledger_than_the_last_game(squad):
    for mission in ("Plunder", "Ambush"):
        last = play_a_game(squad, mission)
    ledger = squad.campaign.ledger.starting_at(squad.campaign.get(Scenario, last).began)
    squad.campaign = replace(squad.campaign, ledger=ledger)
    for verb in ("scenario generate", "scenario start", "scenario show"):
        squad.do(verb, by="ann")
    squad.do("loot", by="ann", name="Vex", dice="4")
    squad.do("casualty", by="ann", name="Vex", dice="1 5")
    squad.do("scenario finish", by="ann", slain_dv=10)
    squad.do("roster advance", by="ann", name="Vex", value="Overwatch")
    assert (squad["Vex"].xp, squad["Vex"].ploys) == (25, ("Overwatch",))


def test_the_recovery_die_of_an_operative_who_has_been_removed_since_is_logged(squad):
    squad.do("roster edit", by="ann", name="Hob", field="conditions", value=AILMENT)
    first = scenario_of(squad).id
    squad.do("scenario start", by="ann")
    squad.do("scenario close", by="ann", scenario=first)
    squad.do("roster remove", by="ann", name="Hob")
    squad.dice.rolls.append(5)
    assert "Hob's Recovery test, D6: 5" in squad.do("scenario finish", by="bob", scenario=first, slain_dv=10)
    assert squad.campaign.tally[6][5] >= 1


def test_a_follower_who_survives_its_misadventure_after_all_still_missed_that_game(squad):
    first = play_a_game(squad, down="Hob 1 2")
    squad.do("scenario generate", by="ann", mission="Plunder", environment="none")
    squad.do("scenario investigate", by="ann", dice="10 2 1")  # Its scar makes the 2 a 1.
    assert squad["Hob"].status == "dead"
    play_a_game(squad)
    scarring = casualty_in(squad.campaign, squad.campaign.get(Scenario, first), squad["Hob"])
    card = squad.do("casualty strike", by="ann", name=squad["Hob"].id, test=scarring.id)
    assert squad["Hob"].status == "ready"
    assert "left out" not in card


def test_a_test_from_before_a_cancelled_game_counts_for_the_one_that_nobody_planned(squad):
    squad.do("scenario cancel", by="ann")
    squad.do("casualty", by="ann", name="Vex", dice="1 6")  # Cerebral Affliction: no XP from this game
    squad.do("scenario generate", by="ann")
    squad.do("scenario cancel", by="ann")
    squad.do("scenario finish", by="ann", slain_dv=10)
    assert (squad["Vex"].xp, squad["Ishka"].xp) == (0, 10)


def close_escort(table):
    """Play the planned game and leave it without a result, and return its id."""
    first = scenario_of(table).id
    table.do("scenario start", by="ann")
    table.do("scenario close", by="ann", scenario=first)
    return first


def test_a_late_find_that_was_handed_on_before_it_was_moved_is_as_old_as_if_it_had_come_in_order(squad):
    play_a_game(squad)
    squad.do("scenario start", by="ann")
    cards = []
    for dice in ("4", "6"):
        squad.do("loot", by="ann", name="Vex", dice=dice)
        cards.append(squad.report)
    squad.do("item give", by="ann", name="Vex", item="Lasgun", to="Hob")
    squad.do("item stash", by="ann", name="Vex", item="Autogun")
    for card in cards:
        squad.press("Count it for Escort", card, by="ann")
    squad.do("scenario finish", by="ann", vp=0)  # Both were carried in their free scenario.
    assert (squad["Hob"].items, "Stash: Autogun; Lasgun" in squad.do("item list")) == ((), True)


def test_the_button_that_moves_a_find_moves_that_one_and_not_an_earlier_namesake(squad):
    play_a_game(squad)
    play_a_game(squad, "Plunder")
    squad.do("loot", by="ann", name="Vex", dice="4", last_game=scenario_of(squad).id)
    first = squad.report
    squad.do("loot", by="ann", name="Vex", dice="4")
    moving = button(first, "Count it for Escort").call
    squad.perform(moving, "ann")
    with pytest.raises(Refusal, match="has found no Lasgun"):
        squad.perform(moving, "ann")


@pytest.mark.parametrize(("earlier", "later"), [("Relic", None), ("Relic", "Key"), (None, "Key")])
def test_a_9_that_is_moved_finds_the_item_of_the_game_that_it_was_rolled_in(squad, earlier, later):
    for item in (earlier, later):
        if item:
            squad.do("scenario edit", by="ann", item=item)
        if item is earlier:
            play_a_game(squad)
            squad.do("scenario start", by="ann")
    squad.do("loot", by="ann", name="Vex", dice="9")
    squad.press("Count it for Escort", by="ann")
    assert [item.name for item in squad["Vex"].items] == ([earlier] if earlier else [])


def test_a_swift_recovery_heals_a_scar_that_is_reported_after_it(squad):
    first = play_a_game(squad)
    assert "Nobody has a Battle Scar" in squad.do("scenario investigate", by="ann", dice="3")
    assert "now goes to Vex" in squad.do("casualty", by="ann", name="Vex", dice="1 3", scenario=first)
    assert squad["Vex"].conditions == ()


def test_a_swift_recovery_passes_on_from_one_whose_scar_is_withdrawn(squad):
    squad.dice.rolls += [1, 3]
    squad.do("scenario finish", by="bob", vp=1, down="Vex")
    debrief = squad.report
    squad.do("roster edit", by="bob", name="Ishka", field="conditions", value=AILMENT)
    squad.dice.picks.append(0)
    assert "Vex loses a Battle Scar" in squad.do("scenario investigate", by="ann", dice="3")
    squad.press("Vex didn't go down", debrief, by="ann")
    assert (squad["Vex"].conditions, squad["Ishka"].conditions) == ((), ())


def test_an_investigation_that_is_rolled_during_its_game_counts_from_before_it(squad):
    squad.do("roster edit", by="ann", name="Vex", field="conditions", value=AILMENT)
    squad.do("scenario start", by="ann")
    squad.do("casualty", by="ann", name="Vex", dice="2 3")  # Its scar makes the 2 a 1.
    squad.do("scenario investigate", by="ann", dice="3", late=True)
    assert (squad["Vex"].conditions, results_of(squad, "Vex")) == ((), ["Full Recovery"])


def test_an_investigation_that_is_rolled_during_its_game_can_pick_one_who_was_added_since(squad):
    squad.do("scenario start", by="ann")
    squad.add("Pell", "follower", by="ann")
    squad.dice.picks.append(1)
    squad.do("scenario investigate", by="ann", dice="10 1 3", late=True)
    assert squad["Pell"].conditions == (TREMOR,)


def test_a_misadventure_is_void_for_a_follower_who_proves_to_have_been_an_acolyte(squad):
    first = play_a_game(squad)
    squad.do("scenario investigate", by="ann", dice="10 1 3")
    squad.do("casualty", by="ann", name="Vex", dice="1 1 1", scenario=first)
    assert "Hob was no Follower by then" in squad.do("roster promote", by="ann", name="Hob")
    assert squad["Hob"].conditions == ()


@pytest.mark.parametrize(
    "succession",
    [
        call("roster promote", name="Hob"),
        call("roster add", name="Orn", kind="acolyte"),
        call("roster muster", name="Orn", again=True),
    ],
)
def test_an_heir_who_was_entered_before_the_fall_was_reported_takes_the_place(squad, succession):
    first, heir = play_a_game(squad), succession.options["name"]
    squad.perform(succession, "ann")
    card = squad.do("casualty", by="ann", name="Vex", dice="1 1 1", scenario=first)
    assert (f"{heir} takes Vex's place" in card, squad["Vex"].is_vacancy) == (True, False)


def test_an_acolyte_who_was_added_during_the_game_can_be_named_as_the_heir(squad):
    squad.do("scenario start", by="ann")
    squad.add("Orn", "acolyte", by="ann")
    squad.do("scenario finish", by="ann", vp=2, down="Vex 1 1 1")
    squad.perform(button(squad.report, "New Acolyte").call.given(name="Orn", hit="3"), "ann")
    assert (squad["Orn"].succeeds, squad["Vex"].is_vacancy) == ((squad["Vex"].id,), False)
    assert squad["Orn"].hit == 3


@pytest.mark.parametrize("gift", [20, 25])
def test_a_level_brings_its_gains_once_whether_an_edit_or_a_late_debrief_reaches_it(squad, gift):
    first = close_escort(squad)
    squad.do("roster edit", by="ann", name="Vex", field="xp", value=str(gift))
    if gift == 25:
        squad.press("Add the gains", by="ann")
    squad.do("scenario finish", by="bob", scenario=first, slain_dv=30)
    assert (squad["Vex"].level, squad["Vex"].owed, squad["Vex"].hit) == (2, ("Firefight Ploy",), 3)


def test_one_whose_rest_is_ended_by_a_late_debrief_is_counted_into_later_games_by_a_button(squad):
    squad.do("roster edit", by="ann", name="Hob", field="status", value="resting")
    first = close_escort(squad)
    play_a_game(squad, "Plunder")
    assert "Hob was left out of Plunder." in squad.do("scenario finish", by="bob", scenario=first, vp=1)
    squad.press("Count Hob in", by="ann")
    assert squad["Hob"].xp == 2


def test_a_mission_that_is_cancelled_and_then_briefed_again_is_paid_once(squad):
    squad.do("scenario start", by="ann")
    squad.do("scenario cancel")
    finish_escort = button(squad.report, "Finish Escort").call
    play_a_game(squad, "Escort")
    squad.perform(finish_escort.given(slain_dv=12), "bob")
    assert squad["Vex"].xp == 12


def test_an_heir_who_was_resting_does_not_stand_in_for_the_fallen(squad):
    first = play_a_game(squad)
    squad.do("roster edit", by="ann", name="Hob", field="status", value="resting")
    play_a_game(squad, "Plunder")
    squad.do("casualty", by="ann", name="Vex", dice="1 1 1", scenario=first)
    squad.do("roster promote", by="ann", name="Hob")
    assert (squad["Hob"].kind, squad["Hob"].status, squad["Hob"].xp) == ("acolyte", "ready", 0)


def test_a_debrief_with_a_death_is_told_once_when_it_is_redone(squad):
    play_a_game(squad, down="Vex 1 1 1")
    offered = labels(squad.report)
    squad.do("undo", by="ann")
    assert squad.press("Redo", by="ann").count("Ishka: +10 XP") == 1
    assert labels(squad.report) == offered
