"""The textbook bot: defer, one ORM transaction, edit. As durable as ours, and it loses no update either."""

import os
import random
from typing import Any

import discord
from sqlalchemy import JSON, BigInteger, event, select
from sqlalchemy.ext.asyncio import async_sessionmaker, create_async_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class Base(DeclarativeBase):
    id: Mapped[int] = mapped_column(primary_key=True)
    guild_id: Mapped[int] = mapped_column(BigInteger, index=True)


class Model(Base):
    __tablename__ = "models"
    name: Mapped[str]
    xp: Mapped[int] = mapped_column(default=0)


class Entry(Base):
    __tablename__ = "journal"
    detail: Mapped[dict[str, Any]] = mapped_column(JSON)


engine = create_async_engine(
    "sqlite+aiosqlite:///textbook.db", pool_size=1, max_overflow=0, connect_args={"isolation_level": None}
)
transaction = async_sessionmaker(engine).begin
client = discord.Client(intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none())
tree = discord.app_commands.CommandTree(client)
roster = discord.app_commands.Group(name="roster", description="The models")
tree.add_command(roster)


@event.listens_for(engine.sync_engine, "connect")
def configure(connection: Any, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL"):
        connection.cursor().execute(f"PRAGMA {pragma}")


@event.listens_for(engine.sync_engine, "begin")
def begin(connection: Any) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE")


@roster.command(description="Add a model")
async def add(interaction: discord.Interaction, name: str, kind: str) -> None:
    async with transaction() as session:
        session.add(Model(guild_id=interaction.guild_id, name=name))
    await interaction.response.send_message(f"{name} joins as {kind}")


@tree.command(description="Roll for a model")
async def casualty(interaction: discord.Interaction, name: str) -> None:
    await interaction.response.defer()
    async with transaction() as session:
        models = await session.scalars(select(Model).where(Model.guild_id == interaction.guild_id))
        model, roll = next(model for model in models if model.name == name), random.randint(1, 6)
        model.xp += roll
        session.add(Entry(guild_id=interaction.guild_id, detail={"name": name, "roll": roll}))
    await interaction.edit_original_response(embed=discord.Embed(title=name, description=f"Rolled {roll}"))


@client.event
async def setup_hook() -> None:
    async with engine.begin() as connection:
        await connection.run_sync(Base.metadata.create_all)
    await tree.sync()


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
