"""Shots and fights in a running scenario, with their dice written out.

Vex is Ann's: Hit 4+, Save 5+ and 8 Wounds. Ishka is Bob's: Hit 3+, Save 5+ and 8 Wounds. The enemy are #1
Heretic Astartes, #2 Cult Leader, #3 Abomination and four Cultist Fighters (Hit 4+, Save 5+, 7 Wounds), of
whom #4 has an Autogun (4 dice of 2/3) and a Gun butt (3 dice of 2/3).
"""

import pytest

from rules.acolyte.combat.figures import OwnWeapon
from rules.acolyte.combat.weapons import Weapon
from rules.acolyte.scenario.counts import Battle
from rules.attacks import list_open
from rules.perform import suggest
from rules.records import Attack
from rules.refusal import FormNeeded, Refusal
from rules.report import Rolled
from tests.support.battles import card_text, labels, scenario_of
from tests.support.phone import labels_on, lines_on
from tests.support.tabletop import ACTORS, button


@pytest.fixture
def table(battle):
    battle.do("use stand-ins", by="ann")
    for name in ("Vex", "Ishka", "Hob"):
        edit(battle, name, save="5", items="Lasgun; Chainsword")
    change(battle, god="Khorne")
    return battle


def edit(table, name, **fields):
    for field, value in fields.items():
        table.do("roster edit", name=name, field=field, value=value)


def invent(table, *rules, melee=False, **figures):
    """Give Vex a Relic of 4 dice and Dmg 2/3, with these rules."""
    weapon = Weapon(
        name="Relic", melee=melee, rules=rules, **{"atk": 4, "damage": 2, "critical_damage": 3} | figures
    )
    own = OwnWeapon(id=table.campaign.next_id, name="Relic", profiles=[weapon])
    table.campaign = table.campaign.with_record(own)
    edit(table, "Vex", items="Relic")


def change(table, **fields):
    table.campaign = table.campaign.with_record(scenario_of(table).but(**fields))


def stands(table):
    return Battle.of(table.play(), scenario_of(table))


def lost(table, who):
    key = ("enemy", who) if isinstance(who, int) else ("operative", table[who].id)
    return stands(table).fighters[key].lost


def shoot(table, dice, name="Vex", target="4", by="ann", **options):
    return table.do("shoot", by=by, name=name, target=target, dice=dice, **options)


def fight(table, dice, name="Vex", target="4", by="ann", **options):
    return table.do("fight", by=by, name=name, target=target, dice=dice, **options)


def open_form(table, label, source=None, by="ann"):
    with pytest.raises(FormNeeded) as needed:
        table.press(label, source, by)
    return needed.value.form


def send(table, form, dice=None, by="ann", **picked):
    """Send a form with the picks whose labels hold these words, and otherwise as it opened."""
    answers = {"dice": dice}
    for blank in (blank for blank in form.blanks if blank.picks):
        words = picked.get(blank.option, ())
        values = [
            next(pick.value for pick in blank.picks if word in pick.label)
            for word in ([words] if isinstance(words, str) else words)
        ] or [pick.value for pick in blank.picks if pick.selected]
        answers[blank.option] = values if blank.many else next(iter(values), None)
    return table.perform(form.answered(answers), by)


def form_of(table, verb, by="ann"):
    with pytest.raises(FormNeeded) as needed:
        table.do(verb.lower(), by=by, scenario=scenario_of(table).id)
    return needed.value.form


def by_form(table, verb, dice, **picked):
    return send(table, form_of(table, verb), dice, **picked)


