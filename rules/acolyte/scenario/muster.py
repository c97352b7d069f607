"""Who goes, and what that comes to: the retinue's DV, its EP and the enemy's budget."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from rules.acolyte.book import TABLES
from rules.acolyte.events import awards_in
from rules.acolyte.progression.levels import follower_capacity
from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.state import Militia, Scenario
from rules.campaign import Campaign
from rules.names import counted, listed, slug
from rules.report import Step, fact, note, warning

MULTIPLIERS = {"easy": Fraction(1), "normal": Fraction(3, 2), "hard": Fraction(2)}
LEVELS_PER_DV, EP_PER_DV = 10, 4
ADVISED_DV, ADVISED_OPERATIVES = range(10, 21), range(5, 16)

# Equipment is paid for in EP. All else that is carried counts as wargear.
_EQUIPMENT = {"medkit", "stimm", "rare-equipment"} | {
    row.key for table in ("grenades", "utility-equipment") for row in TABLES[table].rows
}


def party(campaign: Campaign, scenario: Scenario) -> list[Operative]:
    """List the operatives who were deployed in a scenario or tested in it, in roster order."""
    if scenario.is_open:
        return [o for o in campaign.all(Operative) if o.down or is_deployed(o, scenario)]
    awards = awards_in(campaign, scenario)
    return [o for o in campaign.all(Operative) if o.id in awards and awards[o.id].played]


def is_deployed(operative: Operative, scenario: Scenario) -> bool:
    """Tell whether an operative, as its sheet stands during a scenario, is in that scenario's force."""
    is_fit = operative.status == "ready" and operative.id not in scenario.leads.barred
    is_fit = is_fit and operative.joins_after != scenario.id
    if scenario.deployed is None:
        return is_fit
    # An heir goes in the place of an Acolyte who was listed, and who proves to have fallen before.
    stands_in_for = operative.succeeds if is_fit and not operative.promoted_in else ()
    return operative.status != "dead" and any(
        key in scenario.deployed for key in (operative.id, *stands_in_for)
    )


def standing(campaign: Campaign, scenario: Scenario) -> list[Operative]:
    """List the operatives in a scenario who have had no Casualty Test in it."""
    if scenario.is_open:
        return [operative for operative in party(campaign, scenario) if not operative.down]
    awards = awards_in(campaign, scenario)
    return [operative for operative in party(campaign, scenario) if not awards[operative.id].down]


def listed_dv(operative: Operative) -> int:
    return 1 if operative.dv is None else operative.dv


def militia_dv(militia: Militia) -> int:
    return 2 if militia.heavy else 1


def militia_name(militia: Militia) -> str:
    weapon = militia.weapon or ("heavy weapon" if militia.heavy else "")
    return f"Planetary Militia ({weapon})" if weapon else "Planetary Militia"


def hires(scenario: Scenario) -> list[tuple[str, int]]:
    """The militia, with those alike counted together, and their DV."""
    return [
        (f"{count} × {militia_name(militia)}", count * militia_dv(militia))
        for militia, count in Counter(scenario.militia).items()
    ]


