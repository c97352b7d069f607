"""ACOLYTE's old records, as events and today's fields.

The first release kept an operative's last test and award, and no dice, so those are read from the entry's
report. The second kept every test on its operative and every award on its scenario, each with its dice.
"""

from collections.abc import Sequence

from bot.upgrade.step import Fields, HarmlessDice, Old, Step, Translation
from rules import scenarios
from rules.acolyte.book import SCAR_PENALTY, TABLES
from rules.acolyte.events import Advance, Casualty, Ending, Find, Succession, SwiftRecovery
from rules.acolyte.injury.charts import TESTS
from rules.acolyte.injury.fold import RECOVERY_TEST, SCAR_AFTER, open_recoveries, recovery_purpose
from rules.acolyte.injury.late_casualty import list_dice, refile_test
from rules.acolyte.injury.recovery import word_recovery
from rules.acolyte.progression.fold import FOLLOWER_XP
from rules.acolyte.roster.model import Operative, Settled
from rules.acolyte.roster.retinue import Retinue, retinue
from rules.acolyte.roster.succession import record_succession
from rules.acolyte.scenario.current import running
from rules.acolyte.scenario.ending import prepare_ending
from rules.acolyte.scenario.state import Scenario
from rules.controls import call
from rules.ledger import UNUSED, Decision, Edit, Event
from rules.names import slug
from rules.records import Choice
from rules.report import Fact, Heading, Roll, Rolled

_GONE = {"outing", "past_outings", "void_outings", "award", "items_lost", "owed_lost", "taken_early"}
_TESTS = {TABLES[test].title: test for test in TESTS}
_BY_HAND = "entered by hand"
Rolls = list[tuple[str, Roll]]


def today(step: Step, old: Old) -> Fields | None:
    if old.tag == Operative.tag:
        return _operative(step, old.fields)
    if old.tag == Scenario.tag:
        return _scenario(step, old.fields)
    if old.tag == Choice.tag:
        return _choice(step, old.fields)
    held = retinue(step.play.campaign)
    if (
        old.tag == Retinue.tag and held.id >= 0
    ):  # The first scenario to end may have made it, under another id.
        return {**old.fields, "id": held.id}
    return old.fields


def _operative(step: Step, old: Fields) -> Fields:
    """Who succeeded whom is left as the fold has it."""
    fields = {key: value for key, value in old.items() if key not in {*_GONE, "succeeds", "joins_after"}}
    ongoing = [
        key for key, (tag, held) in step.old.items() if tag == Scenario.tag and held["status"] == "running"
    ]
    down = next((test for test in _tests_of(old).values() if test["scenario"] in ongoing), None)
    is_dead = old["status"] == "dead"
    fields |= {
        "down": down and {"result": down["result"], "xp_share": down["xp_share"]},
        "promoted_in": old["promoted_in"] if old["promoted_in"] in ongoing and not is_dead else None,
        "settled_early": [{"owed": owed} for owed in old.get("taken_early", ())],
    }
    if old.get("joins_after") and not old.get("succeeds"):
        fields["joins_after"] = old["joins_after"]
    if is_dead and (old["items"] or old["owed"]):  # A death by hand hid nothing.
        fields["hidden"] = {}
    return fields


def _tests_of(operative: Fields, *, void_too: bool = False) -> dict[int, Fields]:
    """An old operative's tests, by their entries in the log."""
    void = operative.get("void_outings", ()) if void_too else ()
    tests = (*operative.get("past_outings", ()), operative.get("outing"), *void)
    return {test["entry"]: test for test in tests if test}


def _scenario(step: Step, old: Fields) -> Fields:
    fields = {key: value for key, value in old.items() if key not in ("awards", "stash_finds")}
    held, result = step.play.campaign.get(Scenario, old["id"]), old["result"]
    fields["finished_at"] = result and result["at"]
    if result:
        bonus = result.get("follower_xp")
        if bonus is None:
            bonus = held.result.follower_xp if held and held.result else _work_out_bonus(step, old["id"])
        fields["result"] = {key: value for key, value in result.items() if key != "at"} | {
            "follower_xp": bonus
        }
    if held and held.ended and old["status"] not in ("planned", "running"):
        # Removing an operative took it out of every old scenario, and now leaves the past as it was.
        removed = [key for key in held.deployed or () if key not in step.old]
        if removed and old["deployed"] is not None:
            fields["deployed"] = sorted({*old["deployed"], *removed})
    return fields