def test_a_shot_leads_with_its_outcome_and_reaches_the_tracker(table):
    assert shoot(table, "6 4 4 1  5 2 2").splitlines()[:6] == [
        "Vex shoots #4 Cultist Fighter: 5 damage",
        "#4 Cultist Fighter: loses 5: 2/7, injured",
        "🎲 Vex on 4+, 4D6: 6, 4, 4, 1 (entered) → 1 critical and 2 normal hits",
        "🎲 #4 Cultist Fighter's defence, 3D6: 5, 2, 2 (entered) → 1 normal save on 5+",
        "Unblocked: 1 critical and 1 normal hit, 5 damage",
        "Lasgun: Atk 4, Dmg 2/3",
    ]
    assert "Kill Team's figures" in card_text(table.report)
    assert lost(table, 4) == 5
    table.press("Undo", by="ann")
    assert lost(table, 4) == 0
    assert not table.campaign.all(Attack)


def test_a_kill_gives_its_dv_and_its_credit(table):
    assert "Vex slays #2 Cult Leader" in shoot(table, "6+6+4+1 1+1+1", target="cult leader")
    assert (stands(table).slain_dv, stands(table).slayers) == (2, {2: table["Vex"].id})
    assert "is slain, so nothing was rolled" in table.refused("shoot", name="Vex", target="2").message
    shoot(table, "4 1 1 1 1 1 1")
    assert 4 not in stands(table).slayers


@pytest.mark.parametrize(
    ("rules", "options", "dice", "damage"),
    [
        ([], {}, "6 4 1 1  5 5 1", 2),  # Two normal saves block the critical, which is worth more.
        ([], {}, "6 4 4 1  5 5 1", 3),  # Here they block the two normal hits.
        ([], {}, "6 6 1 1  6 1 1", 3),
        ([], {"cover": True}, "4 4 1 1  1 1", 2),
        ([], {"obscured": True}, "6 6 4 1  1 1 1", 4),
        ([], {"modifier": 5}, "1 1 2 5  1 1 1", 4),  # A 1 always fails, and only a 6 is critical.
        ([], {"modifier": -5}, "5 5 5 6  1 1 1", 3),
        (["Accurate 1"], {}, "1 1 1  1 1 1", 2),
        (["Accurate 1", "Accurate 1"], {}, "1 1  1 1 1", 4),
        (["Accurate 1", "Rending"], {}, "6 1 1  1 1 1", 5),
        (["Balanced"], {}, "1 1 1 1  6  1 1 1", 3),
        (["Ceaseless"], {}, "1 2 2 4  4 4  1 1 1", 6),
        (["Relentless"], {}, "1 2 3 4  4 4 1  1 1 1", 6),
        (["Relentless", "Balanced"], {}, "1 4 4 4  1  1 1 1", 6),
        (["Devastating 3"], {}, "6 1 1 1  6 1 1", 3),
        (["Devastating 3"], {"obscured": True}, "6 6 1 1  1 1 1", 2),
        (["Lethal 5+"], {}, "5 4 1 1  1 1 1", 5),
        (["Lethal 5+"], {"modifier": -2}, "5 6 1 1  1 1 1", 3),
        (["Piercing 1"], {}, "4 4 4 1  5 5", 2),
        (["Piercing 2"], {"cover": True}, "4 4 1 1", 2),
        (["Piercing Crits 1"], {}, "4 1 1 1  1 1 5", 0),
        (["Piercing Crits 1"], {}, "6 1 1 1  1 5", 3),
        (["Punishing"], {}, "6 1 1 1  1 1 1", 5),
        (["Rending"], {}, "6 4 1 1  1 1 1", 6),
        (["Saturate"], {"cover": True}, "4 1 1 1  1 1 1", 2),
        (["Severe", "Rending", "Punishing", "Piercing Crits 1"], {}, "4 4 1 1  1 1", 5),
    ],
)
def test_a_shots_rules(table, rules, options, dice, damage):
    invent(table, *rules)
    shoot(table, dice, **options)
    assert lost(table, 4) == damage


