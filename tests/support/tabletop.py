"""A campaign played straight against the rules, with no Discord and no database."""

from datetime import UTC, datetime, timedelta

import pytest

from bot.cards.lines import lines
from rules.controls import Offer, call
from rules.games import GAMES
from rules.journal import History, Undoing
from rules.perform import blank_campaign, draw_live_card, open_more, perform, query_for
from rules.play import Actor, Play
from rules.records import Model
from rules.refusal import Refusal
from tests.support.dice import LoadedDice

ACTORS = {
    name: Actor(10**17 + number, name, manages_server=name == "gm")
    for number, name in enumerate(["gm", "ann", "bob", "cat", "dan"])
}


def text_of(report):
    """A report as its card and its More read, without the Markdown."""
    steps = (*report.steps, *report.more, *(report.foot.lines if report.foot else ()))
    shown = "\n".join([report.title, *(line for step in steps for line in lines(step))])
    return shown.replace("**", "").replace("\\", "")


def controls_of(source):
    """Every control of a report or a refusal, with those of a running scenario's foot."""
    foot = getattr(source, "foot", None)
    return (*source.controls, *(foot.controls if foot else ()))


def button(source, label):
    """The first offer of a report or a refusal whose label holds `label`."""
    offers = [control for control in controls_of(source) if isinstance(control, Offer)]
    found = [offer for offer in offers if label in offer.label]
    assert found, f"no button {label!r} among {[offer.label for offer in offers]}"
    return found[0]


class Tabletop:
    def __init__(self, game, seed=1):
        self.campaign = blank_campaign(GAMES[game], channel=1)
        self.dice = LoadedDice(seed)
        self.now = datetime(2026, 1, 1, tzinfo=UTC)
        self.journal = []
        self.report = None

    def do(self, verb, /, by="gm", **options):
        """Run an action, and return its card's text."""
        return self.perform(call(verb, **options), by)

    def perform(self, named, by="gm"):
        self.now += timedelta(minutes=1)
        query = query_for(self.campaign, named, ACTORS[by], self.now)
        outcome = perform(self.campaign, named, ACTORS[by], self.dice, self.now, query and self.find(query))
        self.campaign = outcome.campaign
        self.report = open_more(outcome.campaign, outcome.report, ACTORS[by], self.now)
        self.journal += [outcome.entry] if outcome.entry else []
        return text_of(self.report)

    def live_card(self, record_id):
        """A live card as it now stands, with what is behind its More."""
        card = draw_live_card(self.campaign, record_id, ACTORS["gm"], self.now)
        return open_more(self.campaign, card, ACTORS["gm"], self.now)

    def refused(self, verb, /, by="gm", **options):
        with pytest.raises(Refusal) as caught:
            self.do(verb, by=by, **options)
        return caught.value

    def press(self, label, source=None, by="gm"):
        """Press a button of a report or a refusal; by default, of the last report."""
        return self.perform(button(source or self.report, label).call, by)

    def add(self, name, kind, by="gm", **fields):
        self.do("roster add", by=by, name=name, kind=kind, **fields)

    def play(self, by="gm"):
        """For calling a rule's parts directly."""
        return Play(GAMES, self.campaign, call("test"), ACTORS[by], self.dice, self.now)

    def __getitem__(self, name):
        return self.campaign.find(Model, name)

    def find(self, query):
        """What the store's journal would answer. tests/bot/store/test_journal.py holds the two together."""
        undone = frozenset(entry.undoes for entry in self.journal)
        found = [entry for entry in reversed(self.journal) if query.number in (None, entry.number)]
        if query.undoing:
            return self._find_for_undo(query, found, undone)
        found = [
            entry
            for entry in found
            if set(query.subjects) <= set(entry.subjects)
            and query.kind in (None, *entry.indexed_kinds)
            and (query.routine or not (entry.verb == "roll" or entry.report.is_count))
            and entry.number <= (query.upto or entry.number)
        ]
        page = [query.read(entry.model_dump_json()) for entry in found[query.offset :][: query.limit]]
        total = len(page) if query.limit is None else len(found)
        return History(tuple(page), total, undone & {entry.number for entry in page})

    def _find_for_undo(self, query, found, undone):
        fitting = (
            e for e in found if e.number not in undone and e.undoable and query.actor in (None, e.actor)
        )
        if (first := next(fitting, None)) is None:
            return History()
        if not query.may_undo(first):
            return History((first,), 1)
        undoing = Undoing(first)
        later = [
            e
            for e in reversed(self.journal)
            if e.number > first.number and e.number not in undone and (e.undoable or not e.undoes)
        ]
        kept = {next((e.number for e in later if key in e.subjects), None) for key in undoing.newest_only}
        for entry in later:
            if undoing.searched & set(entry.subjects):
                kept.add(entry.number)
                if query.blocks(entry, first):
                    break
        else:
            kept |= {entry.number for entry in later[: 500 if undoing.freed_names else 20]}
        read = [undoing.read_later(entry.model_dump_json()) for entry in later if entry.number in kept]
        return History((*read, first), 1 + sum(entry.undoable for entry in later))
