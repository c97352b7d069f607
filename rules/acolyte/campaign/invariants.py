"""What must always be true of a campaign's adventures."""

from collections import Counter
from collections.abc import Iterator

from rules.acolyte.campaign.adventure.chapters import finale_of, scenarios_during
from rules.acolyte.campaign.adventure.state import MAX_CHAPTERS, Adventure, PreparedChapter
from rules.acolyte.scenario.state import Scenario
from rules.campaign import Campaign
from rules.names import fold


def adventure_violations(campaign: Campaign) -> Iterator[str]:
    """These messages reach any player who tries an undo, so none names a prepared chapter."""
    adventures = campaign.all(Adventure)
    known = {adventure.id for adventure in adventures}
    names = Counter(fold(adventure.name) for adventure in adventures)
    for adventure in adventures:
        if adventure.status == "running" and adventure is not adventures[-1]:
            yield f"{adventure.name} is under way, though {adventures[-1].name} came after it"
        if names[fold(adventure.name)] > 1:
            yield f"two adventures are called {adventure.name}"
        if adventure.length is not None and not 1 <= adventure.length <= MAX_CHAPTERS:
            yield f"{adventure.name} has an impossible number of chapters"
        finale = finale_of(campaign, adventure)
        for scenario in scenarios_during(campaign, adventure):
            if scenario.result and scenario.result.final != (scenario is finale):
                yield f"the +1 to Recovery after {adventure.name} isn't with its last chapter"
    for scenario in campaign.all(Scenario):
        if scenario.adventure is not None and scenario.adventure not in known:
            yield f"{scenario.name} is a chapter of an adventure that doesn't exist"
    for chapter in campaign.all(PreparedChapter):
        if chapter.adventure not in known:
            yield "a chapter is prepared for an adventure that doesn't exist"
        if not chapter.title or chapter.number < 1:
            yield "a prepared chapter has no title, or an impossible number"
