"""Two plain members who play the same seeded ACOLYTE games, and report them promptly or in any order."""

from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import partial
from random import Random
from unittest.mock import patch

import pytest

from rules.acolyte.campaign.story import tell
from rules.acolyte.events import Casualty, awards_in, casualty_in
from rules.acolyte.game import ACOLYTE
from rules.acolyte.injury.recovery import list_scar_choices
from rules.acolyte.progression.levels import HONOURS, PLOYS
from rules.acolyte.roster.model import Operative
from rules.acolyte.roster.retinue import retinue
from rules.acolyte.scenario.current import current
from rules.acolyte.scenario.muster import party
from rules.acolyte.scenario.state import Scenario
from rules.controls import call
from rules.fold import Book
from rules.invariants import violations
from rules.ledger import UNUSED, Decision
from rules.records import Choice
from rules.refusal import Refusal
from rules.report import Roll
from tests.support.dice import LoadedDice
from tests.support.tabletop import ACTORS, Tabletop, button

FOUNDERS = {"Vex": "ann", "Hob": "ann", "Kel": "ann", "Ishka": "bob", "Pell": "bob"}
MISSIONS = ["Escort", "Saboteurs", "Exemplar"]
SCARS = [
    "none",
    "Lingering Ailment",
    "Lingering Ailment; Critical Impairment",
    "Critical Impairment; Maimed Leg",
]
FINDS = ["2", "4", "14"]  # on the loot table: Rare equipment, a Lasgun and a Medkit
# On the Investigations table: Acquisition with a Lasgun, Swift Recovery and Misadventure.
ACQUISITION, SWIFT_RECOVERY, MISADVENTURE = "1 4", "3", "10"
RIVALS = {"ann": "bob", "bob": "ann"}


def muster(seed):
    table, rng = Tabletop("acolyte", seed), Random(seed)
    table.do("campaign start", game="acolyte")
    for name, player in FOUNDERS.items():
        is_acolyte = name in ("Vex", "Ishka")
        kind, xp = (
            ("acolyte", rng.choice([20, 45, 140])) if is_acolyte else ("follower", rng.choice([3, 28, 97]))
        )
        table.add(name, kind, by=player, xp=xp, hit=4, wounds=8, conditions=rng.choice(SCARS))
    return table


def whole_sheets(table):
    """Every field of every sheet, and the stash. Ids become names, and the order within a list is ignored.

    Only `settled_early` is left out. It holds what was chosen for a level that proved never to be reached.
    """

    def name_of(key):
        return key and (table.campaign.get(Scenario, key) or table.campaign.get(Operative, key)).name

    def in_any_order(value):
        if isinstance(value, dict):
            return {key: in_any_order(held) for key, held in value.items()}
        return sorted(value, key=str) if isinstance(value, list) else value

    assert violations(ACOLYTE, table.campaign) == []
    sheets = {"stash": sorted(map(str, retinue(table.campaign).stash))}
    for operative in table.campaign.all(Operative):
        sheet = operative.model_dump(mode="json", exclude={"id", "settled_early"})
        sheet["fall"] = operative.fall and name_of(operative.fall.scenario)
        sheet["joins_after"] = name_of(operative.joins_after)
        sheet["succeeds"] = [name_of(key) for key in operative.succeeds]
        sheet["questions"] = [question.purpose for question in operative.questions]
        sheets[operative.name] = in_any_order(sheet)
    return sheets


def whole_story(table):
    """What the ledger's events tell of each operative in each game, and the adventure's summary."""
    campaign, parts = table.campaign, []
    for event in campaign.ledger.since(0):
        for part in tell(campaign, event):
            game = campaign.get(Scenario, part.scenario)
            named = replace(part, model=campaign.get(Operative, part.model).name, scenario=game and game.name)
            parts.append(str(named))
    return sorted(parts), sorted(table.do("adventure show").splitlines())


def _expect(refusal, words):
    assert words in refusal.message


