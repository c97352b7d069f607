"""Each of the book's armies fights whole games, with its forms and questions answered at random."""

from random import Random

import pytest

from bot.cards.card import Setting, card
from rules.battle_companies.data.armies import load_armies
from rules.battle_companies.data.gains import Ability
from rules.battle_companies.data.paths import load_paths
from rules.battle_companies.roster.model import HEROIC, Fighter
from rules.battle_companies.scenario.outing import on_the_field
from rules.battle_companies.scenario.state import Scenario
from rules.controls import call
from rules.games import GAMES
from rules.invariants import violations
from rules.refusal import FormNeeded, Refusal
from tests.support.random_league import choose_call
from tests.support.sweeps import share
from tests.support.tabletop import ACTORS, Tabletop

ARMIES = list(load_armies())
PATH_RULES = sorted(
    {
        gain.name
        for path in load_paths().values()
        for row in path.rows
        for gain in row.options
        if isinstance(gain, Ability)
    }
)
PLAYERS = {actor.id: name for name, actor in ACTORS.items()}


def muster(league, rng, player, army):
    """A starting company, whose Heroes are veterans with their army's upgrades and rules from any path."""
    league.do("company add", by=player, name=army, army=army)
    upgrades = [rule.name for rule in load_armies()[army].hero_upgrades]
    for hero in [
        each for each in league.campaign.all(Fighter) if each.is_hero and each.player == ACTORS[player].id
    ]:
        rules = ", ".join([*upgrades, *rng.sample(PATH_RULES, 4)])
        league.do("roster edit", name=hero.name, field="special_rules", value=rules)
        league.do("roster edit", name=hero.name, field="might", value="3")


def fill_in(form, rng):
    answers = {"in_the_way": rng.choice(["", "4+"])} if form.call.verb == "shoot" else {}
    for blank in form.blanks:
        if blank.picks and (blank.required or rng.random() < 0.4):
            values = [
                pick.value for pick in rng.sample(blank.picks, min(rng.randint(1, 2), len(blank.picks)))
            ]
            answers[blank.option] = values if blank.many else values[0]
        elif blank.required:
            return None  # The side has nobody who can shoot, or nobody at all.
    return form.call.given(**answers)


def press(league, rng, player, named):
    """Press a button, and see through whatever follows from it. It returns whether anything was rolled."""
    try:
        league.perform(named, player)
    except FormNeeded as needed:
        filled = fill_in(needed.form, rng)
        return bool(filled) and press(league, rng, player, filled)
    except Refusal:
        return False  # Random ticks may contradict each other, and most sides aren't Broken.
    card(league.report, Setting(campaign_id=1, again=named, stamp="a1"))
    following = [
        each
        for each in league.report.controls
        if each.call.verb in ("attack answer", "attack credit", "company courage")
        and "stop" not in each.label
    ]
    if following:
        asked = PLAYERS[league.report.summons[0]] if league.report.summons else player
        chosen = rng.choice(following)
        picked = choose_call(chosen, rng)
        if chosen.call.verb == "attack answer":
            assert press(league, rng, asked, picked)
        else:
            spared = picked.options.get("spared")
            press(league, rng, player, picked.given(spared=[spared]) if isinstance(spared, int) else picked)
    return True


def check_tracker(field):
    for outing in field:
        full = {stat: outing.fighter.find_stat(stat) for stat in (*HEROIC, "Wounds")}
        assert all(0 <= outing.tally.spent.get(stat, 0) <= most for stat, most in full.items())
        assert (outing.tally.mark == "down") == (outing.tally.spent.get("Wounds") == full["Wounds"])
        assert outing.tally.kills <= outing.tally.wounds
    assert sum(outing.tally.kills for outing in field) <= sum(outing.went_down for outing in field)


@pytest.mark.parametrize(("home", "away"), share(zip(ARMIES[:19], ARMIES[19:], strict=True), quick=3))
def test_a_game_is_fought_to_its_end_and_leaves_no_impossible_sheet(home, away):
    rng, league = Random(home), Tabletop("battle-companies", ARMIES.index(home))
    muster(league, rng, "ann", home)
    muster(league, rng, "bob", away)
    league.do("scenario generate", by="ann", mission="Chance Encounter")
    league.do("scenario start", by="ann")
    key = league.campaign.all(Scenario)[-1].id
    while not (game := league.campaign.get(Scenario, key)).has_ended:
        assert game.turn < 60
        for verb in ("company courage", "shoot", "fight", "fight", "fight"):
            for player in ("ann", "bob"):
                press(league, rng, player, call(verb, scenario=key))
        check_tracker(on_the_field(league.campaign, game))
        league.do("scenario turn", by="ann")
    field = on_the_field(league.campaign, game)
    league.do("scenario finish", by="ann", result="draw")
    assert violations(GAMES["battle-companies"], league.campaign) == []
    for outing in field:
        model, caused = league[outing.fighter.name], outing.tally.wounds
        if model.status != "dead" and model.book_profile not in (
            *load_armies()[home].no_experience,
            *load_armies()[away].no_experience,
        ):
            assert model.xp == 1 + (caused if outing.fighter.is_hero else min(caused, 1))