def _work_out_bonus(step: Step, scenario: int) -> int:
    """The first release didn't keep the Followers' bonus XP, but each Follower's award shows it."""
    for _, operative in step.list_changed(Operative.tag):
        award = operative.get("award")
        if award and award["scenario"] == scenario and operative["kind"] == "follower":
            return max(int(award["unhurt"]) - FOLLOWER_XP, 0)
    return 0


def _choice(step: Step, old: Fields) -> Fields | None:
    """A choice of scar now puts the question that the fold asks about the same scars."""
    campaign = step.play.campaign
    operative, options = campaign.get(Operative, old["model"]), old["answers"][0]["call"]["options"]
    if operative is None or campaign.get(Choice, old["id"]):
        return None
    put = {choice.subject for choice in campaign.all(Choice) if choice.model == operative.id}
    unput = [question for question in open_recoveries(operative) if question.purpose not in put]
    alike = [question for question in unput if set(options["among"]) <= set(question.options)]
    alike.sort(key=lambda question: question.purpose != f"{SCAR_AFTER}{options.get('after')}")
    if not alike:
        return _word_as_edits(old)
    question = alike[0].but(options=options["among"])
    if question != alike[0]:
        questions = [question if held == alike[0] else held for held in operative.questions]
        step.play.put(operative.but(questions=questions), quietly=True)
    answers = word_recovery(operative, question).answers
    listed = [{"label": label, "call": answer} for label, answer in answers.items()]
    return {**old, "subject": question.purpose, "answers": listed}


def _word_as_edits(old: Fields) -> Fields:
    """A choice of scar that the fold doesn't ask is still owed, so its answers edit the sheet."""
    answers = []
    for answer in old["answers"]:
        options = answer["call"]["options"]
        healing = call("injury heal", name=old["model"], scar=options["scar"], among=options["among"])
        answers.append(answer | {"call": healing})
    return {**old, "subject": "", "answers": answers}


def _keep_unasked_choices(step: Step) -> None:
    """The fold heals an only scar without asking, where a release still waited for the answer."""
    campaign = step.play.campaign
    for choice in campaign.all(Choice):
        old, operative = step.old.get(choice.id), campaign.get(Operative, choice.model)
        is_asked = operative and any(asked.purpose == choice.subject for asked in operative.questions)
        if old and not is_asked:
            step.play.put(choice.but(**_word_as_edits(old.fields)), quietly=True)


def record_events(step: Step) -> None:
    operatives, played = list(step.list_changed(Operative.tag)), list(step.list_changed(Scenario.tag))
    for before, operative in operatives:
        if not before:
            _enlist(step, operative)
    for _, scenario in played:
        _follow_scenario(step, scenario)
    for before, scenario in played:
        _record_investigation(step, before, scenario)
        _keep_recoveries(step, before.get("awards", []), scenario.get("awards", []))
    for before, operative in operatives:
        _record_tests(step, before, operative)
        _record_finds(step, before, operative)
        if before:
            _record_advance(step, before, operative)
    _keep_first_recoveries(step, played)
    _keep_scar_choices(step)
    _book(step)
    _record_succession(step, operatives)
    _carry_stash(step)
    _keep_unasked_choices(step)


def _book(step: Step) -> None:
    """A die that was never rolled heals no scar, and slays nobody."""
    play = step.play
    booking = play.book(
        lambda event, _: HarmlessDice(max if isinstance(event, Casualty) else min), quietly=True
    )
    if astray := next((event for _, event in booking.events if event and _is_astray(step, event)), None):
        play.remove(astray)
        _book(step)


