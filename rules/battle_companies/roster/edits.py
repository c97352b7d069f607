"""How a model comes to be in a company, and what else changes when its sheet is edited by hand."""

from collections.abc import Mapping

from rules.battle_companies.book import COMPANY_SIZE, SERGEANTS
from rules.battle_companies.injury.consequences import settled
from rules.battle_companies.progression.experience import rolls_between
from rules.battle_companies.roster.company import (
    MAX_COMPANIES,
    Company,
    company_of,
    living,
    members,
    mistaken_for,
    require_owner,
)
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.succession import appoint_leader, count_sergeants, ranked, succession
from rules.battle_companies.scenario.outing import Outing
from rules.battle_companies.scenario.state import Scenario, game_of, rerate
from rules.controls import Offer, call
from rules.fields import PLAYER
from rules.names import MAX_NAME, clean_name, counted, quoted, tidy
from rules.parsing import is_nothing
from rules.play import Origin, Play
from rules.refusal import Refusal
from rules.report import note, warning
from rules.rights import is_among

# The commands in which a person types a company's name, with the option that holds it. A file's names are
# taken as they stand.
_TYPED_IN = {Origin.ADD: "company", Origin.EDIT: "value"}


def enlist(play: Play, fighter: Fighter, typed: Mapping[str, str], origin: Origin) -> Fighter:
    """With no company named, a model joins its player's, made if need be."""
    if "player" in typed:
        fighter = PLAYER.write(play, fighter, typed["player"], origin)
    named = typed.get("company", "")
    company = (
        _own_company(play, fighter) if is_nothing(named) else company_to_join(play, named, fighter, origin)
    )
    play.about(company)
    fighter = fighter.but(company=company.id, player=company.player)
    game = game_of(play.campaign, company)
    # Any other model that is added during a game was on the table all along.
    if game and game.status == "running" and origin is Origin.RECRUITMENT:
        fighter = fighter.but(outing=Outing(scenario=game.id, at=play.now, absent="joined after it began"))
    if not fighter.is_hero:
        return fighter
    # A company starts with a leader and two Sergeants, each with 1 Might, Will and Fate.
    heroes = [member for member in members(play.campaign, company) if member.is_hero]
    founder = len(heroes) <= SERGEANTS
    rank = "leader" if all(hero.status == "dead" for hero in heroes) else "sergeant" if founder else ""
    return fighter.but(rank=rank, might=int(founder), will=int(founder), fate=1)


def company_to_join(play: Play, typed: str, fighter: Fighter, origin: Origin) -> Company:
    """The company of that name, which is made for the model's player if there is none."""
    if company := play.campaign.find(Company, typed):
        require_owner(play, company)
        play.about(company)
        return company
    name = clean_name(typed, "A company's name")
    joinable = [company for company in play.campaign.all(Company) if is_among(play, [company.player])]
    if (option := _TYPED_IN.get(origin)) and (likely := mistaken_for(name, joinable)):
        new = call("company add", name=name, player=fighter.player).before(play.call)
        raise Refusal(
            f"No company is called {quoted(name)}. Pick the one you meant, or found it.",
            *(Offer(label=c.name, call=play.call.given(**{option: c.name}), primary=True) for c in likely),
            Offer(label=f"Found {name}", call=new),
        )
    return _found_in_passing(play, name, fighter.player)


def _own_company(play: Play, fighter: Fighter) -> Company:
    player = fighter.player or play.actor.id
    own = [company for company in play.campaign.all(Company) if company.player == player]
    if len(own) > 1:
        offers = (Offer(label=company.name, call=play.call.given(company=company.name)) for company in own)
        raise Refusal(f"Which company does {fighter.name} join?", *offers)
    if own:
        return own[0]
    stem = tidy(play.actor.name if player == play.actor.id else fighter.name)[: MAX_NAME - 15]
    name, count = f"{stem}'s Company", 1
    while play.campaign.find(Company, name):
        count += 1
        name = f"{stem}'s Company {count}"
    return _found_in_passing(play, name, player)


def found(play: Play, name: str, player: int | None) -> Company:
    if len(play.campaign.all(Company)) >= MAX_COMPANIES:
        raise Refusal(f"A campaign holds at most {MAX_COMPANIES} companies. /company remove makes room.")
    play.fix_game()
    return play.put(Company(id=play.new_id(), name=name, player=player))


def _found_in_passing(play: Play, name: str, player: int | None) -> Company:
    with play.incidentally():
        company = found(play, name, player)
    play.aside(note(f"{name} is founded."))
    return company


def edited(play: Play, before: Fighter | None, after: Fighter | None, origin: Origin) -> None:
    if before == after:
        return
    if after:
        after = play.put(_in_step(play, before, after))
        company = company_of(play.campaign, after)
        if after.rank == "leader":
            appoint_leader(play, after)
        if after.rank and (before is None or before.rank != after.rank):
            count_sergeants(play, company)
        joins = before is None or before.company != after.company or before.status == "dead"
        if joins and after.status != "dead" and (size := len(living(play.campaign, company))) > COMPANY_SIZE:
            play.say(
                warning(f"{company.name} has {size} models, and a company normally stops at {COMPANY_SIZE}.")
            )
    rerate(play, before, after)
    if before is None:
        return
    gone = after is None or after.company != before.company
    if before.rank and (gone or (after and after.status == "dead")):
        succession(play, company_of(play.campaign, before))
    if after is None:
        for game in play.campaign.all(Scenario):
            if game.rescue == before.id:
                play.put(game.but(rescue=None))
    elif origin is Origin.EDIT:
        _offer_progression(play, before, after)


def _in_step(play: Play, before: Fighter | None, after: Fighter) -> Fighter:
    """The model without whatever the edit has made impossible."""
    if after.status == "dead" or not after.is_hero:
        after = after.but(rank="")
    if before is None or before.status != after.status:
        after = settled(play, after).but(lost_since=play.number if after.status == "lost" else 0)
    if before is None:
        return after
    if before.status == "dead" and after.status != "dead":
        after = after.but(outing=_survived(after.outing), last_outing=_survived(after.last_outing))
    if before.kind != after.kind and after.last_outing:
        after = after.but(last_outing=after.last_outing.but(made_hero=False))
    if before.company != after.company:
        company = company_of(play.campaign, after)
        if before.rank == after.rank and len(ranked(play.campaign, company, "leader")) > 1:
            after = after.but(rank="")
        if after.outing and not after.outing.unsettled:
            after = after.but(outing=None)
    return after


def _survived(outing: Outing | None) -> Outing | None:
    """A death that is overruled no longer costs the model that game's XP."""
    return outing.but(injury="Overruled") if outing and outing.fatal else outing


def _offer_progression(play: Play, before: Fighter, after: Fighter) -> None:
    """An edit may be a correction or a scenario's bonus XP, and only the bonus earns a roll."""
    rolls = rolls_between(before.xp, after.xp)
    if rolls > 0 and after.status != "dead":
        owe = call("roster edit", name=after.id, field="owed", value="; ".join(["+Progression roll"] * rolls))
        play.offer(Offer(label=f"This XP earns {counted(rolls, 'progression roll')}", call=owe))
