"""The Duel roll: the dice, re-rolls, Might and a draw."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from rules.battle_companies.combat.bout import Bout, Die, describe_bonuses, modify
from rules.battle_companies.combat.encounter import Combatant
from rules.battle_companies.combat.figures import (
    count_attacks,
    find_best_fight,
    find_fight,
    has_charge_bonus,
    list_duel_modifiers,
)

_MOST_OFFERS = 3  # with the two ways to decline, on a card of seven buttons


@dataclass(frozen=True)
class FreeReroll:
    """One re-roll in a Duel, of a die of its model's, of its side's or of the foe's."""

    model: str
    rule: str
    of: Literal["own", "side", "foe"]


def count_duel_dice(bout: Bout, model: Combatant) -> int:
    return count_attacks(bout, model) * (2 if "shielding" in model.circumstances else 1)


def roll_duel_dice(bout: Bout, model: Combatant, count: int) -> list[Die]:
    remarks = [f"Fight {find_fight(bout, model)}", *describe_bonuses(list_duel_modifiers(bout, model))]
    remarks += [each.title() for each in ("supporting", "shielding") if each in model.circumstances]
    remarks += ["Extra Attack"] if has_charge_bonus(bout, model) else []
    dice = bout.roll(model, "Duel", count, ", ".join(remarks))
    for die in dice:
        if die.face == 1 and (rule := bout.has(model, "reroll-duel-ones")):
            bout.reroll(die, rule)
    return dice


def find_score(bout: Bout, model: Combatant, face: int) -> int:
    return modify(face, sum(amount for amount, _ in list_duel_modifiers(bout, model, face)))


def list_free_rerolls(bout: Bout, side: int) -> list[FreeReroll]:
    """However many banners a side has, they give it one."""
    models = bout.encounter.list_side(side)
    own = [
        FreeReroll(model.name, rule.name, "own")
        for model in models
        for rule in bout.find_rules(model, lambda rule: "reroll-duel-die" in rule.grants)
    ]
    banner = (
        [FreeReroll(models[0].name, "banner", "side")] if any(bout.has(m, "banner") for m in models) else []
    )
    forced = [
        FreeReroll(model.name, rule.name, "foe")
        for model in bout.list_engaged(side)
        for rule in bout.find_rules(model, lambda rule: "foe-rerolls-duel-die" in rule.grants)
    ]
    return [*own, *banner, *forced]


