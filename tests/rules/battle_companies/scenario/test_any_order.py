"""A league's games reported in order, and the same games with steps forgotten, mistaken and mended.

Both leagues are played through commands and the cards' controls alone, and must end up looking the same.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache, partial
from random import Random

import pytest

from bot.cards.lines import lines
from rules.battle_companies.invariants import violations
from rules.lookup import name_apart
from rules.records import Model, Scenario
from rules.refusal import Refusal
from tests.support.armies import muster_army
from tests.support.companies import edit, muster
from tests.support.league_players import PLAYERS, Players, find_button, find_pick, require
from tests.support.sweeps import seeds
from tests.support.tabletop import Tabletop

MISSIONS = (
    *("Seize Ground", "Chance Encounter"),
    *("Recovery", "Tame the Beast", "Hold the Line", "Plunder the Camp", "Baggage Train"),  # with rewards
)
OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}
RESULTS = {"win": "a win for Rangers", "draw": "a draw", "loss": "a win for Red Eye"}
INJURY_DICE = (2, 3, 3, 4, 4, 5, 7, 9, 9, 10, 11, 12)  # Each row of both charts is likely.
HERBS = "Healing Herbs"
WARES = ("Horse", "Shield", "Spear", "Bow", "Map", "Elvish Waybread", "Falcon", HERBS, "Rallying Horn")


@cache
def muster_both(from_the_book, in_a_season):
    """With the book's armies, Ann also has a Mercenary to pay, and a Falcon that dies with its master."""
    league = Tabletop("battle-companies")
    if from_the_book:
        names = ["Beren", "Mablung", "Damrod", "Hal", "Tom", "Ned"]
        muster_army(league, "Minas Tirith", name="Rangers", influence=14, names=names)
        muster_army(league, "Rohan", name="Red Eye", by="bob", influence=2)
        league.do("company buy", by="ann", item="Mercenary Fighter", name="Hired")
        league.do("company buy", by="ann", item="Falcon", name="Beren")
    else:
        muster(league, "Rangers", "Red Eye")
    league.do("campaign settings", bounties="on", ransom="3" if from_the_book else "agreed")
    names = Players(league.campaign, 0).names("ready")
    for number, name in enumerate(names[:13]):
        edit(league, name, xp=1 + number % 4)
    for name in [name for name in names if league[name].is_hero][1::3]:  # A Hero of each side has Herbs.
        league.do("company influence", company=league[name].company, amount=3, reason="For Herbs")
        league.do("company buy", item=HERBS, name=name)
    if in_a_season:
        league.do("season start", rounds=4)
        for _ in range(3):
            league.do("season next", unplayed="postpone")
    return league.campaign


@dataclass(eq=False)
class Fact:
    """Something that a model did in a game, as the plain command for it."""

    verb: str
    name: str
    options: dict
    eats: bool = False  # its Waybread, in place of the roll
    is_mistake: bool = False  # The rules don't allow it, so it must come to nothing whenever it is reported.

    def report(self, league, healer=None):
        by = league.owner_of(self.name)
        return follow_remedy(
            league, self, lambda: league.do(self.verb, by=by, name=self.name, **self.options), healer
        )


def follow_remedy(league, fact, act, healer=None):
    """Answer what the bot asks before a roll. Only the Herbs of a `healer` are used."""
    try:
        return act()
    except Refusal as refusal:
        answers = ("Eat it" if fact.eats else "Keep it", f"Use {healer}'s Herbs", "Keep the Herbs")
        if offer := find_button(refusal, *answers):
            by = league.owner_of(fact.name)
            return follow_remedy(league, fact, lambda: league.perform(offer.call, by), healer)
        raise


def count_herbs(league, name):
    return sum(item.name == HERBS for item in league[name].as_if_alive().items)


