"""/scenario generate: the two sides, and the scenario that they play."""

from functools import partial

from rules import library
from rules.actions import action, suggests
from rules.battle_companies.book import RESCUES
from rules.battle_companies.campaign.season.fixtures import find_fixture, find_next_opponent
from rules.battle_companies.campaign.season.state import list_rounds
from rules.battle_companies.data.scenarios import look_up_scenario
from rules.battle_companies.roster.company import Company, ask_which_company, company_named, similar_companies
from rules.battle_companies.scenario.briefing import brief
from rules.battle_companies.scenario.ending import end_scenario
from rules.battle_companies.scenario.rescue import awaiting_rescue, make_rescue
from rules.battle_companies.scenario.roles import assign_roles
from rules.battle_companies.scenario.state import (
    OUTSIDER,
    Scenario,
    Side,
    companies_in,
    finish_button,
    open_scenarios,
    players_of,
    require_participant,
    scenario_of,
)
from rules.controls import Offer, call
from rules.dice import Die
from rules.names import choose, clean_name, listed, quoted, slug
from rules.play import Options, Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import note
from rules.rights import is_among

_CHART_DICE = Die.parse("D66")  # The first D6 gives the chart's column, and the second its row.


@action("scenario generate", may_start_campaign=True)
def generate(
    play: Play,
    *,
    mission: str | None = None,
    company: Ref | None = None,
    opponent: Ref | None = None,
    opponent_rating: int | None = None,
    outside: bool = False,
    replace: bool = False,
) -> None:
    """The last two come from buttons: the opponent is no company here, and a chosen scenario may go."""
    home = company_named(play, company, offer_to_found=True)
    away = _opponent(play, home, opponent, opponent_rating, outside=outside)
    scenario = Scenario(id=play.new_id(), name="", sides=(Side(name=home.name, company=home.id), away))
    require_participant(play, companies_in(play.campaign, scenario), "plan its game")
    replaced = _make_way(play, scenario, replace=replace)
    for old in replaced:
        play.remove(old)  # Until it is called off, it would keep a fixture from the new scenario.
    scenario = _with_mission(play, scenario, mission).but(chosen_by=play.actor.id if mission else None)
    same = next(filter(scenario.is_like, replaced), None)
    if same:
        scenario = scenario.but(id=same.id, began=same.began, friendly=same.friendly)
    called_off = [end_scenario(play, old, "cancelled") for old in replaced if old is not same]
    play.book()
    brief(play, play.put(assign_roles(play, scenario)))
    for old in called_off:
        play.aside(note(f"This replaces {old.fixture}."))
        play.offer(finish_button(old, f"{old.name} was played: finish it"))


def _is_postponed(play: Play, scenario: Scenario) -> bool:
    """Whether a scenario is planned for a fixture of a round that has been left behind."""
    found = find_fixture(play.campaign, scenario) if scenario.status == "planned" else None
    return found is not None and found[1].round != list_rounds(play.campaign, found[0])[-1]


def _opponent(play: Play, home: Company, typed: Ref | None, rating: int | None, *, outside: bool) -> Side:
    rivals = [company for company in play.campaign.all(Company) if company.id != home.id]
    unknown = Offer(label="An opponent outside the bot", call=play.call.given(outside=True))
    if typed is None and (outside or rating is not None or not rivals):
        return Side(name=OUTSIDER, rating=rating)
    if typed is None:
        current = scenario_of(play.campaign, home.id)
        is_current = current is not None and not _is_postponed(play, current)
        planned = [rival for rival in rivals if current and is_current and current.has(rival.id)]
        due = find_next_opponent(play.campaign, home.id)
        planned = planned or [rival for rival in rivals if rival.id == due]
        if len(planned or rivals) > 1:
            asked = ask_which_company(play, f"Who does {home.name} play?", rivals, "opponent")
            raise Refusal(asked.message, *asked.controls, unknown)
        typed = (planned or rivals)[0].id
    if isinstance(typed, str) and not play.campaign.find(Company, typed):
        if not outside and rating is None and (likely := similar_companies(typed, rivals)):
            asked = ask_which_company(
                play, f"No company is called {quoted(typed)}. Who is meant?", likely, "opponent"
            )
            raise Refusal(asked.message, *asked.controls, unknown)
        return Side(name=clean_name(typed, "An opponent's name"), rating=rating)
    rival = company_named(play, typed)
    if rival.id == home.id:
        raise Refusal(f"{home.name} can't play itself. Name the other side as opponent.")
    if rating is not None:
        raise Refusal(f"{rival.name}'s rating comes from its roster. Leave opponent_rating out.")
    return Side(name=rival.name, company=rival.id)


