"""The fields that today's records take from a league's old ones."""

from bot.upgrade.step import Fields, Old, Step
from rules.battle_companies.campaign.season.state import Round
from rules.battle_companies.injury.fold import HEALING
from rules.battle_companies.roster.company import Company, Recruitment, Reinforcement
from rules.battle_companies.roster.model import TO_ANSWER, Fighter, Owed
from rules.battle_companies.scenario.attendance import JOINED_LATE
from rules.battle_companies.scenario.state import Scenario
from rules.records import Choice

_BOUNTY = "battle-companies.bounty"
_TOPICS = {"scratch": TO_ANSWER, "heal": HEALING}  # how the purpose of each one's question starts


def list_outings(fighter: Fields) -> list[Fields]:
    """The oldest first. The first release kept only the last two."""
    outings = (*fighter.get("earlier_outings", ()), fighter.get("last_outing"), fighter.get("outing"))
    return list(filter(None, outings))


def today(step: Step, old: Old) -> Fields | None:
    match old.tag:
        case Fighter.tag:
            return _fighter(step, old.fields)
        case Company.tag:
            return _company(step, old.fields)
        case Scenario.tag:
            return _scenario(step, old.fields)
        case Choice.tag:
            return _choice(step, old.fields)
        case Round.tag:
            held = step.play.campaign.get(Round, old.fields["id"])
            return old.fields | {"opened_at": held.opened_at if held else step.entry.at}
    return None if old.tag == _BOUNTY else old.fields


def _fighter(step: Step, old: Fields) -> Fields:
    fields = {key: value for key, value in old.items() if key in Fighter.model_fields}
    for outing in list_outings(old):
        if outing.get("absent") == JOINED_LATE:
            fields["joined_during"] = outing["scenario"]
    if held := step.play.campaign.get(Fighter, old["id"]):
        fields["owed"] = _keep_keys(held, [Owed(**owed) for owed in old.get("owed", ())])
        # A model that was edited to dead kept its wargear in view, and mustn't get it twice if it lives.
        if held.status == old.get("status") == "dead":
            fields["hidden"] = {key: value for key, value in held.hidden.items() if not old.get(key)}
            if not old.get("items"):  # What was bought for it after its death is dormant, and has no trace.
                fields["purchases"] = held.purchases
    return fields


def _keep_keys(held: Fighter, owed: list[Owed]) -> list[Owed]:
    """Whatever the fold agrees that a model is owed stays as the fold has it, under the key of its dice."""
    kept = []
    for due in held.owed:
        if (unkeyed := due.but(key="")) in owed:
            owed.remove(unkeyed)
            kept.append(due)
    return [*kept, *owed]


def _company(step: Step, old: Fields) -> Fields:
    held = step.play.campaign.get(Company, old["id"])
    known: list[Reinforcement | Recruitment] = [*held.open_rolls, *held.recruitments] if held else []
    moments = {roll.entry: roll.moment for roll in known}
    issued = {roll.joined: roll.issued for roll in held.recruitments} if held else {}

    def placed(roll: Fields) -> Fields:
        """The ledger's order says whether a game has been played since a roll."""
        moment = moments.get(roll["entry"], 0 if roll.get("final") else step.play.campaign.next_id)
        return {key: value for key, value in roll.items() if key not in ("final", "played")} | {
            "moment": moment
        }

    rolls = filter(None, (*old.get("earlier_reinforcements", ()), old.get("reinforcement")))
    return {key: value for key, value in old.items() if key in Company.model_fields} | {
        "open_rolls": [placed(roll) for roll in rolls],
        "recruitments": [
            placed(roll)
            | {"issued": issued.get(joined := tuple(roll.get("joined", ()))) or _list_items(step, joined)}
            for roll in old.get("recruitments", ())
        ],
    }


def _list_items(step: Step, models: tuple[int, ...]) -> list[str]:
    sheets = (step.old[key].fields for key in models if key in step.old)
    return [item["name"] for sheet in sheets for item in sheet.get("items", ())]


def _scenario(step: Step, old: Fields) -> Fields:
    """A company's rating is now worked out, and the first release forgot whose side a removed one had."""
    held = step.play.campaign.get(Scenario, old["id"])
    sides = []
    for place, side in enumerate(old["sides"]):
        if held and not side.get("company"):
            side = side | {"former_company": side.get("former_company") or held.sides[place].played_by}
        sides.append(side | {"rating": None} if side.get("company") or side.get("former_company") else side)
    return {key: value for key, value in old.items() if key != "started_by"} | {"sides": sides}


def _choice(step: Step, old: Fields) -> Fields:
    """Posted buttons name a choice by its id, so it keeps that, and puts the fold's like question."""
    play = step.play
    hero = play.campaign.get(Fighter, old["model"])
    taken = {
        each.subject
        for each in play.campaign.all(Choice)
        if each.model == old["model"] and each.id != old["id"]
    }
    wounds = [answer["call"]["options"].get("wound") for answer in old["answers"]]
    for question in hero.questions if hero and old["topic"] in _TOPICS else ():
        is_alike = question.purpose.startswith(_TOPICS[old["topic"]]) and question.purpose not in taken
        worded = play.game.word(play, hero, question) if is_alike else None
        if worded and wounds == [call.options.get("wound") for call in worded.answers.values()]:
            calls = worded.answers.values()
            answers = [answer | {"call": call} for answer, call in zip(old["answers"], calls, strict=True)]
            return old | {"subject": question.purpose, "answers": answers}
    return old


def record_bounties(step: Step) -> None:
    """A stake is now a figure on the Hero's sheet, which is edited together with the Influence for it."""
    for before, stake in step.list_changed(_BOUNTY):
        if not before and (hero := step.play.campaign.get(Fighter, stake["hero"])):
            step.play.about(hero)
            step.play.put(hero.but(bounty=hero.bounty + stake["amount"]), quietly=True)
            for _, company in step.list_changed(Company.tag):
                step.carry(company["id"])
