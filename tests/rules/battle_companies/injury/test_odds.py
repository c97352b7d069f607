from tests.support.armies import muster_army
from tests.support.companies import begin


def test_the_odds_count_the_healing_herbs_that_were_used_for_that_game(league):
    """A Warrior dies on 2-3 of 2D6, which is 3 in 36. With 1 more it takes a 2."""
    muster_army(league, "Minas Tirith", names=["Captain", "First", "Second", "Spearman", "Archer", "Bowman"])
    muster_army(league, "Moria", name="Pit", by="bob")
    league.do("company buy", by="ann", item="Healing Herbs", name="Captain")
    begin(league, "Band", "Pit")
    assert "Dead: 1/12" in league.do("odds", name="Archer")
    league.do("item use", by="ann", name="Captain", item="Healing Herbs")
    assert "Dead: 1/36" in league.do("odds", name="Archer")