@pytest.mark.parametrize(
    ("figures", "sheet", "wounds", "needs"),
    [
        ({"hit_modifier": 1}, {}, 0, 3),
        ({"hit_modifier": -1}, {}, 0, 5),
        ({"fixed_hit": 2}, {"conditions": "Slow Reaction"}, 0, 2),
        ({"fixed_hit": 2}, {}, 5, 3),
        ({}, {}, 4, 4),  # At exactly half it isn't injured.
        ({}, {}, 5, 5),
        ({}, {"conditions": "Micro-motorics Disruption"}, 0, 5),
        ({}, {"conditions": "Micro-motorics Disruption"}, 5, 5),
        ({}, {"conditions": "Slow Reaction"}, 5, 6),
    ],
)
def test_what_a_die_needs(table, figures, sheet, wounds, needs):
    invent(table, **figures)
    edit(table, "Vex", **sheet)
    if wounds:
        table.do("damage", name="Vex", amount=wounds)
    assert f"Vex on {needs}+" in shoot(table, "1 1 1 1")


def test_rules_that_need_the_board_or_that_the_bot_lacks_are_named(table):
    invent(table, 'Range 8"', "Heavy", "Silent", "Seek Light", "Poison", '2" Devastating 1')
    edit(table, "Vex", items="Relic; Camo cloak", honours="Sharpshooter")
    change(table, environment="Low Light")
    left = next(line for line in shoot(table, "1 1 1 1").splitlines() if line.startswith("Left to you"))
    for rule in (
        "Range",
        "Heavy",
        "Silent",
        "Seek",
        "Poison",
        "Devastating",
        "Camo",
        "Sharpshooter",
        "Low Light",
    ):
        assert rule in left


def test_hot_burns_its_bearer_below_its_hit(table):
    invent(table, "Hot")
    shoot(table, "1 1 1 1  4")
    assert lost(table, "Vex") == 0
    shoot(table, "1 1 1 1  3")
    assert lost(table, "Vex") == 6


def test_a_6_is_safe_from_hot_however_bad_the_hit(table):
    invent(table, "Hot")
    edit(table, "Vex", hit="6")
    table.do("damage", name="Vex", amount=5)
    shoot(table, "1 1 1 1  6")
    assert lost(table, "Vex") == 5


def test_stun_stays_on_the_tracker(table):
    invent(table, "Stun")
    assert "1 APL less" not in shoot(table, "4 1 1 1  1 1 1")
    assert "1 APL less" in shoot(table, "6 1 1 1  6 1 1")
    assert [effect.target for effect in scenario_of(table).effects] == ["enemy 4"]


def test_limited_warns_once_it_is_used_up(table):
    invent(table, "Limited 1")
    assert "used it up" not in shoot(table, "1 1 1 1")
    assert "used it up" in shoot(table, "1 1 1 1")


def test_a_grenade_is_used_up_once_for_its_whole_blast(table):
    edit(table, "Vex", items="Lasgun; Frag grenade; Frag grenade")
    shoot(table, "4 4 1 1  1 1 1", weapon="frag grenade", cover=True)
    text = send(table, open_form(table, "another target"), "6 1 1 1  1 1 1", defender="#5")
    assert "Saturate denies cover" in text
    assert (lost(table, 4), lost(table, 5)) == (4, 4)
    assert [item.name for item in table["Vex"].items] == ["Lasgun", "Frag grenade"]


def test_a_torrent_rolls_hot_once_and_is_not_hampered_by_it(table):
    invent(table, "Hot", 'Torrent 2"')
    shoot(table, "1 1 1 1  3")
    send(table, open_form(table, "another target"), "4 1 1 1  1 1 1", defender="#5")
    assert (lost(table, "Vex"), lost(table, 5)) == (6, 2)


def test_a_sandstorm_hampers_every_shot_of_a_torrent(table):
    change(table, environment="Sandstorm")
    invent(table, 'Torrent 2"')
    by_form(table, "Shoot", "1 1 1 1", attacker="Vex", defender="#4", ticks=["Sandstorm"])
    assert "Vex on 5+" in send(table, open_form(table, "another target"), "1 1 1 1", defender="#5")


def test_acid_rain_takes_a_defence_die(table):
    change(table, environment="Acid Rain")
    shoot(table, "4 4 4 1  5 5")
    assert lost(table, 4) == 2


