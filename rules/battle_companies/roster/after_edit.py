"""What else changes when a model is added, edited or removed by hand."""

from rules.battle_companies.campaign.bounties import settle_bounties
from rules.battle_companies.injury.consequences import drop_open_injury
from rules.battle_companies.progression.experience import rolls_between
from rules.battle_companies.roster.company import company_of
from rules.battle_companies.roster.company.army import army_of_model, warn_of_size
from rules.battle_companies.roster.joining import commission
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.succession import (
    appoint_leader,
    fill_command,
    heroes_of_rank,
    warn_of_extra_sergeants,
)
from rules.battle_companies.roster.upkeep import lose_creatures
from rules.battle_companies.roster.wargear.loadout import copy_from_army
from rules.battle_companies.scenario.outing import Outing
from rules.battle_companies.scenario.state import Scenario, rerate
from rules.controls import Offer, call
from rules.names import counted
from rules.play import Origin, Play


def edited(play: Play, before: Fighter | None, after: Fighter | None, origin: Origin) -> None:
    if before == after:
        return
    if after:
        if before and before.kind != after.kind and origin is Origin.EDIT:
            after = _correct_kind(play, after)
        after = play.put(_make_consistent(play, before, after))
        company = company_of(play.campaign, after)
        if after.rank == "leader":
            appoint_leader(play, after)
        if after.rank and (before is None or before.rank != after.rank):
            warn_of_extra_sergeants(play, company)
        joins = before is None or before.company != after.company or before.status == "dead"
        if joins and after.status != "dead" and not after.is_creature:
            warn_of_size(play, company)
    rerate(play, before, after)
    if before is None:
        return
    if after and before.status != after.status:
        settle_bounties(play, after)
    gone = after is None or after.company != before.company
    if after is None or (after.status == "dead" and before.status != "dead"):
        lose_creatures(play, company_of(play.campaign, before))
    if before.rank and (gone or (after and after.status == "dead")):
        fill_command(play, company_of(play.campaign, before))
    if after is None:
        for scenario in play.campaign.all(Scenario):
            if scenario.rescue == before.id:
                play.put(scenario.but(rescue=None))
    elif origin is Origin.EDIT:
        _offer_progression(play, before, after)


def _correct_kind(play: Play, fighter: Fighter) -> Fighter:
    """Give a model whose kind was corrected what it would have had if it had been added as that kind."""
    has_heroics = fighter.might or fighter.will or fighter.fate
    if fighter.is_hero and not has_heroics:
        return commission(play, fighter)
    if not fighter.is_hero and not fighter.xp:
        return fighter.but(might=0, will=0, fate=0)
    return fighter


def _make_consistent(play: Play, before: Fighter | None, after: Fighter) -> Fighter:
    """Take from an edited model whatever the edit has made impossible, such as a dead Hero's rank."""
    if after.status == "dead" or not after.is_hero:
        after = after.but(rank="")
    if after.has_rated_gear:
        after = copy_from_army(after, army_of_model(play.campaign, after))
    if before is None or before.status != after.status:
        after = drop_open_injury(play, after).but(lost_since=play.number if after.status == "lost" else 0)
    if before is None:
        return after
    if before.status == "dead" and after.status != "dead":
        after = after.with_outings([_overrule_death(outing) for outing in after.outings])
    if before.kind != after.kind:
        after = after.with_outings([outing.but(made_hero=False) for outing in after.outings])
    if before.company != after.company:
        company = company_of(play.campaign, after)
        if before.rank == after.rank and len(heroes_of_rank(play.campaign, company, "leader")) > 1:
            after = after.but(rank="")
        if after.outing and not after.outing.unsettled:
            after = after.but(outing=None)
    return after


def _overrule_death(outing: Outing) -> Outing:
    """A death that is overruled no longer costs the model that game's XP."""
    return outing.but(injury="Overruled") if outing.fatal else outing


def _offer_progression(play: Play, before: Fighter, after: Fighter) -> None:
    """An edit may be a correction or a scenario's bonus XP, and only the bonus earns a roll."""
    rolls = rolls_between(before.xp, after.xp)
    if rolls > 0 and after.status != "dead":
        owe = call("roster edit", name=after.id, field="owed", value="; ".join(["+Progression roll"] * rolls))
        play.offer(Offer(label=f"This XP earns {counted(rolls, 'progression roll')}", call=owe))