class FatedDice(LoadedDice):
    """Dice that depend on who rolls and what for, and not on when. A 1 is common, so that many are slain."""

    def __init__(self, seed):
        super().__init__(seed)
        self.seed, self.subject = seed, None

    def roll(self, die, purpose, barred=()):
        if self.subject is None:
            return super().roll(die, purpose, barred)
        rng, rolls = Random(f"{self.seed} {self.subject} {purpose}"), []
        while not rolls or rolls[-1].total in barred:
            face = 1 if purpose != "Recovery test" and rng.random() < 0.4 else rng.randint(1, die.sides)
            rolls.append(Roll(die=str(die), total=face, faces=(face,)))
        return rolls


@dataclass
class Night:
    """What happened at the table. The punctual players fill in whatever depends on who was alive."""

    mission: str
    difficulty: str
    score: dict
    investigation: str = ""  # its dice
    picked: str = ""  # the operative whom it concerned
    pickable: int = 0  # how many it could have concerned
    resting: str = ""
    living: list = field(default_factory=list)
    benched: str = ""
    down: dict = field(default_factory=dict)  # each one's own first die, or None if the bot rolls that too
    finds: list = field(default_factory=list)  # names and dice
    edits: list = field(default_factory=list)  # names, fields and what is added
    dealings: dict = field(default_factory=dict)  # the /item commands "before" the game and "during" it
    heirs: dict = field(default_factory=dict)  # by the name of the slain


class DicePassedOn(Exception):
    """The bot has given one game's undone dice to another. It holds the two fates."""


