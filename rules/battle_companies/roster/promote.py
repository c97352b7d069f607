"""/roster promote: raising a Hero to Sergeant, or taking the promotion that a Warrior is owed."""

from rules.actions import action
from rules.battle_companies.roster.company import company_of
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.succession import require_living_hero, warn_of_extra_sergeants
from rules.controls import call
from rules.lookup import model_named
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.rights import require_player


@action("roster promote")
def promote(play: Play, *, name: Ref) -> None:
    hero = model_named(play, Fighter, name)
    require_player(play, hero)
    if any(owed.kind == "promotion" for owed in hero.owed):
        play.run(call("roster advance", name=hero.id, owed="Promotion"))
        return
    require_living_hero(hero)
    if hero.rank:
        raise Refusal(f"{hero.name} is already {hero.title}. /company edit changes the leader.")
    play.put(hero.but(rank="sergeant"))
    company = company_of(play.campaign, hero)
    warn_of_extra_sergeants(play, company)
    play.result(f"{hero.name} is now a Sergeant of {company.name}", "good")