@pytest.mark.parametrize("environment", ["Low Light", "Sandstorm", "Subsidence"])
def test_what_needs_the_board_is_a_tick(table, environment):
    change(table, environment=environment)
    text = by_form(
        table, "Shoot", "4 4 5 1  1 1 1", attacker="Vex: Lasgun", defender="#4", ticks=[environment]
    )
    assert lost(table, 4) == 2
    assert "Left to you" not in text


def test_the_exemplars_forcefield_ignores_piercing(table):
    change(table, rules=["Exemplar: it has a forcefield"])
    invent(table, "Piercing 2")
    assert "forcefield" in shoot(table, "4 4 4 4  4 4 4", target="1")
    assert lost(table, 1) == 2
    assert "forcefield" not in shoot(table, "4 1 1 1  3 1 1", target="1", weapon="Lasgun")


def test_overheat_makes_one_weapon_hot(table):
    table.dice.picks.extend([0, 0])
    assert "Lasgun" in table.do("scenario event", dice="8")
    shoot(table, "1 1 1 1  2")
    shoot(table, "1 1 1 1", name="Hob")
    assert lost(table, "Vex") == 4


def test_collapse_shoots_each_who_is_picked(table):
    table.do("scenario event", dice="6")
    send(table, open_form(table, "under it"), "6 2 2 1  1 1 1", defender="Vex")
    send(table, open_form(table, "another target"), "2 1 1 1  1 1 1", defender="#4")
    assert (lost(table, "Vex"), lost(table, 4), stands(table).slayers) == (4, 1, {})


def test_the_bot_rolls_another_players_dice_and_pings_them(table):
    table.dice.rolls.extend([1, 1, 1])
    text = shoot(table, "6 6 6 1  6 6 6", name="4", target="Ishka")
    assert "#4 Cultist Fighter takes Ishka down" in text
    assert "3 entered dice left over" in text
    assert table.report.summons == (ACTORS["bob"].id,)
    table.press("Test Ishka now", by="bob")
    assert table["Ishka"].down


def test_another_players_model_keeps_its_dice_through_an_undo_but_not_past_a_redo(table):
    table.dice.rolls.extend([6, 5, 5])
    shoot(table, "4 4 4 1", name="4", target="Ishka")
    table.press("Undo", by="ann")
    table.dice.rolls.extend([1, 1, 1])
    shoot(table, "4 4 4 4", name="4", target="Ishka")
    assert "3D6: 6, 5, 5" in card_text(table.report)
    assert lost(table, "Ishka") == 2
    table.press("Undo", by="ann")
    table.press("Redo", by="ann")
    assert "3D6: 1, 1, 1" in shoot(table, "4 1 1 1", name="4", target="Ishka")


def test_a_campaign_masters_dice_are_the_players_only_if_they_have_no_model_themselves(table):
    shoot(table, "4 1 1 1  1 1 1", target="5", by="gm")
    assert lost(table, 5) == 2
    table.add("Orlo", "acolyte", by="gm")
    table.dice.rolls.extend([4, 1, 1, 1])
    shoot(table, "5 1 1", by="gm")
    assert "Vex on 4+, 4D6: 4, 1, 1, 1 →" in card_text(table.report)
    assert lost(table, 4) == 0


@pytest.mark.parametrize(
    ("verb", "options", "message"),
    [
        ("shoot", {"by": "bob"}, "another player's"),
        ("shoot", {"by": "dan", "name": "4", "target": "Vex"}, "Only its players"),
        ("shoot", {"target": "Vex"}, "itself"),
        ("shoot", {"target": "Nobody"}, "Nobody in this scenario"),
        ("shoot", {"dice": "7"}, "from 1 to 6"),
        ("shoot", {"dice": "1 1 1 1 1"}, "left over"),
        ("shoot", {"weapon": "Chainsword"}, "is for melee"),
        ("shoot", {"moved": True}, "no use for the option moved"),
        ("fight", {"target": "Hob"}, "both of the retinue"),
    ],
)
def test_refusals(table, verb, options, message):
    assert message in table.refused(verb, **{"by": "ann", "name": "Vex", "target": "4"} | options).message


