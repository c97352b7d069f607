"""/injury and /casualty: whether a model can roll, and which game its roll belongs to."""

from rules.actions import action
from rules.battle_companies.injury.consequences import roll_injury
from rules.battle_companies.roster.company import company_of, living
from rules.battle_companies.roster.model import Fighter, require_alive
from rules.battle_companies.roster.rating import rating
from rules.battle_companies.scenario.outing import Outing
from rules.battle_companies.scenario.state import Scenario, outing_in, scenario_of, start_if_planned
from rules.choices import buttons, open_choices
from rules.controls import Call, Offer, call
from rules.lookup import model_named
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import note, warning
from rules.rights import require_roller


@action("casualty")
@action("injury")
def injury(play: Play, *, name: Ref, modifier: int = 0, last_game: bool | None = None) -> None:
    """`last_game` is a button's answer to whether the model fell in the game that has finished."""
    fighter = model_named(play, Fighter, name, or_add=True)
    require_roller(play, fighter)
    require_answered(play, fighter)
    scenario = scenario_of(play.campaign, company_of(play.campaign, fighter))
    last = fighter.last_outing
    if fighter.unsettled:
        roll_injury(play, fighter, modifier)
        if last and last.unsettled:
            _say_counted(play, fighter, last)
        return
    _require_fit(play, fighter, scenario)
    if last_game is None:
        last_game = _fell_in_last_scenario(play, fighter, scenario)
    if last and last.may_yet_roll and last_game:
        _roll_late(play, fighter, last, modifier)
        return
    outing = outing_now(play, fighter, scenario)
    if outing.injury:  # off the books, each roll is another game's
        outing = Outing(scenario=None, at=play.now)
    unstarted = scenario is not None and scenario.status == "planned"
    if scenario:
        start_if_planned(play, scenario)
    roll_injury(play, fighter.but(outing=outing.but(unsettled=True)), modifier)
    if (
        last
        and last.may_yet_roll
        and not last.made_hero
        and (not scenario or (unstarted and last.is_recent(play.now)))
    ):
        recount = call("injury last game", name=fighter.id, entry=play.number)
        play.offer(Offer(label=f"Count it for {title_of(play, last)}", call=recount))
    elif last and last.injury and not scenario and last.is_recent(play.now):
        play.say(
            warning(
                f"{fighter.name} already rolled for {title_of(play, last)}, so this is a new game's roll."
            )
        )


def outing_now(play: Play, fighter: Fighter, scenario: Scenario | None) -> Outing:
    """A model's part so far in its company's game or, with none, in one played off the books."""
    noted = outing_in(fighter, scenario) if scenario else off_the_books(play, fighter)
    return noted or Outing(scenario=scenario.id if scenario else None, at=play.now)


def off_the_books(play: Play, fighter: Fighter) -> Outing | None:
    outing = fighter.outing
    return outing if outing and outing.scenario is None and outing.is_recent(play.now) else None


def just_finished(play: Play, fighter: Fighter) -> Outing | None:
    """The model's part in a game that has just finished, if nothing suggests that another has begun."""
    last = fighter.last_outing
    if company_of(play.campaign, fighter).scenario or off_the_books(play, fighter):
        return None
    return last if last and last.is_recent(play.now) else None


def _fell_in_last_scenario(play: Play, fighter: Fighter, scenario: Scenario | None) -> bool:
    last = fighter.last_outing
    if not (last and last.may_yet_roll):
        return False
    # Elsewhere a button can move the roll afterwards. Here the two games call for different charts.
    if last.made_hero and scenario and scenario.status == "planned" and last.is_recent(play.now):
        raise Refusal(
            f"Did {fighter.name} fall as a Warrior in {title_of(play, last)}, "
            f"or as a Hero in {scenario.name}?",
            Offer(label="As a Warrior: roll", call=play.call.given(last_game=True), primary=True),
            Offer(label="As a Hero: roll", call=play.call.given(last_game=False), primary=True),
        )
    return just_finished(play, fighter) is not None


def _roll_late(play: Play, fighter: Fighter, last: Outing, modifier: int) -> None:
    roll_injury(play, fighter.but(last_outing=last.but(unsettled=True)), modifier)
    _say_counted(play, fighter, last)
    if not last.made_hero and not company_of(play.campaign, fighter).scenario:
        play.offer(
            Offer(
                label="It was in a new game",
                call=call("injury new game", name=fighter.id, entry=play.number),
            )
        )


def _say_counted(play: Play, fighter: Fighter, last: Outing) -> None:
    company = company_of(play.campaign, fighter)
    now = rating(living(play.campaign, company))
    play.say(note(f"Counted for {title_of(play, last)}, which has finished. {company.name} now rates {now}."))


def title_of(play: Play, outing: Outing) -> str:
    scenario = play.campaign.get(Scenario, outing.scenario)
    return scenario.name if scenario else "the last game"


