"""Steps that the tests of adventures share. Vex is Ann's Acolyte, with one Battle Scar."""

from rules.acolyte.scenario.state import Scenario
from rules.controls import call


def play_chapter(table, mission="Escort", recovery=1):
    """Play a scenario, with that die for Vex's Recovery test, and return its debrief."""
    table.do("scenario generate", by="bob", mission=mission)
    return table.do("scenario finish", by="ann", vp=2, slain_dv=3, dice=recovery and str(recovery))


def finales(table):
    return [each.name for each in table.campaign.all(Scenario) if each.result and each.result.final]


def random_adventure_command(rng):
    def some(*values):
        return rng.choice(values)

    terms = {
        "difficulty": some(None, "hard"),
        "faction": some(None, None, "none"),
        "chapters": some(None, 2, 3),
    }
    start = call("adventure start", name=f"Adventure {rng.randrange(20)}", **terms)
    prepare = call(
        "adventure prepare",
        chapter=some(None, None, 1, 3),
        title=some("Chapel", "Crypt"),
        objective=some(None, "Survive"),
        enemy=some(None, "Chaos Cult", "2 Cultist Fighters, Magus 5 DV"),
        mission=some(None, None, "Exemplar"),
    )
    return some(
        *[start, prepare] * 2,
        call("adventure edit", **terms),
        call("adventure move", chapter=some(1, 2, 3), to=some(1, 2, 3)),
        call("adventure prepared"),
        call("adventure show"),
        call("adventure finish"),
    )
