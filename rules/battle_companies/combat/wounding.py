"""Rolling To Wound, Fate, and riders who lose their mounts. Shots and Strikes share all of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.battle_companies.combat.bout import Bout, Die, describe_bonuses, modify
from rules.battle_companies.combat.encounter import Combatant
from rules.battle_companies.combat.figures import HIGHEST, find_courage, find_strength, list_wound_modifiers

# By Defence less Strength, from -2 up. Where there are two scores, a second die must reach the second.
_CHART = [(3,), (4,), (4,), (5,), (5,), (6,), (6,), (6, 4), (6, 5), (6, 6)]
_FATE_NEEDS = 4
_STRENGTH_OF_A_FALL = 3


def look_up_wound(strength: int, defence: int) -> tuple[int, ...]:
    """The scores that the To Wound chart asks for, and none if it can't be done."""
    row = max(defence - strength + 2, 0)
    return _CHART[row] if row < len(_CHART) else ()


@dataclass(frozen=True)
class Target:
    """A model, or its mount."""

    model: Combatant
    is_mount: bool = False

    @property
    def name(self) -> str:
        return f"{self.model.name}'s mount" if self.is_mount else self.model.name

    @property
    def stat(self) -> str:
        return "Mount" if self.is_mount else "Wounds"

    @property
    def as_foe(self) -> Combatant:
        """What the striker's rules see of it. A mount has none of its rider's keywords."""
        return self.model.model_copy(update={"keywords": ()}) if self.is_mount else self.model

    @property
    def bolts(self) -> bool:
        """A mount with no Attacks flees as soon as its rider is slain."""
        return self.is_mount and not (self.model.mount and self.model.mount.attacks)

    def stands(self, bout: Bout) -> bool:
        has_bolted = self.bolts and bout.left(self.model, "Wounds") <= 0
        return bout.left(self.model, self.stat) > 0 and not has_bolted


@dataclass
class Blow:
    """A Strike, or a shot that has hit, with its dice To Wound."""

    striker: Combatant
    target: Target
    dice: list[Die] = field(default_factory=list)


def _find_resistance(bout: Bout, striker: Combatant, target: Target) -> tuple[str, int]:
    """The name and the value of the stat that a blow is rolled against."""
    model, mount = target.model, target.model.mount if target.is_mount else None
    if bout.has(striker, "wounds-against-courage"):
        return "Courage", mount.courage if mount else find_courage(bout, model, striker)
    if mount:
        defence = mount.defence + bout.add_up(model, "mount_defence", striker)
    else:
        fixed = bout.find_rules(model, lambda rule: rule.defence_counts_as, striker)
        defence = model.stats["Defence"] + bout.add_up(model, "defence", striker)
        defence = next((rule.defence_counts_as for rule in fixed), defence)
    return "Defence", min(max(defence + bout.add_up(striker, "foe_defence", target.as_foe), 1), HIGHEST)


def _is_defended(bout: Bout, target: Target) -> bool:
    return (
        bout.encounter.kind == "fight"
        and not target.is_mount
        and bool(bout.lasting(target.model, "Heroic Defence"))
    )


def find_needs(bout: Bout, striker: Combatant, target: Target, stronger_by: int = 0) -> tuple[int, ...]:
    strength = min(find_strength(bout, striker) + stronger_by, HIGHEST)
    needs = look_up_wound(strength, _find_resistance(bout, striker, target)[1])
    return (6, *needs[1:]) if needs and _is_defended(bout, target) else needs


def _explain(bout: Bout, striker: Combatant, target: Target) -> str:
    stat, value = _find_resistance(bout, striker, target)
    needs, figures = (
        find_needs(bout, striker, target),
        f"Strength {find_strength(bout, striker)} v {stat} {value}",
    )
    modifiers = describe_bonuses(list_wound_modifiers(bout, striker, target.as_foe))
    why = ", ".join([figures, *(["Heroic Defence"] if _is_defended(bout, target) else modifiers)])
    return (
        f"needs {', then '.join(f'{score}+' for score in needs)} ({why})" if needs else f"can't wound ({why})"
    )


def roll_to_wound(bout: Bout, striker: Combatant, target: Target, count: int) -> list[Blow]:
    meaning = "" if bout.unattended else _explain(bout, striker, target)
    return [
        Blow(striker, target, [die]) for die in bout.roll(striker, f"To Wound {target.name}", count, meaning)
    ]


def does_wound(bout: Bout, blow: Blow, *, may_spend: bool = False) -> bool:
    striker, target, foe = blow.striker, blow.target, blow.target.as_foe
    natural = _is_defended(bout, target)

    def find_shortfall(step: int, face: int) -> int:
        needs = find_needs(bout, striker, target)
        modifier = 0 if natural else sum(amount for amount, _ in list_wound_modifiers(bout, striker, foe))
        return needs[step] - modify(face, modifier) if step < len(needs) else 0 if needs else 99

    def find_reroll(face: int) -> str:
        ones = bout.has(striker, "reroll-wound-ones", foe) if face == 1 else ""
        return bout.has(striker, "reroll-wounds", foe) or ones

    points = () if natural else ("Might",)
    if not bout.test(
        blow.dice[0], lambda face: find_shortfall(0, face), find_reroll, points, may_spend=may_spend
    ):
        return False
    if not (second := bout.settle(lambda: find_needs(bout, striker, target)[1:])):
        return True
    if len(blow.dice) == 1:
        blow.dice += bout.roll(striker, f"second die To Wound {target.name}", meaning=f"needs {second[0]}+")
        blow.dice[1].raised = blow.dice[0].raised  # One point of Might raises both dice.
    return bout.test(
        blow.dice[1], lambda face: find_shortfall(1, face), find_reroll, points, may_spend=may_spend
    )


