"""The `sr54 rehearse` subcommand. Its imports are lazy, so that the others start faster."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from core.model.limits import MOST_FIGHTS, MOST_MINUTES, USUAL_FIGHTS, USUAL_METERS
from core.play.reporting import Refused
from saves.files.encounter_file import EncounterFile
from sr54.words import sentences
from sr54.words.i18n import N_, _
from sr54.words.lines import clean, plain_text
from tui.cli.options import (
    WholeNumberRange,
    chosen_settings,
    display_options,
    encounter_argument,
    seed_option,
    subcommand,
)
from tui.cli.output import ascii_if_asked, fail, print_raw, say, say_lines

if TYPE_CHECKING:
    from core.rehearsal.fights import Plan
    from core.rehearsal.results import Results

_REDRAW_SECONDS = 0.1


def play_with_progress(plan: "Plan", fights: int, spelled: Callable[[str], str]) -> "Results":
    """Play the fights, with a progress bar on standard error if that is a terminal."""
    from sr54.rehearsal.running import Rehearsal
    from tui.parts.rehearsal_table import progress_line

    watched = bool(sys.stderr and sys.stderr.isatty())
    with Rehearsal(plan, fights) as rehearsal:
        try:
            while not rehearsal.wait(_REDRAW_SECONDS):
                if watched:
                    bar = spelled(plain_text(progress_line(rehearsal.results.fights, fights)))
                    print(f"\r{bar}", end="", file=sys.stderr, flush=True)
        finally:
            if watched:
                print("\r\x1b[K", end="", file=sys.stderr, flush=True)
        return rehearsal.results


@subcommand(help=N_("Play the fight many times, and say how it goes. The save is not changed."))
@encounter_argument
@click.option(
    "--fights",
    type=WholeNumberRange(1, MOST_FIGHTS),
    default=USUAL_FIGHTS,
    help=N_("How many fights: 1000 by default."),
)
@seed_option
@click.option(
    "--range",
    "meters",
    type=WholeNumberRange(0, MOST_MINUTES),
    default=USUAL_METERS,
    help=N_("Meters between the sides: 10 by default."),
)
@click.option(
    "--sharp", multiple=True, metavar="SIDE", help=N_("A side that plays well. Give it for each.")
)
@click.option("--party", is_flag=True, help=N_("With the party, if it is not there yet."))
@click.option("--sample", is_flag=True, help=N_("Print one fight as a log instead."))
@click.option("--json", "as_json", is_flag=True, help=N_("As JSON."))
@display_options
def rehearse(
    file: Path,
    fights: int,
    seed: int | None,
    meters: int,
    party: bool,
    sample: bool,
    as_json: bool,
    sharp: tuple[str, ...] = (),
) -> None:
    from core.rehearsal.fights import Fights, Plan
    from saves.campaign import parties
    from sr54.rehearsal.running import rehearsal_json
    from sr54.words.rehearsal import borrowed_party_sentence, process_failure_sentence

    if sample and as_json:
        raise click.UsageError(_("--sample prints no JSON."))
    history = EncounterFile(file).history
    state, origin = parties.with_borrowed_party(history, file) if party else (history.state, "")
    if origin:
        say(clean(borrowed_party_sentence(origin)), err=True)
    elif party and not parties.most_recent_party():
        say(_("No party has fought yet."), err=True)
    plan = Plan(state, seed, meters, tuple(map(clean, sharp)))
    try:
        if sample:
            from tui.screens.sample import sample_lines

            say_lines(sample_lines(Fights(plan), 0, 100))
            return
        results = play_with_progress(plan, fights, ascii_if_asked)
    except Refused as refused:
        could_help = (
            parties.most_recent_party() and not party and refused.reason.kind == "too_few_sides"
        )
        hint = _("--party rehearses it with the party.") if could_help else ""
        fail(f"{sentences.refusal_sentence(refused.reason)} {hint}".rstrip())
    except ChildProcessError as error:
        fail(process_failure_sentence(error))
    if as_json:
        print_raw(json.dumps(rehearsal_json(state, results), ensure_ascii=chosen_settings().ascii))
    else:
        from tui.parts.rehearsal_table import rehearsal_report_lines

        say_lines(rehearsal_report_lines(state, results, meters, plan.sharp))
