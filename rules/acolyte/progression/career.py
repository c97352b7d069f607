"""An operative's career: its tests and debriefs, in the order in which they happened at the table.

Every test and debrief reaches the sheet through here, whether it is reported on time or late. The caller
adds, changes or withdraws events, and `replay` works out all that follows from the dice that were kept. What
changed the sheet between two events, such as an edit or an Investigation, is carried over.
"""

from collections import Counter
from typing import Any, TypeVar

from rules.acolyte.book import SCARS
from rules.acolyte.injury.consequences import apply_result, patient_for, take_test
from rules.acolyte.injury.recovery import (
    ask_which_heals,
    assume_healed,
    open_recoveries,
    scars_offered,
    take_recovery_test,
    won_after,
)
from rules.acolyte.progression.experience import earn_xp, say_levels, take_back_gain, unhurt_xp
from rules.acolyte.progression.levels import HIT, LEVELS, gains_between, level_at, with_gain
from rules.acolyte.progression.old_records import complete_old_events
from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.current import dice_for, newest_first
from rules.acolyte.scenario.finds import settle_expired_finds
from rules.acolyte.scenario.outing import DURING, Award, Outing, Position, Standing
from rules.acolyte.scenario.state import Scenario
from rules.choices import drop_choices
from rules.dice import Dice
from rules.play import Play
from rules.report import fact, note

Event = Outing | Award
E = TypeVar("E", Outing, Award)

MAX_LOOSE_TESTS = 5  # Tests outside any scenario are kept only so that a button can still move them to one.