@dataclass(eq=False)
class Game:
    """What happened at the table."""

    mission: str
    result: str  # Ann's
    was_started: bool  # If nobody pressed Start, no Old Battle Wound was rolled for.
    facts: list = field(default_factory=list)
    rewards: list = field(default_factory=list)  # each a player, a button's label and the picks on its form
    afterwards: list = field(default_factory=list)  # purchases and edits, as functions of the league
    fallen: list = field(default_factory=list)  # all who were dead by its end
    captives: list = field(default_factory=list)  # and all who were lost
    debrief: object = None


def invent_facts(rng, league, name):
    if rng.random() < 0.3:
        yield Fact("company wounds", name, {"count": rng.randint(1, 3)})
    if rng.random() < 0.25:
        eats = "Elvish Waybread" in league.read(name, "items") and rng.random() < 0.7
        yield Fact("injury", name, {"dice": str(rng.choice(INJURY_DICE))}, eats)
    elif rng.random() < 0.05:
        yield Fact("company mark", name, {"status": "fled"})


def invent_herbs(rng, league, on_the_field, facts):
    """Each side may use one lot. Its player also tries some whose model fell, fled or missed the game."""
    gone = [fact.name for fact in facts if fact.verb != "company wounds"]
    bearers = [name for name in league.names("ready", "resting", "lost") if count_herbs(league, name)]
    able = [name for name in bearers if name in on_the_field and name not in gone]
    able = [name for name in able if not league[name].is_creature]
    healers = {league.owner_of(name): name for name in able}
    return [
        Fact("item use", name, {"item": HERBS}, is_mistake=name not in able)
        for name in bearers
        if (name not in able or (name in healers.values() and rng.random() < 0.5))
    ]


def command(verb, model, league, /, **options):
    if model not in league.names("ready", "resting", "lost"):
        raise Refusal(f"The players see that {model} is shown as dead.")
    league.do(verb, by=league.owner_of(model), **options)


def raise_figure(name, key, amount, league):
    """The player reads the figure off the sheet as it then stands, and types in a higher one."""
    command(
        "roster edit", name, league, name=name, field=key, value=str(int(league.read(name, key)) + amount)
    )


def give_item(name, item, taker, league):
    if item not in [each.name for each in league[name].items] or league[taker].status == "dead":
        raise Refusal("The players see that the sheets aren't as they should be.")
    command("item give", name, league, name=name, item=item, to=taker)


def place_bounty(name, amount, league):
    rival = next(by for by in PLAYERS if by != league.owner_of(name))
    league.do("company bounty", by=rival, name=name, amount=amount)


def pay_ransom(name, league):
    """Where no price is set, the captor asks for 2 Influence."""
    by = league.owner_of(name)
    if "What is the ransom" in league.do("company ransom", by=by, name=name):
        league.do("company ransom", by=next(other for other in PLAYERS if other != by), name=name, amount=2)
        league.press("Pay 2 Influence", by=by)


@dataclass(eq=False)
class Reinforcement:
    """A roll, perhaps a raise, and a choice. The first league to take these steps decides what they are."""

    by: str
    die: int
    raises: bool
    name: str  # for a recruit that is typed in
    pressed: list = None
    joined: list = None

    def __call__(self, league):
        before, pressed = league.names("ready"), []
        league.do("company reinforce", by=self.by, dice=str(self.die))
        if self.raises and (offer := find_button(league.report, "Raise to")):
            pressed.append(offer.label)
            league.perform(offer.call, self.by)
        if offer := find_button(league.report, "Add the recruit"):
            league.send(league.open_form(offer, self.by), self.by, name=self.name, points="6")
        elif choices := league.list_choices("company take"):
            pressed.append(league.prefer(choices))
            league.perform(choices[pressed[-1]], self.by)
        joined = [(name, league.read(name, "items")) for name in league.names("ready") if name not in before]
        if self.joined is None:
            self.pressed, self.joined = pressed, joined
        elif (pressed, joined) != (self.pressed, self.joined):
            raise Refusal("The players see that this isn't who joined.")


