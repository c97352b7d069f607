"""The rules' front door: a campaign, a call and a dice source in; an outcome out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from rules.campaign import Campaign, Tally
from rules.choices import put_open_questions
from rules.commands.ambiguous_dice import run_and_check_reading
from rules.commands.become_master import can_carry_on
from rules.commands.campaign import default_name, starting_settings
from rules.commands.note_and_epitaph import epitaph_button
from rules.commands.reveal import private_card
from rules.controls import Call, Offer
from rules.dice import Dice, Die, RandomDice
from rules.differences import describe_unsaid_dice
from rules.foot import foot_for, with_more
from rules.games import GAMES
from rules.journal import KINDS, Change, Entry, History, Query
from rules.ledger import PastNeeded
from rules.names import listed
from rules.pings import ping_the_affected
from rules.play import Action, Actor, Game, Options, Play
from rules.records import SHARED_RECORDS, Model, Named, Record, Scenario, Secret
from rules.refusal import Refusal
from rules.report import Fact, Report, Roll, Rolled, Step, fact, note, warning
from rules.rights import offering_mastery, require_master
from rules.settling import offer_to_settle

LARGEST_TALLIED = 100  # sides; larger dice are rolled too seldom for their tally to say anything
_MOST_EPITAPHS = 3  # buttons on one card; /campaign fallen has the rest
# The log's kind, where it isn't the first word of a verb or the kind of a table.
_KIND_OF = {
    "casualty": "injury",
    "answer": "choice",
    "table": "roll",
    "shoot": "scenario",
    "fight": "scenario",
    "attack": "scenario",
    "season": "campaign",
    "become": "campaign",
    "appoint": "campaign",
}


@dataclass(frozen=True)
class Outcome:
    campaign: Campaign
    report: Report
    entry: Entry | None  # None if the action only looked
    written: tuple[int, ...] = ()  # the ids of the records that it made, changed or removed


def games_for(call: Call) -> list[Game[Any]]:
    """The games in which a call makes sense, judged by its verb and its options."""
    fitting = [
        game
        for game in GAMES.values()
        if (found := game.actions.get(call.verb))
        and not found.unknown(call.options)
        and (found.applies_to is None or found.applies_to(game, call.options))
    ]
    # Where the options fit no game, the campaign's own will say which is wrong.
    return fitting or [game for game in GAMES.values() if call.verb in game.actions]


def action_for(call: Call) -> Action:
    """The action, for its traits, which are the same in every game that has the verb."""
    for game in GAMES.values():
        if call.verb in game.actions:
            found = game.actions[call.verb]
            # A secret has to be kept in a campaign, and does nothing else to it until it is revealed.
            return (
                replace(found, private=True, campaign_optional=False, may_start_campaign=False)
                if call.options.get("secret")
                else found
            )
    raise Refusal("This version of Aftermath doesn't know that button or command.")


def blank_campaign(game: Game[Any], channel: int) -> Campaign:
    return Campaign.of([starting_settings(game, channel)])


def query_for(campaign: Campaign, call: Call, actor: Actor, now: datetime) -> Query | None:
    """What the call needs from the journal, if anything."""
    found = GAMES[campaign.settings.game].actions.get(call.verb)
    if found is None or found.history_query is None:
        return None
    return found.history_query(Play(GAMES, campaign, call, actor, RandomDice(), now), call.options)


def is_heavy(campaign: Campaign, call: Call, actor: Actor, now: datetime) -> bool:
    """Whether a call may take so long in this campaign that it belongs in a process of its own."""
    found = GAMES[campaign.settings.game].actions.get(call.verb)
    if found is None or found.heavy_if is None:
        return False
    return found.heavy_if(Play(GAMES, campaign, call, actor, RandomDice(), now), call.options)


def look(campaign: Campaign, call: Call, actor: Actor, now: datetime) -> Report:
    """The report of a read-only call that needs nothing from the journal."""
    return perform(campaign, call, actor, RandomDice(), now).report


def perform(
    campaign: Campaign, call: Call, actor: Actor, dice: Dice, now: datetime, history: History | None = None
) -> Outcome:
    """Carry out a call, or raise a Refusal. The campaign given is never changed."""
    if call.verb == "undo" and call.then:
        return _perform_instead(
            perform(campaign, call.but(then=None), actor, dice, now, history), call.then, actor, dice, now
        )
    play = Play(GAMES, campaign, call, actor, dice, now, history)
    traits = action_for(call)
    fitting = games_for(call)
    switching = traits.may_start_campaign and not campaign.settings.game_fixed and play.game not in fitting
    try:
        if switching:
            _switch_game(play, fitting[0], undoable=traits.undoable)
        other_reading = run_and_check_reading(play, call)
    except Refusal as refusal:
        carries_on = not switching and can_carry_on(Play(GAMES, campaign, call, actor, dice, now), traits)
        offering_mastery(refusal, actor, [campaign.settings], call if carries_on else None)
        raise
    if not traits.read_only and call.verb not in ("undo", "redo"):
        play.game.follow_up(play, campaign)
        play.book()
    if not traits.read_only:
        play.say(*describe_unsaid_dice(play.throws, [*play.steps, *play.asides]))
        put_open_questions(play)
        # An undo may have reopened an old scenario, and its tracker will need its events.
        play.campaign.ledger.since(play.campaign.open_since)
    offer_to_settle(play)
    changes = play.changes()
    beginning = not campaign.entries and bool(traits.may_start_campaign or changes)
    if (switching or beginning) and not traits.new_campaign:
        verb = "is now" if campaign.entries else "has started in this channel, for"
        play.aside(note(f"The campaign {verb} {play.game.title}. /campaign show has its settings."))
    if traits.read_only:
        foot = play.report.foot if traits.private else foot_for(play)
        return Outcome(campaign, play.finished().but(summons=(), foot=foot), None)
    ping_the_affected(play, campaign, changes)
    secret = call.options.get("secret") and play.campaign.all(Secret)[-1]
    if traits.undoable and (campaign.entries or beginning):
        _offer_epitaphs(play, changes)
        undo = Call(verb="undo", options={"entry": play.number})
        if other_reading:
            play.offer(other_reading.but(call=undo.before(other_reading.call)))
        play.offer(Offer(label="Undo", call=undo, repeatable=True))
    elif traits.undoable and other_reading:  # the roll is in no campaign, so there is nothing to take back
        play.offer(other_reading)
    report, kinds = play.finished(), {_KIND_OF.get(word, word) for word in play.kinds}
    entry = Entry(
        number=play.number,
        at=now,
        actor=actor.id,
        actor_name=actor.name,
        verb="seal" if secret else call.last.verb,  # so that the log never takes it for a plain roll
        report=report.but(picture=None, portrait="") if report.picture or report.portrait else report,
        changes=changes,
        subjects=tuple(sorted(play.subjects | {change.id for change in changes})),
        during=_running_scenarios(play, changes),
        kinds=tuple(kind for kind in KINDS if kind in kinds),
        undoable=traits.undoable,
        undoes=play.undoes,
        secret=bool(secret or play.confided),
        revises_news=play.revises_news,
    )
    tally = (
        _add_to_tally(campaign.tally, report.steps, play.rolled_before) if play.tallied else campaign.tally
    )
    players = {**campaign.players, **dict(actor.mentions), actor.id: actor.name}
    after = replace(play.campaign, entries=play.number, tally=tally, players=players)
    if play.confided:
        card = look(after, play.confided, actor, now)
        remark = note(f"{report.title}.")
        private = card.but(steps=(*card.steps, remark), controls=(*card.controls, *report.controls[1:]))
        return Outcome(after, private, entry, play.written)
    if secret:
        return Outcome(after, private_card(secret), entry, play.written)
    play.subjects.update(entry.subjects)
    foot = foot_for(play)
    return Outcome(after, report.but(foot=foot) if foot else report, entry, play.written)


def _offer_epitaphs(play: Play, changes: Iterable[Change]) -> None:
    """Whatever the cause of a death, its card has the button for an epitaph."""
    died = [c.id for c in changes if c.before and c.after and c.after.get("status") == "dead"]
    for key in died[:_MOST_EPITAPHS]:
        if model := play.campaign.get(Model, key):
            play.offer(epitaph_button(model))


def _running_scenarios(play: Play, changes: Iterable[Change]) -> list[int]:
    """The ids of the running scenarios, for an action that changed a model and named no scenario."""
    if all(change.tag != play.game.model.tag for change in changes):
        return []
    if any(play.campaign.get(Scenario, key) for key in play.subjects):
        return []
    return [scenario.id for scenario in play.campaign.running]


def _perform_instead(undone: Outcome, call: Call, actor: Actor, dice: Dice, now: datetime) -> Outcome:
    """Carry out a call in the place of an action that was just undone, as one journal entry."""
    undo = undone.entry
    assert undo, "an undo is always journalled"
    try:
        outcome = perform(replace(undone.campaign, entries=undo.number - 1), call, actor, dice, now)
    except Refusal as refusal:
        raise Refusal(refusal.message) from None  # its buttons would act without undoing first
    assert outcome.entry, "only an action that was journalled is offered again"
    remark = note(f"This takes the place of entry {undo.undoes}, which is undone.")
    summons = list(dict.fromkeys([*undone.report.summons, *outcome.report.summons]))
    entry = outcome.entry.but(
        report=outcome.entry.report.but(steps=(*outcome.report.steps, remark), summons=summons),
        subjects=sorted({*outcome.entry.subjects, *undo.subjects}),
        undoes=undo.undoes,
        revises_news=undo.revises_news,
        put_back=[change.id for change in undo.changes],
    )
    return Outcome(
        outcome.campaign,
        outcome.report.but(steps=entry.report.steps, summons=summons),
        entry,
        (*undone.written, *outcome.written),
    )


def draw_live_card(campaign: Campaign, record_id: int, actor: Actor, now: datetime) -> Report:
    return look(campaign, live_card_call(record_id), actor, now)


def draw_late_card(campaign: Campaign, entry: Entry) -> Report:
    """An entry's report with the foot as it now is, since a card that is posted late becomes the newest."""
    actor = Actor(entry.actor, entry.actor_name)
    play = Play(GAMES, campaign, Call(verb=entry.verb), actor, RandomDice(), entry.at)
    play.show(entry.report)
    play.subjects.update(entry.subjects)
    return entry.report.but(foot=foot_for(play))