class Career:
    """The events of one operative from a scenario, or a position, onwards."""

    def __init__(self, play: Play, operative: Operative, since: int | Position) -> None:
        self.play = play
        self.operative = complete_old_events(play, operative)
        self.since = (since, DURING, 0) if isinstance(since, int) else since
        events: list[Event | None] = [*self.operative.outings, *operative.void_outings, self.operative.award]
        for scenario in newest_first(play.campaign):
            if scenario.id < self.since[0]:
                break
            events += [award for award in scenario.awards if award.operative == operative.id]
        self.events = sorted((e for e in events if e and e.position >= self.since), key=lambda e: e.position)
        self._awards = [event for event in self.events if isinstance(event, Award)]  # as they were stored
        # A late debrief may be recorded after Hit has improved, so the first Hit is the worst on record.
        self._first_hit = max((award.hit for award in self._awards if award.hit), default=None)
        self._withdrawn: set[Position] = set()
        self._reported: set[Position] = set()  # Only these events take the dice that the caller entered.
        self._recoveries: dict[int, list[str]] = {}  # the scars still to choose from, by scenario

    def award_for(self, scenario: int) -> Award | None:
        return next((e for e in self.events if isinstance(e, Award) and e.scenario == scenario), None)

    def standing_at(self, position: Position) -> Standing:
        following = next((event.before for event in self.events if event.position > position), None)
        return following or self.operative.standing()

    def add(self, event: E) -> E:
        standing = self.standing_at(event.position)
        event = event.but(before=standing, after=standing)
        self.events = sorted([*self.events, event], key=lambda event: event.position)
        self._reported.add(event.position)
        return event

    def add_award(self, scenario: int, **fields: Any) -> Award:
        operative = self.operative
        award = Award(scenario=scenario, operative=operative.id, level=operative.level, hit=operative.hit)
        return self.add(award.but(**fields))

    def change(self, event: Event, **fields: Any) -> None:
        self.events = [e.but(**fields) if e.position == event.position else e for e in self.events]
        self._reported.add(event.position)

    def withdraw(self, event: Event) -> None:
        self._withdrawn.add(event.position)

    def replay(self, *, quietly: bool = False) -> Operative:
        """Work out every event in order, and save the operative as it then stands."""
        recorded = standing = self.standing_at((self.since[0], self.since[1], self.since[2] - 1))
        replayed: list[Event] = []
        void = [outing for outing in self.operative.void_outings if outing.position < self.since]
        for event in self.events:
            standing = _carry_over(standing, recorded, event.before or recorded)
            recorded = event.after or recorded
            if event.position in self._withdrawn:
                continue
            if isinstance(event, Award):
                event = self._end_scenario(event, standing, replayed)
            elif standing.status == "dead":
                if event not in self.operative.void_outings:
                    self.play.say(note(f"The test of entry {event.entry} is void, as it was slain before."))
                void.append(event.but(before=standing, after=standing))
                continue
            else:
                if event in self.operative.void_outings:
                    self.play.say(note(f"The test of entry {event.entry} counts again."))
                event = self._test(event, standing)
            replayed.append(event)
            standing = event.after or standing
        self.events = replayed
        operative = self._update_sheet(_carry_over(standing, recorded, self.operative.standing()))
        operative = self.play.put(self._store_events(operative.but(void_outings=void)), quietly=quietly)
        self._update_choices(operative)
        return operative

    def _dice(self, event: Event) -> Dice:
        return dice_for(self.play, self.operative if event.position in self._reported else None)

    def _test(self, outing: Outing, before: Standing) -> Outing:
        earlier = [c for c in open_recoveries(self.play, self.operative) if not self.award_for(won_after(c))]
        offered = [scars_offered(c) for c in earlier if won_after(c) <= outing.position[0]]
        gone = assume_healed(before.conditions, [*offered, *self._recoveries.values()])
        patient = patient_for(
            self.play, self.operative.played_as(before, outing.scenario), outing.modifier, gone
        )
        outing, learnt = take_test(self.play, outing, patient, self._dice(outing))
        return outing.but(before=before, after=apply_result(before, outing.result, learnt))

    def _end_scenario(self, old: Award, before: Standing, earlier: list[Event]) -> Award:
        scenario = self.play.campaign.get(Scenario, old.scenario)
        outing = next((e for e in earlier if isinstance(e, Outing) and e.scenario == old.scenario), None)
        alive, played = before.status != "dead", old.deployed or outing is not None
        award = old.but(before=before, after=before, given=0, gains=(), healed=(), tested=outing is not None)
        if scenario and scenario.result and alive:
            award = self._debrief(award, old, scenario, before, outing)
        elif old.given:
            self.play.say(
                fact(self.operative.name, f"no XP for {scenario and scenario.name}; it had {old.given}")
            )
        if award.promoted and alive and award.after:
            if old.after and old.after.kind == "follower":
                self.play.say(fact(self.operative.name, "is now an Acolyte, with 0 XP"))
            award = award.but(after=award.after.but(kind="acolyte", xp=0, level=0, sat_out=0))
        return settle_expired_finds(self.play, award, alive=alive, played=played)

    def _debrief(
        self, award: Award, old: Award, scenario: Scenario, before: Standing, outing: Outing | None
    ) -> Award:
        """Give the scenario's XP and levels, and then make its Recovery test."""
        name, unhurt = self.operative.name, unhurt_xp(scenario, before.kind, old)
        xp, why = earn_xp(before.kind, unhurt, outing)
        if award.deployed or outing:
            after = before.but(sat_out=0)
        else:
            xp, why = 0, "sat this one out"
            rested = "ready" if before.status == "resting" else before.status
            after = before.but(sat_out=before.sat_out + 1, status=rested)
        if self.operative.played_as(before, scenario.id).kind != before.kind:
            xp, why = 0, "starts as an Acolyte from the next scenario"
        reason = f" ({why})" if why else ""
        if old.unhurt == old.given == 0 and old.position in self._reported and old.chosen_scar is None:
            total = f", making {before.xp + xp}" if old.position == self.events[-1].position else ""
            self.play.say(fact(name, f"+{xp} XP{reason}{total}" if award.deployed or outing else why))
        elif xp != old.given:
            self.play.say(fact(name, f"{xp} XP for {scenario.name}{reason}; it had {old.given}"))
        level = max(before.level, level_at(before.kind, before.xp + xp))
        gains = gains_between(before.kind, before.level, level)
        announced = old.after.level if old.after and old.after.kind == before.kind else 0
        say_levels(self.play, self.operative.but(kind=before.kind), max(before.level, announced), level)
        after = after.but(xp=before.xp + xp, level=level)
        award = award.but(unhurt=unhurt, given=xp, gains=gains, after=after)
        if HIT in gains:  # The gain may have moved here from another debrief, which knew the Hit before it.
            award = award.but(hit=self._first_hit or award.hit)
        fresh = {*award.fresh_scars, outing and outing.result}
        scars = [held for held in before.conditions if held in SCARS and held not in fresh]
        return self._recover(award, after, scars, scenario) if scars else award

    def _recover(self, award: Award, standing: Standing, scars: list[str], scenario: Scenario) -> Award:
        die, passed = take_recovery_test(
            self.play,
            self.operative.name,
            self.operative.played_as(standing, scenario.id),
            award.recovery_roll,
            self._dice(award),
            final=bool(scenario.result and scenario.result.final),
        )
        award = award.but(recovery_roll=die)
        scar = scars[0] if len(scars) == 1 else award.chosen_scar
        if passed and scar in scars:
            left = [held for held in standing.conditions if held != scar]
            return award.but(healed=(scar,), after=standing.but(conditions=left))
        if passed:
            self._recoveries[scenario.id] = scars
        return award

    def _update_sheet(self, standing: Standing) -> Operative:
        was = operative = self.operative
        if was.status == "dead":
            operative = operative.but(owed=(*was.owed, *was.owed_lost), owed_lost=())
        had = Counter(gain for award in self._awards for gain in award.gains)
        for gain in (gain for event in self.events if isinstance(event, Award) for gain in event.gains):
            had[gain] -= 1
            if had[gain] < 0:
                operative = with_gain(operative, gain)
        for gain in had.elements():
            operative = take_back_gain(self.play, operative, gain, self._first_hit)
        operative = operative.but(**standing.model_dump())
        if operative.kind != was.kind:
            operative = operative.but(promoted_in=None)
        if standing.status == "dead":
            operative = operative.but(owed=(), owed_lost=operative.owed)
            return operative if was.status == "dead" else self._slay(operative)
        if was.status == "dead":
            return operative.but(items=(*was.items, *was.items_lost), items_lost=(), replaced=False)
        return operative

    def _slay(self, operative: Operative) -> Operative:
        predecessor = self.play.campaign.get(Operative, operative.succeeds)
        if predecessor and operative.kind == "follower":
            self.play.put(predecessor.but(replaced=False))
            self.play.say(note(f"It fell as a Follower, so {predecessor.name}'s place is open again."))
            operative = operative.but(succeeds=None, promoted_in=None)
        return operative.but(items=(), items_lost=operative.items)

    def _store_events(self, operative: Operative) -> Operative:
        awards = {event.scenario: event for event in self.events if isinstance(event, Award)}
        for key in {*awards, *(award.scenario for award in self._awards)}:
            if operative.award and operative.award.scenario == key:
                operative = operative.but(award=awards.get(key))
            elif scenario := self.play.campaign.get(Scenario, key):
                changed = scenario.with_award(operative.id, awards.get(key))
                if changed != scenario:
                    self.play.put(changed, quietly=True)
        outings = [outing for outing in operative.outings if outing.position < self.since]
        outings += [event for event in self.events if isinstance(event, Outing)]
        loose = [outing for outing in outings if outing.scenario is None]
        return operative.with_outings([o for o in outings if o not in loose[:-MAX_LOOSE_TESTS]]).but(
            fresh_scars=self._fresh_scars(operative, outings)
        )

    def _fresh_scars(self, operative: Operative, outings: list[Outing]) -> list[str]:
        scenario = next(newest_first(self.play.campaign), None)
        if scenario is None or not scenario.is_open:
            return []
        old = operative.outing_in(scenario.id)
        new = next((outing for outing in outings if outing.scenario == scenario.id), None)
        fresh = set(operative.fresh_scars)
        if (old and old.result) != (new and new.result):
            fresh = fresh - {old.result if old else ""} | {new.result if new else ""}
        return [scar for scar in operative.scars if scar in fresh]

    def _update_choices(self, operative: Operative) -> None:
        if operative.status == "dead":
            drop_choices(self.play, operative)
            return
        replayed = {award.scenario for award in self._awards if award.recovery_roll}
        for choice in open_recoveries(self.play, operative):
            if self._recoveries.get(won_after(choice)) == scars_offered(choice):
                del self._recoveries[won_after(choice)]
            elif won_after(choice) in replayed:
                self.play.remove(choice)
        for scenario, scars in self._recoveries.items():
            ask_which_heals(self.play, operative, scars, scenario)


def _carry_over(standing: Standing, old: Standing, new: Standing) -> Standing:
    """Apply to a replayed standing whatever turned `old` into `new` between two events."""
    if standing == old:
        return new
    newly_slain = standing.status == "dead" and old.status != "dead"
    if newly_slain:
        return standing
    lost = set(old.conditions) - set(new.conditions)
    gained = [held for held in new.conditions if held not in (*old.conditions, *standing.conditions)]
    conditions = [*(held for held in standing.conditions if held not in lost), *gained]
    status = standing.status if new.status == old.status else new.status
    if new.kind != old.kind:
        if standing.kind != new.kind:
            return new.but(status=status, conditions=conditions)
        old = old.but(xp=0, level=0, sat_out=0)  # The replay has made this promotion earlier.
    return standing.but(
        status=status,
        conditions=conditions,
        xp=max(standing.xp + new.xp - old.xp, 0),
        level=max(0, min(standing.level + new.level - old.level, len(LEVELS[standing.kind]) - 1)),
        sat_out=max(standing.sat_out + new.sat_out - old.sat_out, 0),
    )