def invent_step_between_games(rng, league):
    name = rng.choice(league.names("ready", "resting", "lost"))
    figures = [key for key in ("xp", "might", "courage", "move") if league.read(name, key)]
    addition = rng.choice([("items", "+Rope"), ("conditions", "+Leg Wound"), ("special_rules", "+Terror")])
    recruit = {"name": f"Recruit{rng.randrange(10**6)}", "kind": "warrior", "points": 7, "xp": 4}
    hero = rng.choice(
        [each for each in league.names("ready", "resting", "lost") if league[each].is_hero] or [name]
    )
    comrades = [each for each in league.names("ready") if league.owner_of(each) == league.owner_of(name)]
    gift = rng.choice([item.name for item in league[name].items] or ["Rope"]), rng.choice(comrades or [name])
    steps = (
        partial(give_item, name, *gift),
        partial(command, "company buy", name, name=name, item=rng.choice(WARES)),
        partial(raise_figure, name, rng.choice(figures), rng.randint(1, 2)),
        partial(command, "roster edit", name, name=name, field=addition[0], value=addition[1]),
        partial(command, "company influence", name, amount=rng.choice([-4, -2, 1]), reason="A wager"),
        partial(command, "roster add", name, **recruit),
        partial(command, "roster promote", name, name=name),
        partial(place_bounty, hero, rng.randint(1, 2)),
        Reinforcement(league.owner_of(name), rng.randint(1, 6), rng.random() < 0.4, recruit["name"]),
    )
    return rng.choices(steps, weights=(3, 5, 3, 2, 1, 1, 1, 4, 4))[0]


def claim_reward(league, by, offer, labels):
    form = league.open_form(offer, by)
    answers = {}
    for blank, label in zip(form.blanks, labels, strict=True):
        value = require(find_pick(blank.picks, label), label)
        answers[blank.option] = [value] if blank.many else value
    league.send(form, by, **answers)


def invent_reward(rng, league, by, offer):
    blanks = league.open_form(offer, by).blanks
    return [require(rng.choice(blank.picks or [None]), "anyone to reward").label for blank in blanks]


def list_reward_buttons(report):
    return [offer for offer in report.controls if offer.label.endswith("?")]


class TidyPlayers:
    """They report each thing as it happens, and so decide what happened."""

    def __init__(self, league, rng):
        self.league, self.rng = league, rng
        self.answers = {}  # for each question that they were asked, what they picked on its form
        self.captured = []
        self.games = [self.play(mission) for mission in rng.sample(MISSIONS, rng.choice([3, 3, 4]))]

    def play(self, mission):
        league, rng = self.league, self.rng
        league.do("scenario generate", by="ann", mission=None if league.names("lost") else mission)
        game = Game(league.report.title.partition(":")[0], rng.choice(list(OPPOSITE)), rng.random() < 0.6)
        finish = find_button(league.report, "Finish")
        if game.was_started:
            league.press("Start", by="bob")
        on_the_field = next(each for each in league.open_form(finish, "ann").blanks if each.option == "down")
        for pick in on_the_field.picks:
            game.facts += invent_facts(rng, league, pick.label)
        herbs = invent_herbs(rng, league, [pick.label for pick in on_the_field.picks], game.facts)
        game.facts[:0] = [fact for fact in herbs if not fact.is_mistake]
        for fact in game.facts:
            fact.eats = " eats its " in fact.report(league)
        for fact in (each for each in herbs if each.is_mistake):
            before = league.campaign.all(Model)
            with suppress(Refusal):
                fact.report(league)
            assert league.campaign.all(Model) == before
            game.facts.append(fact)
        text = league.send(league.open_form(finish, "ann"), "ann", result=game.result)
        self.captured += re.findall(r"(\w+) is captured", text)
        game.debrief = league.report
        self.settle()
        for offer in list_reward_buttons(game.debrief):
            for by in PLAYERS:
                with suppress(Refusal):  # It may be the other player's to claim.
                    labels = invent_reward(rng, league, by, offer)
                    claim_reward(league, by, offer, labels)
                    game.rewards.append((by, offer.label, labels))
                    self.settle()
                    break
        game.captives = league.names("lost")
        for name in game.captives:
            if rng.random() < 0.5:
                self.spend(game, partial(pay_ransom, name))
        for _ in range(rng.randint(0, 4)):
            self.spend(game, invent_step_between_games(rng, league))
        game.fallen = league.names("dead")
        return game

    def spend(self, game, step):
        with suppress(Refusal):  # What they can't afford doesn't happen.
            step(self.league)
            game.afterwards.append(step)

    def settle(self):
        for by in PLAYERS:
            while questions := self.league.list_questions(by):
                # A Hero's progression waits for its answer to Just a Scratch.
                name, buttons = min(questions, key=lambda question: "Roll again" not in question[1])
                question = name, frozenset(buttons)
                self.answers[question] = self.league.answer(name, buttons, self.answers.get(question))


