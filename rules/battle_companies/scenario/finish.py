"""/scenario finish: the post-game for both sides, in the book's order."""

from rules.actions import action
from rules.attacks import require_none_open
from rules.battle_companies.book import Result
from rules.battle_companies.campaign.season.untracked import refuse_if_fixture
from rules.battle_companies.campaign.stakes import say_places
from rules.battle_companies.events import GameEnd, Injury
from rules.battle_companies.injury.late_casualty import count_for
from rules.battle_companies.progression.telling import say_progression
from rules.battle_companies.roster.company import (
    Company,
    ask_which_company,
    company_named,
    living,
    members,
)
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.rating import rating
from rules.battle_companies.roster.succession import ask_who_leads
from rules.battle_companies.scenario.debrief import details_button, summarise_experience
from rules.battle_companies.scenario.dispute import as_first_sides, offer_dispute_of_capture
from rules.battle_companies.scenario.ending import end_scenario, record_unplanned, say_fit_again
from rules.battle_companies.scenario.entered_dice import ReportedDice
from rules.battle_companies.scenario.late_report import add_button
from rules.battle_companies.scenario.outing import find_unplanned, outings_in
from rules.battle_companies.scenario.report_form import report_form
from rules.battle_companies.scenario.reporting import (
    Account,
    Names,
    Tallies,
    roll_on_plain_paths,
    take_account,
)
from rules.battle_companies.scenario.rescue import awaiting_rescue, make_rescue_if_due
from rules.battle_companies.scenario.rewards import ask_for_reward
from rules.battle_companies.scenario.second_report import (
    add_second_report,
    find_last_finished,
    offer_to_move_report,
    refuse_if_repeated,
)
from rules.battle_companies.scenario.short_debrief import shorten_debrief
from rules.battle_companies.scenario.state import (
    Scenario,
    Side,
    any_scenario,
    callers_playing_companies,
    choose_open_scenario,
    companies_in,
    leave_to_its_players,
    require_participant,
    scenario_after,
    scenario_of,
    start_if_planned,
)
from rules.battle_companies.telling import Changes, list_changed_models, say_consequences, say_rescues
from rules.controls import Offer, call
from rules.differences import differing
from rules.fold import Booking
from rules.play import Play
from rules.records import Ref
from rules.refusal import FormNeeded, Refusal
from rules.report import Changed, Step, fact, heading, note, warning
from rules.scenarios import ending_of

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
    tracked = of_card or choose_open_scenario(play, own)
    require_participant(play, companies_in(play.campaign, tracked) if tracked else [own], "finish its game")
    account = Account(down, wounds, fled, shown)
    if tracked and tracked.status == "finished":
        add_second_report(play, tracked, own, result, account)
        return
    if tracked and tracked.is_open:
        require_none_open(play, tracked)
    if result and not of_card and not new_game:
        refuse_if_repeated(play, own, tracked, result)
    current = tracked or record_unplanned(play, own)
    if result is None:
        answered = play.call.given(company=own.id, scenario=tracked.id if tracked else None)
        raise FormNeeded(report_form(play, current, answered, own))
    if tracked is None:
        if not friendly:
            refuse_if_fixture(play, own)
        play.aside(note(f"No game was planned, so this closes one that {own.name} played off the books."))
        current = _decide_if_rescue(play, current, result, was_rescue)
    elif tracked.status == "planned" or (tracked.is_open and tracked.started_in_passing):
        current = make_rescue_if_due(play, current)
    last = find_last_finished(play, own)
    nearby = [] if tracked and tracked.is_open else _list_nearby_injuries(play, current)
    current = _play_post_game(play, current, as_first_sides(current, own, result), account, was_rescue)
    if tracked and not of_card and not new_game:
        offer_to_move_report(play, own, current, last, result)
    _offer_injuries(play, current, nearby)


def _play_post_game(
    play: Play, scenario: Scenario, result: Result, account: Account, was_rescue: bool | None
) -> Scenario:
    """`result` is the first side's."""
    dice = ReportedDice(play, scenario)
    scenario = start_if_planned(play, scenario)
    take_account(play, scenario, account, dice)
    scenario = any_scenario(play, scenario.id).with_result(result).but(finished_by=play.actor.id)
    end_scenario(play, scenario, "finished", may_be_rescue=was_rescue is not False)
    booking = dice.book(quietly=True)
    scenario = any_scenario(play, scenario.id)
    end = ending_of(play.campaign, scenario, GameEnd)
    assert end, "it has just been finished"
    _say_post_game(play, scenario, end, booking)
    roll_on_plain_paths(play, scenario, dice)
    dice.check_all_used()
    play.lead(*(line for side in scenario.sides for line in _describe_income(play, scenario, side, end)))
    if result == "draw" and scenario.book and not scenario.book.victory.draw:
        play.say(warning(f"By the book, {scenario.name} can't be drawn. The draw is recorded all the same."))
    ask_for_reward(play, scenario)
    say_places(play, scenario)
    offer_dispute_of_capture(play, scenario)
    play.offer(details_button(scenario), add_button(scenario))
    leave_to_its_players(play, scenario)
    play.result(scenario.headline)
    shorten_debrief(play, _describe_experience(play, scenario))
    return scenario