def _is_astray(step: Step, event: Event) -> bool:
    """Whether the fold has an event act on the wrong operative, so that an edit must take its place.

    A Swift Recovery may pass over its patient, and a promotion may fill a place that the release left open.
    """
    if isinstance(event, Succession) and event.slain is None:
        others = (step.old.get(key) for key in event.was.keys() - {event.heir})
        return any(slain and not slain.fields["replaced"] for slain in others)
    return isinstance(event, SwiftRecovery) and event.patient != event.model


def _enlist(step: Step, operative: Fields) -> None:
    """One that was added in order to be tested joins the roster as it was before that test."""
    instead: Fields = {}
    if any(test["result"] != _BY_HAND for test in _tests_of(operative).values()):
        instead = {"status": "ready", "xp": 0, "conditions": [], "fresh_scars": [], "down": None}
    elif "loot" in step.entry.kinds:
        instead = {"items": []}
    step.carry(operative["id"], **instead)
    step.play.close_edit()
    # The fold would give an added Acolyte any place that proves vacant. Here only a Succession fills one.
    arrival = step.play.campaign.get(Edit, step.play.clock - 1)
    if arrival and arrival.verb in ("roster add", "roster muster"):
        step.play.put(arrival.but(verb="roster import"))


def _follow_scenario(step: Step, old: Fields) -> None:
    """Give a scenario its place in the ledger, as it begins, ends or is planned again."""
    play, key = step.play, old["id"]
    held = play.campaign.get(Scenario, key)
    began, ended = (held.began, held.ended) if held else (None, None)
    if old["status"] == "planned":
        for event in play.campaign.ledger.during(held, Event) if held else ():
            if isinstance(event, Ending):
                play.remove(event)
            elif isinstance(event, Casualty):
                refile_test(play, event, event.but(scenario=None))
            else:
                play.put(event.but(scenario=None))
        step.carry(key, began=None, ended=None, started_in_passing=False)
        return
    if began is None:
        # A game that was played off the books began with the first of the tests that it took up.
        taken_up = [
            test.moment
            for before, operative in step.list_changed(Operative.tag)
            for entry, was in _tests_of(before).items()
            if was["scenario"] is None and _tests_of(operative).get(entry, was)["scenario"] == key
            if held is None and (test := _find_test(step, operative["id"], entry))
        ]
        began = min(taken_up, default=play.clock)
    step.carry(key, began=began, started_in_passing=old["status"] == "running" and not old.get("tracked"))
    scenario = play.campaign.get(Scenario, key)
    if scenario and not scenario.is_open and ended is None:
        step.carry(key, ended=play.record(Ending, scenario, **prepare_ending(play)).moment)


def _find_test(step: Step, operative: int, entry: int) -> Casualty | None:
    tests = step.play.campaign.ledger.newest_first(Casualty)
    return next((test for test in tests if (test.model, test.entry) == (operative, entry)), None)


def _record_tests(step: Step, before: Fields, operative: Fields) -> None:
    play = step.play
    old, new = _tests_of(before, void_too=True), _tests_of(operative, void_too=True)
    for entry in old.keys() - new.keys():
        # The first release forgot every test but the last, and the second forgot old ones outside scenarios.
        is_withdrawn = old[entry].get("before") and old[entry]["scenario"]
        if is_withdrawn and (test := _find_test(step, operative["id"], entry)):
            if step.entry.verb.startswith("roster"):  # An edit of Down left the test's result on the sheet.
                refile_test(play, test, test.but(scenario=None))
                continue
            for record in (*list_dice(play, test), test):
                play.remove(record)
    for entry, outing in new.items():
        if outing == old.get(entry) or outing["result"] == _BY_HAND:
            continue
        scenario, rolls = play.campaign.get(Scenario, outing["scenario"]), outing.get("rolls", ())
        kept = [(table, Roll(**roll)) for table, roll in rolls]
        if entry not in old:
            shown = _list_rolls_shown(step, operative["name"])
            _record_test(step, operative["id"], scenario, outing, kept or _keep(shown), shown)
        elif test := _find_test(step, operative["id"], entry):
            if test.scenario != outing["scenario"]:
                refile_test(play, test, moved := scenarios.move(play, test, scenario))
                test = moved
            if kept and rolls != old[entry].get("rolls"):
                _set_decision(step, test.model, test.purpose, rolls=kept)