def require_answered(play: Play, fighter: Fighter) -> None:
    for choice in open_choices(play, fighter, "scratch"):
        rest, again = buttons(choice)
        if dice := play.call.options.get("dice"):
            again = again.but(label=f"Roll again with {dice}", call=again.call.given(dice=dice))
        raise Refusal(f"The last injury roll is still open. {choice.question}", rest, again)
    for choice in open_choices(play, fighter, "heal"):
        offers = (offer.but(call=offer.call.before(play.call)) for offer in buttons(choice))
        raise Refusal(f"The last injury roll is still open. {choice.question}", *offers)


def _require_fit(play: Play, fighter: Fighter, scenario: Scenario | None) -> None:
    def mend(label: str, first: Call) -> Offer:
        return Offer(label=label, call=first.before(play.call.given(last_game=False)), primary=True)

    name, outing = fighter.name, outing_now(play, fighter, scenario)
    rested = call("rest served", name=fighter.id)
    require_alive(fighter)
    if fighter.status == "lost":
        raise _still_lost(play, fighter, scenario)
    if scenario and scenario.status == "running" and (outing.injury or fighter.status == "resting"):
        close = call("scenario close", scenario=scenario.id)
        problem = f"{name} is resting, and is missing {scenario.name}."
        if outing.injury:
            problem = (
                f"{name} has already rolled in {scenario.name}: {outing.injury}, log {outing.entry}. "
                "If that was a mistake, use /undo."
            )
        raise Refusal(
            f"{problem} If that game is over, finish it, or close it with no result and roll.",
            finish_button(scenario, "Finish that game"),
            mend("This is a new game: roll", close.before(rested) if fighter.status == "resting" else close),
        )
    if fighter.status == "resting":
        raise Refusal(
            f"{name} is resting, and has a game to miss.", mend("That game was missed: roll", rested)
        )
    fought = call("company mark", name=fighter.id, status="fighting")
    last = just_finished(play, fighter)
    if outing.fled or (last and last.fled and play.call.options.get("last_game") is None):
        offers = [Offer(label="They didn't flee: roll", call=fought.before(play.call), primary=True)]
        if not outing.fled:
            offers.append(Offer(label="This is a new game: roll", call=play.call.given(last_game=False)))
        raise Refusal(f"{name} fled, and models that flee don't roll.", *offers)
    if outing.absent:
        raise Refusal(
            f"{name} is missing this game: {outing.absent}.", mend("They played after all: roll", fought)
        )


def _still_lost(play: Play, hero: Fighter, scenario: Scenario | None) -> Refusal:
    if scenario:
        return Refusal(
            f"{hero.name} is lost, so takes no further part in {scenario.name}. "
            "If that game is over, finish it.",
            finish_button(scenario, "Finish that game"),
        )
    roll = play.call.given(last_game=False)
    won, drawn = (call("rescue played", name=hero.id, result=result) for result in ("win", "draw"))
    # Which wound heals is a question, and the roll can't be made until it is answered.
    asks = len(set(hero.conditions)) > 1
    return Refusal(
        f"{hero.name} is lost and awaits a rescue, which /scenario generate plans. Was it played already?",
        Offer(label="It was won", call=won)
        if asks
        else Offer(label="It was won: roll", call=won.before(roll)),
        Offer(
            label="It was drawn, and a game missed: roll",
            call=drawn.before(call("rest served", name=hero.id)).before(roll),
        ),
        Offer(label=f"It was lost: {hero.name} is dead", call=won.given(result="loss")),
    )


def finish_button(scenario: Scenario, label: str = "Finish") -> Offer:
    return Offer(label=label, call=call("scenario finish", scenario=scenario.id), repeatable=True)


def remind_of_roll(play: Play, fighter: Fighter) -> None:
    """If a model that went down is still to roll, say so to its player, with the button."""
    if (outing := fighter.unsettled) and not outing.injury:
        players = (fighter.player,) if fighter.player else ()
        play.say(note(f"{fighter.name} went down, and is still to roll.").but(players=players))
        roll = call("injury waiting", name=fighter.id)
        play.offer(Offer(label=f"Roll for {fighter.name}", call=roll, primary=True, repeatable=True))


@action("injury waiting")
def roll_waiting(play: Play, *, name: int) -> None:
    """Unlike /injury, this never makes a second roll for a model that has rolled in the meantime."""
    fighter = model_named(play, Fighter, name)
    if not fighter.unsettled:
        raise Refusal(f"{fighter.name}'s roll is already settled. /roster show has the model as it stands.")
    injury(play, name=name)


@action("rest served")
def rest_served(play: Play, *, name: int) -> None:
    fighter = model_named(play, Fighter, name)
    require_roller(play, fighter)
    if fighter.status == "resting":
        play.put(fighter.but(status="ready"))
    play.result(f"{fighter.name} has missed a game")
