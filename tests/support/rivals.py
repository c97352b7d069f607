"""Bob, who presses whatever he is shown and types whatever he likes, and what he may never do to Ann."""

from collections import Counter
from random import Random

from rules.controls import Menu, call
from rules.invariants import violations
from rules.ledger import Decision, KeptRoll
from rules.records import Choice, Model, Record
from rules.refusal import FormNeeded, Refusal
from tests.support.tabletop import ACTORS, controls_of, text_of

RIGHTS = ("plain", "master", "open rolls")
ANN, BOB = ACTORS["ann"].id, ACTORS["bob"].id

# In a report's `down`, anyone may name another's model, so it is no use of rights.
_NAMING = ("name", "company", "wounds", "fled", "dice", "models", "replacing")


def grant(table, rights):
    """Give Bob one of `RIGHTS`."""
    settings = table.campaign.settings
    granted = settings.but(masters=(BOB,) if rights == "master" else (), open_rolls=rights == "open rolls")
    table.campaign = table.campaign.with_record(granted)
    return table


class Rivalry:
    """Random play by two players. A game's subclass has their commands, and its half of the checks."""

    def __init__(self, table, rights, seed):
        self.table, self.rights, self.rng = grant(table, rights), rights, Random(seed)
        table.journal.clear()  # so that Bob never undoes his own roster, and stops being a player
        self.controls = []  # of every card and refusal so far
        self.by_right = set()  # the log's entries in which Bob used his rights on Ann's side
        self.had = {}  # the rolls that Ann's unread dice are owed to, and those dice, by their id
        self.done = Counter()
        self.calls = []  # to show with a failure

    def play(self, steps):
        for _ in range(steps):
            by, named = self._choose()
            for _ in range(3):  # A form or a refusal may lead on to another call.
                self.calls.append(f"{by}: {named.model_dump(exclude_defaults=True)}")
                try:
                    named = self._attempt(named, by)
                except AssertionError as fault:
                    fault.add_note("\n".join([*self.calls[-12:], text_of(self.table.report)]))
                    raise
                if named is None:
                    break

    def _choose(self):
        rng, luck = self.rng, self.rng.random()
        if luck < 0.2:
            return "ann", self.anns_call()
        if luck < 0.3:
            return "bob", call("undo")
        if luck < 0.36 and self.table.journal:
            verb, entry = rng.choice(["undo", "redo"]), rng.choice(self.table.journal[-6:])
            return "bob", call(verb, entry=entry.undoes or entry.number)
        if luck < 0.7 and self.controls:
            return "bob", self._press(rng.choice(self.controls[-rng.choice([8, 30, 10_000]) :]))
        return "bob", self.bobs_call()

    def _press(self, control):
        if not isinstance(control, Menu):
            return control.call
        return control.call.given(**{control.option: self._pick(control.picks, many=control.many)})

    def _pick(self, picks, *, many):
        values = [pick.value for pick in picks]
        return self.rng.sample(values, self.rng.randint(0, len(values))) if many else self.rng.choice(values)

    def _fill_in(self, form):
        return form.call.given(
            **{
                blank.option: self._pick(blank.picks, many=blank.many)
                if blank.picks
                else self.type_in(blank.option) or blank.default or None
                for blank in form.blanks
            }
        )

    def _attempt(self, named, by):
        table = self.table
        before, by_right = table.campaign, by == "bob" and self._uses_rights(named)
        try:
            table.perform(named, by)
        except FormNeeded as needed:
            return self._fill_in(needed.form)
        except Refusal as refusal:
            ways_on = [control for control in refusal.controls if control.call.verb != "become master"]
            self.controls += ways_on if by == "bob" else ()
            return self._press(self.rng.choice(ways_on)) if ways_on else None
        self.controls += controls_of(table.report)
        if table.campaign.entries == before.entries:
            return None
        self.done[by, named.verb] += 1
        self.calls[-1] += f" -> {table.campaign.entries}. {table.report.title}"
        assert violations(table.play().game, table.campaign) == []
        if by_right:
            self.by_right.add(table.campaign.entries)
        if by == "bob":
            self._check_pings(before)
        known, read = self.read_dice(before), self.read_dice(table.campaign)
        self._note_unread(known, read)
        if by == "bob" and not by_right:
            self._check_entered(before)
            self._check_repeated(known, read)
            self.check(before, named)
        else:
            self.accept(before)
            self._forget_replaced_dice(before)
        return None

    def _uses_rights(self, named):
        """Whether Bob has rights, and names something of Ann's for them to bear on."""
        options, campaign = named.options, self.table.campaign
        if self.rights == "plain":
            return False
        if named.then and self._uses_rights(named.then):
            return True
        if named.verb in ("undo", "redo"):
            own = [entry.number for entry in self.table.journal if entry.actor == BOB]
            return options.get("entry") not in (None, *own) or self._target_of(named) in self.by_right
        if named.verb in ("scenario correct", "tracker take back") or options.get("overrule"):
            return True
        anns = self.list_sheets(campaign)
        choice = campaign.get(Choice, options.get("choice"))
        said = [choice and choice.model, *(options.get(key) for key in _NAMING)]
        if isinstance(down := options.get("down"), str) and any(map(str.isdigit, down)):
            said.append(down)
        said = [each for value in said for each in (value if isinstance(value, list) else [value])]
        picked = f"{options.get('pick')} {options.get('ours')}".split()  # in a tracker's menus
        said += [int(word) for word in picked if word.isdigit() and not choice]
        return any(sheet.id == each or sheet.name in str(each) for sheet in anns for each in said)

    def _target_of(self, named):
        journal = self.table.journal
        undone = {entry.undoes for entry in journal}
        own = [e.number for e in journal if e.actor == BOB and e.undoable and e.number not in undone]
        return named.options.get("entry") or max(own, default=None)

    def list_sheets(self, campaign):
        return [
            sheet for sheet in campaign.all(Record) if sheet.on_ledger and getattr(sheet, "player", 0) == ANN
        ]

    def list_events(self, campaign, kind):
        models = {model.id for model in campaign.all(Model) if model.player == ANN}
        events = (
            each for each in campaign.ledger.since(0) if isinstance(each, kind) and each.model in models
        )
        return sorted(events, key=lambda event: event.id)

    def _check_pings(self, before):
        report, after = self.table.report, self.table.campaign
        assert report.summons in ((), (ANN,)), "only Ann, and only once"
        if self.list_sheets(before) != self.list_sheets(after) or self.concerns_ann(before, after):
            assert report.summons or report.is_count
        assert not report.is_count or self.list_sheets(before) == self.list_sheets(after)

    def _check_entered(self, before):
        """None of Ann's dice is Bob's."""
        after = self.table.campaign
        entered = [
            {
                (kept.model, roll)
                for kept in self.list_events(campaign, Decision | KeptRoll)
                for _, roll in kept.rolls
                if roll.entered
            }
            for campaign in (before, after)
        ]
        assert entered[1] <= entered[0]

    def _note_unread(self, known, read):
        """Dice are owed to their own roll, which comes first. Taken back, they are owed to its place too."""
        is_taken_back = self.table.journal[-1].verb in ("undo", "scenario refile")
        for key in known.keys() - read.keys():
            (rolls, dice), (earlier, _) = known[key], self.had.get(key, ([], None))
            self.had[key] = ([*rolls, *earlier] if is_taken_back else rolls[:1], dice)

    def _check_repeated(self, known, read):
        """A roll of Ann's that Bob has the bot make again comes out the same."""
        for key, (rolls, dice) in read.items():
            # No die serves two rolls at once, so one that another roll reads isn't owed to this one.
            spare = [had for other, had in self.had.items() if other == key or other not in read | known]
            owed = [known[key][1]] if key in known else [old for to, old in spare if {*to} & {*rolls}]
            assert not owed or any(_agree(old, dice) for old in owed), rolls

    def _forget_replaced_dice(self, before):
        """Ann may withdraw a roll, or enter her own in its place."""
        old, new = (
            {(kept.model, kept.id, kept.rolls) for kept in self.list_events(campaign, Decision | KeptRoll)}
            for campaign in (before, self.table.campaign)
        )
        models = {model for model, *_ in old - new}
        self.had = {
            key: (rolls, dice) for key, (rolls, dice) in self.had.items() if rolls[0][0] not in models
        }


def _agree(old, new):
    """A roll that is read again may need more dice than before, or fewer."""
    return all(first == second for first, second in zip(old, new, strict=False))