def _list_rolls_shown(step: Step, name: str | None = None) -> list[Rolled]:
    """The dice of an operative's test on the entry's card. A debrief has a heading over each operative's."""
    rolls, is_theirs = [], True
    for line in step.entry.report.steps:
        if isinstance(line, Heading) and line.text.endswith(" went down"):
            is_theirs = line.text == f"{name} went down"
        elif is_theirs and isinstance(line, Rolled) and line.purpose in (*_TESTS, "XP learnt"):
            rolls.append(line)
    return rolls


def _keep(shown: Sequence[Rolled]) -> Rolls:
    return [(line.purpose, line.roll) for line in shown]


def _record_test(
    step: Step, operative: int, scenario: Scenario | None, old: Fields, rolls: Rolls, shown: Sequence[Rolled]
) -> None:
    play = step.play
    modifier = sum(m.amount for line in shown[:1] for m in line.modifiers if m.reason == "modifier")
    test = play.record(
        Casualty,
        scenario,
        model=operative,
        at=old.get("at", play.now),
        test=old.get("test") or (_TESTS[shown[0].purpose] if shown else "casualty"),
        modifier=old.get("modifier", modifier),
        penalty_on_all_tests=play.house_rule(SCAR_PENALTY) == "all-tests",
        reporter=old.get("reporter"),
        misadventure=not old,
    )
    play.put(test.but(entry=old.get("entry", test.entry)))  # A test that was redone has its first number.
    _set_decision(step, operative, test.purpose, rolls=rolls)


def _set_decision(step: Step, operative: int, purpose: str, **fields: object) -> None:
    play = step.play
    scenario = play.campaign.get(Scenario, int(purpose.rpartition(" ")[2]))
    for event in play.campaign.ledger.since((scenario and scenario.began) or 0):
        if isinstance(event, Decision) and (event.model, event.purpose) == (operative, purpose):
            play.put(event.but(**fields))
            return
    if model := play.campaign.get(Operative, operative):
        play.decide(model, purpose, **fields)


def _record_investigation(step: Step, before: Fields, scenario: Fields) -> None:
    rolled = scenario["leads"]["rolled"]
    if not step.entry.report.title.startswith("Investigation: ") or not rolled:
        return
    if before and before["leads"]["rolled"] == rolled:
        return
    name, text = slug(rolled[-1]["name"]), rolled[-1]["text"]
    named = [o for o in step.play.campaign.all(Operative) if text.startswith(f"{o.name} ")]
    for operative in sorted(named, key=lambda operative: len(operative.name))[-1:]:
        if name == "swift-recovery":
            step.play.record(SwiftRecovery, model=operative.id)
        elif name == "misadventure" and (shown := _list_rolls_shown(step)):
            _record_test(step, operative.id, None, {}, _keep(shown), shown)


def _find_recovery_roll(step: Step, name: str) -> Roll | None:
    rolls = (line for line in step.entry.report.steps if isinstance(line, Rolled))
    return next((line.roll for line in rolls if line.purpose.startswith(f"{name}'s {RECOVERY_TEST} (")), None)


def _keep_recoveries(step: Step, before: list[Fields], awards: list[Fields]) -> None:
    earlier = {award["operative"]: award for award in before}
    for award in awards:
        key, scenario, die = award["operative"], award["scenario"], award["recovery_roll"]
        was, operative = earlier.get(key, {}), step.old.get(key)
        if operative and die and die != was.get("recovery_roll"):
            roll = _find_recovery_roll(step, operative.fields["name"])
            roll = roll if roll and roll.total == die else Roll(die="D6", total=die, faces=(die,))
            _set_decision(step, key, recovery_purpose(scenario), rolls=[(RECOVERY_TEST, roll)])
        if operative and award["chosen_scar"] and award["chosen_scar"] != was.get("chosen_scar"):
            _set_decision(step, key, f"{SCAR_AFTER}{scenario}", pick=award["chosen_scar"])


