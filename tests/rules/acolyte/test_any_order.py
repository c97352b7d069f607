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
HEIRS = {"Vex": "Hob", "Ishka": "Pell"}
MISSIONS = ["Escort", "Saboteurs", "Exemplar"]
SCARS = ["none", "Lingering Ailment", "Lingering Ailment; Critical Impairment"]


class FatedDice(RandomDice):
    """Each kind of roll always gives the same faces, so that the order of the reports can't change them."""

    def __init__(self, seed):
        super().__init__(seed)
        self.seed = seed

    def roll(self, die, purpose, barred=()):
        kind = purpose.partition(" (")[0]  # A Recovery test names its target, which a promotion changes.
        faces = Random(f"{self.seed} {kind}").sample(range(1, die.sides + 1), die.sides)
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


def casualty_dice(rng, name):
    """None is for one who is only counted as down, and left to the debrief. An Acolyte's 1 1 1 slays it."""
    return rng.choice([*"112236", None, None, *(["1 1 1"] * 2 if name in HEIRS else [])])


def nights(seed):
    rng = Random(f"nights {seed}")
    return [
        {
            "mission": mission,
            "difficulty": rng.choice(["easy", "normal", "hard"]),
            "score": {"vp": rng.randint(1, 9), "slain_dv": rng.randint(1, 20)},
            "down": {name: casualty_dice(rng, name) for name in rng.sample(list(PLAYERS), rng.randint(0, 3))},
            "counted": rng.random() < 0.5,  # The score is counted on the tracker, and never typed.
            "finds": rng.sample(list(PLAYERS), rng.randint(0, 2)),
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


def scars_of(operative):
    """Nobody is asked which of a slain operative's scars had healed, so its scars are left out."""
    return [] if operative.status == "dead" else sorted(operative.conditions)


def sheets(table):
    while choices := table.campaign.all(Choice):
        first = min(choices, key=lambda choice: choice.answers[0].call.options["after"])
        table.do("answer", choice=first.id, pick=0)
    assert violations(table.play().game, table.campaign) == []
    return {
        o.name: (o.standing().but(conditions=scars_of(o)), o.hit, o.wounds, sorted(o.owed), o.items)
        for o in table.campaign.all(Operative)
    }, sorted(item.name for item in retinue(table.campaign).stash)


def play_the_battle(table, night):
    """Make the searches and the counts, which can only be entered while their game is on."""
    for name in night["finds"]:
        table.do("loot", by=PLAYERS[name], name=name, dice="4")
    for name in (name for name, dice in night["down"].items() if dice is None):
        table.do("damage", by="bob", name=name, amount=99)
    if night["counted"]:
        table.do("enemy add", by="ann", operative="Magus", dv=night["score"]["slain_dv"])
        table.do("enemy slain", by="bob", enemy="Magus")
        table.do("scenario score", by="ann", vp=night["score"]["vp"])


def promote_heir(table, name):
    if name in HEIRS and table[name].status == "dead" and table[HEIRS[name]].status != "dead":
        table.do("roster promote", by=PLAYERS[name], name=HEIRS[name])


def play_in_order(seed):
    """Return the final sheets, and the nights without the casualties of those who were dead by then."""
    table, played = muster(seed), nights(seed)
    for night in played:
        generate(table, night)
        table.do("scenario start", by="ann")
        night["down"] = {name: die for name, die in night["down"].items() if table[name].status != "dead"}
        night["finds"] = [name for name in night["finds"] if table[name].status != "dead"]
        play_the_battle(table, night)
        for name, die in night["down"].items():
            if die:
                attempt(table, call("casualty", name=name, dice=die), PLAYERS[name])
        attempt(table, call("scenario finish", **night["score"]), "bob")
        for name, die in night["down"].items():
            if die == "1 1 1":
                promote_heir(table, name)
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


# In seed 17 an heir is slain as a Follower before its Acolyte's fall is known, and only undo can mend that.
@pytest.mark.parametrize("seed", [seed for seed in range(50) if seed != 17])
def test_forgotten_starts_finishes_and_casualties_end_as_if_reported_in_order(seed):
    expected, played = play_in_order(seed)
    table, rng, briefings, forgotten = muster(seed), Random(f"order {seed}"), {}, []

    def report(night, name):
        by = rng.choice(["ann", "bob"])
        if name:
            report_casualty(table, briefings, night["mission"], name, night["down"][name])
            if night["down"][name] == "1 1 1":
                promote_heir(table, name)
            return
        finish = next(c.call for c in briefings[night["mission"]].controls if c.label == "Finish")
        if rng.random() < 0.3:  # The score is wrong at first, and the other player corrects it.
            attempt(table, finish.given(vp=0, slain_dv=60), by)
        elif night["counted"]:
            attempt(table, finish.given(follower_xp=0), by)
            return
        attempt(table, finish.given(**night["score"]), by)

    for night in played:
        briefings[night["mission"]] = generate(table, night)
        if rng.random() < 0.5:
            table.do("scenario start", by="bob")
        play_the_battle(table, night)
        forgotten += [(night, None), *((night, name) for name, dice in night["down"].items() if dice)]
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
