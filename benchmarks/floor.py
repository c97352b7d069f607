"""The floor: discord.py answering with no work at all."""

import os

import discord

client = discord.Client(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command(description="Answer at once")
async def casualty(interaction: discord.Interaction, name: str) -> None:
    await interaction.response.send_message(embed=discord.Embed(title=name, description="Full Recovery"))


@client.event
async def setup_hook() -> None:
    await tree.sync()


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
