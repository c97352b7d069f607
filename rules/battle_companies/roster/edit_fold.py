"""The league's rule for an edit: the engine's, and then whatever the game makes follow from it."""

from itertools import count

from rules.battle_companies.injury.fold import HEALING
from rules.battle_companies.progression.fold import reconsider_owed
from rules.battle_companies.roster.company import Company, company_of
from rules.battle_companies.roster.fold import (
    add_influence,
    fill_command,
    lose_creatures,
    return_creatures,
    take_command,
    vacate_command,
)
from rules.battle_companies.roster.model import FIGURES, TO_ANSWER, Captivity, Fighter
from rules.battle_companies.roster.succession import heirs
from rules.battle_companies.scenario.state import Scenario
from rules.content import OwnContent
from rules.edits import apply_edit
from rules.fold import Book
from rules.journal import Change
from rules.ledger import UNUSED, Edit
from rules.names import MAX_NAME, fold
from rules.records import Question

# A choice that is made after an edit to one of these fields is about the sheet as that edit left it.
_REDEFINES_OWED = {"owed", "kind", "path", "paths", "book_profile", "own_profile", "increases"}
_FIGURES = {stat.lower() for stat in FIGURES}
# An edit to any of these may change a model's options.
_BEARS_ON_OWED = {*_REDEFINES_OWED, *_FIGURES, "points", "special_rules"}


def apply_league_edit(book: Book, edit: Edit) -> Edit:
    changes = [change for change in edit.changes if change.tag == Fighter.tag]
    earlier = [book.campaign.get(Fighter, change.id) for change in changes]
    for change, before in zip(changes, earlier, strict=True):
        if before and before.status != "dead" and (ready := before.ready_for(change)) is not before:
            book.put(ready)
    edit = apply_edit(book, edit)
    for change, before in zip(changes, earlier, strict=True):
        after = book.campaign.get(Fighter, change.id)
        if after and before is None and after.master is not None and edit.dormant:
            book.remove(after)  # Its master was dead by then, so it was never bought.
        elif after and (before is None or before.status != after.status):
            _follow_status(book, before, after)
        _keep_command(book, before, change)
        _follow_command(book, before, book.campaign.get(Fighter, change.id))
    _mind_returned_hirelings(book, edit)
    if any(map(_changes_content, edit.changes)):
        corrected = {fighter.id: True for fighter in book.campaign.all(Fighter)}
    else:
        corrected = {c.id: _redefines_owed(c) for c in changes if _BEARS_ON_OWED & set(c.after or ())}
    for key, is_redefined in corrected.items():
        if (fighter := book.campaign.get(Fighter, key)) and fighter.owed and fighter.status != "dead":
            reconsider_owed(book, fighter, afresh=is_redefined)
    return edit


def _mind_returned_hirelings(book: Book, edit: Edit) -> None:
    """A Wanderer who was paid after all, or a Creature whose master lived, is where no player saw it.

    It leaves with its company, and it gives way to a model that has taken its name.
    """
    removed = {change.id for change in edit.changes if change.tag == Company.tag and change.after is None}
    named = {
        fold(change.after["name"]): change.id
        for change in edit.changes
        if change.tag == Fighter.tag and change.after and "name" in change.after
    }
    fighters = book.campaign.all(Fighter) if removed or named else []
    for fighter in fighters:
        has_namesake = named.get(fold(fighter.name), fighter.id) != fighter.id
        if fighter.company in removed:
            book.remove(fighter)
        elif (fighter.is_wanderer or fighter.is_creature) and has_namesake:
            taken = {fold(other.name) for other in fighters}
            names = (f"{fighter.name[: MAX_NAME - 6]} ({number})" for number in count(2))
            book.put(fighter.but(name=next(name for name in names if fold(name) not in taken)))


def _redefines_owed(change: Change) -> bool:
    """So does a figure that is given for the first time, or cleared, since that is no difference."""
    before, after = change.before or {}, change.after or {}
    is_whole = any(None in (before.get(key), after[key]) for key in after.keys() & {*_FIGURES, "points"})
    return is_whole or bool(after.keys() & _REDEFINES_OWED)


def _changes_content(change: Change) -> bool:
    is_new_army = change.tag == Company.tag and change.before is not None and "army" in (change.after or ())
    return change.tag == OwnContent.tag or is_new_army


def _follow_status(book: Book, before: Fighter | None, after: Fighter) -> None:
    """A status that is set by hand answers a Just a Scratch, unless that was reported only afterwards."""
    still_open = [asked for asked in after.questions if not _is_scratch_before(asked, book.event.entry)]
    after = after.but(questions=still_open).without_questions(*([HEALING] if after.status == "dead" else []))
    if after.status == "lost":
        after = after.but(captivity=Captivity(entry=book.event.entry, since=book.event.moment))
    if before and before.status == "dead":
        add_influence(book, after.bounty_paid_to, -after.bounty)
        after = after.but(bounty_paid_to=None, lost_with_master=False)
        return_creatures(book, company_of(book.campaign, after), after)
    book.put(after)
    if before is None and after.master is not None:
        lose_creatures(book, company_of(book.campaign, after), after.master)


def _is_scratch_before(asked: Question, entry: int) -> bool:
    return asked.purpose.startswith(TO_ANSWER) and int(asked.purpose.removeprefix(TO_ANSWER)) < entry


def _keep_command(book: Book, before: Fighter | None, change: Change) -> None:
    """A Hero who was made a Sergeant, say, stays leader if a late report shows that it led by then."""
    edits_a_lower_rank = (change.before or {}).get("rank") not in (None, "leader")
    if before and before.rank == "leader" and edits_a_lower_rank:
        after, company = book.campaign.get(Fighter, change.id), book.campaign.get(Company, before.company)
        if after and company and after in heirs(book.campaign, company):
            book.put(after.but(rank="leader"))


def _follow_command(book: Book, before: Fighter | None, after: Fighter | None) -> None:
    stays = before is not None and after is not None and before.company == after.company
    if after and after.rank == "leader" and not (before and stays and before.rank == "leader"):
        take_command(book, company_of(book.campaign, after), after)
    company = book.campaign.get(Company, before.company) if before else None
    if before is None or company is None or before.status == "dead":
        return
    if not (after and stays and after.rank == "leader"):
        vacate_command(book, before)
    if after is None or after.status == "dead":
        lose_creatures(book, company, before.id)
    is_gone = not stays or (after is not None and after.status == "dead")
    if before.rank and is_gone and heirs(book.campaign, company) and not _is_playing(book, company):
        fill_command(book, company.id)


def _is_playing(book: Book, company: Company) -> bool:
    """During a scenario the command waits for the end, since the heir may fall too."""
    return any(
        each.status != "planned" and (each.began or UNUSED) <= book.event.moment < (each.ended or UNUSED)
        for each in book.campaign.all(Scenario)
        if each.side_of(company.id)
    )
