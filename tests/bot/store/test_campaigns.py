from bot.store.campaigns import Cache
from rules.games import GAMES
from rules.perform import blank_campaign


def test_a_campaign_that_is_pushed_out_is_served_only_while_something_still_uses_it():
    cache, first = Cache(most_records=1), blank_campaign(GAMES["acolyte"], 1)
    cache.put(1, first)
    cache.put(2, blank_campaign(GAMES["acolyte"], 2))
    assert cache.get(1, entries=0) is first
    assert cache.get(1, entries=1) is None
    del first
    assert cache.get(1, entries=0) is None


def test_a_forgotten_campaign_is_never_served():
    cache, campaign = Cache(), blank_campaign(GAMES["acolyte"], 1)
    cache.put(1, campaign)
    cache.forget(1)
    assert cache.get(1, entries=0) is None
