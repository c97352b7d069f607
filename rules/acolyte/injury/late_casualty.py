"""A test that is rolled after the debrief: telling which game it is for, and putting that game's XP right."""

from rules.acolyte.injury.recovery import came_after, open_recoveries
from rules.acolyte.progression.advance import offer_advances
from rules.acolyte.progression.experience import earned, gain_levels, lose_levels
from rules.acolyte.progression.levels import level_at
from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.current import current, running
from rules.acolyte.scenario.outing import Award, Outing
from rules.acolyte.scenario.state import Scenario
from rules.actions import action
from rules.controls import Offer, call
from rules.lookup import model_named
from rules.play import Play
from rules.refusal import Refusal
from rules.report import fact, note, warning
from rules.rights import require_roller

_TOO_LATE = "That test is already counted, or a later game has been played. /roster edit changes XP."


def _just_finished(play: Play, operative: Operative) -> Scenario | None:
    """The operative's last scenario, if it ended tonight and the players haven't started another."""
    last = operative.award and play.campaign.get(Scenario, operative.award.scenario)
    now = current(play.campaign)
    return last if last and last.finished_tonight(play.now) and not (now and now.tracked) else None


def require_game_known(play: Play, operative: Operative) -> None:
    """A button can usually move the test afterwards. Once a scar has healed, the games' rolls differ."""
    award, last = operative.award, _just_finished(play, operative)
    if not award or not last or award.tested:
        return
    if award.healed or any(came_after(choice, last.id) for choice in open_recoveries(play, operative)):
        raise Refusal(
            f"Did {operative.name} go down in {last.name}, before a scar healed, or in a new game?",
            Offer(label=f"In {last.name}: roll", call=play.call.given(last_game=last.id), primary=True),
            Offer(label="In a new game: roll", call=play.call.given(last_game=0), primary=True),
        )


def owing_a_test(operative: Operative, scenario: int) -> Award:
    award = operative.award
    if award is None or award.scenario != scenario or award.tested:
        raise Refusal(_TOO_LATE)
    return award


def relate_to_last_game(play: Play, operative: Operative) -> None:
    """A test soon after a debrief may be one that was forgotten, or one that the debrief has made."""
    award, last = operative.award, _just_finished(play, operative)
    if not award or not last:
        return
    if award.tested:
        play.say(
            warning(f"{operative.name} was already tested in {last.name}. If this is for that game, undo it.")
        )
    else:
        play.say(note(f"If this happened in {last.name}, count it there and its XP is put right."))
        late = call("casualty count", name=operative.id, scenario=last.id, entry=play.number)
        play.offer(Offer(label=f"Count it for {last.name}", call=late, primary=True, repeatable=True))


@action("casualty count")
def count_casualty(play: Play, *, name: int, scenario: int, entry: int) -> None:
    operative = model_named(play, Operative, name)
    require_roller(play, operative)
    ongoing, outing = play.campaign.get(Scenario, scenario), operative.outing
    award = owing_a_test(operative, scenario)
    if not ongoing or not outing or outing.entry != entry:
        raise Refusal(_TOO_LATE)
    play.about(ongoing)
    xp, why = earned(operative, award.unhurt, outing)
    play.say(
        fact(
            operative.name,
            f"{xp} XP for the scenario" + (f" ({why})" if why else "") + f"; it had {award.given}",
        )
    )
    operative = operative.but(
        xp=max(operative.xp - award.given + xp, 0),
        award=award.but(given=xp, tested=True),
        outing=outing.but(scenario=scenario),
        fresh_scars=[scar for scar in operative.fresh_scars if scar != outing.result],
    )
    operative = lose_levels(
        play, operative, max(level_at(operative.kind, operative.xp), award.level), award.hit
    )
    operative = play.put(operative if operative.status == "dead" else gain_levels(play, operative))
    offer_advances(play, operative)
    _unstart(play, outing)
    play.result(f"{operative.name}'s test counts for {ongoing.name}")


def _unstart(play: Play, outing: Outing) -> None:
    """The late test started the next scenario, which hasn't really begun."""
    started = running(play.campaign)
    if not started or started.id != outing.scenario or started.tracked or started.dropped:
        return
    if not any(o.outing_in(started.id) or o.fresh_scars for o in play.campaign.all(Operative)):
        play.put(started.but(status="planned"))
