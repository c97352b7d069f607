"""Starting a campaign, its settings, and the overview of it."""

from typing import Any

from rules.actions import action
from rules.commands.roster_show import say_the_fallen
from rules.controls import Offer, call
from rules.names import choose, clean_name, counted
from rules.play import Game, Options, Play
from rules.records import Homebrew, Model, Secret, Settings
from rules.refusal import Refusal
from rules.report import Fact, fact, heading
from rules.rights import is_master, require_master

MAX_MASTERS = 25


def default_name(game: Game[Any]) -> str:
    return f"{game.title} campaign"


def starting_settings(game: Game[Any], channel: int) -> Settings:
    return Settings(
        id=0, name=default_name(game), game=game.key, channel=channel, house_rules=game.starting_house_rules
    )


def _is_game(game: Game[Any], options: Options) -> bool:
    return bool(options.get("game") == game.key)


@action("campaign start", may_start_campaign=True, new_campaign=True, applies_to=_is_game, undoable=False)
def start(play: Play, *, game: str, name: str | None = None) -> None:
    settings = play.campaign.settings
    if settings.game_fixed or (_has_a_masters_work(play) and not is_master(play)):
        raise Refusal(
            f"{settings.name} is already played in this channel. Start the new campaign in another channel, "
            "or move this one with /campaign settings."
        )
    title = clean_name(name) if name else settings.name
    settings = play.put(settings.but(name=title, masters=settings.masters or (play.actor.id,)))
    play.say(*_settings_lines(play, settings).values(), *play.game.first_steps[:1])
    play.result(f"{title} begins", "good")


def _has_a_masters_work(play: Play) -> bool:
    """Whether the campaign holds anything that only a Campaign Master could have put there."""
    settings = play.campaign.settings
    untouched = starting_settings(play.game, settings.channel)
    return settings != untouched or any(play.campaign.all(kind) for kind in (Homebrew, Secret))


@action("campaign settings")
def change_settings(
    play: Play,
    *,
    name: str | None = None,
    channel: int | None = None,
    add_master: int | None = None,
    remove_master: int | None = None,
    master_role: int | None = None,
    clear_master_role: bool = False,
    open_rolls: bool | None = None,
    masters_undo: bool | None = None,
    **particular: str,
) -> None:
    require_master(play, "change the settings")
    for key in particular.keys() & play.game.settings:
        play.game.settings[key](play, particular.pop(key))
    before = play.campaign.settings
    masters = [m for m in dict.fromkeys([*before.masters, add_master]) if m not in (None, remove_master)]
    if len(masters) > MAX_MASTERS:
        raise Refusal(f"At most {MAX_MASTERS} Campaign Masters can be named. For more, use master_role.")
    given: dict[str, Any] = {
        "name": name and clean_name(name),
        "channel": channel,
        "open_rolls": open_rolls,
        "masters_undo": masters_undo,
    }
    after = before.but(
        **{key: value for key, value in given.items() if value is not None},
        masters=masters,
        master_role=None if clear_master_role else master_role or before.master_role,
        house_rules=_house_rules(play, particular),
    )
    if after == before and not play.changes():
        raise Refusal("Those are the settings already, so nothing changed. /campaign show lists them all.")
    play.put(after)
    say_new_settings(play, before)
    play.result("Settings changed")


def say_new_settings(play: Play, before: Settings) -> None:
    old = _settings_lines(play, before)
    play.say(
        *(line for key, line in _settings_lines(play, play.campaign.settings).items() if line != old[key])
    )


def _house_rules(play: Play, typed: dict[str, str]) -> dict[str, str]:
    chosen = dict(play.campaign.settings.house_rules)
    for key, value in typed.items():
        rule = choose(
            key, {rule.key: rule for rule in play.game.house_rules}, f"{play.game.title} house rule"
        )
        chosen[rule.key] = choose(value, {name: name for name in rule.values}, f"{rule.key} setting")
        if chosen[rule.key] == rule.default:
            del chosen[rule.key]
    return chosen


def home_and_masters(settings: Settings) -> list[Fact]:
    return [
        fact("Group channel", channel=settings.channel),
        fact(
            "Campaign Masters",
            "anyone with Manage Server",
            players=settings.masters,
            role=settings.master_role,
        ),
    ]


def _settings_lines(play: Play, settings: Settings) -> dict[str, Fact]:
    lines = [
        fact("Name", settings.name),
        fact("Game", play.games[settings.game].title),
        *home_and_masters(settings),
        fact("Open rolls", "on: anyone rolls for any model" if settings.open_rolls else "off"),
        fact("Undo", "Campaign Masters only" if settings.masters_undo else "players undo their own actions"),
    ]
    for rule in play.game.house_rules:
        value = settings.house_rules.get(rule.key, rule.default)
        lines.append(fact(f"House rule {rule.key}", f"{value}. {rule.values[value]}"))
    return {line.label: line for line in lines}


@action("campaign show", read_only=True)
def show(play: Play) -> None:
    settings = play.campaign.settings
    if not play.campaign.entries:
        raise Refusal("There is no campaign here yet. /campaign start begins one, and so does /roster add.")
    living = sum(model.status != "dead" for model in play.campaign.all(Model))
    play.say(fact("Roster", counted(living, "model")))
    play.game.overview(play)
    say_the_fallen(play)
    play.say(heading("Settings"), *_settings_lines(play, settings).values())
    play.offer(Offer(label="Dice tally", call=call("tally"), repeatable=True))
    play.result(settings.name)
