"""Reports in any order give the sheets of reports in order, and a rival's reports keep to their own side."""

from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest

from rules.acolyte.roster.model import Operative
from rules.acolyte.roster.retinue import retinue
from rules.acolyte.scenario.current import current
from rules.controls import Offer, call
from rules.dice import EnteredDice, RandomDice
from rules.invariants import violations
from rules.records import Choice
from rules.refusal import FormNeeded, Refusal
from tests.support.tabletop import Tabletop, button

PLAYERS = {"Vex": "ann", "Hob": "ann", "Ishka": "bob", "Pell": "bob"}
MISSIONS = ["Escort", "Saboteurs", "Exemplar"]
SCARS = ["none", "Lingering Ailment", "Lingering Ailment; Critical Impairment"]


class FatedDice(RandomDice):
    """Each kind of roll always gives the same faces, so that the order of the reports can't change them."""

    def __init__(self, seed):
        super().__init__(seed)
        self.seed = seed

    def roll(self, die, purpose, barred=()):
        faces = Random(f"{self.seed} {purpose}").sample(range(1, die.sides + 1), die.sides)
        rolls = EnteredDice(" ".join(map(str, faces)), self).roll(die, purpose, barred)
        return [roll.but(entered=False) for roll in rolls]


def muster(seed):
    table, rng = Tabletop("acolyte", seed), Random(seed)
    table.do("campaign start", game="acolyte")
    for name, player in PLAYERS.items():
        kind, xp = ("acolyte", rng.choice([20, 45])) if name in ("Vex", "Ishka") else ("follower", 3)
        table.add(name, kind, by=player, xp=xp, hit=4, wounds=8, conditions=rng.choice(SCARS))
    table.dice = FatedDice(seed)
    return table


def nights(seed):
    rng = Random(f"nights {seed}")
    return [
        {
            "mission": mission,
            "difficulty": rng.choice(["easy", "normal", "hard"]),
            "score": {"vp": rng.randint(1, 9), "slain_dv": rng.randint(1, 20)},
            "down": {name: rng.choice("112236") for name in rng.sample(list(PLAYERS), rng.randint(0, 3))},
        }
        for mission in MISSIONS
    ]


def generate(table, night):
    options = {"mission": night["mission"], "difficulty": night["difficulty"], "environment": "none"}
    try:
        table.do("scenario generate", by="ann", **options)
    except Refusal as refusal:
        table.press("Close that game", refusal, by="ann")
    return table.report


def attempt(table, named, by):
    """Perform a call, and choose the first scar of any recovery that holds it up."""
    while True:
        try:
            return table.perform(named, by)
        except Refusal as refusal:
            if "recovery has to be settled" not in refusal.message:
                raise
            named = refusal.controls[0].call


def sheets(table):
    while choices := table.campaign.all(Choice):
        first = min(choices, key=lambda choice: choice.answers[0].call.options["after"])
        table.do("answer", choice=first.id, pick=0)
    assert violations(table.play().game, table.campaign) == []
    return {
        o.name: (o.status, o.xp, o.level, o.hit, o.wounds, o.sat_out, sorted(o.conditions), sorted(o.owed))
        for o in table.campaign.all(Operative)
    }, retinue(table.campaign).stash


def play_in_order(seed):
    """Return the final sheets, and the nights without the casualties of those who were dead by then."""
    table, played = muster(seed), nights(seed)
    for night in played:
        generate(table, night)
        table.do("scenario start", by="ann")
        night["down"] = {name: die for name, die in night["down"].items() if table[name].status != "dead"}
        for name, die in night["down"].items():
            attempt(table, call("casualty", name=name, dice=die), PLAYERS[name])
        table.do("scenario finish", by="bob", **night["score"])
        sheets(table)
    return sheets(table), played


def report_casualty(table, briefings, mission, name, die):
    """Type the command, and move the test by its buttons. Failing that, use the briefing's Finish."""
    by, scenario = PLAYERS[name], button(briefings[mission], "Start").call.options["scenario"]
    before = table.campaign, list(table.journal)
    with suppress(Refusal):
        attempt(table, call("casualty", name=name, dice=die), by)
        for _ in MISSIONS:
            if table[name].outing_in(scenario):
                return
            moves = [c for c in table.report.controls if c.call.verb == "casualty count"]
            moves = [c for c in moves if c.call.options["scenario"] >= scenario]
            if moves:
                table.perform(min(moves, key=lambda c: c.call.options["scenario"]).call, by)
    table.campaign, table.journal = before
    attempt(table, call("casualty", name=name, dice=die, scenario=scenario), by)


