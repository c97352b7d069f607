"""Two players at a league's cards. They know only what happened at the table and what the bot shows."""

import re
from itertools import count
from random import Random

from rules.controls import Menu, Offer, call
from rules.dice import RandomDice
from rules.games import GAMES
from rules.records import Choice, Model
from rules.refusal import FormNeeded, Refusal
from tests.support.tabletop import ACTORS, Tabletop, controls_of, text_of

PLAYERS = ("ann", "bob")
FIELDS = {field.key: field for field in GAMES["battle-companies"].fields}
_TYPED = {"profile": "Veteran", "points": "12", "stats": "Fight 5"}  # a promotion that is looked up by hand


class KeyedDice:
    """The bot's dice, which fall the same way for a model and a purpose whenever they are asked for.

    A model's progression rolls are numbered, so one that is made twice comes out differently.
    """

    waiting = False

    def __init__(self, seed):
        self.seed = seed
        self.standing = {}  # the numbered rolls of each entry of the log that isn't undone
        self.in_hand = set()  # those of the action in progress

    def roll(self, die, purpose, barred=()):
        key = purpose
        if found := re.match(r"(.+)'s (progression|advance)", purpose):
            made = self.in_hand.union(*self.standing.values())
            key = next(key for number in count() if (key := (*found.groups(), number)) not in made)
            self.in_hand.add(key)
        return RandomDice(f"{self.seed} {key}").roll(die, purpose, barred)

    def pick(self, weights):
        return RandomDice(f"{self.seed} {len(weights)}").pick(weights)


def find_button(source, *starts):
    offers = (control for control in source.controls if isinstance(control, Offer))
    return next((offer for offer in offers if offer.label.startswith(starts)), None)


def require(found, what):
    """Something that the players can't find stops them, just as a refusal does."""
    if found is None:
        raise Refusal(f"The players can't find {what}.")
    return found


def find_pick(picks, label):
    return next((pick.value for pick in picks if pick.label == label), None)


