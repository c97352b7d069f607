"""The models and companies as players read them: datacards, /company show and the standings."""

import re
from collections import Counter, defaultdict

from rules.battle_companies.book import COMPANY_SIZE, WOUNDS, imported
from rules.battle_companies.briefing import open_games
from rules.battle_companies.company import Company, company_named, company_of, members
from rules.battle_companies.experience import remind
from rules.battle_companies.fighter import Fighter
from rules.battle_companies.influence import offer_recruit
from rules.battle_companies.injury import remind_of_roll
from rules.battle_companies.ranks import ask_who_leads, heirs
from rules.battle_companies.rating import rating, worth
from rules.battle_companies.scenario import game_of
from rules.choices import open_choices, put_to_player
from rules.game import action
from rules.names import counted, fold, listed
from rules.play import Play
from rules.records import Ref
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
        path = imported(play, "path", fighter.path)
        play.say(fact("Path", path.label if path else fighter.path))
    _outstanding(play, fighter)
    if fighter in heirs(play.campaign, company):
        ask_who_leads(play, company)


def _outstanding(play: Play, fighter: Fighter) -> None:
    if fighter.status != "dead":
        remind_of_roll(play, fighter)
        for owed in fighter.owed:
            remind(play, fighter, owed)


def _summary(fighter: Fighter) -> list[str]:
    points = "" if fighter.points is None else f"{worth(fighter)} points"
    return [fighter.title, fighter.status, f"{fighter.xp} XP", points]


def _line(fighter: Fighter) -> Fact:
    marks = ["to roll an injury" * bool(fighter.unsettled), "owed an advance" * bool(fighter.owed)]
    return fact(fighter.name, " · ".join(filter(None, [*_summary(fighter), *fighter.conditions, *marks])))


def _by_company(play: Play) -> dict[int, list[Fighter]]:
    fighters = defaultdict(list)
    for fighter in play.campaign.all(Fighter):
        fighters[fighter.company].append(fighter)
    return fighters


def roster(play: Play) -> None:
    fighters = _by_company(play)
    for company in play.campaign.all(Company):
        own = [fighter for fighter in fighters[company.id] if fighter.status != "dead"]
        play.say(
            heading(f"{company.name} · rating {rating(own)} · {company.influence} Influence"),
            *map(_line, own),
        )
        if all(fighter.rank != "leader" for fighter in own):
            ask_who_leads(play, company)


@action("company show", looks=True)
def show(play: Play, *, company: Ref | None = None) -> None:
    shown = company_named(play, company)
    everyone = members(play.campaign, shown)
    own = [fighter for fighter in everyone if fighter.status != "dead"]
    full = sum(map(worth, own))
    play.say(
        fact("Player", players=(shown.player,)) if shown.player else fact("Player", "anyone"),
        fact("Rating", f"{rating(own)}" + (f" ({full} at full strength)" if full != rating(own) else "")),
        fact("Influence", str(shown.influence)),
        fact("Record", _record(shown)),
    )
    if game := game_of(play.campaign, shown):
        play.say(fact(game.status.title(), game.fixture))
    if shown.chart:
        chart = imported(play, "reinforcements", shown.chart)
        play.say(fact("Reinforcement chart", chart.label if chart else shown.chart))
    if shown.notes:
        play.say(fact("Notes", shown.notes))
    in_order = sorted(own, key=lambda f: (f.rank != "leader", f.rank != "sergeant", not f.is_hero))
    play.say(heading(counted(len(own), "model")), *map(_line, in_order))
    if len(own) > COMPANY_SIZE:
        play.say(warning(f"A company normally stops at {COMPANY_SIZE} models."))
    if fallen := [fighter.name for fighter in everyone if fighter.status == "dead"]:
        play.say(fact("The fallen", ", ".join(fallen)))
    ask_who_leads(play, shown)
    for fighter in own:
        _outstanding(play, fighter)
        for choice in open_choices(play, fighter):
            put_to_player(play, choice)
    if roll := shown.reinforcement:
        play.say(fact("Last reinforcement roll", roll.result or str(roll.total)))
        offer_recruit(play, shown, roll)
    play.result(shown.name)


def _record(company: Company) -> str:
    return f"played {company.played} · won {company.won} · drawn {company.drawn} · lost {company.lost}"


@action("company standings", looks=True)
def standings(play: Play) -> None:
    overview(play)
    play.result(f"Standings: {play.campaign.settings.name}")


def overview(play: Play) -> None:
    """The book has no league points, so the order is by wins, draws, fewest losses and then rating."""
    fighters = _by_company(play)
    companies = sorted(
        play.campaign.all(Company), key=lambda c: (-c.won, -c.drawn, c.lost, -rating(fighters[c.id]))
    )
    if not companies:
        play.say(note("There is no company yet. /company add founds one."))
    for place, company in enumerate(companies, 1):
        own = fighters[company.id]
        fallen = sum(fighter.status == "dead" for fighter in own)
        strength = f"rating {rating(own)} · Influence {company.influence} · fallen {fallen}"
        play.say(fact(f"{place}) {company.name}", _record(company)), note(strength))
    if games := open_games(play):
        play.say(heading("Games"), *(fact(game.status.title(), game.fixture) for game in games))
