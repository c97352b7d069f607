import asyncio

from bot.store.database import Database


async def test_a_transaction_that_sqlalchemy_lost_track_of_is_not_left_to_the_next_writer(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/bot.db")
    async with database.writing(()) as connection:
        await connection.exec_driver_sql("CREATE TABLE rolls (face INTEGER)")
    async with database._writer.connect() as connection:
        driver = (await connection.get_raw_connection()).driver_connection
        await driver.execute("BEGIN")
        await driver.execute("INSERT INTO rolls VALUES (6)")
    async with database.writing(()) as connection:
        left = (await connection.exec_driver_sql("SELECT face FROM rolls")).all()
    await database.close()
    assert left == []


async def test_a_scrub_that_waits_for_a_reader_holds_up_no_write(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/bot.db")
    async with database.writing(()) as connection:
        await connection.exec_driver_sql("CREATE TABLE rolls (face INTEGER)")
    async with database.reading() as reader:
        await reader.exec_driver_sql("SELECT face FROM rolls")
        scrubbing = asyncio.create_task(database.scrub())
        await asyncio.sleep(0)  # It takes the writer's connection.
        async with database.writing(()) as connection:
            await connection.exec_driver_sql("INSERT INTO rolls VALUES (6)")
        was_waiting = not scrubbing.done()
    await scrubbing
    left = (tmp_path / "bot.db-wal").stat().st_size
    await database.close()
    assert (was_waiting, left) == (True, 0)
