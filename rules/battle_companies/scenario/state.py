"""A scenario between two companies: its record, which one a command means, and who may run it."""

from collections.abc import Iterable, Iterator
from typing import Literal

from rules import records, scenarios
from rules.battle_companies.book import OPPOSITE, Result
from rules.battle_companies.data.scenarios import BookScenario, ModelReward, find_scenario
from rules.battle_companies.roster.company import Company, ask_which_company, company_named, living
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.rating import against_the_odds
from rules.campaign import Campaign
from rules.controls import Offer, call
from rules.frozen import Frozen
from rules.play import Play
from rules.records import Model, Ref
from rules.refusal import Refusal
from rules.report import note
from rules.rights import answers_for, is_among
from rules.settling import leave_to_settle

OUTSIDER = "an outside opponent"
OFF_THE_BOOKS = "A game off the books"  # the name of a scenario that nobody planned


class Side(Frozen):
    name: str
    company: int | None = None  # None for an opponent outside the bot
    rating: int | None = None  # of such an opponent, as the players gave it
    result: Result | None = None
    former_company: int | None = None  # once that company is removed, so that its seasons keep the result
    reward_counts: tuple[int, ...] = ()  # the answers to the scenario's questions about its Influence reward
    gave_counts: bool = False  # its own player gave them, so the other player can't change them
    claims_no_reward: bool = False  # its player has answered that none of its models earned the reward

    @property
    def played_by(self) -> int | None:
        """Its company, even if that has been removed since."""
        return self.company or self.former_company


class Scenario(records.Scenario):
    """Its name is the scenario's title."""

    tag = "battle-companies.scenario"
    derived = frozenset({"ratings"})

    sides: tuple[Side, Side]
    rules: str = ""  # what a group's own table says of it
    rescue: int | None = None  # the lost Hero that the players knew it to be for
    chosen_by: int | None = None  # the player who picked it, if it wasn't rolled
    cancel_asked_by: int | None = None
    finished_by: int | None = None
    friendly: bool = False  # its players keep it out of the season, even if they have a fixture to play
    attacker: Literal[0, 1] | None = None  # which of the sides, where the scenario has one
    turn: int = 1
    has_ended: bool = False  # a roll or its losses have ended play, and it awaits its finish
    priority: Literal[0, 1] | None = None  # which of the sides has it, if the bot has rolled for it
    broken: tuple[int, ...] = ()  # the companies that began this turn Broken
    unasked: tuple[int, ...] = ()  # the companies whose players don't want to be offered Might and re-rolls
    # What each model that is only a book's profile has spent or lost, by its name, and how many are slain.
    others: dict[str, dict[str, int]] = {}
    others_slain: int = 0
    ratings: tuple[int | None, int | None] = (None, None)  # of the sides, once it is over

    @property
    def book(self) -> BookScenario | None:
        """The book's rules for it. A group's own rules for a scenario of the same name win over them."""
        return None if self.rules else find_scenario(self.name)

    def role_of(self, side: Side) -> Literal["", "attacker", "defender"]:
        if self.attacker is None:
            return ""
        return "attacker" if side == self.sides[self.attacker] else "defender"

    @property
    def was_played(self) -> bool:
        """Whether it is over and counts as one that a resting model has missed."""
        return self.status in ("finished", "closed")

    @property
    def is_running_from_its_start(self) -> bool:
        """Whether its players started it, and so made the rolls for Old Battle Wounds."""
        return self.status == "running" and not (self.started_in_passing or self.name == OFF_THE_BOOKS)

    @property
    def fixture(self) -> str:
        return f"{self.name}: {self.sides[0].name} v {self.sides[1].name}"

    @property
    def headline(self) -> str:
        """Who beat whom, once it is finished."""
        first, second = self.sides
        if first.result == "draw":
            return f"{self.name}: {first.name} drew with {second.name}"
        winner, loser = (first, second) if first.result == "win" else (second, first)
        return f"{self.name}: {winner.name} beat {loser.name}"

    def with_result(self, result: Result) -> "Scenario":
        """`result` is the first side's."""
        first, second = self.sides
        return self.but(sides=(first.but(result=result), second.but(result=OPPOSITE[result])))

    def has(self, company: int) -> bool:
        return company in (self.sides[0].company, self.sides[1].company)

    def has_sides_of(self, other: "Scenario") -> bool:
        return {side.company for side in self.sides} == {side.company for side in other.sides}

    def is_like(self, other: "Scenario") -> bool:
        return self.name == other.name and self.has_sides_of(other)

    def side_of(self, company: int) -> Side | None:
        return next((side for side in self.sides if side.played_by == company), None)

    def rival_of(self, company: int) -> int | None:
        """The company that one of its companies faced, unless that was an opponent outside the bot."""
        rivals = [side.played_by for side in self.sides if side.played_by != company]
        return rivals[0] if len(rivals) == 1 else None

    def rating_of(self, side: Side) -> int | None:
        return self.ratings[side != self.sides[0]]

    def bonus(self, side: Side) -> int:
        return against_the_odds(self.rating_of(side), self.ratings[side == self.sides[0]])

    def find_reward(self, side: Side) -> ModelReward | None:
        """The reward that a side's role and result let its models earn. With no roles on record, both fit."""
        question = self.book.reward.questions[0] if self.book and self.book.reward else None
        if not isinstance(question, ModelReward) or side.played_by is None:
            return None
        has_role = self.attacker is None or question.company in ("either", self.role_of(side))
        return question if has_role and side.result in question.after else None


