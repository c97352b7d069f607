"""/company standings: the league table."""

from rules.actions import action
from rules.battle_companies.roster.company import Company
from rules.battle_companies.roster.datacard import fighters_by_company
from rules.battle_companies.roster.rating import rating
from rules.battle_companies.scenario.state import open_scenarios
from rules.play import Play
from rules.report import fact, heading, note


def results_line(company: Company) -> str:
    return f"played {company.played} · won {company.won} · drawn {company.drawn} · lost {company.lost}"


@action("company standings", read_only=True)
def standings(play: Play) -> None:
    overview(play)
    play.result(f"Standings: {play.campaign.settings.name}")


def overview(play: Play) -> None:
    """The book has no league points, so the order is by wins, draws, fewest losses and then rating."""
    fighters = fighters_by_company(play)
    companies = sorted(
        play.campaign.all(Company), key=lambda c: (-c.won, -c.drawn, c.lost, -rating(fighters[c.id]))
    )
    if not companies:
        play.say(note("There is no company yet. /company add founds one."))
    for place, company in enumerate(companies, 1):
        own = fighters[company.id]
        fallen = sum(fighter.status == "dead" for fighter in own)
        strength = f"rating {rating(own)} · Influence {company.influence} · fallen {fallen}"
        play.say(fact(f"{place}) {company.name}", results_line(company)), note(strength))
    if scenarios := open_scenarios(play):
        play.say(
            heading("Games"), *(fact(scenario.status.title(), scenario.fixture) for scenario in scenarios)
        )