class Duel:
    """The dice of a Duel once they are rolled. A side's standing is 1 if it wins, 0 for a roll-off, or -1."""

    def __init__(self, bout: Bout, dice: Sequence[Die]) -> None:
        self.bout = bout
        self.dice = [[die for die in dice if die.model.side == side] for side in (0, 1)]
        self._used: set[FreeReroll] = set()

    def score(self, die: Die, face: int) -> int:
        """What a die would score with this face."""
        return find_score(self.bout, die.model, face) + die.raised

    def decide(self) -> int:
        """The side that wins."""
        self._take_turns(self._reroll)
        self._take_turns(self._spend_might)
        bout, standing, best = self.bout, self._find_standing(0), self._find_best(0)
        if standing and best == self._find_best(1):
            lower, higher = sorted(find_best_fight(bout, side) for side in (0, 1))
            bout.say(f"Both score {best}, and Fight {higher} beats Fight {lower}.")
        return roll_off(bout) if standing == 0 else int(standing < 0)

    def _find_best(self, side: int, changed: Die | None = None, score: int = 0) -> int:
        return max(score if die is changed else self.score(die, die.face) for die in self.dice[side])

    def _find_best_die(self, dice: Sequence[Die]) -> Die:
        """Of equal dice it is the one that would be least use to re-roll."""
        return max(dice, key=lambda die: (self.score(die, die.face), die.rerolled, -self.score(die, 6)))

    def _find_standing(self, side: int, changed: Die | None = None, score: int = 0) -> int:
        """A side's standing as it is, or as it would be if one die had another score."""
        lead = self._find_best(0, changed, score) - self._find_best(1, changed, score)
        lead = lead or find_best_fight(self.bout, 0) - find_best_fight(self.bout, 1)
        return ((lead > 0) - (lead < 0)) * (-1 if side else 1)

    def _take_turns(self, improve: Callable[[int, int], bool]) -> None:
        """Give the side that isn't winning its chance, until neither takes one."""
        while True:
            standing = self.bout.settle(lambda: self._find_standing(0))
            if not ((standing < 1 and improve(0, standing)) or (standing > -1 and improve(1, -standing))):
                return

    def _could_help(self, side: int, standing: int, die: Die) -> bool:
        """Whether a re-roll of either side's die could raise this side's standing, with Might if need be."""
        bout = self.bout
        if die.rerolled:
            return False
        if die.model.side == side:
            best = min(self.score(die, 6) + bout.count_points(die.model, "Might"), 6)
        else:
            best = self.score(die, 1)
            has_might = any(bout.count_points(each.model, "Might") for each in self.dice[side])
            if has_might and self._find_best(1 - side, die, best) < self._find_best(1 - side):
                return True
        return self._find_standing(side, die, best) > standing

    def _holds_the_draw(self, side: int, standing: int, die: Die) -> bool:
        return standing == 0 and self._find_best(side, die) < self._find_best(side)

    def _rank_spare(self, side: int, standing: int, die: Die) -> tuple[object, ...]:
        """The die that is best re-rolled is one that isn't needed, that could score most, and is lowest."""
        scores = [self.score(die, face) for face in range(6, 0, -1)]
        return not self._holds_the_draw(side, standing, die), scores, -die.face

    def _find_spare(self, side: int, standing: int, dice: Sequence[Die]) -> Die | None:
        helpful = (die for die in dice if self._could_help(side, standing, die))
        return max(helpful, key=partial(self._rank_spare, side, standing), default=None)

    def _find_free_reroll(
        self, side: int, standing: int, passed_over: set[FreeReroll]
    ) -> tuple[Die, FreeReroll] | None:
        """The models' own rules are used first, then the banner, and then those for the foe's die."""
        rerolls = [free for free in list_free_rerolls(self.bout, side) if free not in passed_over]
        for kind in ("own", "side", "foe"):
            choices = [
                (die, free)
                for free in rerolls
                if free.of == kind
                for die in ([self._find_best_die(self.dice[1 - side])] if kind == "foe" else self.dice[side])
                if kind != "own" or die.model.name == free.model
            ]
            if spare := self._find_spare(side, standing, [die for die, _ in choices]):
                return next(choice for choice in choices if choice[0] is spare)
        return None

    def _is_safe(self, side: int, standing: int, die: Die) -> bool:
        """Whether a re-roll risks neither a roll-off nor a win that Might would buy."""
        bought = [best for best, _ in self._list_might(side, standing).values()]
        score = self.score(die, die.face)
        if die.model.side != side:
            return score == self.score(die, 6) or not (standing == 0 or bought)
        is_needed = self._holds_the_draw(side, standing, die) or any(die is each for each in bought)
        return score == self.score(die, 1) or not is_needed

    def _reroll(self, side: int, standing: int) -> bool:
        bout, passed_over = self.bout, set(self._used)
        while found := bout.settle(lambda: self._find_free_reroll(side, standing, passed_over)):
            die, free = found
            passed_over.add(free)
            chooser = die.model if free.of != "foe" else self.dice[side][0].model
            if self._is_safe(side, standing, die) or bout.ask(
                chooser,
                f"{self._describe(side)} Re-roll {die.model.name}'s {die.face} ({free.rule})?",
                ["Keep it", "Re-roll"],
            ):
                self._used.add(free)
                bout.reroll(die, free.rule)
                return True
        own = [die for die in self.dice[side] if bout.count_rerolls(die.model)]
        if spare := bout.settle(lambda: self._find_spare(side, standing, own)):
            offers = {f"Re-roll the {spare.face} ({bout.count_rerolls(spare.model)} left)": True}
            if bout.offer(spare.model, f"{self._describe(side)} Use a re-roll against the odds?", offers):
                bout.reroll_against_the_odds(spare)
                return True
        return False

    def _list_might(self, side: int, standing: int) -> dict[str, tuple[Die, int]]:
        """For each Hero, the least Might that brings a roll-off and the least that wins, by their labels."""
        offers = {}
        for model in self.bout.encounter.list_side(side):
            if not (might := self.bout.count_points(model, "Might")):
                continue
            die = self._find_best_die([die for die in self.dice[side] if die.model is model])
            score, reached = self.score(die, die.face), standing
            for amount in range(1, min(might, 6 - score) + 1):
                if (better := self._find_standing(side, die, score + amount)) > reached:
                    reached = better
                    offers[f"{model.name}: {amount} Might to {'win' if better else 'roll off'}"] = (
                        die,
                        amount,
                    )
        return offers

    def _spend_might(self, side: int, standing: int) -> bool:
        offers = self.bout.settle(lambda: self._list_might(side, standing))
        # Two companies may be on one side, and each player answers for their own Heroes.
        for company in dict.fromkeys(die.model.company for die, _ in offers.values()):
            own = [(label, offer) for label, offer in offers.items() if offer[0].model.company == company]
            own = sorted(own, key=lambda pair: pair[1][1])[:_MOST_OFFERS]
            if taken := self.bout.offer(
                own[0][1][0].model, f"{self._describe(side)} Spend Might?", dict(own)
            ):
                die, amount = taken
                die.raised += amount
                self.bout.spend(die.model, "Might", amount, f"to score {self.score(die, die.face)}")
                return True
        return False

    def _describe(self, side: int) -> str:
        own, theirs = self._find_best(side), self._find_best(1 - side)
        first, *others = self.bout.encounter.list_side(side)
        who = f"{first.name}'s side" if others else first.name
        if own != theirs:
            return f"{who} is losing the Duel, {own} to {theirs}."
        return f"{who} is level at {own}, with {'lower' if self._find_standing(side) else 'equal'} Fight."


def roll_off(bout: Bout) -> int:
    """Good wins on 4+, and Elven-made weapons shift that. Among equals, the first side plays Good."""
    sides = [bout.encounter.list_side(side) for side in (0, 1)]
    good = int(sides[1][0].is_good and not sides[0][0].is_good)
    elven = [any(bout.has(model, "elven-made") for model in side) for side in sides]
    needs = 4 - elven[good] + elven[1 - good]
    meaning = f"{sides[good][0].name} wins on {needs}+{'' if needs == 4 else ' (Elven-made weapon)'}"
    face = bout.referee.roll(1, "Drawn Duel, with equal Fight", None, lambda _: meaning)[0]
    return good if face >= needs else 1 - good