@dataclass(frozen=True)
class Muster:
    scenario: Scenario
    operatives: list[Operative]

    @staticmethod
    def of(campaign: Campaign, scenario: Scenario) -> "Muster":
        return Muster(scenario, party(campaign, scenario))

    @property
    def followers(self) -> list[Operative]:
        return [operative for operative in self.operatives if operative.kind == "follower"]

    def sums(self) -> list[tuple[str, int]]:
        """Each line of the DV sum."""
        scenario, leads = self.scenario, self.scenario.leads
        levels = sum(operative.level for operative in self.operatives)
        hired = hires(scenario)
        others = [
            (f"{levels} levels", levels // LEVELS_PER_DV),
            *hired,
            (f"{scenario.extra_ep} extra EP", ceil(scenario.extra_ep / EP_PER_DV)),
            ("Bodyguard", -min(leads.follower_dv, sum(map(listed_dv, self.followers)))),
            ("Local Contact", -min(leads.auxiliary_dv, sum(dv for _, dv in hired))),
        ]
        return [(o.name, listed_dv(o)) for o in self.operatives] + [line for line in others if line[1]]

    @property
    def dv(self) -> int:
        return self.scenario.dv or sum(dv for _, dv in self.sums())

    @property
    def budget(self) -> int:
        return ceil(self.dv * MULTIPLIERS[self.scenario.difficulty])

    def budget_lines(self) -> Iterator[Step]:
        difficulty = f"{self.scenario.difficulty.title()}, {multiplier(self.scenario)}"
        if self.dv:
            yield fact("Enemy budget", f"{self.budget} DV, against the retinue's {self.dv} ({difficulty})")
        else:
            yield fact("Enemy budget", f"the retinue's DV on {difficulty}, rounded up. Give dv to see it.")
        yield from self._warn_of_unpriced()

    def _warn_of_unpriced(self) -> Iterator[Step]:
        if not self.scenario.dv and (unpriced := [o.name for o in self.operatives if o.dv is None]):
            yield warning(f"Counted as 1 DV, since none is entered: {listed(unpriced)}.")

    def lines(self) -> Iterator[Step]:
        yield from (fact(label, f"{dv} DV") for label, dv in self.sums())
        yield fact(
            "Total", f"{self.dv} DV" + (", as entered in place of the sum" if self.scenario.dv else "")
        )
        yield from self._warn_of_unpriced()
        yield from self.equipment_lines()
        yield from self._advice()
        yield from self._over_capacity()

    def equipment_lines(self) -> Iterator[Step]:
        free, bought = sum(map(listed_dv, self.operatives)), self.scenario.extra_ep
        parts = [f"{free + bought} EP" + (f" ({free} free, {bought} bought)" if bought else "")]
        spent_by = {spending.operative: spending.ep for spending in self.scenario.spent_ep}
        spent, spenders = 0, []
        for operative in self.operatives:
            if lucky := self.scenario.leads.lucky.count(operative.id):
                parts.append(f"{lucky} EP more for {operative.name} (Lucky Score)")
            if finds := [item.name for item in operative.items if item.find == "free"]:
                parts.append(f"{operative.name}'s {listed(finds)} at no cost")
            if ep := spent_by.get(operative.id):
                spent += max(ep - lucky, 0)
                spenders.append(f"{operative.name} {ep}")
        yield fact("Equipment", "; ".join(parts))
        if spenders:
            yield fact("EP spent", f"{spent} of {free + bought} ({', '.join(spenders)})")
        if spent > free + bought:
            yield warning(
                f"That is {spent - free - bought} EP past the allowance. 1 DV buys {EP_PER_DV} more."
            )

    def _advice(self) -> Iterator[Step]:
        scenario, leads = self.scenario, self.scenario.leads
        size = len(self.operatives) + len(scenario.militia)
        if self.dv not in ADVISED_DV:
            yield note(f"{self.dv} DV is outside the advised 10-20.")
        if size not in ADVISED_OPERATIVES:
            yield note(f"A force of {counted(size, 'operative')} is outside the advised 5-15.")
        if spare := -scenario.extra_ep % EP_PER_DV:
            yield note(f"EP come in fours: the same DV buys {spare} more.")
        if (unused := leads.auxiliary_dv - sum(map(militia_dv, scenario.militia))) > 0:
            yield note(f"Local Contact: {unused} DV of militia can still be hired free.")
        if (unused := leads.follower_dv - sum(map(listed_dv, self.followers))) > 0:
            yield note(f"Bodyguard: {unused} DV of Followers can still go free.")

    def _over_capacity(self) -> Iterator[Step]:
        capacity = sum(follower_capacity(o) for o in self.operatives if o.kind == "acolyte")
        if len(self.followers) > capacity + self.scenario.leads.follower_dv:
            going = counted(len(self.followers), "Follower")
            yield warning(f"{going} deployed, past the Acolytes' Follower Capacity of {capacity}.")
        for operative in self.operatives:
            wargear = sum(slug(item.name) not in _EQUIPMENT for item in operative.items)
            if operative.wargear_capacity is not None and wargear > operative.wargear_capacity:
                yield warning(
                    f"{operative.name} carries {counted(wargear, 'piece')} of wargear, "
                    f"past a Wargear Capacity of {operative.wargear_capacity}."
                )


def multiplier(scenario: Scenario) -> str:
    return f"×{float(MULTIPLIERS[scenario.difficulty]):g}"


def list_affected(campaign: Campaign, old: Scenario | None, new: Scenario | None) -> list[int | None]:
    """List the players who lose by a change to a scenario: its result, its end, or an operative's place."""
    if old is None:
        return []
    going = [operative for operative in campaign.all(Operative) if is_deployed(operative, old)]
    was_played, is_over = old.status != "planned", new is None or not new.is_open
    if was_played and (new is None or old.result != new.result or old.is_open == is_over):
        return [*(operative.player for operative in going), old.result.by if old.result else None]
    return [operative.player for operative in going if new and not is_deployed(operative, new)]
