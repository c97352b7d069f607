"""The leader and the Sergeants, and who takes over from a dead leader."""

from rules.actions import action, suggests
from rules.battle_companies.book import SERGEANTS
from rules.battle_companies.roster.company import Company, company_of, living
from rules.battle_companies.roster.model import Fighter, require_alive
from rules.campaign import Campaign
from rules.controls import Menu, Offer, Pick, call
from rules.lookup import model_named, own_first
from rules.play import Options, Play
from rules.refusal import Refusal
from rules.report import fact, warning
from rules.rights import require_player

SUCCEEDS = "succeeds "  # how the purpose of the choice of an heir starts. It goes on with the old leader's id


def heroes_of_rank(campaign: Campaign, company: Company, rank: str) -> list[Fighter]:
    """The company's living Heroes of a rank. An empty `rank` gives those who hold none."""
    return [fighter for fighter in living(campaign, company) if fighter.is_hero and fighter.rank == rank]


def heirs(campaign: Campaign, company: Company) -> list[Fighter]:
    """Who may take over a company with no leader: a Sergeant or, where none is left, any Hero."""
    if heroes_of_rank(campaign, company, "leader"):
        return []
    return heroes_of_rank(campaign, company, "sergeant") or heroes_of_rank(campaign, company, "")


def ask_who_leads(play: Play, company: Company) -> None:
    """The choice is among those who were heirs when the command fell vacant, while any of them is left."""
    question, able = fact("To choose", f"Who now leads {company.name}?"), heirs(play.campaign, company)
    candidates = [hero for hero in able if hero.find_question(f"{SUCCEEDS}{company.last_leader}")] or able
    if candidates and question not in play.steps:
        play.say(question)
        play.offer(
            *(
                Offer(
                    label=f"{h.name} leads",
                    call=call("company succession", name=h.id),
                    primary=True,
                    repeatable=True,
                )
                for h in candidates[:10]
            )
        )


@action("company succession")
def take_command(play: Play, *, name: int) -> None:
    hero = model_named(play, Fighter, name)
    require_player(play, hero)
    company = company_of(play.campaign, hero)
    if hero not in heirs(play.campaign, company):
        raise Refusal("That choice is already settled. /company edit changes the leader.")
    if asked := hero.find_question(f"{SUCCEEDS}{company.last_leader}"):
        play.decide(hero, asked.purpose, pick="yes")
    else:  # The player doesn't wait for the end of the scenario in which the leader fell.
        play.put(hero.but(rank="leader"))
        offer_sergeancy(play, company)
    play.result(f"{hero.name} now leads {company.name}", "good")


def offer_sergeancy(play: Play, company: Company) -> None:
    """With fewer than two Sergeants, a company may raise another of its Heroes."""
    others = heroes_of_rank(play.campaign, company, "")
    has_vacancy = len(heroes_of_rank(play.campaign, company, "sergeant")) < SERGEANTS
    if others and has_vacancy and not heirs(play.campaign, company):
        picks = tuple(Pick(label=other.name, value=other.id) for other in others)
        label = f"{company.name} may raise a Hero to Sergeant"
        play.offer(Menu(label=label, call=call("roster promote"), option="name", picks=picks))


def appoint_leader(play: Play, hero: Fighter) -> None:
    """Make a Hero the leader. Whoever led until now steps down to Sergeant."""
    for leader in heroes_of_rank(play.campaign, company_of(play.campaign, hero), "leader"):
        if leader.id != hero.id:
            play.put(leader.but(rank="sergeant"))
    play.put(hero.but(rank="leader"))


def require_living_hero(fighter: Fighter) -> None:
    require_alive(fighter)
    if not fighter.is_hero:
        raise Refusal(
            f"Only a Hero can hold a rank, and {fighter.name} is a Warrior. /roster advance records a "
            "Warrior's promotion, and /roster edit changes its kind."
        )


def warn_of_extra_sergeants(play: Play, company: Company) -> None:
    if (count := len(heroes_of_rank(play.campaign, company, "sergeant"))) > SERGEANTS:
        line = warning(f"{company.name} has {count} Sergeants, and a company normally has {SERGEANTS}.")
        if line not in play.steps:
            play.say(line)


@suggests("hero")
def hero_names(play: Play, options: Options) -> list[str]:
    company = play.campaign.find(Company, str(options.get("company", "")))
    heroes = [f for f in play.campaign.all(Fighter) if f.is_hero and f.status != "dead"]
    heroes = [hero for hero in heroes if company is None or hero.company == company.id]
    return [hero.name for hero in own_first(play, heroes)]
