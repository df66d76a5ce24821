"""The arguments and options that subcommands share, and their translated help."""

import gettext
import os
import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from core.model.encounter import Encounter
from core.model.names import normalize_accents
from saves.campaign import folder, settings
from sr54.words import i18n
from sr54.words.i18n import N_, _


class WholeNumberRange(click.IntRange):
    """An integer range whose type name is translated in the help."""

    @property
    def name(self) -> str:  # type: ignore[override]
        return _("integer")


FILE = click.Path(path_type=Path, readable=False)
SEED = WholeNumberRange(0, 2**63 - 1)


def _translate_placeholders(usage: str) -> str:
    """Translate the words that stand for what is typed, such as FILE."""
    words = {
        "FILE": _("FILE"),
        "PATH": _("PATH"),
        "TEXT": _("TEXT"),
        "SHEET": _("SHEET"),
        "SIDE": _("SIDE"),
        "ADDRESS": _("ADDRESS"),
        "COMMAND": _("COMMAND"),
        "COMMANDS": _("COMMANDS"),
    }
    return re.sub("[A-Z]+", lambda found: words.get(found[0], found[0]), usage)


class TranslatedCommand(click.Command):
    """A command whose help is translated when it is shown.

    It cannot be done earlier, since `--lang` is read after commands are declared.
    """

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return list(map(_translate_placeholders, super().collect_usage_pieces(ctx)))

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Translate the command's and options' help texts in place, then write the help."""
        params = self.get_params(ctx)
        described: list[Any] = [self, *params]
        for thing in described:
            if getattr(thing, "help", None):
                thing.help = _(thing.help)
        for option in params:
            if isinstance(option, click.Option) and not option.is_flag:
                option.metavar = _translate_placeholders(option.make_metavar(ctx))
        super().format_help(ctx, formatter)


subcommand = partial(click.command, cls=TranslatedCommand)


def set_cli_language(language: str) -> None:
    """Set the language of our messages and of click's, and set $LANGUAGE to it."""
    i18n.set_language(language)
    # click translates its own messages through the standard library's global catalog.
    os.environ["LANGUAGE"] = language
    gettext.bindtextdomain(i18n.DOMAIN, i18n.LOCALES)
    gettext.textdomain(i18n.DOMAIN)


def _apply_lang_option(_ctx: click.Context, _param: click.Parameter, language: str | None) -> None:
    """Switch to the language given with `--lang`, if any."""
    if language:
        set_cli_language(language)


def _record_ascii_option(ctx: click.Context, _param: click.Parameter, wanted: bool) -> None:
    """Record in `ctx.meta` whether `--ascii` was given, before or after the subcommand."""
    ctx.meta["ascii"] = wanted or ctx.meta.get("ascii", False)


def display_options(command: Any) -> Any:
    """Add `--ascii` and `--lang`, which are accepted before or after a subcommand's name."""
    command = click.option(
        "--ascii",
        is_flag=True,
        expose_value=False,
        callback=_record_ascii_option,
        help=N_("Draw with ASCII characters only."),
    )(command)
    return click.option(
        "--lang",
        type=click.Choice(i18n.LANGUAGES),
        expose_value=False,
        is_eager=True,
        callback=_apply_lang_option,
        help=N_("The language, in place of the settings' or the locale's."),
    )(command)


def _record_phones_option(ctx: click.Context, _param: click.Parameter, address: str | None) -> None:
    """Record the address given with `--phones`, if any, in `ctx.meta`."""
    if address is not None:
        ctx.meta["phones"] = address


phones_option = click.option(
    "--phones",
    metavar="ADDRESS:PORT",
    expose_value=False,
    callback=_record_phones_option,
    help=N_("Open the table to the phones, on one of this machine's addresses."),
)
side_option = click.option(
    "--side",
    "sides",
    multiple=True,
    help=N_("The players' side. By default, the one set in the encounter."),
)
encounter_argument = click.argument(
    "file", type=FILE, callback=lambda _c, _p, path: folder.find(path)
)
seed_option = click.option("--seed", type=SEED, help=N_("The seed of the dice."))


def chosen_settings() -> settings.Settings:
    """Return the saved settings, with `--ascii` applied."""
    ctx = click.get_current_context()
    saved: settings.Settings = ctx.obj
    return replace(saved, ascii=saved.ascii or ctx.meta.get("ascii", False))


def match_side_names(state: Encounter, sides: Iterable[str]) -> set[str]:
    """Return the sides' names in the Unicode form that the encounter uses for them."""
    there = {normalize_accents(c.side): c.side for c in state.combatants.values()}
    return {there.get(normalize_accents(side), side) for side in sides}
