"""A player's company, and how a model comes to be in one."""

from collections.abc import Mapping

from rules.battle_companies.fighter import Fighter
from rules.campaign import Campaign
from rules.controls import Offer
from rules.fields import PLAYER, is_nothing
from rules.game import Options, suggests
from rules.names import MAX_NAME, clean_name, tidy
from rules.play import Play
from rules.records import Named, Sheet
from rules.refusal import Refusal
from rules.report import note
from rules.rights import is_among


class Company(Named):
    tag = "battle-companies.company"

    player: int | None = None
    influence: int = 0

    def sheet(self) -> Sheet:
        return {"Influence": str(self.influence)}


def company_of(campaign: Campaign, fighter: Fighter) -> Company:
    company = campaign.get(Company, fighter.company)
    assert company, "every model is in a company"
    return company


def enlist(play: Play, fighter: Fighter, typed: Mapping[str, str]) -> Fighter:
    """A Hero starts with 1 Fate. With no company named, a model joins its player's, made if need be."""
    if "player" in typed:
        fighter = PLAYER.write(play, fighter, typed["player"])
    named = typed.get("company", "")
    company = _own_company(play, fighter) if is_nothing(named) else company_to_join(play, named, fighter)
    play.about(company)
    return fighter.but(company=company.id, player=company.player, fate=int(fighter.kind == "hero"))


def company_to_join(play: Play, typed: str, fighter: Fighter) -> Company:
    """The company of that name, which is made for the model's player if there is none."""
    company = play.campaign.find(Company, typed)
    if company is None:
        return _found(play, clean_name(typed, "A company's name"), fighter.player)
    if not is_among(play, [company.player]):
        raise Refusal(f"{company.name} is another player's company. Ask them or a Campaign Master.")
    play.about(company)
    return company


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
    return _found(play, name, player)


def _found(play: Play, name: str, player: int | None) -> Company:
    with play.incidentally():
        company = play.put(Company(id=play.new_id(), name=name, player=player))
    play.aside(note(f"{name} is founded."))
    return company


@suggests("company")
def company_names(play: Play, options: Options) -> list[str]:
    return [c.name for c in sorted(play.campaign.all(Company), key=lambda c: c.player != play.actor.id)]
