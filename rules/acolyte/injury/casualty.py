"""/casualty and /injury: who may be tested, and which scenario the test most likely belongs to."""

from typing import Literal

from rules.acolyte.book import SCAR_PENALTY, TABLES
from rules.acolyte.injury.charts import SLAIN, chances
from rules.acolyte.injury.consequences import patient_for
from rules.acolyte.injury.late_casualty import offer_moves, other_scenarios, record_test
from rules.acolyte.injury.recovery import (
    assume_healed,
    open_recoveries,
    require_scars_chosen,
    scars_offered,
    won_after,
)
from rules.acolyte.roster.model import Operative, require_alive
from rules.acolyte.scenario.current import (
    button,
    current,
    offer_rolls,
    played_before,
    require_scenario,
    running,
    start_if_planned,
)
from rules.acolyte.scenario.muster import is_deployed
from rules.acolyte.scenario.outing import Outing, Test
from rules.acolyte.scenario.state import Scenario
from rules.actions import action
from rules.controls import Offer, call
from rules.dice import EnteredDice
from rules.lookup import model_named
from rules.names import listed
from rules.play import Play, Prospects
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import Tone, fact, note, warning
from rules.rights import require_roller


@action("casualty")
def casualty(
    play: Play, *, name: Ref, modifier: int = 0, scenario: int | None = None, last_game: int | None = None
) -> None:
    """Roll an operative's Casualty Test.

    A button names the scenario in which it went down, in `scenario` or `last_game`. 0 means a new game.
    """
    _test_on_request(play, name, "casualty", modifier, scenario if last_game is None else last_game)


@action("injury")
def injury(
    play: Play,
    *,
    name: Ref,
    modifier: int = 0,
    test: Literal["battle-scar", "permanent-injury"] = "battle-scar",
    last_game: int | None = None,
) -> None:
    _test_on_request(play, name, test, modifier, last_game)


def _test_on_request(play: Play, name: Ref, test: Test, modifier: int, chosen: int | None) -> None:
    operative = model_named(play, Operative, name, or_add=True)
    require_roller(play, operative)
    scenario = _choose_scenario(play, operative, chosen)
    if not chosen and not _was_reported_by_another(operative, scenario):
        require_alive(operative)
    if scenario:
        _require_untested(play, operative, scenario)
    require_scars_chosen(play, operative, scenario.id if scenario else None)
    healing = [c for c in open_recoveries(play, operative) if scenario is None or won_after(c) < scenario.id]
    if scenario and scenario.is_open:
        scenario = start_if_planned(play)
    outing = record_test(play, operative, scenario, test, modifier)
    _require_dice_used(play, operative, scenario)
    standing = operative.played_as(outing.before or operative.standing(), outing.scenario)
    if test == "permanent-injury" and standing.kind == "follower":
        play.say(warning("By the book a Follower takes no Permanent Injury test: grievous harm slays it."))
    if outing.xp_share == "half" and outing.result != SLAIN.name and not (scenario and scenario.result):
        earned = "half XP, rounded up," if standing.kind == "acolyte" else "at most 1 XP"
        play.say(note(f"{operative.name} earns {earned} for this scenario."))
    _say_scenario(play, operative, scenario)
    play.portray(operative)
    offer_moves(play, operative, outing)
    gone = assume_healed(standing.conditions, map(scars_offered, healing))
    chance = chances(test, patient_for(play, standing, modifier, gone)).get(outing.result)
    play.result(f"{operative.name}: {outing.result}", _tone(outing), chance)


def _choose_scenario(play: Play, operative: Operative, chosen: int | None) -> Scenario | None:
    """Pick the open scenario or, with none, one that ended tonight without this player's own test."""
    if chosen:
        return require_scenario(play, chosen)
    scenario = current(play.campaign)
    if scenario or chosen == 0:
        return scenario
    for last in played_before(play.campaign, None, 1):
        may_be_meant = not operative.outing_in(last.id) or _was_reported_by_another(operative, last)
        if last.finished_tonight(play.now) and last.includes(operative) and may_be_meant:
            return last
    return None