def open_scenarios(campaign: Campaign, company: int | None = None) -> list[Scenario]:
    """Those that are planned or running, for one company or for any, the oldest first."""
    found = (campaign.get(Scenario, key) for key in sorted(campaign.open_scenarios))
    return [each for each in found if each and (company is None or each.has(company))]


def scenario_of(campaign: Campaign, company: int) -> Scenario | None:
    """A company's running scenario or, with none, the one that it planned last. Others are postponed."""
    own = open_scenarios(campaign, company)
    return max(own, key=lambda each: (each.status == "running", each.id), default=None)


def running_scenario_of(campaign: Campaign, company: int) -> Scenario | None:
    current = scenario_of(campaign, company)
    return current if current and current.status == "running" else None


def played_by(campaign: Campaign, company: Company) -> Iterator[Scenario]:
    """The scenarios that a company has played, the latest first. Only going past that one takes a search."""
    if last := campaign.get(Scenario, company.last_game):
        yield last
        earlier = (s for s in campaign.all(Scenario) if s.was_played and s.has(company.id) and s is not last)
        yield from reversed(scenarios.in_order_of_play(earlier))


def scenario_after(campaign: Campaign, company: Company, scenario: Scenario) -> Scenario | None:
    """The scenario that a company played next, or is playing. None is one off the books."""
    following = scenario_of(campaign, company.id)
    for played in played_by(campaign, company):
        if scenario.ended is None or (played.ended or 0) <= scenario.ended:
            break
        following = played
    return following


def companies_in(campaign: Campaign, scenario: Scenario) -> list[Company]:
    return [company for side in scenario.sides if (company := campaign.get(Company, side.company))]


def require_free(play: Play, scenario: Scenario) -> None:
    """A company may have several scenarios planned, but it plays one at a time."""
    for company in companies_in(play.campaign, scenario):
        if busy := running_scenario_of(play.campaign, company.id):
            raise Refusal(
                f"{company.name} is in another game, {busy.fixture}. That has to end first.",
                finish_button(busy, "Finish that game"),
            )


def start_if_planned(play: Play, scenario: Scenario) -> Scenario:
    """Start a scenario that was only planned, since a result shows that play has begun."""
    scenario = play.campaign.get(Scenario, scenario.id) or scenario
    if scenario.status == "planned":
        require_free(play, scenario)
        play.aside(note(f"Nobody had started {scenario.name}, so it began without Old Battle Wound rolls."))
    return scenarios.start(play, scenario, in_passing=True)


def unstart_if_untouched(play: Play, scenario: Scenario) -> None:
    if scenario.turn == 1 and scenarios.unstart_if_empty(play, scenario):
        play.aside(note(f"{scenario.name} is waiting for its start again."))


def finish_button(scenario: Scenario, label: str = "Finish") -> Offer:
    return Offer(label=label, call=call("scenario finish", scenario=scenario.id), repeatable=True)


def tracker_button(scenario: Scenario) -> Offer:
    """Posts the tracker again, for when other cards have pushed it up the channel."""
    return Offer(label="Tracker", call=call("live card", record=scenario.id), repeatable=True)


def players_of(campaign: Campaign, *companies: Company) -> set[int | None]:
    """Those who own the companies, and those who play a model in them."""
    return {company.player for company in companies} | {
        f.player for f in living(campaign, *companies) if f.player
    }


def leave_to_its_players(play: Play, scenario: Scenario) -> None:
    """Give a scenario's card one Settle button for whatever waits for either side."""
    players = players_of(play.campaign, *companies_in(play.campaign, scenario))
    leave_to_settle(play, sorted(players, key=lambda player: player or 0))


