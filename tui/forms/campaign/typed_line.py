"""Adding someone by typing or pasting a line of notes."""

from msgspec.structs import replace

from core.commands.people.preparing import Prepare
from core.commands.people.roster import Improvise
from core.model.encounter import Encounter
from core.model.scene import LONGEST_TYPED
from core.play.command import Command
from saves.timeline.history import Step
from sr54.notes.block import Grammar
from sr54.notes.slips import Unclear
from sr54.notes.typed import as_one_line, line_of_an_extra, read_typed
from sr54.words import status
from sr54.words.i18n import _
from sr54.words.lines import QUIET, line
from tui.desk import Desk
from tui.forms.kit.choices import usual_sides
from tui.forms.kit.fields import Text
from tui.forms.kit.form import Form


class _TypedLineForm(Form):
    """The form with one line of notes, whose result or slips are shown as it is typed."""

    takes_lines = True

    def __init__(self, desk: Desk) -> None:
        self._line = Text(_("Line"), "", LONGEST_TYPED, needed=True, stop=True)
        in_play = (c.sheet for c in desk.state.everyone())
        self._grammar = Grammar(replace(desk.library, lore=desk.lore), in_play)
        self._last: tuple[str, Encounter, Command | Unclear] | None = None
        super().__init__(
            desk,
            _("Add by typing a line"),
            [self._line],
            self._command,
            rule="notes",
            check=self._slips,
            info=self._sheets,
            refill=self._fill,
        )
        example = _("For example: 2 Biker: pool 7, initiative 4, armor 1, Submachine gun")
        self.remark = line((example, QUIET))

    def _reading(self) -> Command | Unclear:
        """Return what the line makes, read again only if it or the fight has changed."""
        text, state = self._line.text, self.desk.state
        if not (self._last and self._last[0] == text and self._last[1] is state):
            try:
                reading = read_typed(text, self._grammar, state, usual_sides(self.desk))
                self._last = text, state, reading
            except Unclear as slips:
                self._last = text, state, slips
        return self._last[2]

    def _slips(self) -> str | None:
        reading = self._reading()
        return str(reading) if isinstance(reading, Unclear) else None

    def _command(self) -> Command:
        reading = self._reading()
        assert isinstance(reading, Command)
        return reading

    def _sheets(self) -> list[str]:
        """List the side and the main figures of each sheet that the line adds."""
        step, here = self.desk.preview(self._command()), self.desk.state.combatants
        after = step.history.state.everyone() if isinstance(step, Step) else []
        new = (c for c in after if c.id not in here and not c.ic)
        return list(dict.fromkeys(f"{c.side} · {status.sheet_summary(c.sheet)}" for c in new))

    def _fill(self, was: Prepare | Improvise) -> None:
        if isinstance(was, Improvise):
            self._line.set(line_of_an_extra(was, self._grammar, usual_sides(self.desk)[1]))
        else:
            self._line.set(was.typed)

    def paste(self, text: str) -> None:
        """Paste a whole stat block, of one entry or several."""
        self._line.paste(as_one_line(text[: 2 * LONGEST_TYPED]))


def add(desk: Desk) -> None:
    """Open the form that adds people, spirits or icons from a line of notes."""
    desk.load_library()
    desk.push(_TypedLineForm(desk))
