"""What a finish says of each side's XP, and the card with every model's part in full."""

from collections.abc import Mapping

from rules.actions import action
from rules.battle_companies.book import OPPOSITE, TABLES
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.dispute import dispute_button
from rules.battle_companies.scenario.outing import Outing
from rules.battle_companies.scenario.state import Scenario, fighters_in, find_finished, outing_in
from rules.controls import Offer, call
from rules.names import counted
from rules.play import Play
from rules.report import fact, heading, note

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
    everyone = fighters_in(play.campaign, finished)
    for side in finished.sides:
        if side.company:
            play.say(heading(side.name))
        for fighter in everyone:
            if fighter.company == side.company and (outing := outing_in(fighter, finished)):
                play.say(fact(fighter.name, _describe_part(fighter, outing)))
    if finished.book and finished.book.reward:
        play.say(heading("Reward"), note(finished.book.reward.text))
    other_results = [result for result in OPPOSITE if result != finished.sides[0].result]
    play.offer(*(dispute_button(play, finished, result) for result in other_results))
    play.result(finished.headline)


def _describe_part(fighter: Fighter, outing: Outing) -> str:
    if outing.absent:
        return f"missed it ({outing.absent})"
    parts = [f"+{outing.xp} XP, now {fighter.xp}" if outing.xp else "no XP"]
    if outing.wounds:
        parts.append(f"caused {counted(outing.wounds, 'Wound')}")
    if outing.reward:
        parts.append(_REWARDS[outing.reward])
    parts += outing.gains
    if outing.fled:
        parts.append("fled")
    if outing.injury:
        row = TABLES["hero-injury" if outing.as_hero else "warrior-injury"].named(outing.injury)
        parts.append(f"{row.name}. {row.effect}" if row else outing.injury)
    elif outing.unsettled:
        parts.append("went down, and is still to roll")
    return " · ".join(parts)
