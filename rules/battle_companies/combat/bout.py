"""An encounter in progress: which rules hold, what has been spent, and the dice that a player may improve."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Literal, TypeVar

from rules.attacks import Referee
from rules.battle_companies.combat.encounter import Combatant, Encounter, Rule
from rules.battle_companies.data.traits import Knack
from rules.battle_companies.events import REROLLS
from rules.names import listed
from rules.report import note

T = TypeVar("T")

Bonus = Literal[
    "fight", "strength", "attacks", "defence", "mount_defence", "foe_defence", "courage", "duel", "to_hit",
    "to_wound",
]  # fmt: skip

FREE_MIGHT = "Free Might"
_NO, _STOP_ASKING = "No", "No, and stop asking"


@dataclass
class Die:
    """A model's D6, or the 2D6 of a Courage test."""

    model: Combatant
    purpose: str
    face: int
    count: int = 1
    rerolled: bool = False
    raised: int = 0  # by Might or Will


def modify(face: int, modifier: int) -> int:
    """No modifier takes a die above 6 or below 1."""
    return min(max(face + modifier, 1), 6)


class Bout:
    """Once its encounter is resolved, it is the result too."""

    unattended = False

    def __init__(self, encounter: Encounter, referee: Referee) -> None:
        self.encounter, self.referee = encounter, referee
        self.cause = encounter.cause
        self.unasked = set(encounter.unasked)
        self.winner: int | None = None  # of a Duel
        # The rest are by the models' names.
        self.spent: Counter[tuple[str, str]] = Counter()
        self.begun: dict[tuple[str, str], int] = {}  # what has come to last
        self.caused: Counter[str] = Counter()  # the Wounds that count for XP
        self.killers: dict[
            str, list[Combatant]
        ] = {}  # The first has the kill, and the others wounded too late.
        self.saved: set[str] = set()  # from a Wound, by Fate or the like
        self.passed: dict[str, bool] = {}  # of Courage tests
        self._ticks: dict[tuple[str, str], bool] = {}
        self._unticked: list[tuple[Combatant, Rule]] = []  # those that the figure in hand has come across

    # What a model has

    def left(self, model: Combatant, stat: str) -> int:
        return model.stats.get(stat, 0) - self.spent[model.name, stat]

    def lasting(self, model: Combatant, name: str) -> int:
        return self.begun.get((model.name, name), model.lasting.get(name, 0))

    def is_mounted(self, model: Combatant) -> bool:
        return self.left(model, "Mount") > 0

    def list_engaged(self, side: int) -> list[Combatant]:
        return [model for model in self.encounter.models if model.side == side and model.is_engaged]

    def is_prone(self, model: Combatant) -> bool:
        return "prone" in model.circumstances or bool(
            self.lasting(model, "Prone") or self.has(model, "prone")
        )

    def is_trapped(self, model: Combatant) -> bool:
        return "trapped" in model.circumstances or self.is_prone(model)

    def holds(self, circumstance: str, model: Combatant, foe: Combatant | None) -> bool:
        in_a_fight = self.encounter.kind == "fight"
        match circumstance:
            case "mounted" | "on-foot":
                return self.is_mounted(model) == (circumstance == "mounted")
            case "outnumbered" | "outnumbering":
                lead = len(self.list_engaged(model.side)) - len(self.list_engaged(1 - model.side))
                return (
                    in_a_fight
                    and model.is_engaged
                    and (lead < 0 if circumstance == "outnumbered" else lead > 0)
                )
            case "foe-trapped":
                return in_a_fight and foe is not None and self.is_trapped(foe)
            case "blades-of-the-dead":
                return foe is not None and bool(self.has(foe, "wounds-against-courage"))
            case "standing":
                return not self.is_prone(model)
            case "still":
                return "moved" not in model.circumstances
        return circumstance in (self.encounter.kind, self.cause, *model.circumstances)

    def find_rules(
        self, model: Combatant, wanted: Callable[[Rule], object], foe: Combatant | None = None
    ) -> Iterator[Rule]:
        """Those of a model's rules that hold just now against a foe or, with none, against any."""
        for rule in model.rules:
            if not wanted(rule) or not all(self.holds(each, model, foe) for each in rule.when):
                continue
            foes = [foe] if foe else self.list_engaged(1 - model.side)
            if rule.against and not any(set(rule.against) & set(each.keywords) for each in foes):
                continue
            if rule.tick and (model.name, rule.name) not in self._ticks:
                self._unticked.append((model, rule))
            elif not rule.tick or self._ticks[model.name, rule.name]:
                yield rule

    def has(self, model: Combatant, knack: Knack, foe: Combatant | None = None) -> str:
        """The name of a rule that gives the model this knack, or nothing."""
        return next(
            (rule.name for rule in self.find_rules(model, lambda rule: knack in rule.grants, foe)), ""
        )

    def list_bonuses(
        self, model: Combatant, bonus: Bonus, foe: Combatant | None = None
    ) -> list[tuple[int, str]]:
        rules = self.find_rules(model, lambda rule: getattr(rule, bonus), foe)
        return [(getattr(rule, bonus), rule.name) for rule in rules]

    def add_up(self, model: Combatant, bonus: Bonus, foe: Combatant | None = None) -> int:
        return sum(amount for amount, _ in self.list_bonuses(model, bonus, foe))

    # What the players are asked

    def settle(self, figure: Callable[[], T]) -> T:
        """Work something out, after asking about each tick that could change it and about no other."""
        while True:
            self._unticked = []
            value = figure()
            unticked = {(model.name, rule.name): (model, rule) for model, rule in self._unticked}
            if self.unattended or not unticked:
                return value
            with_all = self._suppose(figure, set(unticked))
            for key, (model, rule) in unticked.items():
                if (
                    self._suppose(figure, {key}) != value
                    or self._suppose(figure, set(unticked) - {key}) != with_all
                ):
                    question = f"{rule.name}, for {model.name}: {rule.tick}"
                    self._ticks[key] = self.ask(model, question, ["Yes", _NO]) == 0
                    if self._ticks[key]:
                        self.say(f"{rule.name} counts for {model.name}.")
                    break
            else:
                return value

    def _suppose(self, figure: Callable[[], T], ticked: set[tuple[str, str]]) -> T:
        known = self._ticks
        self._ticks = known | dict.fromkeys(ticked, True)
        value = figure()
        self._ticks = known
        return value

    def ask(self, model: Combatant, question: str, answers: Sequence[str]) -> int:
        """The first answer is the one that stands when nobody is asked."""
        return self.referee.ask(model.id, question, answers)

    def is_asked(self, model: Combatant) -> bool:
        return not self.unattended and model.company not in self.unasked

    def offer(self, model: Combatant, question: str, offers: Mapping[str, T]) -> T | None:
        """What a player takes of some things that cost a point, if any."""
        if not offers or not self.is_asked(model):
            return None
        answers = [*offers, _NO, *([_STOP_ASKING] if model.company else [])]
        answer = answers[self.ask(model, question, answers)]
        if answer == _STOP_ASKING and model.company:
            self.unasked.add(model.company)
        return offers.get(answer)

    # Dice and points

    def say(self, text: str) -> None:
        if not self.unattended:
            self.referee.say(note(text))

    def roll(self, model: Combatant, what: str, count: int = 1, meaning: str = "") -> list[Die]:
        purpose = f"{model.name}: {what}"
        faces = self.referee.roll(count, purpose, model.id, lambda faces: meaning)
        return [Die(model, purpose, face) for face in faces]

    def reroll(self, die: Die, reason: str) -> None:
        """No die is re-rolled twice."""
        was = f"in place of the {die.face}"
        faces = self.referee.roll(die.count, f"{die.purpose} again ({reason})", die.model.id, lambda _: was)
        die.face, die.rerolled = sum(faces), True

    def count_rerolls(self, model: Combatant) -> int:
        """The against-the-odds re-rolls that a model's player may be offered."""
        if not model.company or not self.is_asked(model):
            return 0
        comrades = (each for each in self.encounter.models if each.company == model.company)
        return self.encounter.rerolls.get(model.company, 0) - sum(
            self.spent[m.name, REROLLS] for m in comrades
        )

    def reroll_against_the_odds(self, die: Die) -> None:
        self.spent[die.model.name, REROLLS] += 1
        self.reroll(die, "against the odds")

    def count_points(self, model: Combatant, stat: str) -> int:
        """The Might or Will that a model's player may be offered."""
        return self.left(model, stat) + self._count_free(model, stat) if self.is_asked(model) else 0

    def _count_free(self, model: Combatant, stat: str) -> int:
        return int(
            stat == "Might" and bool(self.has(model, "free-might")) and not self.lasting(model, FREE_MIGHT)
        )

    def spend(self, model: Combatant, stat: str, amount: int, purpose: str) -> None:
        free = self._count_free(model, stat)
        if free:
            self.begun[model.name, FREE_MIGHT] = 1
        self.spent[model.name, stat] += amount - free
        self.say(f"{model.name} spends {amount} {stat}{', 1 of it free,' if free else ''} {purpose}.")

    def save(
        self, model: Combatant, what: str, needs: int, reroll: Knack | None, points: Sequence[str]
    ) -> bool:
        """Roll one die to stop a Wound."""
        die = self.roll(model, what, meaning=f"needs {needs}+")[0]
        return self.test(
            die, lambda face: needs - face, lambda _: self.has(model, reroll) if reroll else "", points
        )

    def test(
        self,
        die: Die,
        shortfall: Callable[[int], int],
        free_reroll: Callable[[int], str] = lambda face: "",
        points: Sequence[str] = ("Might",),
        *,
        may_spend: bool = True,
    ) -> bool:
        """Whether a die passes, after the re-roll and the points that can turn a failure.

        Args:
            shortfall: How far short of passing a face is.
            free_reroll: The name of a rule that re-rolls a face that has failed, or nothing.
            points: What can raise the die.
            may_spend: Whether to offer those points, and a re-roll against the odds.
        """
        model = die.model
        held = {stat: self.count_points(model, stat) if may_spend else 0 for stat in points}

        def find_gap(face: int) -> int:
            """Every gap that the points can't close counts the same."""
            return min(max(shortfall(face) - die.raised, 0), sum(held.values()) + 1)

        while gap := self.settle(lambda: find_gap(die.face)):
            if not die.rerolled and (reason := self.settle(lambda: free_reroll(die.face))):
                self.reroll(die, reason)
                continue
            offers = _list_payments(gap, held)
            rerolls = self.count_rerolls(model) if may_spend and not die.rerolled else 0
            if rerolls and self.settle(lambda: find_gap(6 * die.count) <= sum(held.values())):
                offers[f"Re-roll ({rerolls} left)"] = {}
            payment = self.offer(model, f"{die.purpose} fails with a {die.face}. Turn it?", offers)
            if payment is None:
                return False
            for stat, amount in payment.items():
                self.spend(model, stat, amount, f"on the {die.face}")
                die.raised += amount
            if not payment:
                self.reroll_against_the_odds(die)
        return True


def _list_payments(gap: int, held: Mapping[str, int]) -> dict[str, dict[str, int]]:
    """The ways to close a gap that use as much as they can of one kind of point, by their labels."""
    payments = {}
    for order in permutations(held) if gap <= sum(held.values()) else ():
        first = min(gap, held[order[0]])
        paid = {stat: n for stat in held if (n := first if stat == order[0] else gap - first)}
        payments[f"Spend {listed([f'{n} {stat}' for stat, n in paid.items()])}"] = paid
    return payments


def describe_bonuses(bonuses: Sequence[tuple[int, str]]) -> list[str]:
    return [f"{amount:+} {reason}" for amount, reason in bonuses if amount]
