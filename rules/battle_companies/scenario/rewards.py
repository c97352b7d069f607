"""A scenario's own reward, which its finish asks for. An answer can be given or changed at any time."""

from collections.abc import Sequence

from rules.actions import action
from rules.battle_companies.data.scenarios import CountReward, ModelReward, Reward
from rules.battle_companies.roster.company import Company, reload
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.upkeep import gains_experience
from rules.battle_companies.scenario.claims import outing_to_claim, record_claim
from rules.battle_companies.scenario.late_report import require_finished
from rules.battle_companies.scenario.report_form import names_blank
from rules.battle_companies.scenario.reporting import Names
from rules.battle_companies.scenario.revision import add_influence, progress_and_rerate
from rules.battle_companies.scenario.roles import SIDES
from rules.battle_companies.scenario.state import (
    Scenario,
    Side,
    companies_in,
    on_the_field,
    speaks_for,
)
from rules.controls import Blank, Form, Offer, Pick, call
from rules.lookup import models_named
from rules.names import listed
from rules.play import Play
from rules.refusal import FormNeeded, Refusal
from rules.report import fact, note, warning
from rules.rights import require_roller

_COUNT_OPTIONS = ("first", "second")


def ask_for_reward(play: Play, scenario: Scenario) -> None:
    """Put a finished scenario's questions on its card, for each side that may have earned something."""
    reward = scenario.book.reward if scenario.book else None
    if reward is None:
        return
    question = reward.questions[0]
    if isinstance(question, CountReward):
        count = call("scenario reward count", scenario=scenario.id)
        offers = [Offer(label=question.question, call=count, primary=True, repeatable=True)]
    else:
        asked = [side for side in scenario.sides if may_claim_reward(scenario, side)]
        offers = [
            Offer(
                label=f"{side.name}: {question.question}" if len(asked) > 1 else question.question,
                call=call("scenario reward", scenario=scenario.id, company=side.company),
                primary=True,
                repeatable=True,
            )
            for side in asked
        ]
        for company in companies_in(play.campaign, scenario):
            if any(side.company == company.id for side in asked):
                play.summon(company.player)
    if offers:
        play.say(fact("Reward", "claim it with the button below."))
        play.offer(*offers)


def may_claim_reward(scenario: Scenario, side: Side) -> bool:
    """Whether a side's role and result let its models earn the reward. With no roles on record, both fit."""
    question = scenario.book.reward.questions[0] if scenario.book and scenario.book.reward else None
    if not isinstance(question, ModelReward):
        return False
    has_role = scenario.attacker is None or question.company in ("either", scenario.role_of(side))
    return side.company is not None and has_role and side.result in question.after


def _require_reward(play: Play, scenario: int) -> tuple[Scenario, Reward]:
    finished = require_finished(play, scenario)
    if not (finished.book and finished.book.reward):
        raise Refusal(f"{finished.name} has no reward of its own.")
    return finished, finished.book.reward


@action("scenario reward")
def reward_models(
    play: Play, *, scenario: int, company: int, models: int | Names = (), answered: bool = False
) -> None:
    """Its form sets `answered`, since an answer of nobody leaves `models` out."""
    finished, reward = _require_reward(play, scenario)
    question = reward.questions[0]
    side = next((side for side in finished.sides if side.company == company), None)
    if not (side and isinstance(question, ModelReward) and may_claim_reward(finished, side)):
        raise Refusal(f"As {finished.name} now stands, that company has no reward to claim.")
    if not speaks_for(play, side):
        raise Refusal(f"Only a player of {side.name}, or a Campaign Master, can claim its reward.")
    field = on_the_field(play.campaign, finished)
    holders = [one for one in field if outing_to_claim(play, one, finished).reward]
    eligible = [one for one in field if one.company == company and _may_earn(play, one, finished, question)]
    if not answered:
        blank = names_blank("models", question.question, eligible).but(many=question.several)
        held = [one for one in holders if one.company == company]
        blank = blank.filled_in([one.id for one in held] if blank.picks else ", ".join(o.name for o in held))
        raise FormNeeded(Form(title=finished.name, call=play.call.given(answered=True), blanks=(blank,)))
    named = models_named(play, Fighter, [models] if isinstance(models, int) else models)
    if barred := [one.name for one in named if one not in eligible]:
        raise Refusal(f"{listed(barred)} can't have earned that reward for {side.name}.")
    if len(named) > 1 and not question.several:
        raise Refusal("Only one model earns that reward. Name one.")
    for fighter in holders:
        if fighter.company == company and fighter not in named:
            _set_reward(play, fighter, finished, None)
        elif fighter.company != company and named:
            play.say(warning(f"{fighter.name} has claimed it too, and the book gives it to one side."))
    for fighter in named:
        if fighter not in holders:
            _set_reward(play, fighter, finished, question)
    if not play.changes():
        raise Refusal(f"{finished.fixture} already has that answer.")
    play.result(f"{finished.name}'s reward goes to {listed([one.name for one in named]) or 'nobody'}", "good")


