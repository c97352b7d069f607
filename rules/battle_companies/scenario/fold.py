"""What the end of a scenario does to its two companies, in the book's order."""

from collections.abc import Iterator, Mapping, Sequence

from rules.battle_companies.book import INFLUENCE, MAX_XP, rolls_between
from rules.battle_companies.data.scenarios import CountReward, ModelReward
from rules.battle_companies.events import Advance, GameEnd, Herbs, Income, Injury, Participant, Rescued, Tally
from rules.battle_companies.injury.fold import end_rescue
from rules.battle_companies.injury.old_wounds import is_kept_out
from rules.battle_companies.progression.fold import progress
from rules.battle_companies.roster.company import Company, members
from rules.battle_companies.roster.fold import (
    add_influence,
    fill_command,
    lose_creatures,
    mourn,
    vacate_command,
)
from rules.battle_companies.roster.model import ROLL, TO_ANSWER, TO_ROLL, Fighter
from rules.battle_companies.roster.upkeep import (
    find_herbs,
    find_wage,
    gains_experience,
    list_influence_bonuses,
)
from rules.battle_companies.roster.wargear.loadout import make_hero
from rules.battle_companies.scenario.attendance import (
    ABSENCES,
    JOINED_LATE,
    NO_TALLY,
    OLD_WOUND,
    THOUGHT_DEAD,
    is_listed,
    points_fielded,
    rate,
    why_missing,
)
from rules.battle_companies.scenario.state import Scenario, Side
from rules.fold import Book

CAPTURED_IN = "captured in "  # how the purpose starts of the question whether a lost game costs the Hero
_RECORD = {"win": "won", "draw": "drawn", "loss": "lost"}


def end_game(book: Book, end: GameEnd) -> GameEnd:
    """A cancelled scenario changes nothing but for its deaths, and a closed one only serves the rests."""
    scenario = book.campaign.get(Scenario, end.scenario)
    assert scenario, "an end is removed with its scenario"
    companies = [own for side in scenario.sides if (own := book.campaign.get(Company, side.played_by))]
    tallies = {tally.model: tally for tally in book.during(scenario, Tally)}
    injuries = {injury.model: injury for injury in book.during(scenario, Injury) if not injury.dormant}
    herbs = {each.model: each for each in book.during(scenario, Herbs) if each.is_used}
    parts = [
        _call_roll(book, end, fighter, tally, injuries.get(fighter.id), herbs.get(fighter.id))
        for fighter in members(book.campaign, *companies)
        if is_listed(fighter, tally := tallies.get(fighter.id, NO_TALLY), injuries.get(fighter.id))
    ]
    summed = zip(
        rate(scenario, [(part.company, part.worth) for part in parts]), end.rating_corrections, strict=True
    )
    scenario = book.put(
        scenario.but(
            ratings=[None if rating is None else rating + correction for rating, correction in summed]
        )
    )
    if scenario.was_played:
        for company in companies:
            book.put(company.but(last_game=scenario.id))
        for part in parts:
            tally = tallies.get(part.model, NO_TALLY)
            _leave_the_field(book, scenario, part, tally, has_rolled=part.model in injuries)
    if scenario.status == "finished":
        end = end.but(rescued=_rescue(book, end, scenario, parts, tallies))
    end = end.but(creatures_lost=[key for company in companies for key in lose_creatures(book, company)])
    if scenario.status == "finished":
        # A rule that this scenario's XP gives a Hero earns nothing until the next.
        income = [each for side in scenario.sides for each in _list_income(book, scenario, side, parts)]
        advances: list[Advance] = []
        parts = [_reward(book, scenario, part, tallies.get(part.model, NO_TALLY), advances) for part in parts]
        _pay_companies(book, scenario, income)
        unpaid: list[str] = []
        parts = [_pay_wage(book, part, unpaid) for part in parts]
        end = end.but(income=income, advances=advances, unpaid=unpaid)
    for company in companies:
        fill_command(book, company.id)
    return end.but(participants=parts)


def _model(book: Book, part: Participant) -> Fighter:
    fighter = book.campaign.get(Fighter, part.model)
    assert fighter, "only its own wage takes a model off the roster, and that comes last"
    return fighter


def _call_roll(
    book: Book, end: GameEnd, fighter: Fighter, tally: Tally, injury: Injury | None, herbs: Herbs | None
) -> Participant:
    absent = why_missing(fighter, book.campaign.get(Scenario, end.scenario), tally, injury or herbs)
    if not (absent or injury or herbs or tally.shows_fighting or tally.counted_in):
        if fighter.id not in end.roster:
            absent = THOUGHT_DEAD
        elif end.was_started and is_kept_out(book, fighter, end.scenario or 0, tally):
            absent = OLD_WOUND
    return Participant(
        model=fighter.id,
        company=fighter.company,
        absent=absent,
        as_hero=fighter.is_hero,
        wounds_held=fighter.conditions,
        had_herbs=find_herbs(fighter) is not None,
        worth=points_fielded(fighter, tally, injury, herbs, absent),
        previous=fighter.last_game,
    )


def _leave_the_field(
    book: Book, scenario: Scenario, part: Participant, tally: Tally, *, has_rolled: bool
) -> None:
    fighter = _model(book, part)
    if part.absent and tally.absent:  # Sitting a game out is one of the two answers to Just a Scratch.
        fighter = fighter.without_questions(TO_ANSWER)
    if fighter.captivity and fighter.captivity.scenario == scenario.id:
        fighter = fighter.but(captivity=fighter.captivity.but(since=scenario.ended))
    status = "ready" if part.absent == ABSENCES["resting"] else fighter.status
    notes = dict.fromkeys(("unplanned_tally", "unplanned_injury"))
    book.put(fighter.but(status=status, last_game=scenario.id, **notes))
    if tally.mark == "down" and not has_rolled and status != "dead":
        book.ask(fighter, f"{TO_ROLL}{scenario.id}")


