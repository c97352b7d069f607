"""Keeping the companies by hand: /company add, edit and remove."""

from rules.actions import action, suggests
from rules.battle_companies.roster.company import Company, afresh, company_named, members, require_owner
from rules.battle_companies.roster.edits import found
from rules.battle_companies.roster.fields import table_name, table_names
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.succession import (
    appoint_leader,
    count_sergeants,
    ranked,
    require_officer_material,
)
from rules.battle_companies.scenario.state import Scenario
from rules.controls import Offer, call
from rules.lookup import model_named, models_named
from rules.names import clean_name, counted, tidy
from rules.parsing import MAX_TEXT, is_nothing
from rules.play import Options, Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import fact, note
from rules.rights import require_master


@action("company add", may_start_campaign=True)
def add(play: Play, *, name: str, player: int | None = None, influence: int = 0) -> None:
    if player not in (None, play.actor.id):
        require_master(play, "add a company for someone else")
    if influence < 0:
        raise Refusal("Influence is never below zero.")
    player = player or play.actor.id
    company = play.put(found(play, _free_name(play, name), player).but(influence=influence), quietly=True)
    if not play.call.then:
        play.say(
            fact("Player", players=(player,)),
            fact("Influence", str(influence)),
            note("Next: /roster add its models. The first Hero leads, and the next two are its Sergeants."),
        )
    play.result(f"{company.name} is founded", "good")


def _free_name(play: Play, typed: str, own: Company | None = None) -> str:
    name = clean_name(typed, "A company's name")
    if (other := play.campaign.find(Company, name)) and other != own:
        raise Refusal(f"There is already a company called {other.name}. Pick another name.")
    return name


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
            name=before.name if name is None else _free_name(play, name, before),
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
        _rewrite_sides(play, before, name=after.name)
    if leader is not None:
        appoint_leader(play, _officer(model_named(play, Fighter, leader, option="leader"), after))
    if sergeants is not None:
        _appoint_sergeants(play, after, models_named(play, Fighter, sergeants))
    if leader is not None or sergeants is not None:
        count_sergeants(play, after)
    if not play.changes():
        raise Refusal(f"That changes nothing about {before.name}. For its Influence, use /company influence.")
    play.result(f"{after.name} edited")


def _officer(fighter: Fighter, company: Company) -> Fighter:
    if fighter.company != company.id:
        raise Refusal(
            f"{fighter.name} isn't in {company.name}. /roster edit moves a model between companies."
        )
    require_officer_material(fighter)
    return fighter


def _appoint_sergeants(play: Play, company: Company, named: list[Fighter]) -> None:
    for sergeant in ranked(play.campaign, company, "sergeant"):
        if sergeant not in named:
            play.put(sergeant.but(rank=""))
    for hero in named:
        if hero.rank == "leader":
            raise Refusal(f"{hero.name} leads the company. Name another leader as well.")
        play.put(_officer(afresh(play, hero), company).but(rank="sergeant"))


def _rewrite_sides(play: Play, own: Company, **changes: str | None) -> None:
    for game in play.campaign.all(Scenario):
        if any(side.company == own.id for side in game.sides):
            play.put(game.but(sides=[s.but(**changes) if s.company == own.id else s for s in game.sides]))


@action("company remove")
def remove(play: Play, *, company: Ref, with_models: bool = False) -> None:
    gone = company_named(play, company)
    require_owner(play, gone)
    if gone.scenario:
        cancel = call("scenario cancel", scenario=gone.scenario).before(play.call.given(with_models=True))
        raise Refusal(
            f"{gone.name} is in a game.",
            Offer(label="Cancel it, and remove the company and its models", call=cancel),
        )
    fighters = members(play.campaign, gone)
    if fighters and not with_models:
        raise Refusal(
            f"{gone.name} has {counted(len(fighters), 'model')}, the fallen included. /roster edit moves one "
            "to another company.",
            Offer(label="Remove its models too", call=play.call.given(with_models=True)),
        )
    # Officers last, so that nobody succeeds a leader on the way out.
    for fighter in sorted(fighters, key=lambda fighter: ("", "sergeant", "leader").index(fighter.rank)):
        said = len(play.steps)
        play.run(call("roster remove", name=fighter.id))
        del play.steps[said:]
    _rewrite_sides(play, gone, company=None)
    play.remove(gone)
    play.say(note("Its opponents keep their results."))
    play.result(f"{gone.name} is removed" + (f", with {counted(len(fighters), 'model')}" if fighters else ""))


@suggests("reinforcement chart")
def chart_names(play: Play, options: Options) -> list[str]:
    return table_names(play.campaign, "reinforcements")
