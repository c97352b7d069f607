"""ACOLYTE's scenarios and events in words, for the recap, the memorial and the chronicle."""

from collections.abc import Iterator

from rules.acolyte.book import CONDITIONS, TABLES
from rules.acolyte.campaign.adventure.chapters import chapters_of, describe_progress
from rules.acolyte.campaign.adventure.state import Adventure
from rules.acolyte.events import Advance, Award, Casualty, Ending, Find, Succession, SwiftRecovery
from rules.acolyte.injury.charts import SLAIN
from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.state import Scenario
from rules.campaign import Campaign
from rules.ledger import Event
from rules.names import counted, listed
from rules.records import Homebrew
from rules.story import Narrator, Part, Summary, describe_promotion

_FATES = {
    SLAIN.name: "was slain",
    "Full Recovery": "went down but made a Full Recovery",
    "Lesson Learnt": "went down and came back with a Lesson Learnt",
    "Cerebral Affliction": "suffered a Cerebral Affliction",
    **{name: f"suffered {name}" for name in CONDITIONS},
}


def tell(campaign: Campaign, event: Event) -> Iterator[Part]:
    scenario, promotion = campaign.get(Scenario, event.scenario), (describe_promotion("acolyte"),)
    match event:
        case Casualty(result=result) if result:
            fatal = result == SLAIN.name
            faction = _faction_title(campaign, scenario) if fatal and scenario else ""
            yield Part(
                event.model,
                event.scenario,
                fate=_FATES[result] + (" in a Misadventure" if event.misadventure else ""),
                fatal=fatal,
                unharmed=result in ("Full Recovery", "Lesson Learnt"),
                foe=faction and f"the {faction}",
            )
            if event.promoted:
                yield Part(event.promoted, None, gains=promotion)
        case SwiftRecovery(patient=int(patient), healed=scar) if scar:
            yield Part(patient, None, gains=(f"recovered from {scar}",))
        case Find(dormant=False):
            yield Part(event.model, event.scenario, finds=(event.item,))
        case Advance() if _has_taken_effect(campaign, event):
            yield Part(event.model, None, gains=(f"gained {event.settled.gained}",))
        case Succession(promoted=True):
            yield Part(event.heir, None, gains=promotion)
        case Ending() if scenario:
            slayers = [kill.operative for kill in scenario.totals.kills] if scenario.totals else []
            for award in event.awards:
                yield Part(
                    award.operative,
                    scenario.id,
                    sat_out=not award.played,
                    fate="went down" if award.down and award.down.result not in _FATES else "",
                    gains=_list_gains(award),
                    kills=slayers.count(award.operative),
                    xp=award.xp,
                )


def _has_taken_effect(campaign: Campaign, advance: Advance) -> bool:
    """One that was set aside takes effect when it is next earned."""
    operative = campaign.get(Operative, advance.model)
    return not advance.unused or (operative is not None and advance.settled not in operative.settled_early)


def _list_gains(award: Award) -> tuple[str, ...]:
    gains = [f"recovered from {award.healed}"] if award.healed else []
    if award.level > award.level_before:
        gains.append(f"reached level {award.level}")
    if award.promoted:
        gains.append(describe_promotion("acolyte"))
    return tuple(gains)


def summarise(campaign: Campaign, scenario: Scenario) -> Summary:
    result, faction = scenario.result, _faction_title(campaign, scenario)
    against = f" against the {faction}" if faction else ""
    if result is None:
        state = "It ended with no debrief" if scenario.status == "closed" else f"It is {scenario.status}"
        return Summary(f"{state}{f',{against}' if against else ''}.", prologue=scenario.read_out)
    text = f"The retinue scored {result.vp} VP{against}, and slew {result.slain_dv} DV of the enemy."
    return Summary(text, scenario.finished_at, scenario.read_out)


def list_places(campaign: Campaign) -> dict[int, str]:
    return {
        chapter.id: f"Chapter {number} of {adventure.name}"
        for adventure in campaign.all(Adventure)
        for number, chapter in enumerate(chapters_of(campaign, adventure), 1)
    }


def _faction_title(campaign: Campaign, scenario: Scenario) -> str:
    tables = TABLES | {held.table.key: held.table for held in campaign.all(Homebrew)}
    return tables[scenario.faction].title if scenario.faction in tables else ""


def list_loose_ends(campaign: Campaign) -> list[str]:
    chapters = list_places(campaign)  # The line on the adventure's progress names an open one.
    unfinished = [each for each in campaign.all(Scenario) if each.is_open and each.id not in chapters]
    lines = [f"{each.name} is {each.status}." for each in unfinished]
    for operative in campaign.all(Operative):
        if operative.is_vacancy:
            lines.append(f"Nobody has taken {operative.name}'s place yet.")
        elif operative.owed and operative.status != "dead":
            lines.append(f"{operative.name} is owed: {listed(operative.owed)}.")
    return lines


def list_progress(campaign: Campaign) -> list[str]:
    line = describe_progress(campaign)
    return [line] if line else []


NARRATOR: Narrator[Operative] = Narrator(
    tell=tell,
    concerns=lambda scenario, operative: True,
    summarise=summarise,
    places=list_places,
    progress=list_progress,
    loose_ends=list_loose_ends,
    describe_kills=lambda kills: f"slew {counted(kills, 'enemy', 'enemies')}",
    senior_kind="acolyte",
)