def test_a_re_roll_for_1_cp_keeps_the_other_dice_and_replaces_the_result(table):
    table.do("scenario edit", cp=1)
    shoot(table, "6 4 1 1  1 1 1")
    first = table.report
    table.dice.rolls.append(4)
    assert "Vex slays" in table.press("Re-roll for 1 CP", by="ann")
    assert "6, 4, 1, 1" in card_text(table.report)
    assert [step.roll.faces for step in table.report.steps if isinstance(step, Rolled)] == [(4,)]
    assert (lost(table, 4), stands(table).cp) == (7, 0)
    table.press("Undo", by="ann")
    assert (lost(table, 4), stands(table).cp) == (5, 1)
    with pytest.raises(Refusal, match="moved on"):
        table.press("Re-roll for 1 CP", first, by="ann")


def test_an_undone_re_roll_leaves_no_dice_for_the_next_attack_since_the_first_result_stands(table):
    table.dice.rolls.extend([1, 1, 2, 6])
    shoot(table, "4 4 1 1", name="4", target="Ishka")
    table.press("Re-roll", by="bob")
    table.press("Undo", by="gm")
    assert lost(table, "Ishka") == 4
    table.dice.rolls.extend([5, 5, 5])
    assert "3D6: 5, 5, 5" in shoot(table, "4 1 1 1", name="4", target="Ishka")


def test_undoing_a_re_roll_and_then_its_attack_keeps_the_attacks_dice(table):
    table.dice.rolls.extend([1, 1, 2, 6])
    shoot(table, "4 4 1 1", name="4", target="Ishka")
    first = table.report
    table.press("Re-roll", by="bob")
    table.press("Undo", by="gm")
    table.press("Undo", first, by="ann")
    shoot(table, "4 1 1 1", name="4", target="Ishka")
    assert "3D6: 1, 1, 2" in card_text(table.report)


def test_the_targets_player_may_re_roll_a_save_until_its_test(table):
    table.dice.rolls.extend([1, 1, 1, 6])
    shoot(table, "6 6 4 1", name="4", target="Ishka")
    with pytest.raises(Refusal, match="another player's"):
        table.press("Re-roll", by="ann")
    table.press("Re-roll", by="bob")
    assert (lost(table, "Ishka"), stands(table).untested) == (5, [])
    assert not stands(table).counts_cp

    shoot(table, "6 6 6 1  1 1 1", name="4", target="Vex")
    shot = table.report
    table.press("Test Vex", by="ann")
    with pytest.raises(Refusal, match="too late"):
        table.press("Re-roll", shot, by="ann")


def test_a_later_attack_does_not_block_undoing_an_earlier_one(table):
    shoot(table, "4 1 1 1  1 1 1")
    first = table.report
    shoot(table, "4 1 1 1  1 1 1", name="Ishka", target="5", by="bob")
    table.press("Undo", first, by="ann")
    assert (lost(table, 4), lost(table, 5), len(table.campaign.all(Attack))) == (0, 2, 1)


def test_a_fight_with_one_best_outcome_applies_itself(table):
    # The Chainsword is 4 dice of 4/5. Vex blocks the only hit, and still has the two that slay.
    text = fight(table, "4 4 4 1  4 1 1")
    assert "Vex slays #4 Cultist Fighter" in text
    assert (lost(table, "Vex"), stands(table).slayers) == (0, {4: table["Vex"].id})


@pytest.fixture
def asked(table):
    """Ann has had #4 fight Bob's Ishka. It has two normal hits, and Ishka has a critical and a normal one."""
    table.dice.rolls.extend([6, 3, 1, 1])
    fight(table, "4 4 1", name="4", target="Ishka")
    return table


