"""Two rivals press anything on any copy of a tracker. The XP must come out as the book gives it."""

import random
from collections import Counter

import pytest

from rules.battle_companies.data.scenarios import load_scenarios
from rules.battle_companies.invariants import violations
from rules.controls import Menu
from rules.records import Attack
from rules.refusal import Refusal
from tests.support.armies import models_of, muster_army
from tests.support.companies import open_game
from tests.support.sweeps import share

PLAYERS = {"ann": "Tower", "bob": "Eye"}


def choose_press(chance, card):
    """A pick or a button of the card, other than Finish, with its label."""
    control = chance.choice([each for each in card.foot.controls if each.label != "Finish"])
    if not isinstance(control, Menu):
        return control.label, control.call
    if control.many:
        return control.label, control.call.given(ticked=[p.value for p in chance.sample(control.picks, 2)])
    pick = chance.choice(control.picks)
    return pick.label, control.call.given(**{control.option: pick.value})


@pytest.mark.parametrize("mission", share(scenario.name for scenario in load_scenarios().values()))
def test_any_presses_end_with_the_books_xp_and_never_touch_the_other_side(league, mission):
    chance = random.Random(mission)
    muster_army(league, "Minas Tirith", name="Tower", by="ann")
    muster_army(league, "Mordor", name="Eye", by="bob")
    mustered = {by: models_of(league, name) for by, name in PLAYERS.items()}
    league.do("scenario generate", by="ann", mission=mission)
    league.do("scenario start", by="bob")
    scenario, copies, wounds = open_game(league, "Tower"), [], Counter()
    for _ in range(60):
        copies.append(league.live_card(scenario))
        by, rival = chance.sample(list(PLAYERS), 2)
        label, press = choose_press(chance, chance.choice(copies[-3:]))
        before = [league[model.name] for model in mustered[rival]]
        try:
            league.perform(press, by)
        except Refusal:
            continue
        assert [league[model.name] for model in mustered[rival]] == before, label
        wounds[label.removesuffix(" causes a Wound")] += 1
        wounds[label.removesuffix(" caused one Wound fewer")] -= 1
        if press.verb == "company kill":  # Every model here has one Wound.
            wounds.update(model.name for model in mustered[by] if model.id in press.options["ticked"])

    for attack in league.campaign.all(Attack):
        if attack.question:  # The finish would ask about it first.
            league.do("attack drop", by="gm", attack=attack.id)
    league.do("scenario finish", by="bob", result="win")
    for by, models in mustered.items():
        for model in (each for each in models if league[each.name].status != "dead"):
            caused = wounds[model.name]
            earned = 1 + caused + (by == "bob") if model.is_hero else 1 + min(caused, 1)
            assert league[model.name].xp == earned, model.name
    assert not list(violations(league.campaign))
