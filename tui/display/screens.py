"""The Textual screens. Each declares its panes and displays a frame; none handles keys."""

from collections.abc import Mapping, Sequence
from typing import Self

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content
from textual.geometry import Region
from textual.screen import ModalScreen, Screen
from textual.strip import Strip

from sr54.words.lines import clean
from tui.display.widgets import PaneWidget
from tui.kit.panes import Dialog, Pane


class PanesScreen(Screen[None], inherit_bindings=False):
    """A screen of pane widgets, with the notice and the hints at its foot."""

    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self._widgets: list[PaneWidget] = []
        self._panes: Sequence[Pane] = ()
        self._palette: Mapping[str, str] = {}

    def compose(self) -> ComposeResult:
        yield from self.compose_body()
        with Vertical(id="foot"):
            yield PaneWidget("notice")
            yield PaneWidget("hints")

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def on_mount(self) -> None:
        """Find the pane widgets, and show the panes that came before they were mounted."""
        self._widgets = list(self.query(PaneWidget))
        self.show(self._panes, self._palette)

    def show(self, panes: Sequence[Pane], palette: Mapping[str, str]) -> None:
        """Show each pane in the widget with its id, and hide the other widgets."""
        self._panes, self._palette = panes, palette
        by_id = {pane.id: pane for pane in panes}
        heights = [widget.pane.rows for widget in self._widgets]
        for widget in self._widgets:
            id = widget.pane.id
            widget.show(by_id.get(id) or Pane(id, (), 0, 0), palette)
        if heights != [widget.pane.rows for widget in self._widgets]:
            self._lay_out_now()

    def _lay_out_now(self) -> None:
        """Redo the layout immediately.

        Left to Textual, a form and the screen under it would take three frames.
        """
        for widget in self._widgets:
            widget._check_refresh()
        self._dirty_widgets.update(self._widgets)  # or the layout's paint would pass them over
        self._refresh_layout()


class FightScreen(PanesScreen):
    def compose_body(self) -> ComposeResult:
        yield PaneWidget("header")
        yield PaneWidget("phones")
        with Container(id="body"):
            yield PaneWidget("order")
            yield PaneWidget("matrix")
            with Container(id="cards"):
                yield PaneWidget("turn")
                yield PaneWidget("selected")
                yield PaneWidget("magic")
            yield PaneWidget("log")


class EncountersScreen(PanesScreen):
    def compose_body(self) -> ComposeResult:
        yield PaneWidget("header")
        yield PaneWidget("list")


class LogScreen(PanesScreen):
    def compose_body(self) -> ComposeResult:
        yield PaneWidget("header")
        yield PaneWidget("steps")


class PlayersScreen(PanesScreen):
    def compose_body(self) -> ComposeResult:
        yield PaneWidget("header")
        yield PaneWidget("order")
        yield PaneWidget("matrix")
        yield PaneWidget("magic")
        yield PaneWidget("log")


class PageScreen(PanesScreen):
    """The help, a sheet, the magic in play, or a rehearsal."""

    def compose_body(self) -> ComposeResult:
        yield PaneWidget("header")
        yield PaneWidget("page")
        yield PaneWidget("notes")


class FormScreen(PanesScreen, ModalScreen[None], inherit_bindings=False):
    """The modal screen in which every form, menu and dice step opens."""

    _beneath: list[Strip] | None = None

    def compose_body(self) -> ComposeResult:
        self._box = Vertical(PaneWidget("fields"), PaneWidget("result"), id="form")
        self._labels = "", ""
        yield self._box

    def render_lines(self, crop: Region) -> list[Strip]:
        """Return the lines of the screen beneath, unchanged.

        Textual would render it again to tint it, which is far slower.
        """
        if self._beneath is None:
            self._beneath = self.app.screen_stack[-2]._compositor.render_strips()
        rows = self._beneath[crop.y : crop.bottom]
        rows += [Strip([])] * (crop.height - len(rows))  # after a resize, it is laid out second
        return [strip.crop_extend(crop.x, crop.right, None) for strip in rows]

    def refresh(self, *regions: Region, **options: bool) -> Self:
        """Repaint, and forget the cached picture of the screen beneath."""
        self._beneath = None
        return super().refresh(*regions, **options)

    def show_box(self, form: Dialog, above: int) -> None:
        """Size and label the form's box, and raise it `above` rows, over the notice and hints."""
        self._box.styles.offset = 0, -above
        self._box.styles.width = form.fields.cells + 2  # a docked widget takes no margin
        if self._labels != (form.title, form.note):
            self._labels = form.title, form.note
            self._box.border_title = Content(clean(form.title))
            self._box.border_subtitle = Content(form.note)


SCREENS: dict[str, type[PanesScreen]] = {
    "fight": FightScreen,
    "encounters": EncountersScreen,
    "log": LogScreen,
    "players": PlayersScreen,
    "page": PageScreen,
    "form": FormScreen,
}