def test_the_operatives_own_player_is_asked_and_it_is_one_undo(asked):
    question = asked.report
    assert labels(question)[:2] == ["Slay it, and take 4", "Deal 5, and take 2"]
    assert question.summons == (ACTORS["bob"].id,)
    assert (lost(asked, 4), lost(asked, "Ishka")) == (0, 0)
    with pytest.raises(Refusal, match="another player's"):
        asked.press("Slay it", by="ann")
    asked.press("Deal 5", by="bob")
    assert "6, 3, 1, 1" in card_text(asked.report)
    assert not [step for step in asked.report.steps if isinstance(step, Rolled)]
    assert (lost(asked, 4), lost(asked, "Ishka")) == (5, 2)
    answered = asked.report
    with pytest.raises(Refusal, match="moved on"):
        asked.press("Slay it", question, by="bob")
    with pytest.raises(Refusal, match="a later action"):
        asked.press("Undo", question, by="ann")
    asked.press("Undo", answered, by="bob")
    assert (lost(asked, 4), lost(asked, "Ishka"), list_open(asked.play(), scenario_of(asked))) == (0, 0, [])
    asked.press("Redo", by="bob")
    assert (lost(asked, 4), lost(asked, "Ishka")) == (5, 2)


@pytest.mark.parametrize(
    ("verb", "options"),
    [("scenario event", {}), ("scenario finish", {"vp": 1}), ("shoot", {"name": "Vex", "target": "4"})],
)
def test_an_open_attack_is_asked_about_before_the_game_moves_on(asked, verb, options):
    refusal = asked.refused(verb, by="ann", **options)
    assert button(refusal, "Slay it").call == button(asked.report, "Slay it").call
    assert "Dropped, with no effect" in asked.press("Drop it", refusal, by="ann")
    assert ACTORS["bob"].id in asked.report.summons
    assert not [attack for attack in asked.campaign.all(Attack) if attack.question]


def test_others_attack_while_one_is_open(asked):
    shoot(asked, "4 1 1 1  1 1 1", target="5")
    assert lost(asked, 5) == 2


def test_dice_that_were_entered_for_a_later_step_outlast_the_question(table):
    invent(table, "Hot", melee=True)
    fight(table, "4 1 1 1  4 1 1  1")
    table.press("Deal none", by="ann")
    assert lost(table, "Vex") == 2


def test_a_re_roll_in_a_fight_asks_again_and_is_paid_for_at_the_end(table):
    table.do("scenario edit", cp=2)
    fight(table, "1 1 1 1  4 1 1")
    table.dice.rolls.append(4)
    table.press("Re-roll", by="ann")
    assert (lost(table, "Vex"), stands(table).cp) == (2, 2)
    table.press("Deal none, and take none", by="ann")
    assert (lost(table, "Vex"), stands(table).cp) == (0, 1)


@pytest.mark.parametrize(
    ("rules", "honour", "options", "dice", "outcomes"),
    [
        ([], "", {}, "4 1 1 1  4 1 1", [(2, 2), (0, 0)]),
        ([], "", {}, "4 1 1 1  6 1 1", [(2, 3)]),  # A normal success can't block a critical.
        ([], "", {}, "6 1 1 1  6 1 1", [(3, 3), (0, 0)]),
        ([], "", {"assists": 2}, "2 1 1 1  1 1 1", [(2, 0)]),
        (["Shock"], "", {}, "6 6 1 1  4 4 1", [(6, 2)]),
        (["Shock"], "", {}, "6 1 1 1  6 1 1", [(3, 0)]),
        (["Devastating 7"], "", {}, "6 1 1 1  6 6 6", [(7, 0)]),
        ([], "Bladework", {}, "1 1 1 1  4  1 1 1", [(2, 0)]),
        ([], "Dirty Fighter", {"assists": 1}, "1 1 1 1 3  1 1 1", [(2, 0)]),
        ([], "Dirty Fighter", {}, "1 1 1 4  1 1 1", [(2, 0)]),
        ([], "Vicious", {}, "6 1 1 1  1 1 1", [(4, 0)]),
        ([], "Duellist", {}, "1 1 1 1  4 4 5", [(0, 2)]),
        ([], "Savage", {}, "6 6 1 1  1 1 1", [(7, 0)]),
    ],
)
def test_a_fights_rules(table, rules, honour, options, dice, outcomes):
    invent(table, *rules, melee=True)
    if honour:
        edit(table, "Vex", honours=honour)
    fight(table, dice, **options)
    assert list_outcomes(table) == outcomes


