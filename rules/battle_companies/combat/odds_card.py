"""/odds for a Fight or a shot."""

from fractions import Fraction

from rules.battle_companies.combat.entrants import Lineup
from rules.battle_companies.combat.fight_command import check_sides, line_up_fight
from rules.battle_companies.combat.odds import find_chances
from rules.battle_companies.combat.outcome import describe_left_to_players, name_side
from rules.battle_companies.combat.sheets import build_encounter
from rules.battle_companies.combat.shoot_command import line_up_shot
from rules.battle_companies.combat.unattended import Unattended
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.outing import outings_in
from rules.battle_companies.scenario.state import running_scenario_of
from rules.names import listed
from rules.play import Matchup, Play
from rules.refusal import Refusal
from rules.report import Bar, fact, note, warning

_COVER = 4  # the score that the odds take an obstacle to need
_MOST_MODELS = 10
_OF_COURAGE = {"fearless", "reroll-courage"}


def show_attack_odds(play: Play, matchup: Matchup) -> None:
    is_shot = matchup.roll == "shoot" or (matchup.roll is None and matchup.cover)
    if matchup.cover and not is_shot:
        raise Refusal("Cover is for a shot. Leave it out, or give roll: shoot.")
    named = play.campaign.get(Fighter, matchup.name) if isinstance(matchup.name, int) else None
    name, lineup = named.name if named else str(matchup.name), Lineup(play, None, ())
    # Models that are in a game are taken as they stand there.
    companies = [each.fighter.company for each in Lineup(play, None, ()).enter(name, 0) if each.fighter.id]
    if scenario := running_scenario_of(play.campaign, companies[0]) if companies else None:
        lineup = Lineup(play, scenario, outings_in(play.campaign, scenario), is_open_to_all=True)
    if is_shot:
        line_up_shot(lineup, name, matchup.target, matchup.modifier)
    else:
        line_up_fight(lineup, name, matchup.target, "", matchup.weapon, matchup.modifier)
        check_sides(lineup)
    if len(lineup.entrants) > _MOST_MODELS:
        raise Refusal(f"The odds take at most {_MOST_MODELS} models.")
    encounter = build_encounter(
        play,
        "shot" if is_shot else "fight",
        lineup.entrants,
        scenario,
        lineup.outings,
        matchup.weapon,
        in_the_way=[_COVER] if matchup.cover else [],
    )
    chances, bout = find_chances(encounter), Unattended(encounter)
    sides = [name_side(encounter.list_side(side)) for side in (0, 1)]
    bars = {} if is_shot else {f"Won by {sides[0]}": chances.wins, f"Won by {sides[1]}": 1 - chances.wins}
    play.say(*(fact(label, _in_percent(chance)) for label, chance in bars.items()))
    for model in encounter.list_side(1) if is_shot else sorted(encounter.models, key=lambda m: -m.side):
        if model.is_engaged:
            slain, lost = chances.slain.get(model.name, Fraction(0)), float(chances.damage[model.name])
            bars[f"{model.name} slain"] = slain
            play.say(
                fact(f"{model.name} slain", f"{_in_percent(slain)} · loses {lost:.2f} Wounds on average")
            )
        if slain := chances.slain.get(f"{model.name}'s mount", Fraction(0)):
            play.say(fact(f"{model.name}'s mount lost", _in_percent(slain)))
    assumed = ["no Might or re-roll against the odds", "Fate spent on every Wound"]
    assumed += [f"one {_COVER}+ In The Way"] if matchup.cover else []
    assumed += (
        ["Strikes in the order named"]
        if sum(model.is_engaged for model in encounter.models) > 2 and not is_shot
        else []
    )
    unticked = dict.fromkeys(
        rule.name
        for model in encounter.models
        for rule in model.rules
        if all(bout.holds(each, model, None) for each in rule.when)
        and rule.tick
        and not (rule.courage or _OF_COURAGE & set(rule.grants))
    )
    assumed += [f"no {listed(list(unticked), 'or')}"] if unticked else []
    play.say(note(f"That is with {listed(assumed)}."), *map(warning, encounter.warnings))
    play.say(*describe_left_to_players(bout))
    play.result(f"Odds: {sides[0]} {'shooting at' if is_shot else 'v'} {sides[1]}")
    play.report = play.report.but(chart=[Bar(label=k, chance=v.as_integer_ratio()) for k, v in bars.items()])


def _in_percent(chance: Fraction) -> str:
    return f"{float(chance):.1%}"
