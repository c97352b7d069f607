"""The start and the end of each old scenario."""

from bot.upgrade.step import Fields, Step
from rules import scenarios
from rules.battle_companies.book import any_recovery_heals
from rules.battle_companies.events import GameEnd
from rules.battle_companies.roster.company import living
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.state import Scenario, companies_in
from rules.play import Play


def record_scenarios(step: Step) -> None:
    for _, after in step.list_changed(Scenario.tag):
        key = after["id"]
        held = step.play.campaign.get(Scenario, key)
        step.carry(key, status=held.status if held else "planned")
        if scenario := step.play.campaign.get(Scenario, key):
            _change_status(step.play, scenario, after)


def _change_status(play: Play, scenario: Scenario, old: Fields) -> None:
    status = old.get("status", "planned")
    if status == scenario.status:
        return
    if status == "running":
        scenarios.start(play, scenario, in_passing=old.get("started_by") is not None)
    elif status == "planned":
        play.put(scenario.but(status=status, started_in_passing=False), quietly=True)
    else:
        _end(play, scenario, old)


def _end(play: Play, scenario: Scenario, old: Fields) -> None:
    """A late report never made an old game a rescue, nor rolled for an Old Battle Wound in it."""
    companies = companies_in(play.campaign, scenario)
    hero = play.campaign.get(Fighter, scenario.rescue)
    rescue_waits = [company.id for company in companies if not hero or company.id != hero.company]
    rescue_waits += [
        each.id for each in living(play.campaign, *companies) if each.status == "lost" and each != hero
    ]
    if end := scenarios.ending_of(play.campaign, scenario, GameEnd):
        play.put(end.but(rescue_waits=rescue_waits))
    scenarios.end(
        play,
        scenario,
        old["status"],
        GameEnd,
        roster=[fighter.id for fighter in living(play.campaign, *companies)],
        rescue_waits=rescue_waits,
        any_recovery_heals=any_recovery_heals(play),
    )


def keep_ratings(step: Step) -> None:
    """An old game keeps its ratings, and so its Influence and its season's tie-breaks.

    The fold can differ, since it counts an advance from the game that earned it, however late it was chosen.
    """
    play = step.play
    for key in {*step.before, *play.written}:
        scenario, old = play.campaign.get(Scenario, key), step.old.get(key)
        if (
            scenario
            and old
            and scenario.was_played
            and (end := scenarios.ending_of(play.campaign, scenario, GameEnd))
        ):
            sides = zip(old.fields["sides"], scenario.ratings, end.rating_corrections, strict=True)
            corrections = [
                correction
                if side.get("rating") is None or rating is None
                else correction + side["rating"] - rating
                for side, rating, correction in sides
            ]
            play.put(end.but(rating_corrections=corrections))