def open_more(campaign: Campaign, card: Report, actor: Actor, now: datetime) -> Report:
    """A card with all that is behind its More."""
    return with_more(Play(GAMES, campaign, Call(verb="card"), actor, RandomDice(), now), card)


def with_latest_count(card: Report, count: Entry) -> Report:
    """A live card with a count's title and warnings as its last lines, and its buttons, such as Undo."""
    warnings = [step for step in count.report.steps if isinstance(step, Fact) and step.warning]
    said = (fact(count.actor_name, count.report.title), *warnings)
    extra = [control for control in count.report.controls if control not in card.controls]
    card = card.but(controls=(*card.controls, *extra))
    if card.foot:
        return card.but(foot=card.foot.but(lines=(*card.foot.lines, *said)))
    return card.but(steps=(*card.steps, *said))


def live_card_call(record_id: int) -> Call:
    return Call(verb="live card", options={"record": record_id})


def suggest(campaign: Campaign, topic: str, options: Options, actor: Actor, now: datetime) -> list[str]:
    """Every value that an option could take just now."""
    play = Play(GAMES, campaign, Call(verb=topic), actor, RandomDice(), now)
    values = play.game.suggesters.get(topic)
    try:
        return list(values(play, options)) if values else []
    except (Refusal, PastNeeded):  # Another option is still half typed, or the answer would be too slow.
        return []