def _make_way(play: Play, scenario: Scenario, *, replace: bool) -> list[Scenario]:
    """The planned scenarios that a new one replaces. A postponed fixture against another company stays."""
    replaced = []
    busy_sides = [
        (side, old)
        for side in scenario.sides
        if side.company
        for old in open_scenarios(play.campaign, side.company)
    ]
    for side, old in busy_sides:
        if old in replaced or (_is_postponed(play, old) and not old.has_sides_of(scenario)):
            continue
        busy = f"{side.name} is already in a game, {old.fixture}, which is {old.status}."
        if not is_among(play, players_of(play.campaign, *companies_in(play.campaign, old))):
            raise Refusal(f"{busy} Ask its players or a Campaign Master to finish or cancel it.")
        if old.status == "running":
            close = call("scenario close", scenario=old.id).before(play.call)
            raise Refusal(
                f"{busy} Finish it, or close it with no result.",
                finish_button(old, "Finish that game").but(primary=True),
                Offer(label="Close it with no XP, and generate", call=close),
            )
        if side != scenario.sides[0]:
            cancel = call("scenario cancel", scenario=old.id).before(play.call)
            raise Refusal(
                busy,
                finish_button(old, "Finish that game"),
                Offer(label="Cancel that game and generate", call=cancel),
            )
        if old.chosen_by not in (None, play.actor.id) and not replace:
            raise Refusal(
                f"Another player chose {old.fixture}, and it is still to be finished.",
                finish_button(old, "Finish that game"),
                Offer(label=f"Replace {old.name}", call=play.call.given(replace=True)),
            )
        replaced.append(old)
    return replaced


def _with_mission(play: Play, scenario: Scenario, mission: str | None) -> Scenario:
    if hero := awaiting_rescue(play.campaign, scenario):
        title = next((title for title in RESCUES if slug(title) == slug(mission or "")), None)
        if mission and not (title and is_among(play, [hero.player])):
            raise Refusal(
                f"{hero.name} is lost, so this game is {listed(RESCUES, 'or')}. "
                "Which one is rolled, unless their player picks.",
                Offer(label="Generate the rescue", call=play.call.given(mission=None), primary=True),
            )
        return make_rescue(play, scenario, hero, title)
    table = library.table(play, "missions")
    if mission:
        row = choose(mission, {row.name: row for row in table.rows}, "scenario")
        if table.homebrew:
            play.say(note(f"From {table.label}."))
    elif not play.dice.waiting:
        row = play.draw(table)
    elif table.homebrew:
        row = play.roll_on(table)
    else:
        return scenario.but(name=_name_on_chart(play.roll(_CHART_DICE, "Scenario", result=_name_on_chart)))
    result = play.follow(row, partial(library.table, play))
    return scenario.but(name=result.name, rules=result.row.effect)


def _name_on_chart(dice: int) -> str:
    return look_up_scenario(*divmod(dice, 10)).name


@suggests("opponent")
def opponents(play: Play, options: Options) -> list[str]:
    """Other players' companies first, and of those the ones that are free."""
    own = play.campaign.find(Company, str(options.get("company", "")))
    rivals = [company for company in play.campaign.all(Company) if company != own]
    return [
        c.name
        for c in sorted(
            rivals, key=lambda c: (c.player == play.actor.id, bool(open_scenarios(play.campaign, c.id)))
        )
    ]


@suggests("mission")
def missions(play: Play, options: Options) -> list[str]:
    return [row.name for row in library.table(play, "missions").rows]