def land(bout: Bout, blows: Sequence[Blow]) -> None:
    """Count the blows that wound. Might and re-rolls are then offered for the rest, if it still matters."""
    failed = []
    for blow in blows:
        if blow.striker in bout.killers.get(blow.target.name, ()):
            continue
        if does_wound(bout, blow):
            inflict_wound(bout, blow.striker, blow.target)
        else:
            failed.append(blow)
    for blow in sorted(failed, key=lambda blow: (-len(blow.dice), -blow.dice[-1].face)):
        if blow.target.stands(bout) and does_wound(bout, blow, may_spend=True):
            inflict_wound(bout, blow.striker, blow.target)


def inflict_wound(bout: Bout, striker: Combatant, target: Target, *, is_extra: bool = False) -> None:
    model = target.model
    if not target.stands(bout):
        if not target.is_mount and model.name in bout.killers:
            bout.killers[model.name].append(striker)
        return
    if gives_xp(bout, striker, model):
        bout.caused[striker.name] += 1
    if not _lose_a_wound(bout, target):
        bout.saved.add(model.name)
        return
    if not target.stands(bout):
        if not target.is_mount:
            bout.killers[model.name] = [striker]
        return
    if bout.has(striker, "slow-venom") and not target.is_mount:
        bout.begun[model.name, "Envenomed"] = 1
    rule = "" if is_extra else bout.has(striker, "extra-wound")
    if rule and bout.roll(striker, rule, meaning="4+ is another Wound")[0].face >= 4:
        inflict_wound(bout, striker, target, is_extra=True)


def gives_xp(bout: Bout, striker: Combatant, victim: Combatant) -> bool:
    return striker.company != victim.company and not bout.has(victim, "gives-no-xp")


def _lose_a_wound(bout: Bout, target: Target) -> bool:
    """Whether a Wound gets past the model's own rules and its Fate."""
    model = target.model
    shrugs = [] if target.is_mount else list(bout.find_rules(model, lambda rule: rule.ignores_wound_on))
    shrug = min(shrugs, key=lambda rule: rule.ignores_wound_on, default=None)
    if shrug and bout.save(model, shrug.name, shrug.ignores_wound_on, None, ()):
        bout.say(f"{model.name} ignores the Wound.")
        return False
    has_fate_for_it = not target.is_mount or (
        bout.has(model, "fate-for-mount") and bout.left(model, "Wounds") > 0
    )
    while has_fate_for_it and (fate := bout.left(model, "Fate")) > 0:
        stake = "slain" if bout.left(model, target.stat) == 1 else "wounded"
        question = f"{target.name} is {stake}, unless Fate rolls a 4+. {model.name} has {fate}."
        if bout.ask(model, question, ["Spend Fate", "Take the Wound"]):
            break
        bout.spent[model.name, "Fate"] += 1
        if bout.save(model, "Fate", _FATE_NEEDS, "reroll-fate", ("Might",)):
            bout.say(f"Fate saves {target.name}.")
            return False
    bout.spent[model.name, target.stat] += 1
    return True


def throw_riders(bout: Bout) -> None:
    """After all the blows, each living rider whose mount they slew takes a Thrown Rider test."""
    for model in bout.encounter.models:
        has_lost_mount = bout.spent[model.name, "Mount"] and not bout.is_mounted(model)
        if has_lost_mount and bout.left(model, "Wounds") > 0 and not bout.lasting(model, "Thrown this turn"):
            _throw_rider(bout, model)


def _throw_rider(bout: Bout, model: Combatant) -> None:
    die = bout.roll(model, "Thrown Rider", meaning="1 is Knocked Flying, and 6 leaps clear")[0]
    if not bout.test(die, lambda face: 2 - face, lambda face: bout.has(model, "reroll-thrown-rider")):
        knock_flying(bout, model)
    elif not _leaps_clear(bout, die):
        bout.begun[model.name, "Thrown this turn"] = 1
        bout.say(f"{model.name} rises from the dust, and does nothing else this turn.")


def _leaps_clear(bout: Bout, die: Die) -> bool:
    """Whether a Thrown Rider test comes to 6, if need be with Might."""
    gap = 6 - die.face - die.raised
    if 0 < gap <= bout.count_points(die.model, "Might"):
        question = f"{die.purpose} is a {6 - gap}, so it does nothing else this turn. Make it a 6?"
        if bout.offer(die.model, question, {f"Spend {gap} Might": True}):
            bout.spend(die.model, "Might", gap, "to leap clear")
            return True
    return gap <= 0


def knock_flying(bout: Bout, model: Combatant) -> None:
    bout.spent[model.name, "Mount"] = model.stats["Mount"]
    bout.begun[model.name, "Prone"] = bout.begun[model.name, "Thrown this turn"] = 1
    bout.say(f"{model.name} is Knocked Flying: it is Prone, and does nothing else this turn.")
    defence = model.stats["Defence"]
    needs = look_up_wound(_STRENGTH_OF_A_FALL, defence)
    why = f"(Strength {_STRENGTH_OF_A_FALL} v Defence {defence})"
    for score in needs:
        if bout.roll(model, "the fall", meaning=f"wounds on {score}+ {why}")[0].face < score:
            return
    if needs:
        _lose_a_wound(bout, Target(model))