@dataclass(eq=False)
class Cards:
    """What the forgetful players have been shown of a game."""

    game: Game
    finish: object
    is_current: bool = True
    debrief: object = None
    rewards: dict = field(default_factory=dict)  # the buttons, by label
    marked: list = field(default_factory=list)  # the casualties that are named as down, with no roll yet


@dataclass(eq=False)
class Chore:
    """Something that is still to be reported. `do` returns the other chores that it saw to on the way."""

    cards: Cards
    do: object
    fact: Fact | None = None
    redos: list = field(default_factory=list)  # It was undone, and its Redo buttons are waiting.


class ForgetfulPlayers:
    """They report the same games in any order. When the bot won't take a step, they leave it for later."""

    def __init__(self, league, rng, tidy):
        self.league, self.rng, self.tidy = league, rng, tidy
        self.chores, self.cards = [], []
        afterwards = []
        for game in tidy.games:
            self.play(game, afterwards)
            afterwards = list(game.afterwards)
            if self.cards[-1].debrief and rng.random() < 0.7:
                self.spend(game, afterwards)
        self.catch_up_fully()
        self.spend(game, afterwards)

    def play(self, game, left_from_the_last):
        rng = self.rng
        cards = self.insist(partial(self.plan, game), left_from_the_last)
        for earlier in self.cards[-1:]:
            earlier.is_current = False
            self.spend(earlier.game, left_from_the_last)
        self.cards.append(cards)
        self.catch_up(0.15)
        if game.was_started:
            self.insist(partial(self.start, game))
        self.chores += [Chore(cards, self.report, fact) for fact in game.facts]
        self.catch_up(rng.choice([0, 0.3, 0.6]))
        finish = Chore(cards, self.finish)
        self.chores += [finish, *(Chore(cards, partial(self.claim, *reward)) for reward in game.rewards)]
        if rng.random() < 0.7:
            self.attempt(finish)
        self.catch_up(rng.choice([0, 0.3]))

    def plan(self, game):
        league = self.league
        last = self.cards[-1] if self.cards else None
        if last and not last.debrief and last.game.mission == game.mission:
            raise Refusal("The players know that this would brief the same game again.")
        try:
            league.do("scenario generate", by="ann", mission=game.mission)
        except Refusal as refusal:
            try:
                offer = find_button(refusal, "Close it with no XP", "Generate the rescue")
                league.perform(require(offer, "a way on").call, "ann")
            except Refusal as second:
                if offer := find_button(second, "Ask them to call it off"):
                    league.perform(offer.call, "ann")
                    league.press("Call it off", by="bob")
                    return self.plan(game)
                raise
        self.require_named(game)
        return Cards(game, find_button(league.report, "Finish"))

    def start(self, game):
        self.league.do("scenario start", by="bob")
        self.require_named(game)

    def require_named(self, game):
        """A Hero who is shown as lost by mistake turns the game into a rescue."""
        if not self.league.report.title.startswith(f"{game.mission}:"):
            raise Refusal("The players see that this isn't the game that they played.")

    def spend(self, game, steps):
        """Make the payments and edits that followed a game, and perhaps some that had no cause."""
        league = self.league
        for name in game.fallen if steps else ():
            with suppress(Refusal):
                command("company buy", name, league, name=name, item="Map")
            with suppress(Refusal):
                place_bounty(name, 1, league)
        for name in league.names("lost") if steps else ():
            if name not in game.captives:
                with suppress(Refusal):
                    pay_ransom(name, league)
        while steps:
            self.insist(partial(steps.pop(0), league))

    def insist(self, step, earlier_steps=()):
        """A step that can't wait. If it is refused, they catch up, and then it has to be taken."""
        start = len(self.league.journal)
        try:
            return step()
        except Refusal:
            self.league.take_back(start)
        self.catch_up_fully()
        if earlier_steps:  # One may be a ransom, without which the next game is a rescue.
            self.spend(self.cards[-1].game, earlier_steps)
        return step()

    def catch_up(self, share):
        for chore in self.rng.sample(self.chores, len(self.chores)):
            if chore in self.chores and self.rng.random() < share:
                self.attempt(chore)
        if self.rng.random() < 2 * share:
            self.settle()

    def catch_up_fully(self):
        before = None
        while self.settle() or self.chores != before or self.confirm_a_capture():
            before = list(self.chores)
            for chore in self.rng.sample(before, len(before)):
                if chore in self.chores:
                    self.attempt(chore, carefully=True)
        self.chores = [chore for chore in self.chores if not (chore.fact and chore.fact.is_mistake)]
        left = [(chore.cards.game.mission, chore.fact or chore.do) for chore in self.chores]
        assert not left, f"The bot never took these reports: {left}"

    def attempt(self, chore, *, carefully=False):
        """Try a chore. Now and then they undo it, and then redo it, repeat it or leave it for later."""
        league, rng = self.league, self.rng
        league.now += timedelta(hours=rng.choice([0, 0, 0, 30]))
        start, redos, chore.redos = len(league.journal), chore.redos, []
        try:
            for redo in redos:
                league.perform(*redo)
            done = [chore] if redos else chore.do(chore, carefully)
        except Refusal:
            league.take_back(start)
            if redos:
                self.attempt(chore, carefully=carefully)
            return
        if not carefully and rng.random() < 0.2:
            redos = league.take_back(start)
            if chore.fact and done == [chore] and rng.random() < 0.6:
                chore.redos = rng.choice([redos, []])
                return
            for redo in redos:
                league.perform(*redo)
        self.chores = [each for each in self.chores if each not in done]
        assert list(violations(league.campaign)) == []

    def settle(self):
        """Give the answers that they gave at the table, and no others. Returns whether there were any."""
        league, answered = self.league, False
        for by in PLAYERS:
            passed_over = set()
            while questions := [
                (question, buttons)
                for name, buttons in league.list_questions(by)
                if (question := (name, frozenset(buttons))) in self.tidy.answers.keys() - passed_over
            ]:
                question, buttons = questions[0]
                try:
                    league.answer(question[0], buttons, self.tidy.answers[question])
                    answered = True
                except Refusal:
                    passed_over.add(question)
        return answered

    def confirm_a_capture(self):
        """The bot asks before a Hero dies of a rescue that wasn't planned as one. They say if it was so."""
        for by in PLAYERS:
            for name, buttons in self.league.list_questions(by):
                if (offer := buttons.get(f"Yes: {name} is captured")) and name in self.tidy.captured:
                    self.league.perform(offer.call, by)
                    return True
        return False

    def report(self, chore, carefully):
        cards, ways = chore.cards, []
        if chore.fact.verb == "item use":
            return self.report_by_command(chore)
        if cards.debrief and not chore.fact.eats:
            ways.append(self.report_on_the_debrief)
        if cards.is_current and not cards.debrief and chore not in cards.marked and not carefully:
            ways.append(self.report_on_the_tracker)
        if not (ways and carefully):
            ways.append(self.report_by_command)
        return self.rng.choice(ways)(chore)

    def report_on_the_tracker(self, chore):
        fact, by = chore.fact, self.league.owner_of(chore.fact.name)
        if fact.verb == "injury":
            self.league.pick_on_tracker(f"{fact.name} is down", by)
            chore.cards.marked.append(chore)
            return []
        deed = "flees" if fact.verb == "company mark" else "causes a Wound"
        for _ in range(fact.options.get("count", 1)):
            self.league.pick_on_tracker(f"{fact.name} {deed}", by)
        return [chore]

    def report_by_command(self, chore):
        """Type the plain command, and press its buttons until it counts for the game in which it happened."""
        league, fact, by = self.league, chore.fact, self.league.owner_of(chore.fact.name)
        herbs = [each for each in self.chores if each.cards is chore.cards and each.fact and not each.redos]
        herbs = [
            each for each in herbs if each.fact.verb == "item use" and league.owner_of(each.fact.name) == by
        ]
        healer = herbs[0].fact.name if herbs and self.rng.random() < 0.7 else None
        held = healer and count_herbs(league, healer)
        try:
            text = fact.report(league, healer)
        except Refusal as refusal:
            text = self.press_earlier_game(refusal, fact, healer)
        game = league.campaign.get(Scenario, chore.cards.finish.call.options["scenario"])
        wanted = re.escape(name_apart(league.campaign, game))
        while not re.search(f"(Counted for|Count it for|It was in) {wanted}", text):
            text = self.press_earlier_game(league.report, fact, healer)
        return [chore, *herbs] if healer and count_herbs(league, healer) < held else [chore]

    def press_earlier_game(self, source, fact, healer):
        """Returns the label of the button that worked. One that is refused may have another."""
        league, by = self.league, self.league.owner_of(fact.name)
        offer = find_button(source, "It was in" if isinstance(source, Refusal) else "Count it for")
        press = require(offer, "an earlier game").call
        try:
            follow_remedy(league, fact, lambda: league.perform(press, by), healer)
        except Refusal as refusal:
            return self.press_earlier_game(refusal, fact, healer)
        return offer.label

    def report_on_the_debrief(self, chore):
        by, cards = self.league.owner_of(chore.fact.name), chore.cards
        offer = self.rng.choice([cards.finish, find_button(cards.debrief, "Add a casualty or Wounds")])
        return self.send_report(cards, self.league.open_form(offer, by), by, [chore])

    def send_report(self, cards, form, by, chores, **answers):
        """Fill in a finish's form. It rolls for all the player's casualties, so it needs all their dice."""
        league, done, dice = self.league, [], []
        blanks = {blank.option: blank for blank in form.blanks}
        picked = {
            key: [pick.value for pick in blanks[key].picks if pick.selected] for key in ("down", "fled")
        }
        wounds = [blanks["wounds"].default]
        for chore in dict.fromkeys([*chores, *(each for each in cards.marked if each in self.chores)]):
            fact, is_own = chore.fact, league.owner_of(chore.fact.name) == by
            key = {"injury": "down", "company mark": "fled"}.get(fact.verb)
            value = key and find_pick(blanks[key].picks, fact.name)
            if value and (is_own or key == "down"):
                picked[key].append(value)
            if is_own and not fact.eats:
                if key is None:
                    wounds.append(f"{fact.name} {fact.options['count']}")
                elif chore not in cards.marked:
                    require(value, fact.name)
                dice += [f"{fact.name} {fact.options['dice']}"] if key == "down" else []
                done.append(chore)
            elif value and key == "down":
                cards.marked.append(chore)
        typed = {"wounds": ", ".join(filter(None, wounds)), "dice": ", ".join(dice)}
        league.send(form, by, **{key: given or None for key, given in (picked | typed).items()}, **answers)
        return done

    def finish(self, chore, carefully):
        """Either player finishes, with some of what is unreported, and perhaps with the wrong result."""
        league, rng, cards = self.league, self.rng, chore.cards
        by, result = rng.choice(PLAYERS), cards.game.result
        if not carefully and rng.random() < 0.3:
            result = rng.choice([other for other in OPPOSITE if other != result])
        facts = [each for each in self.chores if each.cards is cards and each.fact and not each.redos]
        told = (
            []
            if carefully
            else [each for each in facts if each.fact.verb != "item use" and rng.random() < 0.3]
        )
        try:
            form = league.open_form(cards.finish, by)
        except Refusal as refusal:  # A rescue may have had the same name as the next.
            form = league.open_form(require(find_button(refusal, "Both were played"), "a way on"), by)
        done = self.send_report(cards, form, by, told, result=result if by == "ann" else OPPOSITE[result])
        self.require_named(cards.game)
        cards.debrief = league.report
        cards.rewards |= {offer.label: offer for offer in list_reward_buttons(league.report)}
        if result != cards.game.result:
            self.chores.append(Chore(cards, self.correct_result))
        return [chore, *done]

    def correct_result(self, chore, carefully):
        """Only the player who loses by the change is offered it."""
        league, cards = self.league, chore.cards
        for by in PLAYERS:
            league.press("Details", cards.debrief, by=by)
            if offer := find_button(league.report, f"Change it to {RESULTS[cards.game.result]}"):
                league.perform(offer.call, by)
                cards.rewards |= {offer.label: offer for offer in list_reward_buttons(league.report)}
                return [chore]
        return require(None, "a button that changes the result")

    def claim(self, by, label, labels, chore, carefully):
        """They may give a wrong answer first, which stands until they come back to it."""
        offer = require(chore.cards.rewards.get(label), label)
        if not carefully and self.rng.random() < 0.3:
            wrong = invent_reward(self.rng, self.league, by, offer)
            if wrong != labels:
                claim_reward(self.league, by, offer, wrong)
                return []
        claim_reward(self.league, by, offer, labels)
        return [chore]


