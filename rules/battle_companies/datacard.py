"""The companies as players read them."""

from collections import Counter

from rules.battle_companies.book import WOUNDS
from rules.battle_companies.company import Company, company_of
from rules.battle_companies.fighter import Fighter
from rules.play import Play
from rules.report import fact, heading, note


def datacard(play: Play, fighter: Fighter) -> None:
    play.say(note(" · ".join([*_summary(fighter), company_of(play.campaign, fighter).name])))
    if stats := [f"{label} {value}" for label, value in fighter.stats().items() if value]:
        play.say(fact("Plays with", " · ".join(stats)))
    for name, count in Counter(fighter.conditions).items():
        play.say(fact(f"{name} ×{count}" if count > 1 else name, WOUNDS[name]))
    if fighter.items:
        play.say(fact("Wargear", "; ".join(item.name for item in fighter.items)))


def roster(play: Play) -> None:
    living = [fighter for fighter in play.campaign.all(Fighter) if fighter.status != "dead"]
    for company in play.campaign.all(Company):
        play.say(heading(f"{company.name} · {company.influence} Influence"))
        play.say(
            *(
                fact(f.name, " · ".join([*_summary(f), *f.conditions]))
                for f in living
                if f.company == company.id
            )
        )


def overview(play: Play) -> None:
    for company in play.campaign.all(Company):
        play.say(fact(company.name, f"{company.influence} Influence"))


def _summary(fighter: Fighter) -> list[str]:
    return [fighter.kind.title(), fighter.status, f"{fighter.xp} XP"]
