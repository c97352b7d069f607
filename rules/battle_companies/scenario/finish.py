"""/scenario finish: the post-game for both sides, in the book's order."""

from collections.abc import Mapping

from rules.actions import action
from rules.battle_companies.book import INFLUENCE, Result
from rules.battle_companies.campaign.season.untracked import ask_if_fixture
from rules.battle_companies.campaign.stakes import say_places
from rules.battle_companies.injury.late_casualty import move_button
from rules.battle_companies.progression.experience import credit_experience
from rules.battle_companies.roster.company import (
    Company,
    ask_which_company,
    company_named,
    living,
    members,
    reload,
)
from rules.battle_companies.roster.joining import JOINED_LATE
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.rating import rating
from rules.battle_companies.roster.succession import fill_command
from rules.battle_companies.roster.upkeep import (
    find_wage,
    list_influence_bonuses,
    lose_creatures,
    pay_wanderers,
)
from rules.battle_companies.scenario.debrief import details_button, summarise_experience
from rules.battle_companies.scenario.dispute import as_first_sides
from rules.battle_companies.scenario.ending import close_scenario
from rules.battle_companies.scenario.entered_dice import ReportedDice
from rules.battle_companies.scenario.history import off_the_books
from rules.battle_companies.scenario.late_report import add_button
from rules.battle_companies.scenario.outing import ABSENCES
from rules.battle_companies.scenario.report_form import report_form
from rules.battle_companies.scenario.reporting import Account, Names, Tallies, roll_progression, take_account
from rules.battle_companies.scenario.rescue import awaiting_rescue, end_rescue, rescue_objective
from rules.battle_companies.scenario.revision import count_veteran_influence
from rules.battle_companies.scenario.rewards import ask_for_reward
from rules.battle_companies.scenario.second_report import (
    add_second_report,
    ask_if_repeated,
    offer_to_move_report,
)
from rules.battle_companies.scenario.state import (
    OFF_THE_BOOKS,
    OUTSIDER,
    Scenario,
    Side,
    any_scenario,
    callers_playing_companies,
    companies_in,
    fighters_in,
    outing_in,
    require_participant,
    scenario_of,
    start_if_planned,
    why_missing,
)
from rules.controls import Offer
from rules.play import Play
from rules.records import Ref
from rules.refusal import FormNeeded, Refusal
from rules.report import Step, fact, heading, note, warning

_MOST_MOVE_BUTTONS = 5


@action("scenario finish")
def finish(
    play: Play,
    *,
    result: Result | None = None,
    company: Ref | None = None,
    down: Names = (),
    wounds: str = "",
    fled: Names = (),
    scenario: int | None = None,
    shown: Tallies = (),
    new_game: bool = False,
    was_rescue: bool | None = None,
    friendly: bool = False,
) -> None:
    """The last five come from buttons and the form.

    They say which scenario it is, which tallies the form showed, and what a scenario off the books was.
    """
    of_card = None if scenario is None else any_scenario(play, scenario)
    own = _reporting_company(play, company, of_card, result)
    tracked = of_card or scenario_of(play.campaign, own)
    require_participant(play, companies_in(play.campaign, tracked) if tracked else [own], "finish its game")
    account = Account(down, wounds, fled, shown)
    if tracked and tracked.status == "finished":
        add_second_report(play, tracked, own, result, account)
        return
    if result and not of_card and not new_game:
        ask_if_repeated(play, own, tracked, result)
    current = tracked or _record_off_the_books(play, own)
    if result is None:
        answered = play.call.given(company=own.id, scenario=tracked.id if tracked else None)
        if not current.is_open:
            current = close_scenario(play, current)  # so that the form lists who was there
        raise FormNeeded(report_form(play, current, answered, own))
    if tracked is None:
        if not friendly:
            ask_if_fixture(play, own)
        current = _decide_if_rescue(play, current, result, was_rescue)
    _play_post_game(play, current.with_result(as_first_sides(current, own, result)), account)
    if tracked and not of_card and not new_game:
        offer_to_move_report(play, own, tracked, result)
    if tracked is None or not tracked.is_open:
        _offer_nearby_injuries(play, current)


def _play_post_game(play: Play, scenario: Scenario, account: Account) -> None:
    dice = ReportedDice(play)
    results = {side.company: side.result for side in scenario.sides if side.result}
    scenario = close_scenario(play, start_if_planned(play, scenario))
    lost = rescue_objective(play.campaign, scenario)
    if lost and why_missing(lost, scenario) != ABSENCES["lost"]:
        lost = None  # An edit brought them home, and they were lost again in this very scenario.

    # A rule that this scenario's XP gives a Hero earns nothing until the next.
    everyone = fighters_in(play.campaign, scenario)
    present = [fighter for fighter in everyone if not why_missing(fighter, scenario)]
    take_account(play, scenario, account, dice)
    if lost:
        play.say(heading("The rescue"))
        end_rescue(play, reload(play, lost), results[lost.company])
    for company in companies_in(play.campaign, scenario):
        lose_creatures(play, company)
    scenario = any_scenario(play, scenario.id).but(
        status="finished", finished_at=play.now, finished_by=play.actor.id
    )
    play.put(scenario)
    _award_experience(play, scenario, {f.id: count_veteran_influence(play.campaign, f) for f in everyone})
    roll_progression(play, scenario, dice)
    dice.check_all_used()

    play.lead(*(line for side in scenario.sides for line in _award_influence(play, scenario, side, present)))
    for company in companies_in(play.campaign, scenario):
        fill_command(play, company)
    if "draw" in results.values() and scenario.book and not scenario.book.victory.draw:
        play.say(warning(f"By the book, {scenario.name} can't be drawn. The draw is recorded all the same."))
    ask_for_reward(play, scenario)
    say_places(play, scenario)
    play.offer(details_button(scenario), add_button(scenario))
    play.result(scenario.headline)


