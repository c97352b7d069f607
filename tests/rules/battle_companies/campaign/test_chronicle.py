"""What the chronicle tells between games, once reports have come late or been corrected."""

from bot.cards.lines import lines
from rules.battle_companies.scenario.state import Scenario
from tests.support.armies import muster_army
from tests.support.companies import begin, finish
from tests.support.tabletop import button


def read(league, **filters):
    league.do("log", download=True, **filters)
    return "\n".join(line for step in league.report.download.steps for line in lines(step))


def test_the_champion_follows_a_corrected_result(rivals):
    rivals.do("season start", rounds=1)
    begin(rivals)
    finish(rivals, "win")
    rivals.do("season finish")
    rivals.do("scenario correct", scenario=rivals.campaign.all(Scenario)[0].id, result="loss")
    assert "Season 1 is won by Red Eye." in read(rivals)


def test_a_recruit_that_was_exchanged_never_joined(league):
    muster_army(league, "Minas Tirith").do("company reinforce", dice="2")
    league.press("Raise to 3")
    assert read(league).count(" joins Band.") == 1


def test_a_count_that_was_moved_is_no_news(rivals):
    begin(rivals)
    finish(rivals)
    rivals.now = rivals.now.replace(day=9)
    rivals.do("company wounds", name="Beren")
    rivals.press("Count it for")
    assert "has caused" not in read(rivals)


def test_a_recruit_follows_the_game_before_it_although_that_was_finished_later(rivals):
    rivals.do("scenario generate", by="ann", mission="Recovery")
    late = button(rivals.report, "Finish").call
    rivals.do("scenario cancel", by="ann")
    rivals.add("Ned", "warrior", by="ann", points=7)
    rivals.perform(late.given(result="win"), "ann")
    story = read(rivals)
    assert story.index("Game 1") < story.index("Ned joins")


def test_a_models_own_story_opens_with_its_arrival_after_a_game_that_it_had_no_part_in(rivals):
    begin(rivals)
    finish(rivals)
    rivals.add("Ned", "warrior", by="ann", points=7)
    assert "Ned joins the roster." in read(rivals, name="Ned")
