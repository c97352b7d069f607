"""What a card says of the difference that a fold has made, and how the fold's questions are put."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rules.battle_companies.book import HEALING as HEALING_RULE
from rules.battle_companies.events import GameEnd, GearBought, Herbs, Injury, Ransom, Rescued, UnplannedRescue
from rules.battle_companies.injury.fold import ALSO_RECOVERIES, HEALING, HEALING_AFTER_RESCUE
from rules.battle_companies.progression.telling import is_progression, say_progression
from rules.battle_companies.roster.company import Company, company_of
from rules.battle_companies.roster.model import TO_ANSWER, Fighter
from rules.battle_companies.roster.succession import (
    SUCCEEDS,
    ask_who_leads,
    offer_sergeancy,
    warn_of_extra_sergeants,
)
from rules.battle_companies.scenario.attendance import THOUGHT_DEAD
from rules.battle_companies.scenario.fold import CAPTURED_IN
from rules.battle_companies.scenario.state import Scenario
from rules.choices import drop_choices
from rules.controls import Offer, call
from rules.differences import describe_throw
from rules.fold import Booking
from rules.ledger import Edit, Event
from rules.names import counted, listed
from rules.play import Play, Wording
from rules.records import Question
from rules.report import fact, note, warning

Changes = Sequence[tuple[Fighter, Fighter]]  # models as they were and as they are
Payment = Edit | Ransom | GearBought

_MOST_GAMES = 3  # that a card names, each with a line, when a late report changes their ratings
_RESCUES = {
    "win": ("is rescued", "a Full Recovery."),
    "draw": ("is rescued", "home again, to miss the next game."),
    "loss": ("is captured", "counts as Dead."),
}


def tell(play: Play, booking: Booking) -> None:
    models = list_changed_models(booking)
    say_rescues(play, booking)
    say_progression(play, booking, models)
    say_consequences(play, booking, models)


def list_changed_models(booking: Booking) -> list[tuple[Fighter, Fighter]]:
    found = ((booking.before.get(Fighter, key), booking.after.get(Fighter, key)) for key in booking.written)
    return [(before, after) for before, after in found if before and after and before != after]


def say_consequences(play: Play, booking: Booking, models: Changes) -> None:
    """Say all that a fold has changed, besides rescues, progression and the lines of the sheets."""
    for throw in booking.throws:
        if throw.new and not is_progression(throw):
            play.say(*describe_throw(throw))
    for old, new in booking.events:
        if isinstance(new, Injury):
            _say_injury(play, old, new)
        elif isinstance(new, Herbs) and isinstance(old, Herbs) and new.is_used != old.is_used:
            _say_herbs(play, new)
        elif isinstance(new, Payment) and isinstance(old, Payment) and new.dormant > old.dormant:
            _say_refund(play, new)
        elif isinstance(new, GameEnd):
            _say_unpaid(play, old, new)
    for before, after in models:
        _say_death_and_return(play, before, after)
    _say_command(play, booking, models)
    _say_ratings(play, booking)
    _say_left_out(play, booking)
    for key in booking.written:
        was, now = booking.before.get(Company, key), booking.after.get(Company, key)
        if was and now and now.influence < min(was.influence, 0):
            owed = f"{now.name} turns out to have spent {-now.influence} Influence more than it had"
            play.say(warning(f"{owed}. That debt is paid from its next income."))
        elif (gone := booking.before.get(Fighter, key)) and not booking.after.get(Fighter, key):
            drop_choices(play, gone)


def say_rescues(play: Play, booking: Booking) -> None:
    for old, new in booking.events:
        rescued, earlier = _find_rescued(new), _find_rescued(old)
        hero = play.campaign.get(Fighter, rescued.model) if rescued else None
        if (
            rescued
            and hero
            and not (earlier and (earlier.model, earlier.result) == (hero.id, rescued.result))
        ):
            deed, effect = _RESCUES[rescued.result]
            scenario = play.campaign.get(Scenario, new.scenario) if new and old else None
            play.say(fact(f"{hero.name} {deed}" + (f" in {scenario.name}" if scenario else ""), effect))
            if rescued.healing_barred:
                play.cite(HEALING_RULE)


def _find_rescued(event: Event | None) -> Rescued | None:
    return event.rescued if isinstance(event, GameEnd | UnplannedRescue) else None


def _say_injury(play: Play, old: Event | None, new: Injury) -> None:
    was = old.result if isinstance(old, Injury) else ""
    if was == new.result:
        return
    if new.result in ALSO_RECOVERIES and new.wounds_before and not new.any_recovery_heals:
        play.cite(HEALING_RULE)
    fighter = play.campaign.get(Fighter, new.model)
    if not (isinstance(old, Injury) and fighter) or (old.rolls, old.overruled) != (new.rolls, new.overruled):
        return
    if old.scenario != new.scenario:
        play.say(fact(new.result, f"what the same dice mean there, in place of {was}."))
    elif new.dormant:
        play.say(note(f"{fighter.name}'s {was} (log {new.entry}) no longer applies."))
    else:
        play.say(note(f"{fighter.name}'s roll in log {new.entry} now means {new.result}."))


def _say_herbs(play: Play, herbs: Herbs) -> None:
    if healer := play.campaign.get(Fighter, herbs.model):
        used = f"The Herbs that {healer.name} used in log {herbs.entry}"
        why = "no longer count. They need a Hero who held them, took part, and neither fell nor fled"
        play.say(note(f"{used} count again.") if herbs.is_used else warning(f"{used} {why}."))


def _say_refund(play: Play, event: Payment) -> None:
    if isinstance(event, GearBought):
        model = play.campaign.get(Fighter, event.model)
        why = f", since {model.name} had one by then" if model and model.status != "dead" else ""
        play.say(
            note(f"The {event.price} Influence for the {event.name} (log {event.entry}) comes back{why}.")
        )
        return
    if isinstance(event, Ransom):
        play.say(note(f"The ransom of {event.amount} Influence (log {event.entry}) comes back."))
        return
    paid = [(c.before, c.after) for c in event.changes if c.before and c.after and "influence" in c.after]
    spent = sum(before["influence"] - after["influence"] for before, after in paid)
    names = [model.name for key in event.needs if (model := play.campaign.get(Fighter, key))]
    if spent > 0 and names:
        play.say(note(f"The {spent} Influence spent on {listed(names)} since its death comes back."))


def _say_unpaid(play: Play, old: Event | None, new: GameEnd) -> None:
    for name in new.unpaid:
        if not (isinstance(old, GameEnd) and name in old.unpaid):
            play.aside(note(f"{name} can't be paid, and leaves."))


def _say_death_and_return(play: Play, before: Fighter, after: Fighter) -> None:
    if after.status == "dead" != before.status:
        drop_choices(play, after)
    master = play.campaign.get(Fighter, after.master)
    if after.lost_with_master > before.lost_with_master:
        play.say(note(f"{after.name}, the {after.profile}, is lost with its master."))
    elif before.lost_with_master and after.status != "dead" and master and master.status != "dead":
        play.say(note(f"{after.name} is back with {master.name}. If it went down, /injury rolls."))
    if before.bounty_paid_to != after.bounty_paid_to:
        for hero, verb in ((before, "taken back from"), (after, "collected by")):
            if company := play.campaign.get(Company, hero.bounty_paid_to):
                play.say(fact(f"Bounty on {hero.name}", f"{hero.bounty} Influence is {verb} {company.name}."))


def _say_command(play: Play, booking: Booking, models: Changes) -> None:
    edits = (new for old, new in booking.events if old is None and isinstance(new, Edit))
    appointed = {change.id for edit in edits for change in edit.changes}
    for before, after in models:
        company = company_of(play.campaign, after)
        if after.rank == "leader" != before.rank and before.status != "dead" and after.id not in appointed:
            play.say(fact("Succession", f"{after.name} takes command of {company.name}."))
            offer_sergeancy(play, company)
        elif any(
            asked.purpose.startswith(SUCCEEDS) and not before.find_question(asked.purpose)
            for asked in after.questions
        ):
            ask_who_leads(play, company)
    raised = (after.company for before, after in models if after.rank == "sergeant" != before.rank)
    for key in dict.fromkeys(raised):
        if own := play.campaign.get(Company, key):
            warn_of_extra_sergeants(play, own)


def _list_game_ends(booking: Booking) -> Iterator[tuple[Scenario, Scenario, GameEnd, GameEnd]]:
    """The scenarios that were over already and have come out differently: each as it was and as it is."""
    for old, new in booking.events:
        if isinstance(old, GameEnd) and isinstance(new, GameEnd):
            was, now = booking.before.get(Scenario, new.scenario), booking.after.get(Scenario, new.scenario)
            if was and now and now.was_played:
                yield was, now, old, new


def _say_ratings(play: Play, booking: Booking) -> None:
    shifts: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for was, now, _, _ in _list_game_ends(booking):
        for side, old, new in zip(now.sides, was.ratings, now.ratings, strict=True):
            if old is not None and new is not None and old != new:
                shifts[side.name].append((now.name, new - old))
    for side_name, games in shifts.items():
        if len(games) > _MOST_GAMES:
            play.say(note(f"{side_name}'s rating changes in {counted(len(games), 'game')}."))
        else:
            play.say(
                *(note(f"{side_name}'s rating in {game} changes by {shift:+}.") for game, shift in games)
            )


def _say_left_out(play: Play, booking: Booking) -> None:
    """Name the games that went by while a model was wrongly dead. It may have been on the table or not."""
    missed: dict[int, list[Scenario]] = defaultdict(list)
    for was, now, old, new in _list_game_ends(booking):
        known = {part.model for part in old.participants if part.absent == THOUGHT_DEAD and was.was_played}
        for part in new.participants:
            if part.absent == THOUGHT_DEAD and part.model not in known:
                missed[part.model].append(now)
    for key, games in missed.items():
        if fighter := play.campaign.get(Fighter, key):
            names = [game.name for game in games[:_MOST_GAMES]]
            names += [counted(len(games) - _MOST_GAMES, "more game")] if len(games) > _MOST_GAMES else []
            play.say(warning(f"{fighter.name} was left out of {listed(names)}, as one of the fallen."))
            count_in = call("company count in", name=key, scenarios=[game.id for game in games])
            play.offer(Offer(label=f"Count {fighter.name} in", call=count_in, repeatable=True))


def word(play: Play, hero: Fighter, question: Question) -> Wording | None:
    """Each button has the Hero's name, since one card may have several Heroes' questions."""
    purpose, who = question.purpose, f"{hero.name}: "
    if question == next((asked for asked in hero.questions if asked.purpose.startswith(TO_ANSWER)), None):
        answers = {
            f"{who}Miss next game": call("scratch rest", name=hero.id),
            f"{who}Roll again": call("scratch roll", name=hero.id, modifier=int(question.options[0])),
        }
        return Wording("scratch", f"Does {hero.name} miss the next game, or roll again?", answers)
    if purpose.startswith(HEALING):
        roll = None if purpose.startswith(HEALING_AFTER_RESCUE) else int(purpose.removeprefix(HEALING))
        answers = {
            who + wound: call("heal", name=hero.id, wound=wound, entry=roll) for wound in question.options
        }
        return Wording("heal", f"Which of {hero.name}'s wounds heals?", answers)
    if purpose.startswith(CAPTURED_IN) and (
        game := play.campaign.get(Scenario, int(purpose.removeprefix(CAPTURED_IN)))
    ):
        answer = call("rescue failed", name=hero.id, scenario=game.id)
        answers = {
            f"Yes: {hero.name} is captured": answer.given(was_rescue=True),
            f"No: {hero.name} stays lost": answer.given(was_rescue=False),
        }
        asked = f"{hero.name} was lost before {game.name}, which their company lost. Was it their rescue?"
        if game.rescue == hero.id:
            asked = f"The other side reports that {game.name}, {hero.name}'s rescue, failed. Do you agree?"
        return Wording("rescue", asked, answers)
    return None
