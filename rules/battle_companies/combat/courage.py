"""Courage tests: 2D6 and the model's Courage, against 10."""

from rules.battle_companies.combat.bout import Bout, Die
from rules.battle_companies.combat.encounter import Combatant
from rules.battle_companies.combat.figures import find_courage

TESTED = "Tested"  # It has taken this turn's test for being Broken.
PASSED = "Passed a test"  # It has passed one this turn, for Terror or something else.
STOOD_ONCE = "Stood once"
_NEEDS = 10


def resolve_courage(bout: Bout) -> None:
    models = bout.encounter.models
    if not bout.cause:
        answers = ["Its side is Broken", "Terror, or something else"]
        bout.cause = (
            "terror" if bout.ask(models[0], f"Why does {models[0].name} test?", answers) else "broken"
        )
    for model in models:
        passes = _take_test(bout, model)
        if bout.cause == "broken":
            bout.begun[model.name, TESTED] = 1
        elif passes:
            bout.begun[model.name, PASSED] = 1
        # A Broken side's Heroes are tested before their player has said who is in combat.
        may_be_excused = not passes and bout.encounter.may_be_engaged
        if may_be_excused and bout.ask(
            model, f"{model.name} fails the test.", ["It flees", "It is in combat"]
        ):
            bout.say(f"{model.name} is in combat, so it takes no test.")
            continue
        bout.passed[model.name] = passes


def _take_test(bout: Bout, model: Combatant) -> bool:
    rule = bout.has(model, "fearless")
    if not rule and bout.cause != "broken" and bout.lasting(model, PASSED):
        question = f"{model.name} has passed a test this turn. Is this for the same rule, such as Terror?"
        if bout.ask(model, question, ["The same rule", "Another rule"]) == 0:
            rule = "one pass holds for the turn"
    if not rule and not bout.lasting(model, STOOD_ONCE) and (rule := bout.has(model, "fearless-once")):
        bout.begun[model.name, STOOD_ONCE] = 1
    if rule:
        bout.say(f"{model.name} passes without rolling: {rule}.")
        return True
    courage, purpose = find_courage(bout, model), f"{model.name}: Courage"
    faces = bout.referee.roll(
        2,
        purpose,
        model.id,
        lambda faces: f"{sum(faces)} + Courage {courage} = {sum(faces) + courage}, needs {_NEEDS}",
    )

    def find_shortfall(total: int) -> int:
        return 0 if bout.has(model, "fearless") else _NEEDS - find_courage(bout, model) - total

    die = Die(model, purpose, sum(faces), count=2)
    return bout.test(die, find_shortfall, lambda total: bout.has(model, "reroll-courage"), ("Will", "Might"))