def _rescue(
    book: Book, end: GameEnd, scenario: Scenario, parts: Sequence[Participant], tallies: Mapping[int, Tally]
) -> Rescued | None:
    """The game after a Hero is lost is their rescue.

    Nobody dies of one that the players didn't know of, or on the other side's word alone.
    """
    lost = [
        _model(book, part)
        for part in parts
        if part.absent == ABSENCES["lost"]
        and {part.company, part.model}.isdisjoint(end.rescue_waits)
        and not tallies.get(part.model, NO_TALLY).struck_off
    ]
    planned_for = next((each for each in lost if each.id == scenario.rescue), None)
    hero = longest_lost(lost)
    side = hero and scenario.side_of(hero.company)
    if not (hero and side and side.result):
        return None
    other = planned_for if planned_for and planned_for.company != hero.company else None
    if side.result == "loss" and (hero.company in end.reported_against or other or not planned_for):
        answer = book.choose(hero, f"{CAPTURED_IN}{scenario.id}", ("yes", "no"))
        if answer != "yes":  # Until its player agrees, a rescue that the winners played for stands.
            return end_rescue(book, other, "win", scenario, heals=end.any_recovery_heals) if other else None
    return end_rescue(book, hero, side.result, scenario, heals=end.any_recovery_heals)


def longest_lost(fighters: Sequence[Fighter]) -> Fighter | None:
    """Heroes who were lost in the same game are rescued in roster order."""
    lost = [
        (hero.captivity.since if hero.captivity else 0, hero.id, hero)
        for hero in fighters
        if hero.status == "lost"
    ]
    return min(lost)[2] if lost else None


def may_earn(reward: ModelReward, part: Participant) -> bool:
    return not part.absent and (part.as_hero or not reward.heroes_only)


def _reward(
    book: Book, scenario: Scenario, part: Participant, tally: Tally, advances: list[Advance]
) -> Participant:
    """Give a model its XP, the progression rolls that it is owed, and then the scenario's free advance."""
    fighter, side = _model(book, part), scenario.side_of(part.company)
    if fighter.status == "dead" or side is None:
        return part
    reward = scenario.find_reward(side) if tally.rewarded else None
    if part.absent or not gains_experience(book.campaign, fighter):
        reward = None
    else:
        reward = reward if reward and may_earn(reward, part) else None
        earned = 1 + (tally.wounds + (side.result == "win") if part.as_hero else tally.wounds > 0)
        xp = min(fighter.xp + earned + (reward.xp if reward else 0), MAX_XP)
        part = part.but(xp=xp - fighter.xp, reward="xp" if reward else "")
        fighter = book.put(fighter.but(xp=xp, owed=(*fighter.owed, *[ROLL] * rolls_between(fighter.xp, xp))))
    advances += progress(book, fighter)
    if not (reward and reward.advance):
        return part
    fighter = _model(book, part)
    if fighter.is_hero:
        advances += progress(book, book.put(fighter.but(owed=(*fighter.owed, ROLL))))
        return part.but(reward="roll")
    advances += [Advance(model=fighter.id, key="reward", outcome="hero")]
    advances += progress(book, book.put(make_hero(fighter)))
    return part.but(reward="hero")


def _list_income(
    book: Book, scenario: Scenario, side: Side, parts: Sequence[Participant]
) -> Iterator[Income]:
    if side.played_by is None or side.result is None:
        return
    present = [_model(book, part) for part in parts if part.company == side.played_by and not part.absent]
    gains = [
        (INFLUENCE[side.result], f"for the {side.result}"),
        (scenario.bonus(side), "against the odds"),
        *((amount, f"for {rule}") for amount, rule in list_influence_bonuses(book.campaign, present)),
        (_count_reward(scenario, side), "as the reward"),
    ]
    yield from (Income(company=side.played_by, amount=n, reason=reason) for n, reason in gains if n)


def _count_reward(scenario: Scenario, side: Side) -> int:
    """The Influence that a side earns by its answers to the scenario's own questions."""
    reward = scenario.book.reward if side.reward_counts and scenario.book else None
    questions = [each for each in reward.questions if isinstance(each, CountReward)] if reward else []
    is_attacker = scenario.role_of(side) == "attacker"
    return sum(
        (question.attacker_influence if is_attacker else question.defender_influence)[count]
        for question, count in zip(questions, side.reward_counts, strict=False)
    )


def _pay_companies(book: Book, scenario: Scenario, income: Sequence[Income]) -> None:
    for side in scenario.sides:
        if side.result and (company := book.campaign.get(Company, side.played_by)):
            earned, count = (
                sum(one.amount for one in income if one.company == company.id),
                _RECORD[side.result],
            )
            book.put(
                company.but(influence=company.influence + earned, **{count: getattr(company, count) + 1})
            )


def _pay_wage(book: Book, part: Participant, unpaid: list[str]) -> Participant:
    """A Mercenary is paid for each game that it lives through, and leaves a company that can't pay."""
    wanderer, company = _model(book, part), book.campaign.get(Company, part.company)
    wage = find_wage(wanderer)
    if not (wage and company) or wanderer.status == "dead" or part.absent in (JOINED_LATE, THOUGHT_DEAD):
        return part
    if wage <= company.influence:
        add_influence(book, company.id, -wage)
        return part.but(wage=wage)
    unpaid.append(wanderer.name)
    vacate_command(book, wanderer)
    book.remove(wanderer)
    mourn(book, wanderer)
    return part