def list_outcomes(table):
    """What #4 and Vex lose by each answer that the card offers, or by the fight if it asks nothing."""
    before, outcomes = table.campaign, []
    for offer in [c for c in table.report.controls if c.call.verb == "attack answer"] or [None]:
        table.campaign = before
        if offer:
            table.perform(offer.call, "ann")
        outcomes.append((lost(table, 4), lost(table, "Vex")))
    return outcomes


def test_only_a_critical_blocks_a_brutal_weapon(table):
    invent(table, "Brutal", melee=True)
    table.dice.rolls.extend([4, 4, 1, 1, 1])
    fight(table, "4 4 1 1", name="4", target="Ishka", weapon="Relic")
    assert (lost(table, 4), lost(table, "Ishka")) == (7, 4)


def test_inexorable_denies_the_foes_assists(table):
    edit(table, "Vex", honours="Inexorable")
    assert "Inexorable" in fight(table, "3 3 3  1 1 1 1", name="4", target="Vex", assists=1)
    assert lost(table, "Vex") == 0


def test_the_form_gives_the_target_its_weapon_and_its_assists(table):
    edit(table, "Vex", items="Chainsword; Power weapon")
    by_form(
        table, "Fight", "1 1 1  3 1 1 1", attacker="#4", defender="Vex: Power", ticks=["assists the target"]
    )
    assert lost(table, 4) == 4


def test_khornes_fury_is_for_a_cultist_that_charged(table):
    by_form(table, "Fight", "4 4 1  1 1 1 1", attacker="#4", defender="Vex", ticks=["Fury"])
    assert lost(table, "Vex") == 5
    by_form(table, "Fight", "4 1 1 1  1 1 1 1", attacker="#1", defender="Hob", ticks=["Fury"])
    assert lost(table, "Hob") == 3


def test_nurgles_rot_raises_a_zombie_on_a_6(table):
    change(table, god="Nurgle")
    assert "it stays dead" in shoot(table, "6 6 6 1  1 1 1  5", target="5")
    assert "#8 Zombie takes its place" in shoot(table, "6 6 6 1  1 1 1  6")
    assert stands(table).slain_dv == 2
    table.press("Undo", by="ann")
    assert not scenario_of(table).reinforcements
    assert "Rot" not in shoot(table, "6 6 6 6  1 1 1", target="3")


@pytest.mark.parametrize(
    ("verb", "option", "rest"), [("enemy slain", "enemy", {}), ("damage", "name", {"amount": 20})]
)
def test_nurgles_rot_is_rolled_for_a_cultist_that_is_counted_as_slain_by_hand(table, verb, option, rest):
    def slay(number):
        return table.do(verb, by="ann", **{option: number}, **rest)

    change(table, god="Nurgle")
    table.dice.rolls.extend([5, 6])
    assert "Rot" not in table.do("damage", by="ann", name="4", amount=1) + slay("3")
    slay("5")
    assert table.report.title.endswith("Rot: 5")
    assert "#8 Zombie takes its place" in slay("4")
    assert [enemy.name for enemy in scenario_of(table).reinforcements] == ["Zombie"]
    table.press("Undo", by="ann")
    assert (scenario_of(table).reinforcements, lost(table, 4)) == ((), 1)
    change(table, god="Khorne")
    assert "Rot" not in slay("4")


def test_slaaneshs_decadence_strikes_twice_at_an_injured_target(table):
    change(table, god="Slaanesh")
    table.do("damage", name="Vex", amount=5)
    assert "takes Vex down" in fight(table, "4 4 1  6 6 1 1", name="4", target="Vex")