class Players:
    def __init__(self, seed, fates):
        """`fates` has the rolls that are fated to have another's dice."""
        self.seed, self.fates, self.table = seed, fates, muster(seed)
        self.table.dice = FatedDice(seed)
        self.table.do("adventure start", by="ann", name="Sarum", faction="none")
        self.length = call("adventure edit", chapters=Random(seed).choice([2, 3, 4]))
        self.advances = Counter()  # by name and by what was owed
        self.briefings, self.reporting, self._tests = {}, None, {}
        self._rolled_for = {}  # the fate of each decision's dice, by its id

    def play(self):
        def roller(book, *args, real=Book.roller, **how):
            return self._roll(real(book, *args, **how), book, *args)

        with patch.object(Book, "roller", roller):
            self.play_nights()
        return self

    @contextmanager
    def _roll(self, roller, book, model, purpose):
        """A test's dice are those of the game that it was really in, wherever it lands at first."""
        scenario = book.campaign.get(Scenario, book.event.scenario)
        game = scenario and scenario.name
        if isinstance(book.event, Casualty):
            game = self._tests.setdefault((model.name, book.event.id), self.reporting or game)
        fate = f"{model.name} in {game}"
        while fate in self.fates:
            fate = self.fates[fate]
        self.table.dice.subject = fate
        with roller as rolling:
            yield rolling
        self.table.dice.subject = None
        read = (e for e in book._events.values() if isinstance(e, Decision) and e.moment != UNUSED)
        key = next(dice.id for dice in read if (dice.model, dice.purpose) == (model.id, purpose))
        stored = book.campaign.get(Decision, key)
        if stored and stored.was_undone and self._rolled_for[key] != fate:
            raise DicePassedOn(fate, self._rolled_for[key])
        self._rolled_for[key] = fate

    def owner(self, name):
        return next(actor.name for actor in ACTORS.values() if actor.id == self.table[name].player)

    def scenario(self, night):
        return self.table.campaign.find(Scenario, night.mission)

    def is_alive(self, name):
        return self.table[name] is not None and self.table[name].status != "dead"

    def perform(self, named, by):
        self.table.perform(named, by)
        return self.table.report

    def generate(self, night):
        briefing = call(
            "scenario generate", mission=night.mission, difficulty=night.difficulty, environment="none"
        )
        try:
            self.perform(briefing.given(faction="none"), "ann")
        except Refusal as refusal:
            self.perform(button(refusal, "Close that game").call, "ann")
        self.briefings[night.mission] = self.table.report

    def list_pickable(self, night):
        """The names among which the night's Investigation picks, as far as the bot knows."""
        living = [o for o in self.table.campaign.all(Operative) if o.status != "dead"]
        return {
            SWIFT_RECOVERY: [o.name for o in living if o.scars],
            MISADVENTURE: [o.name for o in living if o.kind == "follower"],
        }.get(night.investigation, [])

    def investigate(self, night):
        if night.picked in self.list_pickable(night):
            self.table.dice.picks.append(self.list_pickable(night).index(night.picked))
        self.reporting = f"the eve of {night.mission}"
        roll = call("scenario investigate", dice=night.investigation)
        is_late = self.scenario(night).status == "running"  # A forgotten report may have started it.
        self.perform(roll.given(late=is_late), self.owner(night.picked or "Vex"))
        self.reporting = None

    def deploy(self, night):
        barred = self.scenario(night).leads.barred
        going = [
            o.name for o in self.table.campaign.all(Operative) if self.is_alive(o.name) and o.id not in barred
        ]
        going = [name for name in going if name not in (night.benched, night.resting)]
        by = next((self.owner(name) for name in (night.benched, night.resting) if self.table[name]), "ann")
        if night.benched and going:
            self.perform(call("scenario deploy", names=", ".join(going)), by)
        elif self.scenario(night).deployed is not None:  # A mission keeps the force of one that it replaces.
            self.perform(call("scenario deploy"), by)

    def edit(self, name, key, added):
        value = getattr(self.table[name], key) + added if isinstance(added, int) else f"+{added}"
        self.perform(call("roster edit", name=name, field=key, value=str(value)), self.owner(name))
        for control in self.table.report.controls:
            if control.call.verb == "roster levels" and self.is_alive(name):
                self.perform(control.call, self.owner(name))

    def rest(self, name):
        self.perform(call("roster edit", name=name, field="status", value="resting"), self.owner(name))

    def deal(self, dealing):
        self.perform(dealing, self.owner(dealing.options["name"]))

    def choose_scars(self, name=None):
        """Each operative has an order in which its player would be rid of its scars."""
        campaign = self.table.campaign
        for choice in sorted(
            campaign.all(Choice), key=lambda choice: choice.answers[0].call.options["after"]
        ):
            chooser = campaign.get(Operative, choice.model).name
            if name in (None, chooser) and self.has_all_on_offer(choice):
                labels = [answer.label for answer in choice.answers]
                best = min(labels, key=lambda label: Random(f"{self.seed} {label}").random())
                self.perform(call("answer", choice=choice.id, pick=labels.index(best)), self.owner(chooser))
                self.choose_scars(name)
                return

    def has_all_on_offer(self, choice):
        return True

    def advance(self, name, owed):
        """Each operative takes its ploys and honours in a fixed order: the first that it doesn't have."""
        values = [f"{owed[:30]} {number}" for number in range(1, self.advances[name, owed] + 2)]
        held = (*self.table[name].ploys, *self.table[name].honours)
        value = (
            next(value for value in values if value not in held) if owed in (*PLOYS, *HONOURS) else values[-1]
        )
        self.advances[name, owed] += value == values[-1]
        value = "Wounds" if owed == "Move or Wounds" else value
        self.perform(
            call("roster advance", name=name, owed=owed, value=value, by_hand=True), self.owner(name)
        )

    def list_debts(self):
        return [
            (o.name, owed)
            for o in self.table.campaign.all(Operative)
            if self.is_alive(o.name)
            for owed in o.owed
        ]

    def succession(self, slain, heir):
        verb = "roster promote" if heir in FOUNDERS else "roster replace"
        profile = {} if heir in FOUNDERS else {"hit": "4", "wounds": "8"}
        return call(verb, name=heir, replacing=self.table[slain].id, **profile)


