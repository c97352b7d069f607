"""/campaign export, import and delete. They work on the store itself, and not through an action."""

import asyncio
import itertools
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO

import discord

from bot import worker
from bot.cards.attachments import File
from bot.cards.card import card
from bot.cards.components import Setting
from bot.files import campaign_file
from bot.files.parts import Arrivals, Packed
from bot.interactions.discord_errors import UNREACHABLE, describe_error, is_upload_refusal
from bot.interactions.dispatcher import Dispatcher
from bot.interactions.reply import Reply
from bot.interactions.uploads import download
from bot.service.campaign_import import Imported, import_campaign
from bot.service.campaign_selection import check_share
from bot.service.requests import Request, Response
from bot.store import archive
from bot.store.erasure import erase_campaign
from bot.store.portraits import each_portrait
from rules.campaign import Campaign
from rules.commands.campaign import home_and_masters
from rules.commands.campaign_export import contents
from rules.controls import Offer, call
from rules.games import GAMES
from rules.names import counted, listed, slug
from rules.records import Settings
from rules.refusal import Refusal
from rules.report import Report, Step, fact, note, warning

log = logging.getLogger(__name__)

MAX_FILE = 25 * 2**20


@dataclass(frozen=True)
class _Export:
    response: Response
    campaign_id: int
    campaign: Campaign
    packed: Packed


class Transfer:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher, self._store = dispatcher, dispatcher.store
        self._arrivals = Arrivals()
        self._slots = asyncio.Semaphore(2)  # so that the threads leave the event loop its share
        self.store_commands = {
            "campaign export": self._export,
            "campaign import": self._import,
            "campaign delete": self._delete,
        }

    async def _export(self, reply: Reply, request: Request) -> None:
        async with self._exported(reply, request) as export:
            if export:
                await self._send_export(reply, request, export)

    async def _delete(self, reply: Reply, request: Request) -> None:
        """Ask first, with an export attached, and erase when the question's button is pressed.

        The button holds the length of the exported log. If play went on since, a fresh export is sent first.
        Where Discord takes no uploads, the question is asked without one, and says so.
        """
        exported = request.call.options.get("exported")
        async with self._exported(reply, request) as export:
            if export is None:
                return
            up_to_date = exported == export.campaign.entries
            if not up_to_date and not await self._hand_over(reply, request, export):
                question = export.response._replace(report=_question_without_export(export.campaign))
                await self._dispatcher.presenter.show_privately(reply, question)
                return
            if exported is None:
                return
            await self._erase(request, export)
            if up_to_date:
                await self._hand_over(reply, request, export)
        await _announce_deletion(reply, request, export.campaign.settings)

    async def _hand_over(self, reply: Reply, request: Request, export: _Export) -> bool:
        """Send the export. False if the server's uploads are limited; any other failure is raised."""
        try:
            await self._send_export(reply, request, export)
        except discord.HTTPException as error:
            if is_upload_refusal(error):
                return False
            raise
        return True

    async def _erase(self, request: Request, export: _Export) -> None:
        if not await erase_campaign(
            self._store, request.guild_id, export.campaign_id, export.campaign.entries
        ):
            await archive.campaign_in(self._store, request.guild_id, export.campaign_id)
            raise Refusal("Someone has just played, so nothing was erased. Press it again.")

    @asynccontextmanager
    async def _exported(self, reply: Reply, request: Request) -> AsyncIterator[_Export | None]:
        """The verb's action picks the campaign and checks the rights. If it refuses, the caller is told."""
        response = await self._dispatcher.service.respond(request)
        if response.refused or response.campaign_id is None:
            await self._dispatcher.presenter.show_privately(reply, response)
            yield None
            return
        with TemporaryFile() as file, TemporaryFile() as spare:
            async with self._slots:
                campaign = await self._write(request.guild_id, response.campaign_id, file)
                packed = await asyncio.to_thread(Packed, file, slug(campaign.settings.name), spare)
            yield _Export(response, response.campaign_id, campaign, packed)

    async def _send_export(self, reply: Reply, request: Request, export: _Export) -> None:
        count = len(export.packed)
        for index in range(count):
            drawn = await self._dispatcher.presenter.drawer.draw(
                request.guild_id, _for_part(export.response, index + 1, count)
            )
            drawn.files = [File(*await asyncio.to_thread(export.packed.attachment, index))]
            await reply.send(drawn, private=True)

    async def _write(self, guild_id: int, campaign_id: int, file: IO[bytes]) -> Campaign:
        campaign, records = await archive.snapshot(self._store, guild_id, campaign_id)
        await asyncio.to_thread(file.writelines, map(str.encode, campaign_file.opening(campaign, records)))
        async for page in archive.journal_pages(self._store, campaign_id, campaign.entries):
            await asyncio.to_thread(file.writelines, map(str.encode, campaign_file.journal_lines(page)))
        numbers = itertools.count(1)
        async for photo in each_portrait(self._store, campaign_id):
            await asyncio.to_thread(file.write, campaign_file.portrait_line(next(numbers), photo).encode())
        file.write(campaign_file.CLOSING.encode())
        return campaign

    async def _import(self, reply: Reply, request: Request) -> None:
        upload: discord.Attachment = reply.interaction.namespace.file
        async with self._store.reading(request.guild_id) as transaction:
            await check_share(transaction, request)
        if upload.size > MAX_FILE:
            raise Refusal(
                f"One file can be at most {MAX_FILE // 2**20} MB. Attach it as it was exported, or gzip it."
            )
        parts, missing = self._arrivals.add((request.guild_id, request.actor.id), await download(upload))
        if missing:
            numbers = [str(number) for number in missing[:10]]
            if len(missing) > 10:
                numbers.append("more")
            wanted = listed(numbers)
            said = note(f"Within the hour, use /campaign import again for each part that is left: {wanted}.")
            report = Report(title=f"{counted(len(missing), 'part')} still to come", steps=(said,))
            await reply.send(card(report, Setting()), private=True)
            return
        guild = reply.interaction.guild
        # Where the bot isn't a member of the server, it knows only the caller's roles.
        roles = request.actor.roles | {role.id for role in (guild.roles if guild else ())}
        async with worker.for_campaigns.guild_lock(request.guild_id):
            imported = await import_campaign(self._store, request, parts, roles)
        setting = Setting(footer=request.actor.name, names=imported.players)
        await reply.send(card(_import_report(imported), setting), private=False)


