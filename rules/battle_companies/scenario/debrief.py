"""What a finish says of each side's XP, and the card with every model's part in full."""

from collections.abc import Mapping, Sequence

from rules.actions import action
from rules.battle_companies.book import OPPOSITE, TABLES
from rules.battle_companies.events import Advance, GameEnd
from rules.battle_companies.progression.telling import describe_gain
from rules.battle_companies.scenario.dispute import dispute_button
from rules.battle_companies.scenario.outing import Outing, outings_in
from rules.battle_companies.scenario.state import Scenario, find_finished
from rules.controls import Offer, call
from rules.names import counted
from rules.play import Play
from rules.report import fact, heading, note
from rules.scenarios import ending_of

_REWARDS = {"xp": "the reward's XP", "roll": "a free roll as the reward", "hero": "made a Hero as the reward"}


def summarise_experience(gains: Mapping[str, int]) -> str:
    """From each model's name and gain. Those who gained only the 1 XP for taking part are counted."""
    named = [f"{name} +{gain}" for name, gain in gains.items() if gain > 1]
    plain = [name for name, gain in gains.items() if gain == 1]
    if len(plain) == 1:
        named.append(f"{plain[0]} +1")
    elif plain:
        named.append(f"{len(plain)} {'others' if named else 'models'} +1")
    return ", ".join(named)


def details_button(scenario: Scenario) -> Offer:
    return Offer(label="Details", call=call("scenario sheets", scenario=scenario.id), repeatable=True)


@action("scenario sheets", read_only=True, private=True)
def show_details(play: Play, *, scenario: int) -> None:
    finished = find_finished(play, scenario)
    everyone, end = outings_in(play.campaign, finished), ending_of(play.campaign, finished, GameEnd)
    for side in finished.sides:
        if side.company:
            play.say(heading(side.name))
        for outing in everyone:
            if outing.company == side.company:
                play.say(fact(outing.fighter.name, _describe_part(outing, end.advances if end else ())))
    if finished.book and finished.book.reward:
        play.say(heading("Reward"), note(finished.book.reward.text))
    other_results = [result for result in OPPOSITE if result != finished.sides[0].result]
    play.offer(*(dispute_button(play, finished, result) for result in other_results))
    play.result(finished.headline)


def _describe_part(outing: Outing, advances: Sequence[Advance]) -> str:
    fighter, part, injury = outing.fighter, outing.part, outing.injury
    if part is None or outing.absent:
        return f"missed it ({outing.absent})"
    parts = [f"+{part.xp} XP, now {fighter.xp}" if part.xp else "no XP"]
    if outing.tally.wounds:
        parts.append(f"caused {counted(outing.tally.wounds, 'Wound')}")
    if part.reward:
        parts.append(_REWARDS[part.reward])
    parts += [describe_gain(each) for each in advances if each.model == fighter.id and each.key != "reward"]
    if outing.herbs:
        parts.append("used its Herbs")
    if outing.fled:
        parts.append("fled")
    if injury:
        row = TABLES["hero-injury" if injury.as_hero else "warrior-injury"].named(injury.result)
        parts.append(f"{row.name}. {row.effect}" if row else injury.result)
    elif outing.is_to_roll:
        parts.append("went down, and is still to roll")
    return " · ".join(filter(None, parts))