@pytest.mark.parametrize("seed", range(40))
def test_forgotten_starts_finishes_and_casualties_end_as_if_reported_in_order(seed):
    expected, played = play_in_order(seed)
    table, rng, briefings, forgotten = muster(seed), Random(f"order {seed}"), {}, []

    def report(night, name):
        by = rng.choice(["ann", "bob"])
        if name:
            report_casualty(table, briefings, night["mission"], name, night["down"][name])
            return
        finish = next(c.call for c in briefings[night["mission"]].controls if c.label == "Finish")
        if rng.random() < 0.3:  # The score is wrong at first, and the other player corrects it.
            table.perform(finish.given(vp=0, slain_dv=60), by)
        table.perform(finish.given(**night["score"]), by)

    for night in played:
        briefings[night["mission"]] = generate(table, night)
        if rng.random() < 0.5:
            table.do("scenario start", by="bob")
        forgotten += [(night, name) for name in [*night["down"], None]]
        rng.shuffle(forgotten)
        for _ in range(rng.randint(0, len(forgotten))):
            table.now += timedelta(hours=rng.choice([0, 0, 13, 200]))
            report(*forgotten.pop())
    while forgotten:
        report(*forgotten.pop())
    assert sheets(table) == expected


def rival_call(table, rng):
    name, dice = rng.choice(["Vex", "Hob"]), rng.choice(["1 1 1", "1 1", "1", "6 6"])
    cards = [entry.report for entry in table.journal[-8:]]
    presses = [c.call for card in cards for c in card.controls if isinstance(c, Offer)]
    return rng.choice(
        [
            call(
                "scenario finish",
                vp=3,
                down=rng.choice([name, f"Ishka, {name}", f"{name} {dice}"]),
                dice=dice,
            ),
            call("scenario finish", vp=rng.randint(1, 9), dice=rng.choice([None, dice])),
            call("scenario finish", vp=2, down=name),
            call("scenario investigate", dice=f"10 {dice}"),
            call(rng.choice(["casualty", "injury", "loot"]), name=name, dice=dice),
            call("roster edit", name=name, field="down", value="no"),
            call("roster promote", name=name),
            call(f"scenario {rng.choice(['generate', 'start', 'cancel'])}"),
            *rng.sample(presses, min(len(presses), 6)),
        ]
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_rival_never_enters_your_dice_chooses_for_you_or_changes_your_own_tests(seed):
    table, rng = muster(seed), Random(seed)
    table.dice = RandomDice(seed)
    table.do("scenario start", by="ann")
    table.do("casualty", by="ann", name="Vex", dice="6 4")
    own_test, first_scenario = table["Vex"].outing, current(table.campaign).id
    for _ in range(60):
        named = rival_call(table, rng)
        for _ in range(3):
            try:
                table.perform(named, "bob")
                break
            except FormNeeded:
                named = named.given(vp=4)
            except Refusal as refusal:
                named = rng.choice(refusal.controls).call if refusal.controls else named
        assert violations(table.play().game, table.campaign) == []
        assert table["Vex"].outing_in(first_scenario).rolls == own_test.rolls
        for mine in (table["Vex"], table["Hob"]):
            assert mine.player == table["Vex"].player != table["Ishka"].player
            assert (mine.kind == "acolyte", mine.promoted_in) == (mine.name == "Vex", None)
            theirs = [outing for outing in mine.outings if outing.entry != own_test.entry]
            assert not any(roll.entered for outing in theirs for _, roll in outing.rolls)
    awards = [a for record in table.campaign for a in getattr(record, "awards", ())]
    assert not any(a.chosen_scar for a in awards if a.operative in (table["Vex"].id, table["Hob"].id))
    rolls = [step for entry in table.journal for step in entry.report.steps if step.step == "rolled"]
    assert not any(step.roll.entered for step in rolls if step.purpose.startswith(("Vex", "Hob")))
