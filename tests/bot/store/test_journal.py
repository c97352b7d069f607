"""The SQL journal, held to the list that the rules' tests use in its place."""

from random import Random

import pytest

from bot.store import journal
from bot.store.store import Store
from bot.store.writes import Cause, Writes
from rules.controls import call
from rules.journal import KINDS, History, Query
from rules.perform import perform, query_for
from rules.refusal import Refusal
from tests.support import random_acolyte, random_league
from tests.support.sweeps import seeds
from tests.support.tabletop import ACTORS, Tabletop

STEPS = {"acolyte": random_acolyte.step, "battle-companies": random_league.step}


@pytest.fixture
async def store(database_url):
    opened = Store(database_url)
    await opened.open()
    yield opened
    await opened.close()


def played(game, seed):
    table, random = Tabletop(game, seed), Random(seed)
    table.do("campaign start", game=game)
    for _ in range(150):
        STEPS[game](table, random)
        if random.random() < 0.15:
            outcome_of_undo(table, random.randint(1, table.campaign.entries), "gm", keep=True)
    return table


def outcome_of_undo(table, number, by, history=None, keep=False):
    undo = call("undo", entry=number)
    try:
        if keep:
            return table.perform(undo, by)
        return perform(table.campaign, undo, ACTORS[by], table.dice, table.now, history)
    except Refusal as refusal:
        return refusal.message


async def save(store, campaign_id, table):
    writes = Writes()
    for entry in table.journal:
        writes.add(
            7, campaign_id, table.campaign, entry, {}, Cause(campaign_id * 10**6 + entry.number, None, 8, "")
        )
    async with store.database.writing([7]) as connection:
        await writes.send(connection, due=0)


def random_query(table, random):
    def maybe(value):
        return random.choice([None, value])

    number = random.randint(1, table.campaign.entries + 1)
    if random.random() < 0.4:
        undo = call("undo", entry=maybe(number))
        return query_for(table.campaign, undo, random.choice(list(ACTORS.values())), table.now)
    subjects = random.choice(table.journal).subjects[: random.randint(0, 2)]
    return Query(
        number=number if random.random() < 0.1 else None,
        subjects=subjects,
        kind=random.choice([None, maybe(random.choice(KINDS))]),
        upto=maybe(number),
        offset=random.choice([0, 0, 1, 8]),
        limit=maybe(random.choice([1, 7, 8, 14, 50])),
        most_steps=maybe(2),
        changes_to=maybe(subjects),
    )


@pytest.mark.slow
@pytest.mark.parametrize("game", STEPS)
async def test_the_sql_journal_and_the_tests_double_give_the_same_answers(store, game, monkeypatch):
    monkeypatch.setattr(journal, "_BATCH", 7)
    table, random = played(game, seed=1), Random(1)
    await save(store, 1, table)
    await save(store, 2, played(game, seed=2))  # which no answer may draw on
    filled, tries = 0, seeds(200, quick=50)
    async with store.database.reading() as connection:
        for _ in tries:
            query = random_query(table, random)
            found = await journal.find(connection, 1, query)
            assert found == table.find(query), query
            filled += bool(found.entries)
    assert filled > 0.4 * len(tries)


@pytest.mark.slow
@pytest.mark.parametrize("game", STEPS)
def test_an_undo_decides_the_same_from_what_is_loaded_as_from_the_whole_journal(game):
    table = played(game, seed=3)
    undone = {entry.undoes for entry in table.journal}
    standing = [entry for entry in table.journal if entry.number not in undone and not entry.undoes]
    for place, entry in enumerate(standing):
        if entry.undoable:
            since = standing[place:]
            whole = History(tuple(reversed(since)), sum(each.undoable for each in since))
            loaded = table.find(
                query_for(table.campaign, call("undo", entry=entry.number), ACTORS["gm"], table.now)
            )
            outcomes = [outcome_of_undo(table, entry.number, "gm", history) for history in (loaded, whole)]
            assert outcomes[0] == outcomes[1]


async def test_an_undo_loads_no_later_entry_without_the_right_and_none_past_the_first_in_its_way(store):
    table = Tabletop("acolyte")
    table.add("Vex", "follower", by="ann")
    for _ in range(29):
        table.do("casualty", by="ann", name="Vex", dice="6")
    await save(store, 1, table)
    async with store.database.reading() as connection:
        for by, numbers in (("bob", [2]), ("ann", [30, 2])):
            query = query_for(table.campaign, call("undo", entry=2), ACTORS[by], table.now)
            assert [entry.number for entry in (await journal.find(connection, 1, query)).entries] == numbers


async def test_the_log_of_a_large_import_loads_what_it_shows_and_offers_the_rest(store):
    table = Tabletop("acolyte")
    rows = [(number + 2, [f"Model {number}", "follower"]) for number in range(300)]
    table.do("roster import", header=["name", "kind"], rows=rows)
    await save(store, 1, table)
    async with store.database.reading() as connection:
        query = query_for(table.campaign, call("log"), ACTORS["ann"], table.now)
        (entry,) = (await journal.find(connection, 1, query)).entries
    assert (len(entry.report.steps), entry.changes) == (201, ())
    assert "And more" in table.do("log")
    assert "Model 299" in table.press("All of 1")
