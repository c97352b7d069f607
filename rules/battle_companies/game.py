"""Battle Companies, as the shared code sees it."""

from rules.actions import actions_in, suggesters_in
from rules.battle_companies import events, telling
from rules.battle_companies.book import BOUNTIES, HEALING, RANSOM, TABLES
from rules.battle_companies.campaign.matters import list_matters
from rules.battle_companies.campaign.overview import overview
from rules.battle_companies.campaign.season.state import Forfeit, Round, Season
from rules.battle_companies.campaign.story import NARRATOR
from rules.battle_companies.combat.odds_card import show_attack_odds
from rules.battle_companies.content import ARMIES, PATHS
from rules.battle_companies.content_changes import update_sheets
from rules.battle_companies.injury import fold as injuries
from rules.battle_companies.injury.odds import prospects
from rules.battle_companies.invariants import violations
from rules.battle_companies.roster import company, datacard
from rules.battle_companies.roster.after_edit import edited
from rules.battle_companies.roster.company.muster import draw_muster
from rules.battle_companies.roster.edit_fold import apply_league_edit
from rules.battle_companies.roster.fields import FIELDS, KINDS
from rules.battle_companies.roster.imported_row import complete_row
from rules.battle_companies.roster.joining import enlist
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.recruits.typed_model import names_profile
from rules.battle_companies.roster.wargear.fold import receive_gear
from rules.battle_companies.scenario.correction import require_right_to_undo
from rules.battle_companies.scenario.ending import adopt
from rules.battle_companies.scenario.fold import end_game
from rules.battle_companies.scenario.foot import build_foot, is_playing, list_behind_foot
from rules.battle_companies.scenario.ratings import say_new_ratings
from rules.battle_companies.scenario.reports import find_first_reader
from rules.battle_companies.scenario.state import Scenario, list_affected
from rules.battle_companies.scenario.tracker import draw_tracker
from rules.content import OwnContent
from rules.ledger import Edit
from rules.play import Game
from rules.report import fact

BATTLE_COMPANIES = Game(
    key="battle-companies",
    title="Battle Companies",
    kinds=KINDS,
    model=Fighter,
    records=(company.Company, Scenario, Season, Round, Forfeit, OwnContent, *events.EVENTS),
    fields=FIELDS,
    tables=TABLES,
    house_rules=(HEALING, BOUNTIES, RANSOM),
    actions=actions_in("rules.battle_companies"),
    suggesters=suggesters_in("rules.battle_companies"),
    datacard=datacard.datacard,
    roster=datacard.roster,
    overview=overview,
    prospects=prospects,
    narrator=NARRATOR,
    rules={
        Edit: apply_league_edit,
        events.UnplannedTally: injuries.note_unplanned_tally,
        events.Injury: injuries.suffer_injury,
        events.Herbs: injuries.use_herbs,
        events.GameEnd: end_game,
        events.UnplannedRescue: injuries.end_unplanned_rescue,
        events.RestServed: injuries.serve_rest,
        events.GearBought: receive_gear,
        events.Ransom: injuries.pay_ransom,
    },
    first_reader=find_first_reader,
    affected=list_affected,
    require_right_to_undo=require_right_to_undo,
    tell=telling.tell,
    word=telling.word,
    attack_odds=show_attack_odds,
    adopt=adopt,
    foot=build_foot,
    behind_foot=list_behind_foot,
    is_playing=is_playing,
    unsettled=list_matters,
    follow_up=say_new_ratings,
    first_steps=(
        fact("Before a game", "/company add with an army, then /scenario generate"),
        fact("During it", "press Shoot and Fight, or roll at the table and count on the tracker"),
        fact("After it", "Finish, then Settle your choices; then /company reinforce or /company buy"),
    ),
    enlist=enlist,
    edited=edited,
    names_profile=names_profile,
    complete_row=complete_row,
    violations=violations,
    stand_ins=("missions",),
    table_kinds=("reinforcements", "path"),
    content=(ARMIES, PATHS),
    content_changed=update_sheets,
    live_cards={company.Company: draw_muster, Scenario: draw_tracker},
)