def test_tzeentchs_fate_bars_every_re_roll_of_attack_dice(table):
    change(table, god="Tzeentch")
    invent(table, "Relentless")
    assert "Fate" in shoot(table, "1 1 1 1")
    assert "Re-roll for 1 CP" not in labels(table.report)
    assert "re-roll (Relentless)" in shoot(table, "1 1 1 1", target="3")


def test_militia_attack_and_are_attacked(squad):
    squad.do("use stand-ins", by="ann")
    squad.do("scenario deploy", weapons="Flamer")
    squad.do("enemy add", operative="Abomination")
    squad.do("shoot", by="bob", name="Militia 1", target="Abomination", dice="2 2 1 1  1 1 1")
    assert "6 damage" in squad.report.title
    fight(squad, "5 5 5 5  1 1 1", name="Abomination", target="Militia 1", by="bob")
    assert "takes Militia 1 (Flamer) down" in squad.report.title


def test_one_of_the_militia_can_be_the_weakest_for_an_event(squad):
    squad.do("use stand-ins", by="ann")
    squad.do("scenario deploy", militia=9)
    squad.do("damage", name="Militia 9", amount=6)
    assert "that is Militia 9, with 1" in squad.do("scenario event", dice="10")


def test_the_first_attack_asks_for_the_stand_ins_and_carries_on(battle):
    edit(battle, "Vex", items="Lasgun")
    refusal = battle.refused("shoot", by="ann", name="Vex", target="4", dice="4 1 1 1  1 1 1")
    battle.press("Use Kill Team's figures", refusal, by="ann")
    assert lost(battle, 4) == 2


async def test_an_attacks_card_fits_a_phone_and_keeps_the_next_attack_in_view(table):
    shoot(table, "6 4 1 1  5 1 1", cover=False)
    row = ["End Turning Point 1", "Shoot", "Fight", "Next enemy"]
    assert labels_on(table.report) == ["Re-roll for 1 CP", "Undo", "More", *row]
    assert len(lines_on(table.report)) <= 20


def test_the_form_lists_only_those_whom_the_caller_may_roll_for(table):
    attackers = [pick.label for pick in form_of(table, "Shoot", by="bob").blanks[0].picks]
    assert attackers[0] == "Ishka: Lasgun"
    assert not [label for label in attackers if "Vex" in label or "Abomination" in label]


def test_a_large_force_has_a_second_menu(table):
    table.do("enemy add", operative="Cultist Fighter", count=25)
    by_form(table, "Shoot", "4 1 1 1  1 1 1", attacker="Vex", other_defender="#30")
    assert lost(table, 30) == 2


def test_autocomplete_offers_the_other_side_first(table):
    def values(topic, **options):
        return suggest(table.campaign, topic, options, ACTORS["bob"], table.now)

    assert values("attacker")[0] == "Ishka"
    assert (values("attack target", name="Ishka")[0], values("attack target", name="4")[0]) == (
        "#1 Heretic Astartes",
        "Vex",
    )
    assert values("attack weapon", name="Ishka") == ["Lasgun", "Chainsword"]


def test_odds_of_a_shot_and_a_fight(table):
    text = table.do("odds", name="Vex", target="4", roll="shoot")
    assert "Slain: 9.0%" in text
    assert "Mean damage: 2.82" in text
    assert table.report.chart[-1].label == "Slain"
    assert "Slain: 2.8%" in table.do("odds", name="Vex", target="4", cover=True)
    invent(table, melee=True, damage=4, critical_damage=5)
    assert "#4 Cultist Fighter is slain: 68.8%" in table.do("odds", name="Vex", target="4", roll="fight")
    assert "a name and a target" in table.refused("odds", name="Vex", roll="shoot").message


def test_odds_against_a_kind_of_enemy_need_no_scenario(table):
    table.do("scenario finish", vp=0)
    assert "Slain: 22.4%" in table.do("odds", name="Vex", target="heretic astartes", weapon="Meltagun")
    assert not table.campaign.all(Attack)
