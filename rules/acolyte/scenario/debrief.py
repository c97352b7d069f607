"""The debrief in short: a line for each casualty and each operative. Its Details button has the rest."""

from collections.abc import Iterator, Sequence

from rules.acolyte.book import CONDITIONS
from rules.acolyte.injury.charts import SLAIN
from rules.acolyte.injury.recovery import open_recoveries, recovery_purpose, won_after
from rules.acolyte.progression.experience import is_unrecorded
from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.finds import summarise_finds
from rules.acolyte.scenario.outing import AT_THE_END, Award, Outing
from rules.acolyte.scenario.state import Scenario
from rules.campaign import Campaign
from rules.commands.log import details_button
from rules.names import listed
from rules.play import Play
from rules.report import Fact, Rolled, Step, fact

# The labels of the lines that no summary repeats, so that they stay on the card as they are.
_KEPT_LABELS = ("", "To choose", "House rule", "Local Contact", "Left on the board and lost")


def can_abridge(campaign: Campaign, scenario: Scenario) -> bool:
    """Tell whether this is a scenario's first debrief, with no later test or debrief for it to change.

    Any other report says in full what it changed, since a summary would hide that.
    """
    end = scenario.id, AT_THE_END, 0
    later_debrief = any(other.awards for other in campaign.all(Scenario) if other.id > scenario.id)
    later_test = any(o.outing and o.outing.position > end for o in campaign.all(Operative))
    return scenario.is_open or not (scenario.result or later_debrief or later_test)


def abridge_test(play: Play, operative: Operative, scenario: Scenario, said: Sequence[Step]) -> None:
    """Put one line in the place of a Casualty Test that the debrief has just rolled."""
    tested = play.campaign.get(Operative, operative.id)
    if outing := tested and tested.outing_in(scenario.id):
        rolls = [step for step in said if isinstance(step, Rolled)]
        text = f"{outing.result} ({_describe_dice(rolls)}). {_describe_effect(outing)}"
        _abridge(play, said, fact(f"{operative.name} went down", text.rstrip(" ")))


def _describe_dice(rolls: Sequence[Rolled]) -> str:
    own = ", own dice" if any(step.roll.entered for step in rolls) else ""
    return f"rolled {', '.join(map(_describe_die, rolls))}{own}"


def _describe_die(step: Rolled) -> str:
    shift = sum(modifier.amount for modifier in step.modifiers)
    return (
        f"{step.roll.total} {'plus' if shift > 0 else 'less'} {abs(shift)}" if shift else str(step.roll.total)
    )


def _describe_effect(outing: Outing) -> str:
    if outing.before and outing.after and (learnt := outing.after.xp - outing.before.xp):
        return f"+{learnt} XP."
    return CONDITIONS.get(outing.result, "")


def abridge_awards(play: Play, scenario: Scenario, said: Sequence[Step]) -> None:
    """Put a line for each operative in the place of its XP, levels, Recovery test, finds and debts."""
    if scenario.awards:
        _abridge(play, said, *_summarise(play, scenario, said))


def _abridge(play: Play, said: Sequence[Step], *summary: Step) -> None:
    kept = [step for step in said if isinstance(step, Fact) and step.label in _KEPT_LABELS]
    play.abridge([step for step in said if step not in kept], *summary)


def offer_details(play: Play) -> None:
    if play.abridgements:
        play.offer(details_button(play))


def _summarise(play: Play, scenario: Scenario, said: Sequence[Step]) -> Iterator[Step]:
    idle = []
    for award in scenario.awards:
        operative = play.campaign.get(Operative, award.operative)
        if operative is None:
            continue
        outing = operative.outing_in(scenario.id)
        if outing and outing.result == SLAIN.name:
            if outing.entry != play.number:  # One who is slain at the debrief has its line already.
                yield fact(operative.name, "slain")
        elif award.deployed or outing or award.recovery_roll or award.gains or award.promoted:
            parts = [_describe_xp(award, outing), _describe_levels(operative, award)]
            parts.append(_describe_recovery(play, operative, award, said))
            yield fact(operative.name, " · ".join(filter(None, parts)))
        else:
            idle.append(operative.name)
    if idle:
        yield fact("Sat out", listed(idle))
    yield from summarise_finds(scenario)


def _describe_xp(award: Award, outing: Outing | None) -> str:
    if not (award.deployed or outing):
        return "sat out"
    why = ""
    if outing and award.given < award.unhurt:
        is_acolyte = award.before and award.before.kind == "acolyte"
        why = " (half)" if is_acolyte and outing.xp_share == "half" else " (went down)"
        why = f" ({outing.result})" if outing.xp_share == "none" else why
    return f"+{award.given} XP{why}, making {(award.before.xp if award.before else 0) + award.given}"


def _describe_levels(operative: Operative, award: Award) -> str:
    if award.promoted:
        return "now an Acolyte, with 0 XP"
    if not (award.gains and award.after):
        return ""
    gains = [f"{gain} (note it yourself)" if is_unrecorded(operative, gain) else gain for gain in award.gains]
    return f"level {award.after.level}: {'; '.join(gains)}"


def _describe_recovery(play: Play, operative: Operative, award: Award, said: Sequence[Step]) -> str:
    purpose = recovery_purpose(operative.name)
    rolls = [step for step in said if isinstance(step, Rolled) and step.purpose.startswith(purpose)]
    if not rolls:
        return ""
    if award.healed:
        outcome = f"{listed(award.healed)} heals"
    elif any(won_after(choice) == award.scenario for choice in open_recoveries(play, operative)):
        outcome = "a scar heals"
    else:
        outcome = "no scar heals"
    return f"{outcome} ({_describe_dice(rolls)})"