def _keep_first_recoveries(step: Step, played: Sequence[tuple[Fields, Fields]]) -> None:
    """Read from a debrief of the first release the Recovery dice that it didn't store."""
    for before, scenario in played:
        if scenario["result"] and not (before and before["result"]) and "awards" not in scenario:
            for operative in step.play.campaign.all(Operative):
                if roll := _find_recovery_roll(step, operative.name):
                    purpose = recovery_purpose(scenario["id"])
                    _set_decision(step, operative.id, purpose, rolls=[(RECOVERY_TEST, roll)])


def _keep_scar_choices(step: Step) -> None:
    """Where no award kept it, a choice that went with one of its scars was answered with that scar."""
    campaign, report = step.play.campaign, step.entry.report
    said = {f"{report.title}.", *(line.text for line in report.steps if isinstance(line, Fact))}
    unread = (event for event in campaign.ledger.since(UNUSED) if isinstance(event, Decision))
    kept = {(pick.model, pick.purpose) for pick in unread if pick.pick and pick.entry == step.play.number}
    for key in sorted(step.before.keys() - step.old.keys()):
        choice = campaign.get(Choice, key)
        before = choice and choice.subject and step.before.get(choice.model)
        if not choice or not before or (choice.model, choice.subject) in kept or choice.model not in step.old:
            continue
        after = step.old[choice.model].fields
        lost = set(before.fields["conditions"]) - set(after["conditions"])
        for scar in (answer.call.options["scar"] for answer in choice.answers):
            # A test that followed the choice may have brought the same scar back.
            if scar in lost or f"{after['name']} recovers from {scar}." in said:
                _set_decision(step, choice.model, choice.subject, pick=scar)
                break


def _record_finds(step: Step, before: Fields, operative: Fields) -> None:
    play, title = step.play, step.entry.report.title
    if operative["items"] and title == f"{operative['name']} finds: {operative['items'][-1]['name']}":
        if operative["items"] != before.get("items"):
            play.record(
                Find, running(play.campaign), model=operative["id"], item=operative["items"][-1]["name"]
            )
        return
    for scenario in filter(None, (play.campaign.get(Scenario, key) for key in step.entry.subjects)):
        for event in play.campaign.ledger.since(scenario.ended + 1) if scenario.ended else ():
            is_theirs = isinstance(event, Find) and event.model == operative["id"]
            if is_theirs and title == f"{getattr(event, 'item', '')} was found in {scenario.name}":
                scenarios.move(play, event, scenario)
                return


def _record_advance(step: Step, before: Fields, operative: Fields) -> None:
    gainer, _, gained = step.entry.report.title.partition(f"{operative['name']} gains: ")
    settled = [owed for owed in before["owed"] if before["owed"].count(owed) > operative["owed"].count(owed)]
    if gained and settled and not gainer:
        step.play.record(Advance, model=operative["id"], settled=Settled(owed=settled[0], gained=gained))


def _record_succession(step: Step, operatives: Sequence[tuple[Fields, Fields]]) -> None:
    """Only the second release's promotions dated from the fall."""
    play, title = step.play, step.entry.report.title
    filled = [new["id"] for old, new in operatives if old and new["replaced"] and not old["replaced"]]
    slain = play.campaign.get(Operative, filled[0]) if filled else None
    for before, old in operatives:
        heir = play.campaign.get(Operative, old["id"])
        is_promoted = title.startswith(
            (f"{old['name']} is now an Acolyte", f"{old['name']} becomes an Acolyte")
        )
        if heir and is_promoted and old.get("succeeds"):
            record_succession(play, slain, heir)
        elif heir and (is_promoted or (slain and not before)):
            during = running(play.campaign) if is_promoted else None
            play.record(
                Succession,
                during,
                heir=heir.id,
                slain=slain and slain.id,
                newcomer=None if is_promoted else heir,
            )


def _carry_stash(step: Step) -> None:
    """The retinue's record may have another id than it had, so the replay can't tell that it changed."""
    play = step.play
    if retinue(play.campaign).id in play.written:
        _book(step)
        old = next((record.fields for record in step.old.values() if record.tag == Retinue.tag), {})
        play.put(retinue(play.campaign).but(stash=old.get("stash", ())), quietly=True)


TRANSLATION = Translation(today=today, record_events=record_events)
