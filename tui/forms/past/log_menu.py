"""What can be done to one line of the log."""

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
from tui.keymap import Action, Keymap


def amend(desk: Desk, step: int) -> None:
    """A step with no form to reopen gets the other choices."""
    if reopening.has_form(desk, read_entry(desk.today.log[step - 1])):
        reopening.reopen(desk, step)
    else:
        menu(desk, step)


def strike(desk: Desk, step: int) -> None:
    amending.review(desk, Amend(step=step))


def insert(desk: Desk, step: int) -> None:
    reopening.go_back(desk, step, insert=True)


def undo_back(desk: Desk, step: int) -> None:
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

    said = [question]
    if earlier := sorted({at for at in way.amendments if at < step}):
        lost = _("! It also takes back the amendments made since to earlier lines: {steps}.")
        said.append(lost.format(steps=", ".join(map(str, earlier))))

    desk.foresee(way.command, way.step)
    ask(
        desk,
        _("Undo back to before this line"),
        [],
        lambda: way.command,
        "undo",
        info=lambda: said,
        check=desk.log_guard(),
        done=lambda: desk.say(_("Steps undone: {count}.").format(count=steps)),
    )


def menu(desk: Desk, step: int) -> None:
    history, moved_on = desk.today, desk.log_guard()
    past = rewind(history, step)
    out_of_reach = sentences.refusal(past.reason) if isinstance(past, Refusal) else None

    def unchanged(desk: Desk) -> str | None:
        return moved_on()

    def in_reach(desk: Desk) -> str | None:
        return unchanged(desk) or out_of_reach

    def with_form(desk: Desk) -> str | None:
        reopens = reopening.has_form(desk, read_entry(history.log[step - 1]))
        return in_reach(desk) or (None if reopens else _("It has no form."))

    def other(desk: Desk) -> None:
        reopening.go_back(desk, step, insert=False)

    title = Action("line", "tab", N_("This step…"), None)
    entries = (
        Action("a", "tab a", N_("Reopen its form"), lambda desk: amend(desk, step), with_form),
        Action("s", "tab s", N_("Strike it"), lambda desk: strike(desk, step), in_reach),
        Action("i", "tab i", N_("Put a step before it"), lambda desk: insert(desk, step), in_reach),
        Action("r", "tab r", N_("Play another in its place"), other, in_reach),
        Action("u", "tab u", N_("Undo back to before it"), lambda d: undo_back(d, step), unchanged),
    )
    desk.push(Menu(desk, Keymap({"": (title, *entries)}, {}), title))
    if out_of_reach:
        desk.say(out_of_reach)