def _may_earn(play: Play, fighter: Fighter, scenario: Scenario, question: ModelReward) -> bool:
    was_hero = fighter.was_hero_in(outing_to_claim(play, fighter, scenario))
    return gains_experience(play.campaign, fighter) and (was_hero or not question.heroes_only)


def _set_reward(play: Play, fighter: Fighter, scenario: Scenario, question: ModelReward | None) -> None:
    """Give a model the reward of a question or, with none, take its reward back."""
    require_roller(play, fighter)
    fighter = reload(play, fighter)
    outing = outing_to_claim(play, fighter, scenario).but(reward="", reward_xp=0)
    if question and question.advance:
        outing = outing.but(reward="roll" if fighter.is_hero else "hero")
    elif question:
        outing = outing.but(reward="xp", reward_xp=question.xp)
    progress_and_rerate(play, record_claim(play, fighter, scenario, outing))


@action("scenario reward count")
def reward_influence(
    play: Play,
    *,
    scenario: int,
    first: int | None = None,
    second: int | None = None,
    attacker: int | None = None,
) -> None:
    """The caller's answers count for their own side, and for the other until its own player answers."""
    finished, reward = _require_reward(play, scenario)
    questions = [question for question in reward.questions if isinstance(question, CountReward)]
    counts = tuple(count for count in (first, second)[: len(questions)] if count is not None)
    if finished.attacker is None and attacker is not None:
        finished = finished.but(attacker=attacker)
    if len(counts) < len(questions) or finished.attacker is None:
        raise FormNeeded(_build_count_form(play, finished, questions))
    if any(not 0 <= count <= each.most for count, each in zip(counts, questions, strict=True)):
        raise Refusal(f"Each answer is a number from 0 to {questions[0].most}.")
    if reward.most_in_all and sum(counts) > reward.most_in_all:
        raise Refusal(f"Those come to {sum(counts)}, and there are only {reward.most_in_all} in all.")
    sides = []
    for side in finished.sides:
        is_own = speaks_for(play, side)
        if side.gave_counts and not is_own:
            if side.reward_counts != counts:
                play.say(warning(f"{side.name}'s player gave another answer, which stands for that side."))
            sides.append(side)
            continue
        role = finished.role_of(side)
        gain = count_influence(questions, role, counts) - count_influence(questions, role, side.reward_counts)
        if company := play.campaign.get(Company, side.company):
            add_influence(play, company, gain)
        sides.append(side.but(reward_counts=counts, gave_counts=is_own))
    play.put(finished.but(sides=sides))
    if not play.changes():
        raise Refusal(f"{finished.fixture} already has that answer.")
    if not play.steps:
        play.say(note("Nobody's Influence changes."))
    play.lead(*(note(f"{each.question} {count}") for each, count in zip(questions, counts, strict=True)))
    play.result(f"{finished.name}'s reward", "good")


def count_influence(questions: Sequence[CountReward], role: str, counts: Sequence[int]) -> int:
    """What a side in that role earns by these answers. With no answers it is nothing."""
    return sum(
        (question.attacker_influence if role == "attacker" else question.defender_influence)[count]
        for question, count in zip(questions, counts, strict=False)
    )


def _build_count_form(play: Play, scenario: Scenario, questions: Sequence[CountReward]) -> Form:
    given = next((side.reward_counts for side in scenario.sides if speaks_for(play, side)), ())
    blanks = [
        Blank(
            option=option,
            label=question.question,
            required=True,
            picks=tuple(Pick(label=str(number), value=number) for number in range(question.most + 1)),
        )
        for option, question in zip(_COUNT_OPTIONS, questions, strict=False)
    ]
    if scenario.attacker is None:
        picks = tuple(Pick(label=scenario.sides[index].name, value=index) for index in SIDES)
        blanks.append(Blank(option="attacker", label="Who was the Attacker?", required=True, picks=picks))
    form = Form(title=scenario.name, call=play.call, blanks=tuple(blanks))
    return form.filled_in(dict(zip(_COUNT_OPTIONS, given, strict=False)))
