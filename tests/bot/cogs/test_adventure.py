"""An adventure through the simulated Discord, and through the real process."""

import pytest

from tests.support.club import text_of


@pytest.mark.slow
async def test_a_masters_chapter_stays_out_of_the_channel_and_survives_an_export(club):
    await club.run("/roster add name:Vex kind:acolyte dv:3", by="ann")
    await club.run("/adventure start name:Sarum chapters:2", by="ann")
    form = await club.run("/adventure prepare")
    refused = await club.submit(form, title="The Drowned Chapel", text="*" * 2000, enemy="Magus Orlo")
    form = await club.click(refused, "Back to the form")
    kept = await club.submit(form, title="The Drowned Chapel", text="*" * 2000, enemy="Magus Orlo 5 DV")
    typed = await club.run("/adventure prepare chapter:1 objective:'Silence the belfry'")
    assert (refused.private, kept.private, typed.private) == (True, True, True)
    assert (await club.click(typed, "Next page")).private
    assert "Only a Campaign Master" in (await club.run("/adventure prepared", by="ann")).text
    await club.run("/adventure show")
    await club.run("/log")
    await club.run("/undo")
    await club.click(await club.run("/undo"), "Redo")
    assert "Only a Campaign Master" in (await club.run("/campaign export", by="ann")).text
    files = [
        (await club.download(await club.run(line, by="ann"))).decode()
        for line in ("/log download:true", "/log every_die:true", "/roster export")
    ]
    await club.run("/campaign recap", by="ann")
    public = "\n".join(text_of(message) for message in club.table.history() if not message.flags.ephemeral)
    assert "prepared in secret" in public
    assert not any(word in text for word in ("Drowned", "belfry", "Orlo") for text in (public, *files))

    exported = await club.download(await club.run("/campaign export"))
    await club.run("/campaign import", where=club.lounge, file=("sarum.json", exported))
    briefing = await club.run("/scenario generate", by="ann", where=club.lounge)
    assert briefing.text.startswith("Briefing: The Drowned Chapel\nSarum: Chapter 1 of 2")


async def test_two_plain_members_play_three_chapters_through_a_restart(wire):
    await wire.start_bot()
    await wire.slash("roster add", by="ann", name="Vex", kind="acolyte", dv=3, conditions="Lingering Ailment")
    await wire.slash("roster add", by="bob", name="Ishka", kind="acolyte", dv=3)
    terms = {"god": "Nurgle", "difficulty": "hard", "chapters": 3}
    begun = await wire.slash("adventure start", by="ann", name="Sarum", **terms)

    assert "**Sarum:** Chapter 1 of 3" in (await wire.click(begun, "Brief chapter 1", by="bob")).text
    debrief = await wire.slash("scenario finish", by="ann", vp=2, slain_dv=3, dice="3")
    assert "no scar heals" in debrief.text

    assert "Chapter 2 of 3" in (await wire.click(debrief, "Next scenario", by="bob")).text
    briefing = await wire.slash("scenario generate", by="bob", mission="The Drowned Chapel")
    assert "Chapter 2 of 3" in briefing.text
    await wire.stop_bots()
    await wire.start_bot()
    await wire.click(briefing, "Start", by="bob")
    debrief = await wire.slash("scenario finish", by="ann", vp=1, slain_dv=4, dice="3")
    assert "no scar heals" in debrief.text

    briefing = await wire.click(debrief, "Next scenario", by="ann")
    assert "Chapter 3 of 3" in briefing.text
    form = await wire.click(briefing, "Finish", by="bob")
    assert "final" not in str(form.form)
    debrief = await wire.submit(form, {"Victory Points": "3", "DV": "5"}, by="bob")
    assert "plus 1" in debrief.text

    summary = await wire.click(debrief, "summary", by="ann")
    assert not summary.private
    assert "Sarum is over" in summary.text
    assert "serving Nurgle" in summary.text
    assert "**Ishka:** +24 XP" in summary.text  # 12 DV slain, and 6 VP doubled
    assert "3 chapters, 6 VP, 12 DV slain" in (await wire.slash("campaign show", by="bob")).text
    assert not wire.faults
