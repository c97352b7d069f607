"""Whatever the rules store of a player, in any field of either game, the pseudonym must find it."""

from dataclasses import replace
from random import Random

import pytest

from bot.store.pseudonym import Pseudonym
from rules.journal import Entry
from tests.support import random_acolyte, random_league
from tests.support.tabletop import ACTORS, Tabletop

NAME = 'Zoë "Q" Quillfeather'


@pytest.mark.parametrize("by", ["gm", "ann"])
@pytest.mark.parametrize(
    ("game", "step"), [("acolyte", random_acolyte.step), ("battle-companies", random_league.step)]
)
def test_no_trace_of_a_player_is_left_after_random_play(game, step, by, monkeypatch):
    monkeypatch.setitem(ACTORS, by, replace(ACTORS[by], name=NAME))
    tabletop, rng = Tabletop(game), Random(1)
    tabletop.add("Vex", "follower" if game == "acolyte" else "hero", by=by)
    tabletop.add("Mara", "follower" if game == "acolyte" else "hero", by=by)
    tabletop.do("undo")
    for _ in range(300):
        step(tabletop, rng)

    pseudonym = Pseudonym(ACTORS[by].id, tabletop.campaign.players)
    rewritten = 0
    for kept in (*tabletop.journal, *tabletop.campaign):
        stored = kept.model_dump_json(exclude_defaults=isinstance(kept, Entry))
        left = pseudonym.rewrite(stored) or stored
        rewritten += left != stored
        assert str(ACTORS[by].id) not in left
        assert "Quillfeather" not in left
        type(kept).model_validate_json(left)
    assert rewritten > 2


def test_a_name_is_replaced_only_where_the_bot_wrote_it():
    pseudonym = Pseudonym(10**17, {1: "Former player 1"})
    pseudonym.learn_name("dead")
    record = {"status": "dead", "name": "dead's Company", "notes": "undead's Company", "xp": 10**17 + 1}
    assert pseudonym.replace_in(record) == record | {"name": "Former player 2's Company"}


def test_a_player_whose_name_ends_with_the_leavers_keeps_theirs():
    pseudonym = Pseudonym(10**17, {10**17: "Ann", 10**17 + 1: "Mary Ann"})
    pseudonym.learn_name("Ann")
    assert (
        pseudonym.replace_in("Ann asks to call off Mary Ann's Company v Ann's Company")
        == "Former player 1 asks to call off Mary Ann's Company v Former player 1's Company"
    )
