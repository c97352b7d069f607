"""An Acolyte's scar heals on a 4+, so a 3 heals it only after an adventure's last chapter."""

from tests.support.adventures import finales, play_chapter
from tests.support.battles import scenario_of

SCARRED, HEALED = ("Lingering Ailment",), ()


def questions(table):
    return [blank.option for blank in table.refused("scenario finish").form.blanks]


def test_the_last_chapter_gives_its_bonus_by_itself(trilogy):
    play_chapter(trilogy, recovery=3)
    play_chapter(trilogy, recovery=3)
    assert trilogy["Vex"].conditions == SCARRED
    assert "+1 final scenario" in play_chapter(trilogy, recovery=3)
    assert trilogy["Vex"].conditions == HEALED
    assert trilogy.press("summary").startswith("Sarum is over")


def test_the_finish_form_asks_only_outside_an_adventure(party):
    assert "final" in questions(party)
    party.do("adventure start", name="Sarum")
    assert "final" not in questions(party)
    party.do("scenario generate")
    assert "final" not in questions(party)


def test_finishing_an_open_ended_adventure_reads_the_last_recovery_dice_again(saga):
    play_chapter(saga, recovery=3)
    play_chapter(saga, "Ambush", recovery=3)
    xp = saga["Vex"].xp
    assert "after Ambush now get +1" in saga.press("That was the last chapter", by="bob")
    assert (saga["Vex"].conditions, saga["Vex"].xp, finales(saga)) == (HEALED, xp, ["Ambush"])
    saga.do("undo", by="bob")
    assert (saga["Vex"].conditions, finales(saga)) == (SCARRED, [])


def test_a_die_that_fails_even_with_the_bonus_is_not_rolled_again(saga):
    play_chapter(saga)
    play_chapter(saga, recovery=2)
    assert "That changes none of them" in saga.do("adventure finish")
    assert saga["Vex"].conditions == SCARRED


def test_a_late_bonus_asks_which_of_two_scars_heals(saga):
    saga.do("roster edit", name="Vex", field="conditions", value="+Critical Impairment")
    play_chapter(saga)
    play_chapter(saga, recovery=3)
    saga.do("adventure finish", by="bob")
    saga.press("Vex: Critical Impairment", by="ann")
    assert saga["Vex"].conditions == SCARRED


def test_one_chapter_is_no_multi_scenario_adventure(saga):
    play_chapter(saga, recovery=3)
    assert "only a longer adventure" in saga.do("adventure finish")
    assert saga["Vex"].conditions == SCARRED


def test_an_adventure_cut_short_ends_with_the_last_chapter_played(trilogy):
    play_chapter(trilogy)
    play_chapter(trilogy, "Ambush", recovery=3)
    trilogy.do("adventure finish")
    assert (trilogy["Vex"].conditions, finales(trilogy)) == (HEALED, ["Ambush"])


def test_a_longer_adventure_takes_the_bonus_back(trilogy):
    for recovery in (1, 1, 3):
        play_chapter(trilogy, recovery=recovery)
    assert "lose their +1" in trilogy.do("adventure edit", chapters=4)
    assert trilogy["Vex"].conditions == SCARRED
    assert "Chapter 4 of 4" in trilogy.do("scenario generate")


def test_a_last_chapter_with_no_debrief_gets_the_bonus_when_it_is_finished(saga):
    play_chapter(saga)
    saga.do("scenario generate", mission="Ambush")
    saga.do("scenario close", scenario=scenario_of(saga).id)
    saga.do("adventure finish")
    assert finales(saga) == []
    saga.do("scenario finish", scenario=scenario_of(saga).id, vp=1, dice="3")
    assert saga["Vex"].conditions == HEALED


def test_a_chapter_reported_late_moves_the_bonus_to_where_it_would_have_been(trilogy):
    trilogy.do("scenario generate", mission="Saboteurs")
    forgotten = scenario_of(trilogy).id
    for mission, recovery in (("Escort", 1), ("Ambush", 1), ("Plunder", 3)):
        play_chapter(trilogy, mission, recovery)
    assert "Plunder now comes after the end" in trilogy.do(
        "scenario finish", scenario=forgotten, dice="1", vp=1
    )
    assert (trilogy["Vex"].conditions, finales(trilogy)) == (SCARRED, ["Ambush"])
    trilogy.press("Make it 4 chapters")
    assert (trilogy["Vex"].conditions, finales(trilogy)) == (HEALED, ["Plunder"])


def test_a_report_moved_off_the_last_chapter_does_not_take_the_bonus_with_it(trilogy):
    for _ in range(3):
        play_chapter(trilogy)
    trilogy.press("This report was for", by="ann")
    assert finales(trilogy) == []
    assert "Chapter 3 of 3" in trilogy.do("scenario show")


def test_saying_final_outright_sets_the_adventures_length(trilogy):
    play_chapter(trilogy)
    trilogy.do("scenario generate", mission="Ambush")
    assert "Chapter 2 of 2" in trilogy.do("scenario finish", vp=1, final=True, dice="3")
    assert trilogy["Vex"].conditions == HEALED
    trilogy.do("scenario finish", scenario=scenario_of(trilogy).id, final=False)
    assert trilogy["Vex"].conditions == SCARRED
    assert "Sarum: Chapter 3" in trilogy.do("scenario generate")


def test_an_undo_cannot_part_the_bonus_from_the_last_chapter(saga):
    saga.do("adventure edit", chapters=2)
    edit = saga.journal[-1].number
    play_chapter(saga)
    play_chapter(saga)
    assert "isn't with its last chapter" in saga.refused("undo", entry=edit).message
