import pytest

from rules.acolyte.campaign.adventure.state import PreparedChapter
from rules.controls import call
from rules.perform import suggest
from rules.refusal import Refusal
from tests.support.adventures import play_chapter
from tests.support.battles import scenario_of
from tests.support.tabletop import ACTORS, button, text_of

CHAPEL = {
    "title": "The Drowned Chapel",
    "text": "Bells toll underwater.\nSomething answers.",
    "objective": "Silence the belfry",
    "enemy": "2 Cultist Fighters, Magus Orlo 5 DV",
}
SECRETS = ("Drowned", "underwater", "belfry", "Orlo")


def listing(table):
    return table.do("adventure prepared").splitlines()[1:]


def prepare_titles(table, *titles):
    for title in titles:
        table.do("adventure prepare", title=title)


def test_a_prepared_chapter_is_briefed_in_its_turn_with_all_its_parts(trilogy):
    trilogy.do("adventure prepare", chapter=2, **CHAPEL)
    assert "Drowned" not in trilogy.do("scenario generate", by="ann")
    trilogy.do("scenario finish", vp=1)
    briefing = trilogy.press("Next scenario", by="ann")
    assert briefing.startswith("Briefing: The Drowned Chapel\nSarum: Chapter 2 of 3")
    assert "Bells toll underwater.\nSomething answers." in briefing
    assert "Objective: Silence the belfry" in briefing
    assert "Magus Orlo" in briefing
    trilogy.do("scenario finish", vp=1)
    after = trilogy.do("scenario generate")
    assert not any(word in after for word in SECRETS)


def test_a_prepared_force_stays_whatever_the_budget_until_a_master_redraws_it(trilogy):
    trilogy.do("adventure prepare", **CHAPEL)
    assert "unspent" not in trilogy.do("scenario generate")
    trilogy.do("scenario deploy", names="Vex")
    trilogy.do("scenario start")
    assert [enemy.name for enemy in scenario_of(trilogy).enemies] == [*["Cultist Fighter"] * 2, "Magus Orlo"]
    trilogy.do("scenario enemy")
    assert (sum(enemy.dv for enemy in scenario_of(trilogy).enemies), scenario_of(trilogy).force_prepared) == (
        6,
        False,
    )


def test_a_chapter_can_be_a_book_mission_under_its_own_title(trilogy):
    trilogy.do("adventure prepare", title="Last Rites", mission="saboteurs")
    briefing = trilogy.do("scenario generate", killzone="gallowdark")
    assert briefing.startswith("Briefing: Last Rites")
    assert "Octarius 2.2: Saboteurs" in briefing
    assert "Vital Installation" in briefing


def test_nothing_public_holds_a_word_of_a_prepared_chapter(trilogy):
    assert "belfry" in trilogy.do("adventure prepare", chapter=2, **CHAPEL)
    trilogy.do("adventure prepare", chapter=2, title="The Drowned Spire")
    trilogy.do("adventure move", chapter=2, to=3)
    trilogy.do("adventure discard", prepared=trilogy.campaign.all(PreparedChapter)[0].id)
    removal, public = trilogy.journal[-1].number, []
    for _ in range(4):
        trilogy.do("undo")
    for entry in range(removal - 3, removal + 1):
        trilogy.do("redo", entry=entry)
    trilogy.do("undo")
    play_chapter(trilogy)
    trilogy.do("scenario generate")
    looks = [call("adventure show"), call("campaign show"), call("campaign recap"), call("scenario show")]
    looks += [call("log"), call("log", page=1), call("log", download=True)]
    for named in looks:
        trilogy.perform(named)
        public.append(trilogy.report.model_dump_json())
    public.append(trilogy.refused("undo", entry=3).message)
    trilogy.do("scenario cancel")
    trilogy.do("adventure finish")
    public += [entry.report.model_dump_json() for entry in trilogy.journal]
    for topic in trilogy.play().game.suggesters:
        public += suggest(trilogy.campaign, topic, {}, ACTORS["ann"], trilogy.now)
    assert [text for text in public if any(word in text for word in SECRETS)] == []
    assert "The Drowned Spire" in listing(trilogy)


def test_only_a_campaign_master_prepares_or_sees_a_chapter(trilogy):
    trilogy.do("adventure prepare", **CHAPEL)
    buttons = [control.call for control in (*trilogy.report.controls, *trilogy.journal[-1].report.controls)]
    for named in [*buttons, call("adventure prepare"), call("adventure move", chapter=1, to=2)]:
        with pytest.raises(Refusal, match="Only a Campaign Master"):
            trilogy.perform(named, by="ann")


