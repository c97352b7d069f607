"""What a card says of the difference between two folds, and of the questions that a fold leaves."""

from collections.abc import Iterator

from rules.acolyte.book import SCAR_PENALTY, TABLES
from rules.acolyte.events import Advance, Award, Casualty, Ending, Find, SwiftRecovery
from rules.acolyte.injury.charts import effect_of
from rules.acolyte.injury.fold import RECOVERY_NEEDS, RECOVERY_TEST, open_recoveries
from rules.acolyte.injury.recovery import word_recovery
from rules.acolyte.progression.experience import describe_levels
from rules.acolyte.progression.levels import gains_between
from rules.acolyte.roster.model import Operative
from rules.acolyte.roster.succession import offer_succession
from rules.acolyte.scenario.current import current
from rules.acolyte.scenario.finds import describe_finds
from rules.acolyte.scenario.muster import is_deployed
from rules.acolyte.scenario.state import Scenario
from rules.controls import Offer, call
from rules.differences import describe_throw
from rules.fold import Booking, Throw
from rules.names import listed
from rules.play import Play, Wording
from rules.records import Question
from rules.report import Rolled, Step, fact, heading, note, warning


def word(play: Play, operative: Operative, question: Question) -> Wording | None:
    """A slain Acolyte's successor is no choice between a few answers, so it has buttons of its own."""
    matters = operative.status != "dead" or operative.fall
    return word_recovery(operative, question) if matters and question in open_recoveries(operative) else None


def tell(play: Play, booking: Booking) -> None:
    throws = {(throw.event, throw.model): throw for throw in booking.throws}
    debriefs = _Debriefs(play, booking, throws)
    for old, new in booking.events:
        if isinstance(new, Casualty):
            _say_test(play, old if isinstance(old, Casualty) else None, new, throws.get((new.id, new.model)))
        elif isinstance(new, Ending):
            debriefs.say(old if isinstance(old, Ending) else None, new)
        elif (
            isinstance(old, Find)
            and isinstance(new, Find)
            and old.dormant != new.dormant
            and old.item == new.item
        ):
            state = "is void, as its finder was slain before" if new.dormant else "counts again"
            play.say(note(f"The {new.item} of entry {new.entry} {state}."))
        elif isinstance(old, SwiftRecovery) and isinstance(new, SwiftRecovery) and old.patient != new.patient:
            patient = play.campaign.get(Operative, new.patient)
            who = patient.name if patient else "nobody"
            play.say(note(f"The Swift Recovery of entry {new.entry} now goes to {who}."))
        elif isinstance(old, Advance) and isinstance(new, Advance) and new.unused and not old.unused:
            play.say(note(f"{new.settled.gained} is set aside, and returns when it is next earned."))
    for key in booking.written:
        before, after = booking.before.get(Operative, key), booking.after.get(Operative, key)
        if after:
            debriefs.say_levels_lost(before, after)
            _offer_to_count_in(play, before, after, debriefs.missed.get(key, []))
        if before and after:
            _say_of_place(play, before, after)


def _say_test(play: Play, old: Casualty | None, test: Casualty, throw: Throw | None) -> None:
    operative = play.campaign.get(Operative, test.model)
    if old and old.result and not test.result and operative:
        is_heir = test.misadventure and operative.kind == "acolyte"
        reason = "was no Follower by then" if is_heir else "was slain before"
        play.say(note(f"The test of entry {test.entry} is void, as {operative.name} {reason}."))
    elif old and test.result and not old.result:
        play.say(note(f"The test of entry {test.entry} counts again."))
    if throw is None or (old and old.result == test.result and not throw.new):
        return
    if old and old.result:
        play.say(note(f"The test of entry {test.entry} gave {old.result}, and is read again."))
    play.say(*describe_throw(throw), fact(test.result, effect_of(test.result)))
    rolls = [step for step in throw.steps if isinstance(step, Rolled)]
    penalised_later = any(step.modifiers and step.purpose != TABLES["casualty"].title for step in rolls)
    if penalised_later and test.old_wounds and play.house_rule(SCAR_PENALTY) == "all-tests":
        play.cite(SCAR_PENALTY)


