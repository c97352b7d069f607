"""/season forfeit: giving up a fixture. It gives the opponent the points, and nobody any XP or Influence."""

from rules.actions import action
from rules.battle_companies.campaign.season.fixtures import Fixture, list_owed
from rules.battle_companies.campaign.season.state import (
    Forfeit,
    list_players,
    name_entrants,
    require_open_season,
)
from rules.battle_companies.roster.company import Company, require_own_company
from rules.controls import Offer
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import note


@action("season forfeit")
def forfeit(play: Play, *, company: Ref | None = None, in_round: int | None = None) -> None:
    """`in_round` comes from a button, and is the id of the round whose game is meant."""
    season = require_open_season(play)
    own, names = require_own_company(play, company), name_entrants(play.campaign, season)
    owed = [each for each in list_owed(play.campaign, season, own.id) if in_round in (None, each.round.id)]
    if not owed:
        raise Refusal(f"{own.name} has no such game to play. /season show has the fixtures.")
    if len(owed) > 1:
        offers = (
            Offer(
                label=f"Round {fixture.round.number}, against {names[fixture.find_opponent(own.id)]}",
                call=play.call.given(company=own.id, in_round=fixture.round.id),
            )
            for fixture in owed
        )
        raise Refusal(f"Which of {own.name}'s games is forfeited?", *offers)
    (fixture,) = owed
    record_forfeit(play, fixture, own)
    winner = names[fixture.find_opponent(own.id)]
    play.say(note(f"It is a win for {winner} in the table, with no XP or Influence."))
    play.result(f"{own.name}'s game in round {fixture.round.number} is forfeited")


def record_forfeit(play: Play, fixture: Fixture, company: Company) -> None:
    play.about(fixture.round, company)
    play.put(Forfeit(id=play.new_id(), round=fixture.round.id, company=company.id))
    play.summon(*list_players(play.campaign, fixture.find_opponent(company.id)))
    if fixture.scenario:
        play.aside(
            note(
                f"{fixture.scenario.fixture} is still {fixture.scenario.status}. If it is finished, its "
                "result counts instead. /scenario cancel calls it off."
            )
        )
