"""Going back to a step: its form opens in the past, as it was filled."""

from collections.abc import Callable
from functools import cache
from typing import Any

from core.commands.fight.settings import ChangeSettings
from core.commands.magic import design
from core.commands.matrix.corrections import EditIcon
from core.commands.matrix.icons import AddNetwork
from core.commands.people import corrections, roster
from core.commands.people.karma import Award
from core.commands.people.preparing import Prepare
from core.commands.spirits import conjuring
from core.commands.weapons.attacks import Attack
from core.play.command import Command
from core.play.journal import Entry
from core.play.outcomes import Refusal
from saves.timeline.history import Step
from saves.timeline.log_lines import command_of, read_entry
from saves.timeline.rewinding import rewind
from sr54.fight.visit import Visit
from sr54.words import sentences
from sr54.words.i18n import _, language
from sr54.words.results import result_of
from sr54.words.terms import name
from tui.desk import Desk
from tui.forms.campaign import karma, sheet
from tui.forms.kit.asking import ask
from tui.forms.kit.form import Form
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick
from tui.forms.matrix import icons, shelf
from tui.forms.rolls.rolled_form import RolledForm

ROLLS_LISTED, STEPS_SEARCHED = 30, 200


def _usual_action(desk: Desk, command: Command) -> str:
    """Return the id of the action that normally makes this kind of command, or ""."""
    return desk.action_that_makes(command.do)


def _special_action(command: Command) -> str:
    """Return the id of the action that a command's fields point to, or "".

    Some kinds of command are made by several forms.
    """
    match command:
        case corrections.Edit(sheet=given) if given:
            return "edit_sheet"
        case corrections.Edit(note=str()):
            return "note"
        case corrections.Edit(alias=str()):
            return "alias"
        case ChangeSettings(players=str()):
            return "players"
        case ChangeSettings(allies=dict()) | ChangeSettings(bystanders=tuple()):
            return "alliances"
        case ChangeSettings(house=house) if house:
            return "house_rules"
        case design.Design(formula=formula) if formula.cantrip:
            return "cantrip"
        case conjuring.Summon(spirit=str()):
            return "take"
        case Attack(astral=True):
            return "astral_attack"
    return ""


def _start_form_of(desk: Desk, command: Command) -> None:
    """Open the form that makes a command, yet to be filled in."""
    if isinstance(command, roster.Add):
        sheet.reopen_add_combatant(desk, command)
    elif isinstance(command, AddNetwork):
        shelf.reopen_add_network(desk, command)
    elif isinstance(command, EditIcon):
        icons.edit_node(desk, command.target)
    elif isinstance(command, Award) and command.items:
        karma.reopen_loot(desk, command)
    elif action := _special_action(command) or _usual_action(desk, command):
        desk.start_action(action)


def open_filled_form(desk: Desk, command: Command) -> Form | None:
    """Open a command's form, filled in from it and from no ticked row. Return it, if it opened."""
    desk.ticked = frozenset()
    _start_form_of(desk, command)
    form = desk.views[-1]
    if not isinstance(form, Form):
        return None
    form.refill(command)
    form.focus_first_unfilled()
    return form


def has_form(desk: Desk, entry: Entry) -> bool:
    """Return whether a log entry's command can be reopened in a form."""
    command = command_of(entry)
    if isinstance(command, Prepare) and not command.typed:  # its form is the file of notes
        return False
    return command is not None and bool(_usual_action(desk, command))


def visit_step(
    desk: Desk, step: int, *, insert: bool, then: Callable[[Visit], None] | None = None
) -> None:
    """Show the fight as it stood before a step, or say why not."""
    past = rewind(desk.today, step)
    if isinstance(past, Refusal):
        desk.say(sentences.refusal_sentence(past.reason))
        return
    desk.come_back()
    desk.visit = Visit(desk.today, past, insert=insert)
    if then:
        then(desk.visit)


def _reproduces_step(desk: Desk, form: Form, was: Step | Refusal) -> bool:
    """Return whether the refilled form gives the same events as the original step.

    It may not, since a script can give a command more than its form has fields for.
    """
    now = form.dice.step() if isinstance(form, RolledForm) and desk.views[-1] is form.dice else None
    if now is None and form.command and not form.problem():
        now = desk.preview(form.command())
    return (
        isinstance(was, Step) and isinstance(now, Step) and was.outcome.events == now.outcome.events
    )


def reopen(desk: Desk, step: int, roll: str = "") -> None:
    """Open a step's form in the past. If it has dice, open them at the roll keyed `roll`."""
    visit_step(desk, step, insert=False, then=lambda visit: _open_visited_form(desk, visit, roll))


def _open_visited_form(desk: Desk, visit: Visit, roll: str) -> None:
    """Open and refill the visited step's form, and warn if it cannot hold the whole step."""
    first = visit.past.steps[0]
    entry, command = read_entry(first.line), first.take.command
    subject: Any = getattr(command, "target", None)
    desk.cursor = subject if isinstance(subject, str) else None
    _start_form_of(desk, command)
    form = desk.views[-1]
    if not isinstance(form, Form):
        return
    form.refill(command)
    was = desk.preview(command)
    if isinstance(form, RolledForm) and entry.rolls and not form.problem():
        form.dice.reopen(command, entry.rolls, roll)
    if not _reproduces_step(desk, form, was):
        desk.say(_("The form cannot hold all of this step: check it before you apply."))


def pick_recent_roll(desk: Desk) -> None:
    """Open a list of the latest rolls, from which the GM reopens one to correct it."""
    log = desk.today.log

    def rolls() -> list[Option]:
        options: list[Option] = []
        for step in range(len(log), max(0, len(log) - STEPS_SEARCHED), -1):
            if len(options) >= ROLLS_LISTED:
                break
            entry = read_entry(log[step - 1])
            made = [roll for roll in entry.rolls if roll.source != "helpless"]
            if made:
                when = _("round {round}").format(round=entry.round)
                about = f"{when} · {result_of(entry.events).headline()}"
                options += [
                    Option((step, r.key), label, about, words=about)
                    for r in made
                    for label in [f"{name(r.who)}, {sentences.hit_count_text(r.hits)}"]
                ]
        return options

    # Listed once in each language, as every key in the filter asks for both.
    listed = cache(lambda _language: rolls())
    choice = Pick(_("Roll"), lambda: listed(language()), stop=True)
    if not choice.options():
        desk.say(_("Nothing has been rolled yet."))
        return

    older = _("These are the latest rolls. The log, {key}, reaches older ones.")
    ask(
        desk,
        _("Correct a roll"),
        [choice],
        rule="amending",
        info=lambda: [older.format(key=desk.keys_of("log"))],
        done=lambda: reopen(desk, *choice.value),
        check=desk.make_log_change_check(),
        verb=_("reopen"),
        list_rows=10,
    )
