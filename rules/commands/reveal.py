"""A Campaign Master's secret rolls. Nothing comes of one, and nobody else sees it, until it is revealed."""

from rules.actions import action, suggests
from rules.controls import Call, Offer, call
from rules.dice import RandomDice
from rules.journal import Query
from rules.names import slug
from rules.play import Actor, Options, Play
from rules.records import Secret
from rules.refusal import Refusal
from rules.report import Report, note, warning
from rules.rights import is_master, require_master


@action("seal")
def seal(play: Play) -> None:
    """Stands in for any call marked secret: tries it on a copy of the campaign, and keeps the card."""
    require_master(play, "roll in secret")
    seed = int.from_bytes(bytes(play.pick_quietly(range(256)) for _ in range(6)))
    trial = Play(play.games, play.campaign, play.call, play.actor, RandomDice(seed), play.now)
    trial.sealed = True
    trial.run(play.call)
    secret = Secret(
        id=play.new_id(),
        entry=play.number,
        by=play.actor.id,
        report=trial.finished().but(controls=(), summons=(), live=None),
        call=play.call.given(secret=None) if trial.changes() else None,
        seed=seed,
    )
    play.put(secret)
    play.say(note("A Campaign Master can reveal it with /reveal."))
    play.offer(
        Offer(label="Peek", call=call("peek", entry=secret.entry), repeatable=True), _reveal_button(secret)
    )
    play.result("A secret roll was made")


def private_card(secret: Secret) -> Report:
    remark = note("Only you see this. It takes effect, and the group sees it, when it is revealed.")
    return secret.report.but(steps=(*secret.report.steps, remark), controls=[_reveal_button(secret)])


@action("peek", read_only=True, private=True)
def peek(play: Play, *, entry: int) -> None:
    play.show(private_card(_find_secret(play, entry)))


def _earlier_entries(play: Play, options: Options) -> Query:
    return Query(subjects=(_find_secret(play, options.get("entry")).id,), limit=1)


@action("reveal", history_query=_earlier_entries)
def reveal(play: Play, *, entry: int | str | None = None) -> None:
    secret = _find_secret(play, entry)
    play.remove(secret)
    play.tallied = play.history.total == 1  # with more, an earlier reveal counted its dice
    if secret.call is None:
        play.show(secret.report)
    else:
        _replay(play, secret, secret.call)
    play.aside(note(f"This was rolled in secret, as entry {secret.entry} of the log."))


def _replay(play: Play, secret: Secret, sealed: Call) -> None:
    """The same call with the same dice, on the campaign as it is now."""
    revealer, dice = play.actor, play.dice
    play.actor, play.dice = Actor(secret.by, revealer.name, manages_server=True), RandomDice(secret.seed)
    try:
        play.run(sealed)
    except Refusal as refusal:
        # A button that mends things must carry on with the reveal, and not roll afresh.
        again = call("reveal", entry=secret.entry)
        mending = [c for c in refusal.controls if isinstance(c, Offer) and c.call.then == sealed]
        raise Refusal(refusal.message, *(c.but(call=c.call.but(then=again)) for c in mending)) from None
    play.actor, play.dice = revealer, dice
    if play.report.title != secret.report.title:
        play.aside(
            warning(f"In secret this was “{secret.report.title}”, but the campaign has changed since.")
        )


def _find_secret(play: Play, entry: int | str | None) -> Secret:
    require_master(play, "see or reveal a secret roll")
    for secret in reversed(play.campaign.all(Secret)):
        if entry is None or slug(str(entry)).partition("-")[0] == str(secret.entry):
            return secret
    raise Refusal(
        "No such secret roll is waiting to be revealed." if entry else "There is no secret roll to reveal."
    )


def _reveal_button(secret: Secret) -> Offer:
    return Offer(label="Reveal", call=call("reveal", entry=secret.entry), primary=True, repeatable=True)


@suggests("secret")
def secret_titles(play: Play, options: Options) -> list[str]:
    kept = reversed(play.campaign.all(Secret)) if is_master(play) else ()
    return [f"{secret.entry}: {secret.report.title}"[:50] for secret in kept]