def _switch_game(play: Play, game: Game[Any], *, undoable: bool) -> None:
    settings = play.campaign.settings
    name = default_name(game) if settings.name == default_name(play.game) else settings.name
    dropped = [
        record
        for record in (*play.campaign.all(Record), *play.campaign.ledger.since(0))
        if not isinstance(record, SHARED_RECORDS) or (isinstance(record, Secret) and record.call)
    ]
    if dropped and (not undoable or any(isinstance(record, Secret) for record in dropped)):
        require_master(play, f"start another game in the channel where {settings.name} is played")
    if dropped:
        names = [record.name for record in dropped if isinstance(record, Named)][:10]
        named = f": {listed(names)}" if names else ""
        play.aside(warning(f"What was kept for {play.game.title} is dropped{named}."))
    with play.incidentally():
        for record in dropped:
            play.remove(record)
        play.put(settings.but(game=game.key, name=name, house_rules=game.starting_house_rules))


def _add_to_tally(tally: Tally, steps: Iterable[Step], counted: Sequence[Roll]) -> Tally:
    for step in steps:
        if not isinstance(step, Rolled) or step.roll.entered or any(step.roll is r for r in counted):
            continue
        sides = Die.parse(step.roll.die).sides
        if sides <= LARGEST_TALLIED:
            counts = dict(tally.get(sides, {}))
            for face in step.roll.faces:
                counts[face] = counts.get(face, 0) + 1
            tally = {**tally, sides: counts}
    return tally
