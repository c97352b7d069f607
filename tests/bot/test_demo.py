from bot.demo import SAMPLE, empty_club


async def test_the_sample_campaigns_play_without_a_refusal():
    async with empty_club() as club:
        for who, line in SAMPLE:
            assert not (await club.play(who, line)).ephemeral, line