def _reporting_company(
    play: Play, company: Ref | None, scenario: Scenario | None, result: Result | None
) -> Company:
    """The company from whose side the result is told."""
    if company is not None:
        named = company_named(play, company)
        if scenario and named not in companies_in(play.campaign, scenario):
            raise Refusal(f"{named.name} wasn't in {scenario.name}.")
        return named
    sides = companies_in(play.campaign, scenario) if scenario else callers_playing_companies(play)
    sides = [side for side in sides if side.player == play.actor.id] or sides
    if scenario and not sides:
        raise Refusal(f"The companies of {scenario.name} have left the league.")
    if not sides:
        return company_named(play, None)
    several_scenarios = scenario is None and len({side.scenario for side in sides}) > 1
    # The form names the sides, and a draw is the same for both.
    if several_scenarios or (len(sides) > 1 and result in ("win", "loss")):
        raise ask_which_company(play, f"Whose {result or 'game'} was it?", sides)
    return sides[0]


def _record_off_the_books(play: Play, company: Company) -> Scenario:
    """Make a record for a scenario that nobody planned, with whatever was lately rolled and noted for it."""
    sides = (Side(name=company.name, company=company.id), Side(name=OUTSIDER))
    scenario = Scenario(id=play.new_id(), name=OFF_THE_BOOKS, sides=sides, status="running")
    play.put(company.but(scenario=scenario.id))
    for fighter in members(play.campaign, company):
        if outing := off_the_books(play, fighter):
            play.put(fighter.but(outing=outing.but(scenario=scenario.id)))
    play.aside(note(f"No game was planned, so this closes one that {company.name} played off the books."))
    return play.put(scenario)


def _decide_if_rescue(play: Play, scenario: Scenario, result: Result, was_rescue: bool | None) -> Scenario:
    """By the book, the game after a Hero is lost is their rescue. Still, nobody dies on that assumption."""
    hero = awaiting_rescue(play.campaign, scenario)
    if hero and result == "loss" and was_rescue is None:
        raise Refusal(
            f"{hero.name} is lost. Was this game their rescue?",
            Offer(label=f"Yes: {hero.name} is captured", call=play.call.given(was_rescue=True), primary=True),
            Offer(label="No: they stay lost", call=play.call.given(was_rescue=False)),
        )
    return scenario.but(rescue=hero.id) if hero and was_rescue is not False else scenario


def _offer_nearby_injuries(play: Play, scenario: Scenario) -> None:
    """Offer a scenario that is recorded late the injuries that were rolled while it had no record."""
    offers = []
    for fighter in members(play.campaign, *companies_in(play.campaign, scenario)):
        outings, own = fighter.outings, outing_in(fighter, scenario)
        place = outings.index(own) if own else len(outings)
        earlier = [outing for outing in outings[:place][-1:] if outing.scenario is None]
        for outing in (*earlier, *outings[place + 1 : place + 2]):
            if outing.injury and not (own and own.went_down):
                label = f"Count {fighter.name}'s {outing.injury} for this game"
                offers.append(move_button(fighter, outing, scenario.id, label))
    play.offer(*offers[:_MOST_MOVE_BUTTONS])


def _award_experience(play: Play, scenario: Scenario, veterans: Mapping[int, int]) -> None:
    """Give each model its XP, and keep in its outing what it earned and cost, for later corrections.

    `veterans` has the Influence that each model's rules earn, by the model's id.
    """
    winner = next((side.company for side in scenario.sides if side.result == "win"), None)
    gains: dict[int | None, dict[str, int]] = {side.company: {} for side in scenario.sides}
    for fighter in fighters_in(play.campaign, scenario):
        outing = outing_in(fighter, scenario)
        assert outing, "a scenario that is over has only the models with an outing in it"
        ended = outing.but(
            won=fighter.company == winner,
            veteran_influence=veterans.get(fighter.id, 0),
            wage=0 if outing.absent in (JOINED_LATE, ABSENCES["dead"]) else find_wage(fighter),
        )
        credited = credit_experience(play, fighter.with_outing(outing, ended), [scenario.id])
        gains[fighter.company][fighter.name] = play.put(credited, quietly=True).xp - fighter.xp
    summaries = [(side.name, summarise_experience(gains[side.company])) for side in scenario.sides]
    if lines := [fact(name, summary) for name, summary in summaries if summary]:
        play.say(heading("Experience"), *lines)


def _award_influence(play: Play, scenario: Scenario, side: Side, present: list[Fighter]) -> list[Step]:
    company = play.campaign.get(Company, side.company)
    if company is None or side.result is None:
        return []
    gains = [
        (INFLUENCE[side.result], f"for the {side.result}"),
        (scenario.bonus(side), "against the odds"),
    ]
    own = [fighter for fighter in present if fighter.company == company.id]
    gains += [(amount, f"for {rule}") for amount, rule in list_influence_bonuses(play.campaign, own)]
    company = company.but(influence=company.influence + sum(amount for amount, _ in gains))
    company = company.with_games(side.result, 1)
    company = company.with_open_rolls(roll.but(final=True) for roll in company.open_rolls)
    play.put(company, quietly=True)
    pay = pay_wanderers(play, company, scenario.id)
    parts = [f"{amount:+} {reason}" for amount, reason in [*gains, (-pay, "in pay")] if amount]
    gain = ", ".join(parts) if len(parts) > 1 else f"{INFLUENCE[side.result]:+}"
    now = rating(living(play.campaign, company))
    change = f"{side.rating} → {now}" if side.rating not in (None, now) else str(now)
    return [fact(company.name, f"rating {change} · Influence {company.influence - pay} ({gain})")]
