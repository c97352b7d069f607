"""A league's old records, as events and today's fields."""

from bot.upgrade.battle_companies.choices import record_choices
from bot.upgrade.battle_companies.old_card import OldCard
from bot.upgrade.battle_companies.outings import record_homecomings, record_old_wound_rolls, record_outings
from bot.upgrade.battle_companies.records import record_bounties, today
from bot.upgrade.battle_companies.scenarios import keep_ratings, record_scenarios
from bot.upgrade.step import Step, Translation
from rules.battle_companies.roster.company import Company
from rules.battle_companies.roster.model import Fighter
from rules.fold import Booking
from rules.ledger import Edit
from rules.play import Play


def _record_events(step: Step) -> None:
    """The order is that of a button which mends something and carries on, such as closing a game to roll."""
    card = OldCard(step.entry.report)
    for before, after in (*step.list_changed(Company.tag), *step.list_changed(Fighter.tag)):
        if not before:
            step.carry(after["id"])
    record_bounties(step)
    record_scenarios(step)
    record_old_wound_rolls(step, card)
    for before, after in step.list_changed(Fighter.tag):
        if fighter := step.play.campaign.get(Fighter, after["id"]):
            record_homecomings(step, card, fighter)
            record_choices(step, card, fighter, before, after)
            record_outings(step, card, fighter, before, after)
    booking = step.play.book(lambda _, model: card.progression_dice(model.name, step.play.dice), quietly=True)
    _keep_gifts(step.play, booking)
    keep_ratings(step)


def _keep_gifts(play: Play, booking: Booking) -> None:
    """In the releases a gift outlasted a late death, so each model's half of it becomes an edit of its own.

    An edit that only made up the difference would hand the item over twice, if that death were moved later.
    """
    for _, gift in booking.events:
        if isinstance(gift, Edit) and gift.dormant and gift.verb == "item give" and len(gift.changes) > 1:
            for place, half in enumerate(gift.changes):
                key = play.new_id() if place else gift.id
                play.put(gift.without_derived().but(id=key, changes=[half], needs=[half.id]))


TRANSLATION = Translation(today=today, record_events=_record_events)