def _question_without_export(campaign: Campaign) -> Report:
    name = campaign.settings.name
    steps = (
        fact("It holds", contents(campaign)),
        warning("Discord has limited uploads in this server, so the bot can't hand over an export."),
        note(
            "Deleting erases all of it with no copy, and can't be undone. To keep a copy, dismiss this "
            "message, and try again once Discord has lifted the limit."
        ),
    )
    confirmed = call("campaign delete", exported=campaign.entries)
    button = Offer(label=f"Delete {name} with no export", call=confirmed, repeatable=True)
    return Report(title=f"Delete {name} with no export?", tone="grave", steps=steps, controls=(button,))


async def _announce_deletion(reply: Reply, request: Request, settings: Settings) -> None:
    said = note("Its roster, tables and log are erased. /campaign import brings it back from an export.")
    report = Report(title=f"{settings.name} is deleted", tone="grave", steps=(said,))
    notice = card(report, Setting(footer=request.actor.name))
    home = reply.interaction.guild and reply.interaction.guild.get_channel(settings.channel)
    elsewhere = not reply.is_seen_in(settings.channel)
    await reply.send(notice, private=elsewhere and home is not None)
    if elsewhere and isinstance(home, discord.abc.Messageable):
        try:
            await home.send(**notice.message())
        except UNREACHABLE as error:
            log.warning("Could not tell a group that its campaign is deleted: %s", describe_error(error))


def _for_part(response: Response, number: int, count: int) -> Response:
    """The card comes with the last part, so that its button can't be pressed before all have arrived."""
    if count == 1:
        return response
    if number < count:
        return response._replace(report=Report(title=f"Part {number} of {count}"))
    said = warning(
        f"This is the last of {count} parts. Save them all: /campaign import takes them one at a time."
    )
    return response._replace(report=response.report.but(steps=(*response.report.steps, said)))


def _import_report(imported: Imported) -> Report:
    settings = imported.settings
    steps: list[Step] = [
        fact("Game", GAMES[settings.game].title),
        fact("It holds", imported.contents),
        *home_and_masters(settings),
    ]
    if imported.lost_master_role:
        steps.append(
            warning("Its Campaign Master role isn't in this server. /campaign settings picks another.")
        )
    return Report(title=f"{settings.name} is imported", tone="good", steps=steps)