def _was_reported_by_another(operative: Operative, scenario: Scenario | None) -> bool:
    """Tell whether the bot rolled the operative's test in a scenario on another player's word."""
    outing = operative.outing_in(scenario.id) if scenario else None
    return bool(outing and outing.reporter)


def _offer_other_scenarios(play: Play, operative: Operative, scenario: Scenario | None) -> list[Offer]:
    return [
        Offer(label=f"In {other.name}: roll", call=play.call.given(scenario=None, last_game=other.id))
        for other in other_scenarios(play, operative, scenario)
    ]


def _require_untested(play: Play, operative: Operative, scenario: Scenario) -> None:
    first = operative.outing_in(scenario.id)
    if first is None:
        return
    offers = _offer_other_scenarios(play, operative, scenario)
    advice = "If that roll was a mistake, use /undo."
    if first.reporter:
        advice = "Another player reported it, and your own test can take its place."
        withdraw = call("casualty withdraw", name=operative.id, scenario=scenario.id)
        instead = withdraw.before(play.call.given(scenario=None, last_game=scenario.id))
        offers.insert(0, Offer(label="Use this test instead", call=instead, primary=not scenario.is_open))
    if not current(play.campaign) and operative.status != "dead":
        offers.append(
            Offer(label="This is a new game: roll", call=play.call.given(scenario=None, last_game=0))
        )
    if scenario.is_open:
        again = call("scenario close", scenario=scenario.id).before(
            play.call.given(scenario=None, last_game=0)
        )
        offers = [
            button("Finish that game", "scenario finish", scenario, primary=True),
            *offers,
            Offer(label="This is a new game: close that one with no XP yet, and roll", call=again),
        ]
    raise Refusal(
        f"{operative.name} was already tested in {scenario.name}: {first.result}, entry {first.entry} "
        f"of the log. {advice}",
        *offers,
    )


def _require_dice_used(play: Play, operative: Operative, scenario: Scenario | None) -> None:
    """Refuse dice that are left over, with buttons for the scenarios whose old wounds might explain them."""
    if isinstance(play.dice, EnteredDice):
        try:
            play.dice.check_all_used()
        except Refusal as refusal:
            raise Refusal(refusal.message, *_offer_other_scenarios(play, operative, scenario)) from None


def _say_scenario(play: Play, operative: Operative, scenario: Scenario | None) -> None:
    if scenario:
        play.say(fact("Scenario", scenario.name))
    if scenario and scenario.is_open and not is_deployed(operative, scenario):
        play.say(
            warning(f"{operative.name} wasn't deployed in {scenario.name}, and now counts as taking part.")
        )
    if scenario and scenario == running(play.campaign):
        offer_rolls(play, scenario)
    for last in played_before(play.campaign, scenario, 1):
        if _was_reported_by_another(operative, last) and not (scenario and scenario.result):
            withdraw = call("casualty withdraw", name=operative.id, scenario=last.id)
            move = call("casualty count", name=operative.id, scenario=last.id, entry=play.number)
            play.offer(Offer(label=f"It replaces the bot's test in {last.name}", call=withdraw.before(move)))
        elif (
            last.finished_tonight(play.now)
            and operative.outing_in(last.id)
            and not (scenario and scenario.tracked)
        ):
            play.say(
                warning(
                    f"{operative.name} was already tested in {last.name}. If this is for that game, undo it."
                )
            )


def _tone(outing: Outing) -> Tone:
    if outing.result == SLAIN.name:
        return "grave"
    return "good" if outing.xp_share == "full" else "bad"


def prospects(play: Play, operative: Operative, modifier: int) -> Prospects:
    gone = assume_healed(operative.conditions, map(scars_offered, open_recoveries(play, operative)))
    scenario = running(play.campaign)
    standing = operative.played_as(operative.standing(), scenario.id if scenario else None)
    patient = patient_for(play, standing, modifier, gone)
    if patient.penalty_on_all_tests and patient.conditions:
        play.cite(SCAR_PENALTY)
    assumed = f"The recovery that is still to be settled heals {listed(gone)}." if gone else ""
    return Prospects(TABLES["casualty"].title, chances("casualty", patient), assumed, gone)