def _say_post_game(play: Play, scenario: Scenario, end: GameEnd, booking: Booking) -> None:
    models = list_changed_models(booking)
    say_fit_again(play, scenario)
    if end.rescued:
        play.say(heading("The rescue"))
    say_rescues(play, booking)
    _say_sheets(play, [pair for pair in models if end.rescued and pair[1].id == end.rescued.model])
    play.say(*_describe_experience(play, scenario))
    say_progression(play, booking, models, waiting=[part.model for part in end.participants])
    advanced = {advance.model for advance in end.advances}
    _say_sheets(play, [pair for pair in models if pair[1].id in advanced])
    say_consequences(play, booking, models)
    for company in companies_in(play.campaign, scenario):
        ask_who_leads(play, company)


def _describe_experience(play: Play, scenario: Scenario) -> list[Step]:
    outings = outings_in(play.campaign, scenario)
    gains = [
        (side.name, {o.fighter.name: o.part.xp for o in outings if o.part and o.company == side.company})
        for side in scenario.sides
    ]
    lines = [fact(name, summary) for name, each in gains if (summary := summarise_experience(each))]
    return [heading("Experience"), *lines] if lines else []


def _say_sheets(play: Play, models: Changes) -> None:
    """Say how sheets have changed, but for their XP. A Warrior's line is left to the log."""
    for before, after in models:
        if changes := [each for each in differing(before.sheet(), after.sheet()) if each.label != "XP"]:
            play.say(line := Changed(step="changed", subject=after.name, differences=changes))
            if not before.is_hero:
                play.abridge([line])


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
    several_scenarios = (
        scenario is None
        and len({each.id for side in sides if (each := scenario_of(play.campaign, side.id))}) > 1
    )
    # The form names the sides, and a draw is the same for both.
    if several_scenarios or (len(sides) > 1 and result in ("win", "loss")):
        raise ask_which_company(play, f"Whose {result or 'game'} was it?", sides)
    return sides[0]


def _decide_if_rescue(play: Play, scenario: Scenario, result: Result, was_rescue: bool | None) -> Scenario:
    """By the book, the game after a Hero is lost is their rescue. Still, nobody dies on that assumption."""
    hero = awaiting_rescue(play.campaign, scenario)
    if hero and result == "loss" and was_rescue is None:
        raise Refusal(
            f"{hero.name} is lost. Was this game their rescue?",
            Offer(label=f"Yes: {hero.name} is captured", call=play.call.given(was_rescue=True), primary=True),
            Offer(label="No: they stay lost", call=play.call.given(was_rescue=False)),
        )
    return scenario if was_rescue is False else make_rescue_if_due(play, scenario)


def _list_nearby_injuries(play: Play, scenario: Scenario) -> list[Injury]:
    """The injuries that were rolled while a scenario that is now recorded late had no record."""
    found = []
    for company in companies_in(play.campaign, scenario):
        following = scenario_after(play.campaign, company, scenario) if scenario.ended else None
        later = outings_in(play.campaign, following) if following else []
        found += [outing.injury for outing in later if outing.company == company.id]
        for fighter in members(play.campaign, company):
            if noted := fighter.unplanned_injury:
                found.append(find_unplanned(play.campaign, fighter, Injury, noted.moment))
    return [injury for injury in found if injury]


def _offer_injuries(play: Play, scenario: Scenario, injuries: list[Injury]) -> None:
    outings = (
        {outing.fighter.id: outing for outing in outings_in(play.campaign, scenario)} if injuries else {}
    )
    offers = []
    for injury in injuries:
        fighter, own = play.campaign.get(Fighter, injury.model), outings.get(injury.model)
        if fighter and not (own and own.went_down):
            label = f"Count {fighter.name}'s {injury.result} for this game"
            offers.append(Offer(label=label, call=count_for(injury, scenario)))
    play.offer(*offers[:_MOST_MOVE_BUTTONS])


def _describe_income(play: Play, scenario: Scenario, side: Side, end: GameEnd) -> list[Step]:
    company = play.campaign.get(Company, side.company)
    if company is None:
        return []
    gains = [(income.amount, income.reason) for income in end.income if income.company == company.id]
    paid = [part for part in end.participants if part.wage and part.company == company.id]
    if paid:
        gains.append((-sum(part.wage for part in paid), "in pay"))
    for part in paid if company.last_game == scenario.id else ():
        if (wanderer := play.campaign.get(Fighter, part.model)) and wanderer.status != "dead":
            dismiss = call("company dismiss", name=wanderer.id, played=company.played)
            play.offer(Offer(label=f"Let {wanderer.name} go, and keep {part.wage} Influence", call=dismiss))
    gain = (
        ", ".join(f"{amount:+} {reason}" for amount, reason in gains)
        if len(gains) > 1
        else f"{gains[0][0]:+}"
    )
    before, now = scenario.rating_of(side), rating(living(play.campaign, company))
    change = f"{before} → {now}" if before not in (None, now) else str(now)
    return [fact(company.name, f"rating {change} · Influence {company.describe_influence()} ({gain})")]
