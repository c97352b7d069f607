"""/company edit: a company's name, player, officers, army, chart and record."""

from rules.actions import action, suggests
from rules.battle_companies.content import army_named
from rules.battle_companies.roster.company import (
    Company,
    members,
    reload,
    require_free_name,
    require_own_company,
)
from rules.battle_companies.roster.company.army import army_of
from rules.battle_companies.roster.company.reinforce import find_own_chart
from rules.battle_companies.roster.fields import table_name, table_names
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.succession import (
    appoint_leader,
    heroes_of_rank,
    require_living_hero,
    warn_of_extra_sergeants,
)
from rules.battle_companies.roster.wargear.loadout import copy_from_army
from rules.battle_companies.scenario.state import rewrite_sides
from rules.lookup import model_named, models_named
from rules.names import tidy
from rules.parsing import MAX_TEXT, is_nothing
from rules.play import Options, Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import fact, note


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
    army: str | None = None,
) -> None:
    before = require_own_company(play, company)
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
    if army is not None:
        after = _change_army(play, after, army)
    if player and player != before.player:
        play.say(fact("Player, of its models too", players=(player,)))
        for fighter in members(play.campaign, before):
            if fighter.player == before.player:
                play.put(fighter.but(player=player))
    if after.name != before.name:
        rewrite_sides(play, before, name=after.name)
    play.close_edit()  # All of that holds even if one of the officers proves to have been dead.
    if leader is not None:
        appoint_leader(play, _require_officer(model_named(play, Fighter, leader, option="leader"), after))
    if sergeants is not None:
        _appoint_sergeants(play, after, models_named(play, Fighter, sergeants))
    if leader is not None or sergeants is not None:
        warn_of_extra_sergeants(play, after)
    if not play.changes():
        raise Refusal(f"That changes nothing about {before.name}. For its Influence, use /company influence.")
    play.result(f"{after.name} edited")


def _change_army(play: Play, company: Company, typed: str) -> Company:
    """The company's models stay as they are. Its army decides what it recruits and buys from now on."""
    old, new = (
        army_of(play.campaign, company),
        None if is_nothing(typed) else army_named(play.campaign, typed, play.call),
    )
    if old == new:
        return company
    if any(not roll.is_settled for roll in company.recruitments):
        raise Refusal(f"{company.name} has a recruit to choose first. /company show has the buttons.")
    company = play.put(company.but(army=new.key if new else "", recruitments=()))
    play.say(fact("Army", new.name if new else "none"))
    for fighter in members(play.campaign, company):
        if fighter.has_rated_gear and fighter.status != "dead":
            play.put(copy_from_army(fighter, new))
    if new and (chart := find_own_chart(play, company)):
        play.say(note(f"It still recruits on your own chart, {chart.title}."))
    return company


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
