"""Help: the keys that work in a view, and the rule behind it."""

from sr54.words.i18n import _
from sr54.words.lines import KEY, PLAIN, QUIET, STRONG, Line, line
from sr54.words.rules import RULES
from tui.desk import Desk
from tui.kit.text import fit, wrap
from tui.kit.view import Hint, View
from tui.parts.monitors import legend
from tui.screens.board import Board
from tui.screens.keyed import KeyedScreen
from tui.screens.pager import Pager

KEY_CELLS = 11


def _global_hints() -> list[Hint]:
    return [("?  F1", _("Help for what is on screen")), ("ctrl+c", _("Quit; everything is saved"))]


class Help(Pager):
    """The help page for the view `about`."""

    is_help = True

    def __init__(self, desk: Desk, about: View) -> None:
        super().__init__(desk, _("Help"), self._lines)
        self.about = about

    def _entry(self, hint: Hint, cells: int, why_not: str | None = None) -> list[Line]:
        """Return the lines for one key, dimmed and with the reason if it is unavailable."""
        [(keys, label)] = self.desk.spelled([hint])
        head = fit(line((keys, QUIET if why_not else KEY), "  "), KEY_CELLS, right=True)
        text = line(
            (label, QUIET if why_not else PLAIN), (f"  × {why_not}" if why_not else "", QUIET)
        )
        first, *rest = wrap(text, cells - KEY_CELLS)
        return [head + first, *(line(" " * KEY_CELLS, row) for row in rest)]

    def _lines(self, cells: int) -> list[Line]:
        """Return the view's keys, then the roster's legend and the rule, if it has them."""
        about = self.about
        hints = (
            about.navigation()
            if isinstance(about, KeyedScreen)
            else about.hints() + about.more_hints()
        )
        lines = [row for hint in hints + _global_hints() for row in self._entry(hint, cells)]
        if isinstance(about, KeyedScreen):
            for title, actions in about.keymap.sections.items():
                lines += [(), line((_(title), STRONG))]
                for action in actions:
                    lines += self._entry(
                        (action.shown_keys(), _(action.label)),
                        cells,
                        action.why_unavailable(self.desk),
                    )
        if isinstance(about, Board):
            marks = _(
                "A monitor has a gap after each box that worsens the wound modifier. "
                "► has the turn, √ has had it, … delays it, › is selected. The letter and its "
                "color are the side. Mod is the wound modifier, Def the magical defense dice "
                "ready, Pts the action points. In a folded row, * marks a member with a "
                "condition or a spell on them, or hidden."
            )
            lines += [
                (),
                line((_("Reading the roster"), STRONG)),
                *wrap(legend(), cells),
                *wrap(line(marks), cells),
            ]
        if about.rule:
            lines += [(), line((_("The rule"), STRONG))]
            lines += [
                row for text in RULES[about.rule] for row in wrap(line("· ", _(text)), cells, 2)
            ]
        return lines
