"""/company edit: a company's name, player, officers, chart and record."""

from rules.actions import action, suggests
from rules.battle_companies.roster.company import (
    Company,
    company_named,
    members,
    reload,
    require_free_name,
    require_owner,
)
from rules.battle_companies.roster.fields import table_name, table_names
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.succession import (
    appoint_leader,
    heroes_of_rank,
    require_living_hero,
    warn_of_extra_sergeants,
)
from rules.battle_companies.scenario.state import rewrite_sides
from rules.lookup import model_named, models_named
from rules.names import tidy
from rules.parsing import MAX_TEXT, is_nothing
from rules.play import Options, Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import fact


@action("company edit")
def edit(
    play: Play,
    *,
    company: Ref | None = None,
    name: str | None = None,
    player: int | None = None,
    leader: Ref | None = None,
    sergeants: str | None = None,
    chart: str | None = None,
    won: int | None = None,
    drawn: int | None = None,
    lost: int | None = None,
    notes: str | None = None,
) -> None:
    before = company_named(play, company)
    require_owner(play, before)
    record = {key: n for key, n in {"won": won, "drawn": drawn, "lost": lost}.items() if n is not None}
    if any(count < 0 for count in record.values()):
        raise Refusal("A count of games is never below zero.")
    if notes and len(tidy(notes)) > MAX_TEXT:
        raise Refusal(f"Notes can have at most {MAX_TEXT} characters.")
    after = play.put(
        before.but(
            **record,
            name=before.name if name is None else require_free_name(play, name, before),
            player=player or before.player,
            chart=before.chart if chart is None else table_name(play, "reinforcements", chart),
            notes=before.notes if notes is None else "" if is_nothing(notes) else tidy(notes),
        )
    )
    if player and player != before.player:
        play.say(fact("Player, of its models too", players=(player,)))
        for fighter in members(play.campaign, before):
            if fighter.player == before.player:
                play.put(fighter.but(player=player))
    if after.name != before.name:
        rewrite_sides(play, before, name=after.name)
    if leader is not None:
        appoint_leader(play, _require_officer(model_named(play, Fighter, leader, option="leader"), after))
    if sergeants is not None:
        _appoint_sergeants(play, after, models_named(play, Fighter, sergeants))
    if leader is not None or sergeants is not None:
        warn_of_extra_sergeants(play, after)
    if not play.changes():
        raise Refusal(f"That changes nothing about {before.name}. For its Influence, use /company influence.")
    play.result(f"{after.name} edited")


def _require_officer(fighter: Fighter, company: Company) -> Fighter:
    if fighter.company != company.id:
        raise Refusal(
            f"{fighter.name} isn't in {company.name}. /roster edit moves a model between companies."
        )
    require_living_hero(fighter)
    return fighter


def _appoint_sergeants(play: Play, company: Company, named: list[Fighter]) -> None:
    for sergeant in heroes_of_rank(play.campaign, company, "sergeant"):
        if sergeant not in named:
            play.put(sergeant.but(rank=""))
    for hero in named:
        if hero.rank == "leader":
            raise Refusal(f"{hero.name} leads the company. Name another leader as well.")
        play.put(_require_officer(reload(play, hero), company).but(rank="sergeant"))


@suggests("reinforcement chart")
def chart_names(play: Play, options: Options) -> list[str]:
    return table_names(play.campaign, "reinforcements")