@pytest.mark.parametrize("steps", [[], ["scenario cancel"], ["undo"]])
def test_a_chapter_that_is_briefed_and_not_played_comes_again(trilogy, steps):
    trilogy.do("adventure prepare", **CHAPEL)
    trilogy.do("scenario generate")
    for verb in steps:
        trilogy.do(verb)
    assert "Drowned Chapel\nSarum: Chapter 1 of 3" in trilogy.do("scenario generate")


def test_a_mission_named_in_its_place_puts_a_chapter_off_to_the_next_game(trilogy):
    trilogy.do("adventure prepare", **CHAPEL)
    trilogy.do("scenario generate")
    assert "chapter still waits" in trilogy.do("scenario generate", mission="Escort")
    plan = scenario_of(trilogy)
    assert (plan.read_out, plan.objective, sum(enemy.dv for enemy in plan.enemies)) == ((), "", 12)
    trilogy.do("adventure prepare", chapter=2, title="Crypt")
    trilogy.do("scenario finish", vp=1)
    assert listing(trilogy) == ["Chapter 2: The Drowned Chapel", "Chapter 3: Crypt"]
    assert "Drowned Chapel\nSarum: Chapter 2 of 3" in trilogy.do("scenario generate")


def test_the_form_for_a_correction_is_filled_in_and_a_blank_clears(trilogy):
    trilogy.do("adventure prepare", **CHAPEL)
    before = trilogy.campaign.all(PreparedChapter)[0]
    form = trilogy.refused("adventure prepare", chapter=1).form
    answers = {blank.option: blank.default or None for blank in form.blanks}
    trilogy.perform(form.call.given(**answers | {"objective": None}))
    assert trilogy.campaign.all(PreparedChapter) == [before.but(objective="")]


def test_two_forms_open_at_once_make_two_chapters(trilogy):
    form = trilogy.refused("adventure prepare").form
    trilogy.perform(form.call.given(title="A"))
    trilogy.perform(form.call.given(title="B"))
    assert listing(trilogy) == ["Chapter 1: A", "Chapter 2: B"]


@pytest.mark.parametrize(("chapter", "to", "order"), [(1, 3, "BCA"), (3, 1, "CAB"), (2, 3, "ACB")])
def test_a_moved_chapter_shifts_those_in_its_way(trilogy, chapter, to, order):
    prepare_titles(trilogy, *"ABC")
    trilogy.do("adventure move", chapter=chapter, to=to)
    assert listing(trilogy) == [f"Chapter {number}: {title}" for number, title in enumerate(order, 1)]


def test_a_removed_chapter_is_never_briefed_and_undo_brings_it_back(trilogy):
    trilogy.do("adventure prepare", **CHAPEL)
    assert "Nothing is prepared" in trilogy.press("Remove")
    undo = button(trilogy.report, "Undo")
    assert "Drowned" not in trilogy.do("scenario generate")
    trilogy.perform(undo.call)
    assert "Drowned" in trilogy.do("scenario generate")


def test_a_chapter_left_unplayed_can_be_used_in_the_next_adventure(trilogy):
    trilogy.do("adventure prepare", chapter=3, **CHAPEL)
    trilogy.do("adventure finish")
    trilogy.do("adventure start", name="Ashes")
    trilogy.do("adventure prepared")
    trilogy.press("Drowned")
    trilogy.press("Play it next")
    assert "Drowned Chapel\nAshes: Chapter 1" in trilogy.do("scenario generate")


def test_a_chapter_past_the_adventures_end_is_kept_with_a_warning(trilogy):
    trilogy.do("adventure prepare", chapter=4, title="Epilogue")
    assert "past the adventure's last chapter" in text_of(trilogy.report)
    for _ in range(3):
        play_chapter(trilogy)
    assert "Epilogue" not in trilogy.do("scenario generate")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"chapter": 1, "title": "Late"}, "has been played"),
        ({"objective": "Survive"}, "needs a title"),
        ({"title": "Long", "text": "x" * 2001}, "at most 2,000"),
        ({"title": "Rites", "mission": "Sabotuers"}, "Try Saboteurs"),
    ],
)
def test_a_chapter_that_cannot_be_kept_is_refused_with_the_cause(trilogy, options, cause):
    play_chapter(trilogy)
    assert cause in trilogy.refused("adventure prepare", **options).message


def test_players_who_forget_the_briefing_are_told_that_they_put_a_chapter_off(trilogy):
    prepare_titles(trilogy, *"ABC")
    trilogy.do("scenario start", by="bob")
    assert "chapter still waits" in trilogy.do("scenario finish", by="ann", vp=1)
    assert listing(trilogy) == ["Chapter 2: A", "Chapter 3: B", "Chapter 4, past the end: C"]
    assert "Briefing: A" in trilogy.do("scenario generate", by="bob")
    assert "still waits" not in trilogy.do("scenario finish", by="ann", vp=1)