class PunctualPlayers(Players):
    """They report everything as it happens.

    To play `like` some forgetful players, they deal in the same items and settle no more advances.
    """

    def __init__(self, seed, fates, like=None):
        super().__init__(seed, fates)
        self.like, self.nights, self.rng = like, [], Random(f"nights {seed}")

    def play_nights(self):
        self.perform(self.length, "ann")
        for mission in MISSIONS:
            night = self._invent(mission)
            self.nights.append(night)
            self.generate(night)
            self._investigate_at_random(night)
            self._invent_play(night)
            if night.resting:
                self.rest(night.resting)
            self._deal_at_random(night, "before")
            self.deploy(night)
            self.perform(call("scenario start"), "ann")
            for name, key, added in night.edits:
                if name in night.living:
                    self.edit(name, key, added)
            self._settle_debts()
            for name, dice in night.finds:
                self.perform(call("loot", name=name, dice=dice), self.owner(name))
            self._deal_at_random(night, "during")
            for name, die in night.down.items():
                self.perform(call("casualty", name=name, dice=die), self.owner(name))
            self.perform(call("scenario finish", **night.score), "bob")
            self._fill_places(night)
            self.choose_scars()
            self._settle_debts()

    def _settle_debts(self):
        for debt in self.list_debts():
            if self.like is None or self.advances[debt] < self.like.advances[debt]:
                self.advance(*debt)

    def _deal_at_random(self, night, when):
        rng, night.dealings[when] = Random(f"{self.seed} {when} {night.mission}"), []
        dealings = (
            self.like.nights[len(self.nights) - 1].dealings[when] if self.like else self._invent_dealings(rng)
        )
        for dealing in dealings:
            night.dealings[when].append(dealing)
            self.deal(dealing)

    def _invent_dealings(self, rng):
        living = [o.name for o in self.table.campaign.all(Operative) if o.status != "dead"]
        for name in rng.sample(living, min(len(living), 2)):
            other, stash = rng.choice(living), retinue(self.table.campaign).stash
            possible = [call("item take", name=name, item=item.name) for item in stash]
            for item in self.table[name].items:
                possible.append(call("item stash", name=name, item=item.name))
                possible.append(call("item use", name=name, item=item.name, used_up=True))
                possible += [call("item give", name=name, item=item.name, to=other)] * 2 * (other != name)
            if possible and rng.random() < 0.6:
                yield rng.choice(possible)

    def _invent(self, mission):
        rng = self.rng
        score = {
            "vp": rng.randint(1, 9),
            "slain_dv": rng.randint(1, 20),
            "follower_xp": rng.choice([0, 0, 3]),
        }
        return Night(mission, rng.choice(["easy", "normal", "hard"]), score)

    def _investigate_at_random(self, night):
        night.investigation = self.rng.choice(["", "", ACQUISITION, SWIFT_RECOVERY, MISADVENTURE])
        night.pickable = len(self.list_pickable(night))
        night.picked = self.rng.choice(self.list_pickable(night) or [""])
        if night.investigation:
            self.investigate(night)
            self.choose_scars()

    def _invent_play(self, night):
        rng, barred = self.rng, night.picked if night.investigation == MISADVENTURE else ""
        night.living = [o.name for o in self.table.campaign.all(Operative) if o.status != "dead"]
        free = [name for name in night.living if name != barred]
        night.benched = rng.choice(free) if rng.random() < 0.25 else ""
        night.resting = rng.choice(free) if len(free) > 2 and rng.random() < 0.25 else ""
        playing = [name for name in free if name not in (night.benched, night.resting)]
        down = rng.sample(playing, min(rng.randint(0, 3), len(playing)))
        night.down = {name: rng.choice(["1", "1", "2", "3", "6", None, None]) for name in down}
        night.finds = [(rng.choice(playing), rng.choice(FINDS)) for _ in playing[: rng.randint(0, 2)]]
        edits = [
            ("xp", 7),
            ("wounds", 1),
            ("items", "Knife"),
            ("skills", night.mission),
            ("owed", "Strategic Ploy"),
        ]
        night.edits = [(rng.choice(list(FOUNDERS)), *edit) for edit in rng.sample(edits, rng.randint(0, 2))]

    def _fill_places(self, night):
        for slain in [o for o in self.table.campaign.all(Operative) if o.is_vacancy]:
            own = [o for o in self.table.campaign.all(Operative) if o.player == slain.player]
            followers = [o.name for o in own if o.kind == "follower" and o.status != "dead"]
            night.heirs[slain.name] = heir = self.rng.choice([*followers, f"{slain.name}'s heir"])
            self.perform(self.succession(slain.name, heir), self.owner(slain.name))


