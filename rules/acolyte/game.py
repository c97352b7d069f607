"""ACOLYTE, as the shared code sees it."""

from rules.acolyte import events, telling
from rules.acolyte.book import SCAR_PENALTY, TABLES, UNUSED_FINDS
from rules.acolyte.campaign.adventure.state import Adventure, PreparedChapter
from rules.acolyte.campaign.story import NARRATOR
from rules.acolyte.combat import figures, weapon_table
from rules.acolyte.combat.edit_weapons import import_weapons
from rules.acolyte.combat.odds import has_large_pools, show_attack_odds
from rules.acolyte.injury.casualty import prospects
from rules.acolyte.injury.fold import apply_casualty, apply_swift_recovery
from rules.acolyte.injury.late_casualty import adopt_test
from rules.acolyte.invariants import violations
from rules.acolyte.progression import abilities
from rules.acolyte.progression.fold import apply_advance
from rules.acolyte.roster import datacard
from rules.acolyte.roster.after_edit import follow_edit, warn_of_follower_capacity
from rules.acolyte.roster.fields import FIELDS, KINDS
from rules.acolyte.roster.fold import apply_hand_edit, apply_succession
from rules.acolyte.roster.model import Operative
from rules.acolyte.roster.retinue import Retinue, set_assets
from rules.acolyte.scenario import foot, loot, tracker
from rules.acolyte.scenario.deploy import require_right_to_undo
from rules.acolyte.scenario.enemy.force import follow_budget
from rules.acolyte.scenario.fold import apply_ending, apply_find
from rules.acolyte.scenario.muster import list_affected
from rules.acolyte.scenario.state import Count, Scenario
from rules.acolyte.unsettled import list_unsettled
from rules.actions import actions_in, suggesters_in
from rules.campaign import Campaign
from rules.ledger import Edit
from rules.play import Game, Play
from rules.report import fact


def _follow_up(play: Play, before: Campaign) -> None:
    follow_budget(play, before)
    warn_of_follower_capacity(play, before)


ACOLYTE = Game(
    key="acolyte",
    title="ACOLYTE",
    kinds=KINDS,
    model=Operative,
    records=(Scenario, Count, Retinue, Adventure, PreparedChapter, *figures.RECORDS, *events.EVENTS),
    fields=FIELDS,
    tables=TABLES,
    house_rules=(SCAR_PENALTY, UNUSED_FINDS),
    actions=actions_in("rules.acolyte"),
    suggesters=suggesters_in("rules.acolyte"),
    datacard=datacard.datacard,
    roster=datacard.roster,
    overview=datacard.overview,
    prospects=prospects,
    attack_odds=show_attack_odds,
    has_costly_attacks=has_large_pools,
    narrator=NARRATOR,
    rules={
        Edit: apply_hand_edit,
        events.Casualty: apply_casualty,
        events.SwiftRecovery: apply_swift_recovery,
        events.Find: apply_find,
        events.Advance: apply_advance,
        events.Gains: lambda book, gains: gains,  # The rule for its edit reads it.
        events.Succession: apply_succession,
        events.Ending: apply_ending,
    },
    affected=list_affected,
    require_right_to_undo=require_right_to_undo,
    tell=telling.tell,
    word=telling.word,
    adopt=adopt_test,
    foot=foot.foot,
    behind_foot=foot.behind_foot,
    unsettled=list_unsettled,
    first_steps=(
        fact("Before a game", "/roster muster, or /roster add each operative; then /scenario generate"),
        fact(
            "During it", "the newest card has Shoot and Fight, and menus for a search, a kill or a casualty"
        ),
        fact("After it", "Finish gives the tests, XP and levels, and Settle your own choices"),
    ),
    edited=follow_edit,
    follow_up=_follow_up,
    live_cards={Scenario: tracker.draw_live_card},
    settings={"assets": set_assets},
    violations=violations,
    stand_ins=(
        *(key for key, table in TABLES.items() if table.kind == "loot"),
        *("missions", "events", "investigations", "environment", "wildlife"),
    ),
    table_kinds=("faction", "rare-equipment", *abilities.TABLE_KINDS),
    figure_tables={weapon_table.HEADER: import_weapons},
    aliases=loot.aliases,
)
