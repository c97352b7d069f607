"""The models as players read them: a datacard, and the roster's lines."""

import re
from collections import Counter, defaultdict

from rules.battle_companies.book import WOUNDS, find_imported_table
from rules.battle_companies.injury.casualty import remind_of_roll
from rules.battle_companies.progression.rolls import remind_of_owed
from rules.battle_companies.roster.company import Company, company_of
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.rating import rating, worth
from rules.battle_companies.roster.succession import ask_who_leads, heirs
from rules.names import fold, listed
from rules.play import Play
from rules.report import Fact, fact, heading, note, warning

_NEEDS_TWO_ARMS = re.compile(r"shield|bow\b|two.handed|\bpike\b")


def datacard(play: Play, fighter: Fighter) -> None:
    company = company_of(play.campaign, fighter)
    play.say(note(" · ".join(filter(None, [*_summary(fighter), fighter.profile, company.name]))))
    if stats := [f"{label} {value}" for label, value in fighter.stats().items() if value]:
        play.say(fact("Plays with", " · ".join(stats)))
    for name, count in Counter(fighter.conditions).items():
        play.say(fact(f"{name} ×{count}" if count > 1 else name, WOUNDS[name]))
    lists = {
        "Wargear": [item.name for item in fighter.items],
        "Special rules": [*fighter.innate_rules, *fighter.special_rules],
        "Increases": [f"{stat} +{count}" for stat, count in Counter(fighter.increases).items()],
    }
    play.say(*(fact(label, "; ".join(names)) for label, names in lists.items() if names))
    unusable = [item.name for item in fighter.items if _NEEDS_TWO_ARMS.search(fold(item.name))]
    if unusable and "Arm Wound" in fighter.conditions:
        play.say(warning(f"The Arm Wound rules out: {listed(unusable)}."))
    if fighter.path:
        path = find_imported_table(play, "path", fighter.path)
        play.say(fact("Path", path.label if path else fighter.path))
    say_outstanding(play, fighter)
    if fighter in heirs(play.campaign, company):
        ask_who_leads(play, company)


def say_outstanding(play: Play, fighter: Fighter) -> None:
    if fighter.status != "dead":
        remind_of_roll(play, fighter)
        for owed in fighter.owed:
            remind_of_owed(play, fighter, owed)


def _summary(fighter: Fighter) -> list[str]:
    points = "" if fighter.points is None else f"{worth(fighter)} points"
    return [fighter.title, fighter.status, f"{fighter.xp} XP", points]


def roster_line(fighter: Fighter) -> Fact:
    marks = []
    if fighter.unsettled:
        marks.append("to roll an injury")
    if fighter.owed:
        marks.append("owed an advance")
    return fact(fighter.name, " · ".join(filter(None, [*_summary(fighter), *fighter.conditions, *marks])))


def fighters_by_company(play: Play) -> dict[int, list[Fighter]]:
    fighters = defaultdict(list)
    for fighter in play.campaign.all(Fighter):
        fighters[fighter.company].append(fighter)
    return fighters


def roster(play: Play) -> None:
    fighters = fighters_by_company(play)
    for company in play.campaign.all(Company):
        own = [fighter for fighter in fighters[company.id] if fighter.status != "dead"]
        play.say(
            heading(f"{company.name} · rating {rating(own)} · {company.influence} Influence"),
            *map(roster_line, own),
        )
        if all(fighter.rank != "leader" for fighter in own):
            ask_who_leads(play, company)
