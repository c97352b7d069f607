"""The button that pings those who owe a game or have something to settle."""

from rules.actions import action
from rules.battle_companies.campaign.season.fixtures import list_owed
from rules.battle_companies.campaign.season.show import offer_fixtures
from rules.battle_companies.campaign.season.state import (
    describe_round,
    list_players,
    load_companies,
    name_entrants,
    require_entrant,
    require_open_season,
)
from rules.battle_companies.campaign.unsettled import list_unsettled
from rules.controls import Offer, call
from rules.names import listed
from rules.play import Play
from rules.refusal import Refusal
from rules.report import fact


# A read-only action pings nobody, so this one is journalled, although it changes nothing.
@action("season remind", undoable=False)
def remind(play: Play, *, season: int) -> None:
    current = require_open_season(play, season)
    require_entrant(play, current, "send a reminder")
    names, owed = name_entrants(play.campaign, current), list_owed(play.campaign, current)
    has_any_to_settle = False
    for company in load_companies(play.campaign, *current.companies):
        rivals = [names[each.find_opponent(company.id)] for each in owed if company.id in each.companies]
        tasks = [f"to play {listed(list(dict.fromkeys(rivals)))}"] if rivals else []
        if unsettled := list_unsettled(play.campaign, company):
            tasks.append(f"to settle {listed(unsettled)}")
            has_any_to_settle = True
        if tasks:
            play.say(fact(company.name, "; ".join(tasks)))
            play.summon(*list_players(play.campaign, company.id))
    if not owed and not has_any_to_settle:
        raise Refusal("Nobody owes a game or has anything to settle.")
    offer_fixtures(play, current, owed)
    if has_any_to_settle:
        play.offer(Offer(label="Show my company", call=call("company show"), repeatable=True))
    if owed:
        play.offer(Offer(label="Forfeit my game", call=call("season forfeit"), repeatable=True))
    play.result(f"Reminder: {current.name}, {describe_round(play.campaign, current)}")