def require_participant(play: Play, companies: list[Company], deed: str) -> None:
    if not is_among(play, players_of(play.campaign, *companies)):
        names = " or ".join(company.name for company in companies)
        raise Refusal(f"Only a player of {names}, or a Campaign Master, can {deed}.")


def players_in(campaign: Campaign, scenario: Scenario) -> Iterator[int]:
    yield from sorted(filter(None, players_of(campaign, *companies_in(campaign, scenario))))


def reports_for(play: Play, scenario: Scenario, model: Model) -> bool:
    """Whether a model is on the caller's side of a report, without their naming it."""
    return answers_for(play, model.player, players_in(play.campaign, scenario))


def reports_for_side(play: Play, scenario: Scenario, side: Side) -> bool:
    company = play.campaign.get(Company, side.company)
    players = players_of(play.campaign, company) if company else ()
    return any(answers_for(play, player, players_in(play.campaign, scenario)) for player in players)


def may_speak_for(play: Play, side: Side) -> bool:
    """Whether the caller may answer for a side that they name. Nobody does for an outside opponent."""
    company = play.campaign.get(Company, side.company)
    if company is None:
        return False
    return play.campaign.settings.open_rolls or is_among(play, players_of(play.campaign, company))


def find_finished(play: Play, scenario: int) -> Scenario:
    """The scenario that a debrief's button was made for, which must still be finished."""
    finished = play.campaign.get(Scenario, scenario)
    if finished is None or finished.status != "finished":
        raise Refusal("That game's finish was undone. /scenario finish records it.")
    return finished


def scenario_of_card(play: Play, scenario: int) -> Scenario:
    """The scenario that a button was made for, which must still be planned or running."""
    current = play.campaign.get(Scenario, scenario)
    if current is None or not current.is_open:
        raise Refusal("That game is over, or was replaced. /scenario show has the current one.")
    play.about(current)
    return current


def any_scenario(play: Play, scenario: int) -> Scenario:
    """The scenario that a button was made for, however long it has been over."""
    return scenarios.require_scenario(play, Scenario, scenario)


def callers_playing_companies(play: Play) -> list[Company]:
    """The caller's companies that are in a game. For someone who has no company, all that are."""
    companies = play.campaign.all(Company)
    played = {fighter.company for fighter in play.campaign.all(Fighter) if fighter.player == play.actor.id}
    own = [company for company in companies if company.player == play.actor.id or company.id in played]
    return [company for company in own or companies if open_scenarios(play.campaign, company.id)]


def require_open_scenario(play: Play, company: Ref | None, scenario: int | None = None) -> Scenario:
    """The open scenario of a button, of the company named, or else the caller's only one."""
    if scenario is not None:
        return scenario_of_card(play, scenario)
    playing = callers_playing_companies(play) if company is None else [company_named(play, company)]
    if not playing:
        raise Refusal("You have no game planned. /scenario generate plans one; company names another's.")
    if len({each.id for own in playing if (each := scenario_of(play.campaign, own.id))}) > 1:
        raise ask_which_company(play, "Whose game do you mean?", playing)
    if (current := choose_open_scenario(play, playing[0])) is None:
        raise Refusal(f"{playing[0].name} has no game planned. /scenario generate plans one.")
    return scenario_of_card(play, current.id)


def choose_open_scenario(play: Play, company: Company) -> Scenario | None:
    """The scenario that a typed command means. With several planned and none running, the caller is asked."""
    own, current = open_scenarios(play.campaign, company.id), scenario_of(play.campaign, company.id)
    if current and current.status == "planned" and len(own) > 1:
        offers = (Offer(label=each.fixture, call=play.call.given(scenario=each.id)) for each in reversed(own))
        raise Refusal(f"Which of {company.name}'s planned games do you mean?", *offers)
    return current


def rewrite_sides(play: Play, own: Company, **changes: str | int | None) -> None:
    """Change a company's side in every scenario that it has been in, as when it is renamed."""
    for scenario in play.campaign.all(Scenario):
        if any(side.company == own.id for side in scenario.sides):
            play.put(
                scenario.but(sides=[s.but(**changes) if s.company == own.id else s for s in scenario.sides])
            )


def list_affected(campaign: Campaign, old: Scenario | None, new: Scenario | None) -> Iterable[int]:
    """Both sides hear of a game that is planned, ended or scored anew, and not of its start or its turns."""

    def terms(scenario: Scenario) -> tuple[object, ...]:
        status = "open" if scenario.is_open else scenario.status
        scores = [(side.result, side.reward_counts) for side in scenario.sides]
        return scenario.name, status, scenario.friendly, scores

    changed = new or old
    return () if not changed or (old and new and terms(old) == terms(new)) else players_in(campaign, changed)
