"""The subcommands for scripts: `apply`, `show`, `log` and `export`."""

import json
import sys
from pathlib import Path

import click
from msgspec.structs import replace

from core.play.outcomes import Refusal
from saves.files import disk
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from saves.timeline.stages import stage
from sr54.api import headless
from sr54.words import sentences
from sr54.words.i18n import N_
from tui.cli.options import (
    FILE,
    chosen_settings,
    display_options,
    encounter_argument,
    match_side_names,
    side_option,
    subcommand,
)
from tui.cli.output import ascii_if_asked, print_raw, say, say_lines


@subcommand(help=N_("Play JSON commands, one a line, and save."))
@encounter_argument
@click.argument("commands", type=FILE, required=False)
@display_options
def apply(file: Path, commands: Path | None) -> None:
    from sr54.api.script import read_commands
    from sr54.fight.live_fight import LiveFight

    fight = LiveFight(EncounterFile(file))
    if commands is None or str(commands) == "-":
        commands = Path("<stdin>")
        if sys.stdin is None:
            raise FileProblem("no_input", commands)
        data = disk.read_stream(sys.stdin.buffer, commands)
    else:
        data = disk.read(commands)
    results = fight.play_all(read_commands(disk.text_of(data, commands)))
    for result in results:
        print_raw(json.dumps(headless.reply(result), ensure_ascii=chosen_settings().ascii))
    for warning in fight.party_warnings():
        say(sentences.warning_sentence(warning), err=True)
    sys.exit(1 if results and isinstance(results[-1], Refusal) else 0)


@subcommand(help=N_("Print the encounter."))
@encounter_argument
@click.option("--json", "as_json", is_flag=True, help=N_("As JSON."))
@display_options
def show(file: Path, as_json: bool) -> None:
    from tui.parts.table import encounter_table_lines

    history = EncounterFile(file).history
    state = replace(history.state, ended=stage(history) == "ended")
    if as_json:
        print_raw(
            json.dumps(headless.summary(state), indent=2, ensure_ascii=chosen_settings().ascii)
        )
    else:
        say_lines(encounter_table_lines(state))


@subcommand(help=N_("Print the log, a numbered line for each step."))
@encounter_argument
@click.option("--json", "as_json", is_flag=True, help=N_("As JSON."))
@display_options
def log(file: Path, as_json: bool) -> None:
    for step in headless.steps(EncounterFile(file).history):
        if as_json:
            print_raw(json.dumps(step, ensure_ascii=chosen_settings().ascii))
        else:
            marks = (f"[{mark}]" for mark in step.get("amended", ()))
            say(" ".join((f"{step['step']:>4} ", step["text"], *marks)))


@subcommand(help=N_("Print the log as a Markdown recap."))
@encounter_argument
@click.option("--players", is_flag=True, help=N_("Only what the players may know."))
@click.option("--summary", is_flag=True, help=N_("Only the summary of the fight."))
@side_option
@display_options
def export(file: Path, players: bool, sides: tuple[str, ...], summary: bool = False) -> None:
    history = EncounterFile(file).history
    known = match_side_names(history.state, sides) or history.state.players_sides()
    if caution := sentences.empty_sides_warning(history.state, known if sides else ()):
        say(caution, err=True)
    write = headless.one_page_summary if summary else headless.recap
    say(write(history, known if players or sides else None, ascii_if_asked))
