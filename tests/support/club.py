"""A simulated Discord server with the real bot in it, on a real database."""

import asyncio
import csv
import io
import shlex
from itertools import chain, repeat

import discord

from bot.cards.presses import without_stamp
from bot.client import Aftermath
from bot.store.store import Store


def walk(components):
    for part in components:
        yield part
        yield from walk(part.get("components", []))


def text_of(message):
    """All that a message shows, as the Markdown that was sent."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    return "\n".join(filter(None, parts))


class Seen:
    """What the bot answered to one interaction."""

    def __init__(self, result):
        assert result.acknowledged
        self.result = result
        self.form = result.modal
        self.message = result.followups[-1] if result.followups else None if self.form else result.response

    @property
    def raw(self):
        return text_of(self.message)

    @property
    def text(self):
        """As it reads, without the Markdown."""
        return self.raw.replace("**", "").replace("\\", "")

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def buttons(self):
        return [part["label"] for part in walk(self.message.components) if part["type"] == 2]

    @property
    def menus(self):
        return [part for part in walk(self.message.components) if part["type"] == 3]


class Club:
    """`gm` has Manage Server; `ann`, `bob`, `cat` and `dan` are plain members."""

    def __init__(self, env, url, dice, name="Club"):
        self.env, self.url, self.dice = env, url, dice
        self.guild = env.create_guild(name)
        self.table = self.guild.create_text_channel("table")
        self.lounge = self.guild.create_text_channel("lounge")
        self._last_picked = {}  # what each member's client holds for each menu
        admins = self.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        self.members = {
            name: self.guild.add_member(env.create_user(name), roles=[admins] if name == "gm" else [])
            for name in ("gm", "ann", "bob", "cat", "dan")
        }

    @property
    def store(self):
        return self.env.bot.store

    async def run(self, line, /, by="gm", where=None, **options):
        """Run a command as it is typed: `/loot name:Vex dice:"7 2"`. Options can be keywords too."""
        words = shlex.split(line.removeprefix("/"))
        name = " ".join(word for word in words if ":" not in word)
        typed = dict(word.split(":", 1) for word in words if ":" in word)
        command = next(c for c in self.env.bot.tree.walk_commands() if c.qualified_name == name)
        readers = {"integer": int, "boolean": lambda text: text == "true", "user": self.members.get}
        for option in command.parameters:
            if option.display_name in typed:
                typed[option.display_name] = readers.get(option.type.name, str)(typed[option.display_name])
        return Seen(await self.members[by].slash(where or self.table, name, **typed, **options))

    async def click(self, seen, label, by="gm"):
        """Press the first button whose label holds `label`, on the card or else behind its More."""
        async for shown in self.with_more(seen, by):
            for part in walk(shown.message.components):
                if label in part.get("label", ""):
                    return Seen(await self.members[by].click(shown.message, custom_id=part["custom_id"]))
        raise AssertionError(f"no button {label!r} among {seen.buttons}, or behind More")

    async def offered(self, seen, by="gm"):
        """The labels of a card's buttons, with those behind its More."""
        return [label async for shown in self.with_more(seen, by) for label in shown.buttons]

    async def read_with_more(self, seen, by="gm"):
        """A card's text, and what is behind its More."""
        return "\n".join([shown.text async for shown in self.with_more(seen, by)])

    async def pick(self, seen, *labels, by="gm", menu=0):
        """Pick from a menu, counting on into More. As in Discord, an unchanged pick isn't sent."""
        async for shown in self.with_more(seen, by):
            if menu < len(shown.menus):
                break
            menu -= len(shown.menus)
        part = shown.menus[menu]
        key, values = (by, shown.message.id, without_stamp(part["custom_id"])), _values(part, labels)
        if self._last_picked.get(key) == values:
            return seen
        self._last_picked[key] = values
        return Seen(await self.members[by].select(shown.message, values, custom_id=part["custom_id"]))

    async def with_more(self, seen, by):
        """A card, and then each page of its More."""
        yield seen
        for label in chain(["More"], repeat("Next page")):
            found = [part for part in walk(seen.message.components) if part.get("label") == label]
            if not found:
                return
            seen = Seen(await self.members[by].click(seen.message, custom_id=found[0]["custom_id"]))
            yield seen

    async def submit(self, seen, by="gm", **answers):
        """Fill in a form: text for a text box, a list of labels for a menu.

        As in Discord, a question that is left alone is sent as it was filled in.
        """
        inputs = {
            label["component"]["custom_id"].rstrip("*"): label["component"]
            for label in seen.form["components"]
        }
        values = {part["custom_id"]: held for part in inputs.values() if (held := _filled_in(part))}
        values |= {
            inputs[option]["custom_id"]: answer
            if isinstance(answer, str)
            else _values(inputs[option], answer)
            for option, answer in answers.items()
        }
        return Seen(await self.members[by].submit_modal(seen.result, values))

    def dispatch_in_pairs(self, monkeypatch):
        """From now on, hold each interaction back until the next one comes, and handle the two at once."""
        dispatcher, waiting = self.env.bot.dispatcher, []
        dispatch = dispatcher.dispatch

        async def dispatch_together(*press, **options):
            waiting.append(dispatch(*press, **options))
            if len(waiting) == 2:
                await asyncio.gather(waiting.pop(0), waiting.pop(0))

        monkeypatch.setattr(dispatcher, "dispatch", dispatch_together)

    async def suggested(self, command, option, typed="", /, by="gm", **filled):
        offered = await self.members[by].autocomplete(self.table, command, option, typed, **filled)
        return [choice["value"] for choice in offered]

    async def download(self, seen, index=0):
        with self.env.time_context():
            return await seen.message.attachments[index].read()

    async def roster(self, where=None):
        """The exported roster's rows, by name."""
        exported = await self.download(await self.run("/roster export", where=where))
        return {row["name"]: row for row in csv.DictReader(io.StringIO(exported.decode("utf-8-sig")))}

    async def campaigns(self):
        """The server's campaigns, as a new process would load them."""
        store = Store(self.url)
        async with store.reading(self.guild.id) as transaction:
            found = [await transaction.campaign(key, since=0) for key in transaction.servers[self.guild.id]]
        await store.close()
        return found

    async def restart(self):
        old = self.env.bot.service
        await self.env.restart_bot(Aftermath(Store(self.url), self.dice, shard_count=1))
        await old.close()


def _filled_in(part):
    return part.get("value") or [
        option["value"] for option in part.get("options", []) if option.get("default")
    ]


def _values(menu, labels):
    return [next(o["value"] for o in menu["options"] if o["label"].startswith(label)) for label in labels]
