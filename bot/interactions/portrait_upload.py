"""/roster portrait with a photo: check the rights, shrink and store the photo, and run the action."""

import discord

from bot import worker
from bot.cards.presses import Press
from bot.interactions.dispatcher import dispatcher_of, request_for, typed_call
from bot.interactions.uploads import download
from bot.pictures.portraits import MAX_PHOTO, NOT_A_PHOTO, make_portrait
from bot.store.portraits import save_portrait
from rules.refusal import Refusal

# Discord tells these types from a file's name. Any other file is judged by its contents.
_NEVER_PHOTOS = ("video/", "audio/", "text/", "application/pdf")


async def run_with_photo(interaction: discord.Interaction, file: discord.Attachment) -> None:
    dispatcher = dispatcher_of(interaction)
    async with dispatcher.replying(interaction) as reply:
        if reply is None:
            return
        request = request_for(interaction, typed_call(interaction))
        check = await dispatcher.service.respond(
            request._replace(call=request.call.but(verb="portrait check"))
        )
        if check.refused or check.campaign_id is None or check.campaign is None:
            await dispatcher.presenter.show_privately(reply, check)
            return
        if (file.content_type or "").startswith(_NEVER_PHOTOS):
            raise Refusal(NOT_A_PHOTO)
        if file.size > MAX_PHOTO:
            raise Refusal(
                f"A photo can be at most {MAX_PHOTO >> 20} MB, and that one is {file.size:,} bytes."
            )
        try:
            async with worker.for_uploads.guild_lock(request.guild_id):
                photo = await worker.for_uploads.run(make_portrait, await download(file))
        except worker.OverCap as refusal:
            raise Refusal(f"{refusal.message} Attach a smaller copy.") from None
        # The photo is stored first, so that no model can name one that isn't there.
        key = await save_portrait(
            dispatcher.store, request.guild_id, check.campaign_id, check.campaign, photo
        )
        await dispatcher.execute(reply, Press(request.call.given(portrait=key), check.campaign_id))
