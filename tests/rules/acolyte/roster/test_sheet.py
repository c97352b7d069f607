from rules.pictures import Progress, Stat, Track


def datacard(retinue, name):
    retinue.do("roster show", name=name)
    return retinue.report.picture


def test_a_datacard_marks_the_stats_that_an_injury_changed(retinue):
    retinue.add("Vex", "acolyte", move=6, save=5, wounds=8, conditions="Maimed Leg; Slow Reaction")
    card = datacard(retinue, "Vex")
    assert card.stats == (
        Stat(label="APL", value=""),
        Stat(label="Move", value='5"', change="worse", remark='was 6"'),
        Stat(label="Hit", value="?", change="worse", remark="worse by 1"),
        Stat(label="Save", value="5+"),
        Stat(label="Wounds", value="8"),
    )
    (injuries,) = card.sections
    assert injuries.harmful
    assert all(line.effect for line in injuries.lines)
    assert card.tracks == (Track(label="Wounds", boxes=8),)


def test_a_datacard_measures_xp_from_this_level_to_the_next_until_the_last(retinue):
    retinue.add("Vex", "acolyte", xp=30)
    retinue.add("Kel", "follower", xp=100)
    assert datacard(retinue, "Vex").progress == Progress(xp=30, start=25, goal=50, reward="Hit improves")
    assert datacard(retinue, "Kel").progress.goal is None


def test_the_roster_pictures_the_living_and_has_their_stats_in_its_text_too(retinue):
    retinue.add("Vex", "acolyte", move=6, wounds=8)
    retinue.add("Kel", "follower")
    retinue.do("roster edit", name="Kel", field="status", value="dead")
    assert 'Move 6", Wounds 8' in retinue.do("roster show")
    assert [card.name for card in retinue.report.picture.members] == ["Vex"]


def test_a_roster_of_over_30_has_no_picture_and_one_of_over_100_is_not_printed(retinue):
    assert "no living model" in retinue.refused("roster print").message
    for number in range(101):
        retinue.add(f"Model {number}", "follower")
        if number == 30:
            assert "Model 30" in retinue.do("roster show")
            assert retinue.report.picture is None
    assert "At most 100" in retinue.refused("roster print").message


def test_a_datacard_lists_what_its_levels_gave_and_what_is_still_owed(retinue):
    retinue.add("Kel", "follower", xp=50)
    retinue.do("roster edit", name="Kel", field="owed", value="+Rare Equipment")
    sections = {part.title: [line.name for line in part.lines] for part in datacard(retinue, "Kel").sections}
    assert sections == {
        "Level gains": ["+1 Wounds ×2", "+1 Wargear Capacity", "Hit improves"],
        "Still owed": ["Rare Equipment"],
    }
