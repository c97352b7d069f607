"""A fixture that was played without being planned, and reaches the bot only as a finish."""

from rules.actions import action
from rules.battle_companies.campaign.season.fixtures import list_owed
from rules.battle_companies.campaign.season.state import find_open_season, load_companies
from rules.battle_companies.roster.company import Company, members
from rules.battle_companies.scenario.ending import record_unplanned
from rules.battle_companies.scenario.fold import longest_lost
from rules.battle_companies.scenario.rescue import make_rescue_if_due
from rules.battle_companies.scenario.state import require_participant, running_scenario_of
from rules.controls import Offer, call
from rules.play import Play
from rules.refusal import Refusal

_MOST_OFFERS = 20  # A card has room for 25 buttons.


def refuse_if_fixture(play: Play, company: Company) -> None:
    """Ask before a company that owes a fixture records a game against nobody in particular."""
    season = find_open_season(play.campaign)
    owed = list_owed(play.campaign, season, company.id) if season else []
    if season is None or not owed:
        return
    rivals = dict.fromkeys(fixture.find_opponent(company.id) for fixture in reversed(owed))
    offers = [_offer_fixture(play, company, rival) for rival in load_companies(play.campaign, *rivals)]
    raise Refusal(
        f"No game was planned, and {company.name} has a fixture to play in {season.name}. Which was this?",
        *offers[:_MOST_OFFERS],
        Offer(label="A friendly", call=play.call.given(friendly=True)),
    )


def _offer_fixture(play: Play, company: Company, rival: Company) -> Offer:
    """The button says if it is a rescue, since a Hero may die of the answer."""
    label = f"The fixture against {rival.name}"
    if hero := longest_lost(members(play.campaign, company, rival)):
        label = f"{hero.name}'s rescue, against {rival.name}"
    record = call("season played", company=company.id, opponent=rival.id)
    return Offer(label=label, call=record.before(play.call.given(company=company.id)), primary=True)


@action("season played")
def record_fixture(play: Play, *, company: int, opponent: int) -> None:
    """Make the running scenario that the finish will close, with whatever was lately noted for it."""
    season = find_open_season(play.campaign)
    owed = list_owed(play.campaign, season, company) if season else []
    if not any(fixture.find_opponent(company) == opponent for fixture in owed):
        raise Refusal("That fixture is settled. Its finish has a button to add a casualty or Wounds.")
    home, away = load_companies(play.campaign, company, opponent)
    require_participant(play, [home, away], "finish its game")
    for each in (home, away):
        if busy := running_scenario_of(play.campaign, each.id):
            raise Refusal(f"{each.name} is in another game, {busy.fixture}. That has to end first.")
    make_rescue_if_due(play, record_unplanned(play, home, away))
    play.result(f"It was the fixture between {home.name} and {away.name}")