class Players(Tabletop):
    def __init__(self, campaign, seed):
        super().__init__("battle-companies")
        self.campaign, self.seed, self.dice = campaign, seed, KeyedDice(seed)
        self.taken_back = {}  # the numbered rolls of each entry that is undone
        self.transcript = []
        self.questions_seen = {}  # by player, with the campaign as it was when they looked

    def perform(self, named, by="gm"):
        """Whenever a card offers to count a model into the games that it missed while dead, they agree."""
        text = self._perform(named, by)
        card = self.report
        for offer in card.controls:
            if named.verb not in ("undo", "redo") and (found := re.match(r"Count (\S+) in\b", offer.label)):
                self._perform(offer.call, self.owner_of(found[1]))
        self.report = card
        return text

    def _perform(self, named, by):
        dice, entry = self.dice, named.options.get("entry")
        standing, dice.in_hand = dict(dice.standing), set()
        if named.verb == "undo":
            self.taken_back[entry] = dice.standing.pop(entry, set())
        elif named.verb == "redo":
            dice.in_hand |= self.taken_back[entry]
        before = self.campaign.entries
        try:
            text = super().perform(named, by)
        except Refusal as refusal:
            dice.standing = standing
            self.transcript.append((by, named, f"Refused: {refusal.message}"))
            raise
        if self.campaign.entries > before:
            dice.standing[self.campaign.entries] = dice.in_hand
            self.transcript.append((by, named, f"{self.campaign.entries}. {text}"))
        return text

    def take_back(self, since):
        """Undo all that the journal has gained since it was so long. Returns who presses which Redo."""
        redos = []
        for entry in reversed(self.journal[since:]):
            if entry.verb != "undo" and entry.number in self.dice.standing:
                # A corrected result stands for both players, so they ask the Campaign Master to undo it.
                by = "gm" if entry.verb == "scenario correct" else entry.actor_name
                try:
                    self.perform(call("undo", entry=entry.number), by)
                except Refusal as refusal:
                    raise AssertionError(f"The newest action can't be undone: {refusal.message}") from None
                redos.insert(0, (find_button(self.report, "Redo").call, by))
        return redos

    def open_form(self, offer, by):
        try:
            self.perform(offer.call, by)
        except FormNeeded as needed:
            return needed.form
        raise AssertionError(f"{offer.label} opens no form")

    def send(self, form, by, **answers):
        """Send a form as it was filled in, but for these answers."""
        filled = {
            blank.option: [pick.value for pick in blank.picks if pick.selected] or blank.default or None
            for blank in form.blanks
        }
        return self.perform(form.call.given(**filled | answers), by)

    def pick_on_tracker(self, label, by):
        self.do("scenario show", by=by)
        for menu in controls_of(self.report):
            if isinstance(menu, Menu) and (value := find_pick(menu.picks, label)):
                return self.perform(menu.call.given(**{menu.option: value}), by)
        return require(None, label)

    def read(self, name, field):
        return FIELDS[field].read(self.campaign, self[name])

    def owner_of(self, name):
        return next(by for by in PLAYERS if ACTORS[by].id == self[name].player)

    def names(self, *statuses):
        return [model.name for model in self.campaign.all(Model) if model.status in statuses]

    def prefer(self, labels):
        """The players' favourite, which doesn't depend on when they are asked."""
        return min(labels, key=lambda label: Random(f"{self.seed} {label}").random())

    def list_choices(self, verb):
        """The calls of the last card's buttons and menus for a verb, by their labels."""
        choices = {}
        for control in self.report.controls:
            if control.call.verb == verb and isinstance(control, Menu):
                choices |= {
                    one.label: control.call.given(**{control.option: one.value}) for one in control.picks
                }
            elif control.call.verb == verb:
                choices[control.label] = control.call
        return choices

    def list_questions(self, by):
        """What /company show and the cards of the fallen have to settle: each one's model and buttons."""
        if self.questions_seen.get(by, (None,))[0] is not self.campaign:
            self.questions_seen[by] = self.campaign, self._read_questions(by)
        return self.questions_seen[by][1]

    def _read_questions(self, by):
        self.do("company show", by=by)
        groups, controls = {}, list(self.report.controls)
        for name in self.names("dead"):
            if self.owner_of(name) == by:
                self.do("roster show", by=by, name=name)
                controls += self.report.controls
        for offer in controls:
            if (
                isinstance(offer, Offer)
                and offer.primary
                and not offer.label.startswith(("Roll for", "Settle"))
            ):
                asked = "who leads" if offer.label.endswith(" leads") else repr(offer.call.given(pick=None))
                groups.setdefault(asked, []).append(offer)
        return [self._name_question(offers) for offers in groups.values()]

    def _name_question(self, offers):
        choice = self.campaign.get(Choice, offers[0].call.options.get("choice"))
        words = re.findall(r"\w+", f"{offers[0].label} {choice.question if choice else ''}")
        name = next(word for word in words if word in self.names("ready", "resting", "lost", "dead"))
        return name, {offer.label.removeprefix(f"{name}: "): offer for offer in offers}

    def answer(self, name, buttons, picked=None):
        """Answer a question. Returns what was picked on its form, if any, to be given as `picked` again."""
        captured = f"Yes: {name} is captured"  # A rescue that was lost at the table is no matter of taste.
        by, label = self.owner_of(name), captured if captured in buttons else self.prefer(buttons)
        press = buttons[label].call
        if label.endswith("Roll again"):  # After Just a Scratch, the player rolls at the table.
            press = press.given(dice=str(Random(f"{self.seed} {name}").randint(2, 12)))
        try:
            self.perform(press, by)
        except FormNeeded as needed:
            first = needed.form.blanks[0]
            if not first.picks:
                self.send(needed.form, by, **_TYPED)
                return None
            picks = {f"{name} {pick.label}": pick.value for pick in first.picks}
            picked = picked or picks[self.prefer(picks)]
            try:
                if picked in picks.values():
                    self.send(needed.form, by, **{first.option: picked})
                else:  # A path that the book has come to bar since isn't listed, and is named in full.
                    self.do("roster advance", by=by, name=name, path=picked)
            except Refusal as refusal:
                self.perform(require(find_button(refusal, "Take it anyway"), "a way on").call, by)
        return picked

    def read_everything(self):
        """Every field and sheet, each company's figures and questions, and the ratings in every game."""
        seen = {}
        for model in self.campaign.all(Model):
            for key, field in FIELDS.items():
                seen[model.name, key] = sorted(field.read(self.campaign, model).split("; "))
            for label, line in model.sheet().items():
                seen[model.name, label] = line if isinstance(line, str) else sorted(line)
        for by in PLAYERS:
            self.do("company show", by=by)
            seen[by, "raises"] = [
                each.label for each in self.report.controls if each.label.startswith("Raise")
            ]
            seen[by, "questions"] = [(name, *buttons) for name, buttons in self.list_questions(by)]
        self.do("company standings")
        seen["the league", "standings"] = text_of(self.report).splitlines()
        return seen