class ForgetfulPlayers(Players):
    """They play the punctual players' games, and make each report at a random later time.

    A report returns False if it can't be made yet, as for an heir who isn't on the roster. It is tried again.
    """

    def __init__(self, seed, punctual):
        super().__init__(seed, punctual.fates)
        self.nights, self.rng, self.forgotten = punctual.nights, Random(f"order {seed}"), []

    def play_nights(self):
        self.forgotten.append(self._give_length)
        for night in self.nights:
            self._play(night)
            self.rng.shuffle(self.forgotten)
            for _ in range(self.rng.randint(0, len(self.forgotten))):
                self._report_one()
        for _ in range(200):
            if self.forgotten:
                self._report_one()
        assert not self.forgotten
        self._mind_the_bench()
        self.choose_scars()
        for night in self.nights:  # The whole report is made once more.
            again = button(self.briefings[night.mission], "Finish").call
            with pytest.raises(Refusal, match="finished already"):
                self.perform(again.given(down=", ".join(night.down), **night.score), "bob")
        for debt in self.list_debts():
            self.advance(*debt)

    def _play(self, night):
        rng = self.rng
        for _ in range(rng.choice([1, 1, 2])):
            self.generate(night)
        # The mission that replaces an unstarted game has its Investigation, until that game is finished.
        while self.scenario(night).leads.rolled:
            self._report_one()
        if night.investigation:
            self._investigate(night)
        if night.resting:
            self._insist(partial(self._rest, night.resting))
        for dealing in night.dealings["before"]:
            self._insist(partial(self._deal, night, dealing, "planned"))
        self.deploy(night)
        if rng.random() < 0.5 or night.dealings["during"]:
            self.perform(call("scenario start"), "bob")
        for name, key, added in night.edits:
            # An edit of one who was already slain is dormant.
            if name in night.living or self.is_alive(name):
                self.edit(name, key, added)
        for find in night.finds:
            # Only the order of the reports tells the bot that a find was made before it changed hands.
            if night.dealings["during"]:
                self._insist(partial(self._search, *find))
            else:
                self.forgotten.append(partial(self._report_find, night, *find))
        for dealing in night.dealings["during"]:
            self._insist(partial(self._deal, night, dealing, "running"))
        in_play = [operative.name for operative in party(self.table.campaign, self.scenario(night))]
        for name, die in night.down.items():
            if die is None and name in in_play and rng.random() < 0.5:  # The debrief will roll for it.
                self.perform(call("damage", name=name, amount=99), "bob")
            else:
                self.forgotten.append(partial(self._report_casualty, night, name, die))
        self.forgotten += [
            partial(self._finish, night),
            *(partial(self._fill_place, night, *succession) for succession in night.heirs.items()),
            self._settle_something,
        ]

    def _insist(self, step):
        """Take a step that keeps its place in time. If the bot refuses it, catch up until it doesn't."""
        for _ in range(200):
            if step() is not False:
                return
            self._settle_something()
            if self.forgotten:
                self._report_one()
        raise AssertionError(step)

    def _give_length(self):
        self._report(self.length, "ann", self._give_length)

    def _rest(self, name):
        if not self.is_alive(name) or self.table[name].status == "resting":
            return False
        return self.rest(name)

    def _search(self, name, dice):
        return self.is_alive(name) and self.perform(call("loot", name=name, dice=dice), self.owner(name))

    def _deal(self, night, dealing, status):
        """Only the game's status tells the bot whether a find that is stashed was carried into it."""
        if dealing.verb == "item stash" and self.scenario(night).status != status:
            return False
        try:
            return self.table[dealing.options["name"]] is not None and self.deal(dealing)
        except Refusal:
            return False

    def has_all_on_offer(self, choice):
        """A choice stands once it is made, so it waits for any forgotten test that may add a scar to it."""
        campaign = self.table.campaign
        operative = campaign.get(Operative, choice.model)
        asked = next(each.moment for each in operative.questions if each.purpose == choice.subject)
        games = (self.scenario(night) for night in self.nights if operative.name in night.down)
        earlier = (game for game in games if game and game.ended and game.ended < asked)
        return all(casualty_in(campaign, game, operative) for game in earlier)

    def _investigate(self, night):
        """They catch up until the bot can pick the same operative, wherever the pick changes the game."""

        def investigate():
            self.choose_scars()
            is_only_patient = night.investigation == SWIFT_RECOVERY and night.pickable < 2
            can_pick = is_only_patient or night.picked in (self.list_pickable(night) or [""])
            is_held_up = self.table.campaign.all(Choice) or (night.picked and not self.table[night.picked])
            return can_pick and not is_held_up and self.investigate(night)

        self._insist(investigate)

    def _report_one(self):
        self.table.now += timedelta(hours=self.rng.choice([0, 0, 13, 200]))
        report = self.forgotten.pop()
        if report() is False:
            self.forgotten.insert(0, report)
            if self.rng.random() < 0.3:  # An open choice of scar may be what holds it up.
                self.choose_scars()

    def perform(self, named, by):
        """Count in anyone whom the card says was left out, and return that card."""
        card = super().perform(named, by)
        self._count_in(card)
        return card

    def _count_in(self, card):
        for control in card.controls:
            if control.call.verb == "scenario took part":
                name = self.table.campaign.get(Operative, control.call.options["name"]).name
                try:
                    self.perform(control.call, self.owner(name))
                except Refusal as refusal:  # A redone card also has the buttons that it had at first.
                    _expect(refusal, "has changed since")

    def _report(self, named, by, again, then=lambda card: None):
        """Make a report. Now and then it is undone, and is redone later or else made `again`."""
        card = Players.perform(self, named, by)
        if self.rng.random() > 0.2:
            self._count_in(card)
            then(card)
            return
        redo = button(self.perform(button(card, "Undo").call, by), "Redo").call

        def redo_it():
            try:
                card = self.perform(redo, by)
            except Refusal as refusal:
                _expect(refusal, "can't be redone")
                self.forgotten.append(again)
            else:
                then(card)

        self.forgotten.insert(self.rng.randint(0, len(self.forgotten)), redo_it)

    def _was_there(self, night, name):
        """Tell whether the bot yet knows an operative to have been alive for a game."""
        scenario = self.scenario(night)
        if scenario.is_open or self.table[name] is None:
            return self.is_alive(name)
        return self.table[name].id in awards_in(self.table.campaign, scenario)

    def _report_casualty(self, night, name, die):
        """Type the command, and move the test by its buttons. If it is refused, press the game's button."""
        if not self._was_there(night, name):
            return False
        self.choose_scars(name)
        by, scenario = self.owner(name), self.scenario(night)
        if not self._was_there(night, name) or list_scar_choices(
            self.table.play(), self.table[name], scenario
        ):
            return False
        typed, self.reporting = call("casualty", name=name, dice=die), night.mission
        again = partial(self._report_casualty, night, name, die)
        try:
            if self.rng.random() < 0.3:
                self._report(typed.given(scenario=scenario.id), by, again)
                return True
            card = self.perform(typed, by)
        except Refusal:
            card = self.perform(typed.given(scenario=scenario.id), by)
        finally:
            self.reporting = None
        while not casualty_in(self.table.campaign, self.scenario(night), self.table[name]):
            card = self.perform(self._move_towards(scenario, card, "casualty count"), by)
        return True

    def _move_towards(self, scenario, card, verb):
        moves = [c.call for c in card.controls if c.call.verb == verb and not c.call.then]
        ahead = [move for move in moves if move.options["scenario"] >= scenario.id]
        return min(ahead, key=lambda move: move.options["scenario"])

    def _report_find(self, night, name, dice):
        scenario = self.scenario(night)
        if scenario.status == "cancelled" or not self._was_there(night, name):
            return False
        typed, by = call("loot", name=name, dice=dice), self.owner(name)
        if scenario.is_open:
            self._report(typed, by, partial(self._report_find, night, name, dice))
        elif self.is_alive(name):
            count = partial(self._count_find, scenario, self.perform(typed, by), by)
            self.forgotten.insert(self.rng.randint(0, len(self.forgotten)), count)
        else:
            self.perform(typed.given(last_game=scenario.id), by)
        return True

    def _count_find(self, scenario, card, by):
        move = None
        while move is None or move.options["scenario"] != scenario.id:
            move = self._move_towards(scenario, card, "loot count")
            card = self.perform(move, by)

    def _finish(self, night):
        """The score may be wrong at first, and the rival may name as down one who wasn't."""
        rng, finish = self.rng, button(self.briefings[night.mission], "Finish").call
        score, by = night.score, rng.choice(["ann", "bob"])
        later = []
        if rng.random() < 0.3:
            score = {"vp": 0, "slain_dv": 60}
            later.append(lambda: self.perform(finish.given(**night.score), RIVALS[by]))
        spared = [
            o.name for o in party(self.table.campaign, self.scenario(night)) if o.name not in night.down
        ]
        theirs = [name for name in spared if self.owner(name) != by and self.is_alive(name)]
        wronged = rng.choice(theirs) if theirs and rng.random() < 0.4 else None
        if wronged:
            withdraw = call("casualty withdraw", name=wronged, scenario=self.scenario(night).id)
            later.append(lambda: self.perform(withdraw, RIVALS[by]))

        def then(card):
            for report in later:
                self.forgotten.insert(rng.randint(0, len(self.forgotten)), report)

        try:
            self._report(finish.given(down=wronged, **score), by, partial(self._finish, night), then)
        except Refusal as refusal:
            _expect(refusal, "recovery has to be settled")
            self.choose_scars()
            return False
        return True

    def _fill_place(self, night, slain, heir):
        fallen = self.table[slain]
        if not (fallen and fallen.is_vacancy and fallen.fall.scenario == self.scenario(night).id):
            return False

        def date_it(card):
            for control in card.controls:
                if control.label.startswith("Date it from"):
                    self.perform(control.call, self.owner(slain))

        try:
            card = self.perform(self.succession(slain, heir), self.owner(slain))
        except Refusal as refusal:  # For now, the heir is thought to have been slain no later.
            _expect(refusal, "is slain")
            return False
        date_it(card)
        return True

    def _settle_something(self):
        if self.rng.random() < 0.5:
            self.choose_scars()
        for debt in self.list_debts():
            if self.rng.random() < 0.7:
                self.advance(*debt)

    def _mind_the_bench(self):
        """One who was counted in, or who stands in for a fallen Acolyte, may really have sat the game out."""
        assert current(self.table.campaign) is None
        for night in self.nights:
            scenario, name = self.scenario(night), night.benched
            if name and self.table[name] in party(self.table.campaign, scenario):
                asked = Players.perform(self, call("who played", scenario=scenario.id), self.owner(name))
                Players.perform(self, button(asked, f"{name} sat it out").call, self.owner(name))