def read_the_story(league):
    """Each datacard's story, the memorial, the chronicle and the season, without their dates."""
    told = {
        name: league.do("roster show", name=name).partition("### Story")[2]
        for name in league.names("ready", "resting", "lost", "dead")
    }
    told["memorial"] = league.do("campaign fallen")
    league.do("log", download=True)
    told["chronicle"] = "\n".join(line for step in league.report.download.steps for line in lines(step))
    with suppress(Refusal):  # There may be no season.
        told["season"] = league.do("season finish", early=True)
    return {(key, "story"): re.sub(r", \d+ \w+ 2026", "", text).splitlines() for key, text in told.items()}


def read_all(league, debriefs):
    return league.read_everything() | read_details(league, debriefs) | read_the_story(league)


def read_details(league, debriefs):
    return {
        (f"game {number}", "Details"): league.press("Details", debrief).splitlines()
        for number, debrief in enumerate(debriefs, 1)
    }


def describe(league):
    return "\n".join(f"{by}: {named.verb} {named.options}\n{text}\n" for by, named, text in league.transcript)


@pytest.mark.parametrize("seed", seeds(60, quick=3))
def test_games_reported_in_any_order_end_as_the_same_games_in_order_do(seed):
    rng, mustered = Random(seed), muster_both(from_the_book=seed % 3 > 0, in_a_season=seed % 2 > 0)
    in_order, late = Players(mustered, seed), Players(mustered, seed)
    tidy = TidyPlayers(in_order, rng)
    try:
        forgetful = ForgetfulPlayers(late, rng, tidy)
        expected = read_all(in_order, [game.debrief for game in tidy.games])
        seen = read_all(late, [cards.debrief for cards in forgetful.cards])
        differences = {key: (seen.get(key), line) for key, line in expected.items() if seen.get(key) != line}
        assert (differences, seen.keys() - expected.keys()) == ({}, set())
    except (AssertionError, Refusal) as failure:
        failure.add_note(f"\nIN ORDER\n\n{describe(in_order)}\nOUT OF ORDER\n\n{describe(late)}")
        raise
