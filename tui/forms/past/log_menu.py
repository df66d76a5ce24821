"""The actions on one step of the log: amend, strike, insert before, and undo back to it."""

from core.play.outcomes import Refusal
from saves.timeline.amending import Amend
from saves.timeline.log_lines import read_entry
from saves.timeline.rewinding import rewind
from sr54.words import sentences
from sr54.words.i18n import N_, _, ngettext
from tui.desk import Desk
from tui.forms.kit.asking import ask
from tui.forms.kit.menus import Menu
from tui.forms.past import amending, reopening
from tui.keymap import KeyAction, Keymap


def amend(desk: Desk, step: int) -> None:
    """Reopen a step's form, or open its menu if it has no form."""
    if reopening.has_form(desk, read_entry(desk.today.log[step - 1])):
        reopening.reopen(desk, step)
    else:
        menu(desk, step)


def strike(desk: Desk, step: int) -> None:
    """Open the review of an amendment that removes a step."""
    amending.review(desk, Amend(step=step))


def insert(desk: Desk, step: int) -> None:
    """Go back to just before a step, so that the GM can play a new one there."""
    reopening.visit_step(desk, step, insert=True)


def undo_back(desk: Desk, step: int) -> None:
    """Ask to undo this step and all that follow it."""
    way = desk.today.way_back(step - 1)
    if way is None:
        desk.say(_("That line is too far back to undo."))
        return
    steps = way.command.steps
    question = ngettext(
        "This undoes {count} step, which redo can bring back.",
        "This undoes {count} steps, which redo can bring back.",
        steps,
    ).format(count=steps)

    info_lines = [question]
    if earlier := sorted({at for at in way.amendments if at < step}):
        lost = _("! It also takes back the amendments made since to earlier lines: {steps}.")
        info_lines.append(lost.format(steps=", ".join(map(str, earlier))))

    desk.cache_preview(way.command, way.step)
    ask(
        desk,
        _("Undo back to before this line"),
        [],
        lambda: way.command,
        "undo",
        info=lambda: info_lines,
        check=desk.make_log_change_check(),
        done=lambda: desk.say(_("Steps undone: {count}.").format(count=steps)),
    )


def menu(desk: Desk, step: int) -> None:
    """Open the menu of actions on a step."""
    history, log_changed = desk.today, desk.make_log_change_check()
    past = rewind(history, step)
    out_of_reach = sentences.refusal_sentence(past.reason) if isinstance(past, Refusal) else None

    def why_log_changed(desk: Desk) -> str | None:
        return log_changed()

    def why_unreachable(desk: Desk) -> str | None:
        return why_log_changed(desk) or out_of_reach

    def why_no_form(desk: Desk) -> str | None:
        reopens = reopening.has_form(desk, read_entry(history.log[step - 1]))
        return why_unreachable(desk) or (None if reopens else _("It has no form."))

    def play_another(desk: Desk) -> None:
        reopening.visit_step(desk, step, insert=False)

    title = KeyAction("line", "tab", N_("This step…"), None)
    entries = (
        KeyAction("a", "tab a", N_("Reopen its form"), lambda desk: amend(desk, step), why_no_form),
        KeyAction("s", "tab s", N_("Remove it"), lambda desk: strike(desk, step), why_unreachable),
        KeyAction(
            "i",
            "tab i",
            N_("Put a step before it"),
            lambda desk: insert(desk, step),
            why_unreachable,
        ),
        KeyAction("r", "tab r", N_("Play another in its place"), play_another, why_unreachable),
        KeyAction(
            "u",
            "tab u",
            N_("Undo back to before it"),
            lambda d: undo_back(d, step),
            why_log_changed,
        ),
    )
    desk.push(Menu(desk, Keymap({"": (title, *entries)}, {}), title))
    if out_of_reach:
        desk.say(out_of_reach)