class _Debriefs:
    """Says how the ends of scenarios differ. A level is announced once, whichever of them it has moved to."""

    def __init__(self, play: Play, booking: Booking, throws: dict[tuple[int, int], Throw]) -> None:
        self.play, self.booking, self.throws = play, booking, throws
        self.missed: dict[int, list[Scenario]] = {}  # by operative: those that it is newly fit for
        self._announced: dict[tuple[int, str], int] = {}  # the highest level, by operative and kind
        for old, _ in booking.events:
            for award in old.awards if isinstance(old, Ending) else ():
                key = award.operative, award.kind
                self._announced[key] = max(self._announced.get(key, 0), award.level)

    def say(self, old: Ending | None, new: Ending) -> None:
        play, scenario = self.play, self.booking.after.get(Scenario, new.scenario)
        if scenario is None:
            return
        earlier = self.booking.before.get(Scenario, scenario.id)
        is_first = scenario.result is not None and not (earlier and earlier.result)
        was, now = ({award.operative: award for award in e.awards} if e else {} for e in (old, new))
        lines: list[Step] = []
        finds: list[Step] = []
        for key in sorted(was.keys() | now.keys()):
            operative, before, award = play.campaign.get(Operative, key), was.get(key), now.get(key)
            if operative is None:
                continue
            if before and before.xp and (award is None or award.slain):
                lines.append(fact(operative.name, f"no XP for {scenario.name}; it had {before.xp}"))
            if award is None or award.slain:
                continue
            # A finish that is redone has the force that it had, which may lack one who has returned since.
            is_redone = play.call.verb == "redo" and is_first
            has_dropped_out = before.played and is_redone if before else old or key not in new.living
            is_newly_fit = (has_dropped_out or (before and before.resting)) and not award.resting
            if is_newly_fit and not award.played and scenario.was_played:
                self.missed.setdefault(key, []).append(scenario)
            if is_first:
                lines.append(fact(operative.name, _describe_xp(award)))
            elif award.xp != (had := before.xp if before else 0):
                earned = f"{award.xp} XP for {scenario.name}{_explain_xp(award)}"
                lines.append(fact(operative.name, f"{earned}; it had {had}"))
            lines += self._describe_outcome(operative, before, award, new)
            if not before or (before.finds, before.stashed) != (award.finds, award.stashed):
                finds += describe_finds(operative.name, award.finds, stashed=award.stashed)
        if not old or old.stash_finds != new.stash_finds:
            finds += describe_finds("Stash", new.stash_finds, stashed=new.keeps_unused_finds)
        play.say(*([heading("Experience and Recovery")] if is_first and lines else ()), *lines)
        if finds:
            play.say(heading("Finds" if is_first or not old else f"Finds after {scenario.name}"), *finds)

    def _describe_outcome(
        self, operative: Operative, old: Award | None, award: Award, ending: Ending
    ) -> Iterator[Step]:
        shown = self.booking.before.get(Operative, operative.id)
        known = shown.level if shown and shown.kind == award.kind else 0
        announced = max(award.level_before, known, self._announced.get((operative.id, award.kind), 0))
        if award.level > announced:
            yield from describe_levels(operative.but(kind=award.kind), announced, award.level)
        throw = self.throws.get((ending.id, operative.id))
        if throw and (throw.new or not old or old.recovered != award.recovered):
            purpose = f"{operative.name}'s {RECOVERY_TEST} ({RECOVERY_NEEDS[award.kind]}+)"
            for step in describe_throw(throw):
                yield step.but(**{"purpose" if isinstance(step, Rolled) else "label": purpose})
        if award.promoted and not (old and old.promoted):
            yield fact(operative.name, "is now an Acolyte, with 0 XP")

    def say_levels_lost(self, before: Operative | None, after: Operative) -> None:
        if before and before.kind == after.kind:
            highest = min(before.level, self._announced.get((after.id, after.kind), 0))
            for gain in gains_between(after.kind, after.level, highest):
                self.play.say(fact(f"Taken back from {after.name} with its level", gain))


def _describe_xp(award: Award) -> str:
    if not award.played:
        return "sat this one out"
    return f"+{award.xp} XP{_explain_xp(award)}, making {award.total_xp}"


def _explain_xp(award: Award) -> str:
    """Give the reason, in brackets, why an operative earned less than one who played and was unhurt."""
    if not award.played:
        return " (sat this one out)"
    down, is_acolyte = award.down, award.kind == "acolyte"
    if down is None or (is_acolyte and down.xp_share == "full"):
        return ""
    if down.xp_share == "half":
        return f" ({'half' if is_acolyte else 'at most 1'}, for {down.result})"
    return f" ({down.result})" if down.xp_share == "none" else " (went down)"


def _offer_to_count_in(
    play: Play, before: Operative | None, after: Operative, missed: list[Scenario]
) -> None:
    """Name the scenarios that went ahead without an operative who now proves to have been fit for them."""
    ongoing = current(play.campaign)
    has_returned = after.status == "ready" and (before.status != "ready" if before else after.succeeds)
    if (
        ongoing
        and has_returned
        and not (after.down or is_deployed(after, ongoing) or after.joins_after == ongoing.id)
    ):
        missed = [*missed, ongoing]
    # A Misadventure would have kept it out in any case.
    if missed := [scenario for scenario in missed if after.id not in scenario.leads.barred]:
        play.say(warning(f"{after.name} was left out of {listed([scenario.name for scenario in missed])}."))
        counting = call("scenario took part", scenario=[s.id for s in missed], name=after.id, played=True)
        play.offer(Offer(label=f"Count {after.name} in", call=counting, repeatable=True))


def _say_of_place(play: Play, before: Operative, after: Operative) -> None:
    if after.is_vacancy and before.replaced:
        play.say(note(f"{after.name}'s place is open again."))
    if after.replaced and before.status != "dead":
        heirs = (o.name for o in play.campaign.all(Operative) if o.succeeds[:1] == (after.id,))
        play.say(*(note(f"{heir} takes {after.name}'s place.") for heir in heirs))
    if after.is_vacancy and after.fall and not before.is_vacancy:
        offer_succession(play, after)
    predecessor = play.campaign.get(Operative, before.succeeds[0]) if before.succeeds else None
    if predecessor and predecessor.status != "dead" and not after.succeeds:
        role = "is a Follower again" if after.kind == "follower" else "stays on the roster beside them"
        play.say(warning(f"{predecessor.name} lives after all, and {after.name} {role}."))
