"""Which company a new or transferred model joins, and what it starts with there."""

from collections.abc import Mapping

from rules import bylines
from rules.battle_companies.book import SERGEANTS
from rules.battle_companies.roster.company import (
    Company,
    company_of,
    create_company,
    members,
    require_owner,
    similar_companies,
)
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.state import running_scenario_of
from rules.controls import Offer, call
from rules.fields import PLAYER
from rules.names import clean_name, quoted
from rules.parsing import is_nothing
from rules.play import Origin, Play
from rules.refusal import Refusal
from rules.report import note
from rules.rights import is_among

# The commands in which a person types a company's name, with the option that holds it. A file's names are
# taken as they stand.
_TYPED_IN = {Origin.ADD: "company", Origin.EDIT: "value"}


def enlist(play: Play, fighter: Fighter, typed: Mapping[str, str], origin: Origin) -> Fighter:
    """Put a new model in the company named, or else in its player's, which is founded if there is none."""
    if "player" in typed:
        fighter = PLAYER.write(play, fighter, typed["player"], origin)
    named = typed.get("company", "")
    company = (
        _own_company(play, fighter) if is_nothing(named) else company_to_join(play, named, fighter, origin)
    )
    play.about(company)
    fighter = fighter.but(company=company.id, player=company.player)
    # Any other model that is added during a game was on the table all along.
    if origin is Origin.RECRUITMENT:
        fighter = sit_out_running_game(play, fighter, company)
    return commission(play, fighter) if fighter.is_hero else fighter


def sit_out_running_game(play: Play, recruit: Fighter, company: Company) -> Fighter:
    scenario = running_scenario_of(play.campaign, company.id)
    return recruit.but(joined_during=scenario.id, joined_at=recruit.id) if scenario else recruit


def commission(play: Play, fighter: Fighter) -> Fighter:
    """Give a new Hero its rank and points. A company's first three have 1 Might, Will and Fate."""
    company = company_of(play.campaign, fighter)
    heroes = [
        each
        for each in members(play.campaign, company)
        if each.is_hero and not each.is_wanderer and each.id != fighter.id
    ]
    founder = len(heroes) <= SERGEANTS
    rank = "leader" if all(hero.status == "dead" for hero in heroes) else "sergeant" if founder else ""
    if fighter.printed and fighter.printed.hero:  # A born Hero has its profile's, and gains none.
        return fighter.but(rank=rank)
    return fighter.but(rank=rank, might=int(founder), will=int(founder), fate=1)


def company_to_join(play: Play, typed: str, fighter: Fighter, origin: Origin) -> Company:
    """The company of that name, which is made for the model's player if there is none."""
    if company := play.campaign.find(Company, typed):
        require_owner(play, company)
        play.about(company)
        return company
    name = clean_name(typed, "A company's name")
    joinable = [company for company in play.campaign.all(Company) if is_among(play, [company.player])]
    if (option := _TYPED_IN.get(origin)) and (likely := similar_companies(name, joinable)):
        new = call("company add", name=name, player=fighter.player).before(play.call)
        raise Refusal(
            f"No company is called {quoted(name)}. Pick the one you meant, or found it.",
            *(Offer(label=c.name, call=play.call.given(**{option: c.name}), primary=True) for c in likely),
            Offer(label=f"Found {name}", call=new),
        )
    return _create_on_the_way(play, name, fighter.player)


def _own_company(play: Play, fighter: Fighter) -> Company:
    player = fighter.player or play.actor.id
    own = [company for company in play.campaign.all(Company) if company.player == player]
    if len(own) > 1:
        offers = (Offer(label=company.name, call=play.call.given(company=company.name)) for company in own)
        raise Refusal(f"Which company does {fighter.name} join?", *offers)
    if own:
        return own[0]
    stem = bylines.company_of(play.actor.name if player == play.actor.id else fighter.name)
    name, count = stem, 1
    while play.campaign.find(Company, name):
        count += 1
        name = f"{stem} {count}"
    return _create_on_the_way(play, name, player)


def _create_on_the_way(play: Play, name: str, player: int | None) -> Company:
    with play.incidentally():
        company = create_company(play, name, player)
    play.aside(note(f"{name} is founded."))
    return company
