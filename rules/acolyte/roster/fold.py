"""Death, succession and hand edits, as the ledger's fold applies them."""

from functools import partial
from itertools import takewhile

from rules.acolyte.events import Casualty, Gains, Heir, Succession
from rules.acolyte.progression.levels import level_at, with_gains_since, within_bounds
from rules.acolyte.roster.item_moves import follow_item
from rules.acolyte.roster.model import SUCCESSOR, Fall, Operative
from rules.campaign import Campaign
from rules.edits import apply_edit
from rules.fold import Book
from rules.journal import Change
from rules.ledger import Edit
from rules.records import Scenario


def slay(book: Book, operative: Operative, test: Casualty) -> int | None:
    """Put an operative among the fallen. Return the id of any Follower whom that promotes at once."""
    if operative.promoted_in and operative.succeeds:  # It fell as a Follower, so the place is open again.
        if predecessor := book.campaign.get(Operative, operative.succeeds[0]):
            book.put(predecessor.but(replaced=False))
        operative = operative.but(succeeds=())
    fall = Fall(scenario=test.scenario, moment=test.moment, reported=test.id)
    slain = book.put(operative.but(status="dead", fall=fall, promoted_in=None))
    return _pass_place_on(book, slain, test) if slain.is_vacancy else None


def _pass_place_on(book: Book, slain: Operative, test: Casualty) -> int | None:
    chosen = book.decision(slain, SUCCESSOR, Heir)
    scenario = book.campaign.get(Scenario, test.scenario)
    # An heir who was chosen before this scenario was chosen for another fall, which has since been corrected.
    if chosen and chosen.id > ((scenario and scenario.began) or test.moment):
        heir = book.campaign.get(Operative, chosen.heir) or chosen.newcomer
        if heir and chosen.newcomer:
            _take_place(book, heir.but(joins_after=test.scenario), slain)
            return None
        if heir and _can_be_promoted(heir):
            _take_place(book, _promote(heir, test.scenario), slain)
            return None if test.scenario else heir.id
    book.ask(slain, SUCCESSOR)
    return None


def apply_succession(book: Book, succession: Succession) -> Succession:
    """It lies dormant if the Acolyte wasn't slain after all, or if the Follower was."""
    heir, slain = (book.campaign.get(Operative, key) for key in (succession.heir, succession.slain))
    if heir is None or (succession.slain and not (slain and slain.is_vacancy)):
        return succession
    if slain and succession.newcomer:
        _take_place(book, heir.but(joins_after=slain.fall and slain.fall.scenario), slain)
    elif _can_be_promoted(heir):
        _take_place(
            book, _promote(heir, succession.scenario), slain or vacancy_of(book.campaign, heir.player)
        )
        return succession.but(promoted=succession.scenario is None)
    return succession


def vacancy_of(campaign: Campaign, player: int | None) -> Operative | None:
    """The newest of a player's slain Acolytes whose place is still open."""
    return next((o for o in reversed(campaign.all(Operative)) if o.is_vacancy and o.player == player), None)


def _fill_any_place(book: Book, newcomer: Operative) -> None:
    """A player's new Acolyte takes the place of their slain one, whichever was reported first."""
    slain = vacancy_of(book.campaign, newcomer.player)
    if slain and newcomer.kind == "acolyte" and newcomer.status != "dead":
        _take_place(book, newcomer.but(joins_after=slain.fall and slain.fall.scenario), slain)


def _can_be_promoted(operative: Operative) -> bool:
    return operative.kind == "follower" and operative.status != "dead" and not operative.promoted_in


def _promote(follower: Operative, during: int | None) -> Operative:
    """A Follower who is promoted during a scenario plays it to the end as a Follower."""
    return follower.but(promoted_in=during) if during else as_new_acolyte(follower)


def as_new_acolyte(follower: Operative) -> Operative:
    return follower.but(kind="acolyte", xp=0, level=0, sat_out=0, promoted_in=None)


def _take_place(book: Book, heir: Operative, slain: Operative | None) -> None:
    if slain:
        book.put(slain.but(replaced=True))
        heir = heir.but(succeeds=(slain.id, *slain.succeeds))
    book.put(heir)


def apply_hand_edit(book: Book, edit: Edit) -> Edit:
    """Apply an edit as every game does, and then keep each operative that it changed within the rules."""
    before = {change.id: book.campaign.get(Operative, change.id) for change in edit.changes}
    edit = edit.model_copy(update={"dormant": apply_edit(book, follow_item(book.campaign, edit)).dormant})
    for change in edit.changes:
        old, operative = before[change.id], book.campaign.get(Operative, change.id)
        if operative and not old and edit.verb in ("roster add", "roster muster"):
            _fill_any_place(book, operative)
        if old is None or operative is None or edit.dormant or not change.before:
            continue
        # XP that is typed sets the level, and a late report may have changed the XP that it was added to.
        if "xp" in change.before and (edit.verb == "roster edit" or change.before["xp"] != old.xp):
            operative = operative.but(level=level_at(operative.kind, max(operative.xp, 0)))
        operative = within_bounds(operative)
        if operative.level != old.level and operative.kind == old.kind and _brings_gains(book, edit, change):
            operative = operative.even_if_slain(partial(with_gains_since, old.level))
        book.put(operative)
        if old.replaced and operative.status != "dead":
            for heir in book.campaign.all(Operative):
                if old.id in heir.succeeds:
                    book.put(heir.but(succeeds=heir.succeeds[: heir.succeeds.index(old.id)]))
    return edit


def _brings_gains(book: Book, edit: Edit, change: Change) -> bool:
    """An edit that was seen to change a level brings gains only on request, as the sheet may have them."""
    alongside = takewhile(lambda event: event.moment == edit.moment, book.campaign.ledger.since(edit.moment))
    is_asked = any(isinstance(event, Gains) and event.model == change.id for event in alongside)
    return is_asked or "level" not in (change.after or ())
