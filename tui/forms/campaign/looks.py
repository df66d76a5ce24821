"""The form that picks the theme and turns the mouse on or off."""

from msgspec.structs import replace

from saves.campaign import settings
from sr54.words.i18n import _
from sr54.words.terms import word
from tui.desk import Desk
from tui.forms.kit.form import Form
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick


class _AppearanceForm(Form):
    """The theme and mouse form. The screen previews the highlighted theme while it is open."""

    def __init__(self, desk: Desk) -> None:
        self._theme = Pick(_("Theme"), self._themes, desk.theme, stop=True)
        self._mouse = Pick(_("Mouse"), self._mouse_options, desk.settings.mouse)
        fields = [self._theme, self._mouse]
        super().__init__(desk, _("Theme and mouse"), fields, done=self._save_settings, list_rows=8)

    def _themes(self) -> list[Option]:
        """List the themes as options, the four that have a description first."""
        about = {
            "sr54-dark": _("dark"),
            "sr54-light": _("light"),
            "ansi-dark": _("the terminal's own colors, on dark"),
            "ansi-light": _("the terminal's own colors, on light"),
        }
        names = sorted(self.desk.themes, key=lambda name: [*about, name].index(name))
        return [Option(n, n, about.get(n, ""), words=about.get(n, "")) for n in names]

    def _mouse_options(self) -> list[Option]:
        return [
            Option(None, _("on, except over SSH")),
            Option(True, word("switch", "on")),
            Option(False, word("switch", "off")),
        ]

    @property
    def theme(self) -> str | None:
        """The highlighted theme's name, or None while the filter matches nothing."""
        name: str | None = self._theme.value
        return name

    def _save_settings(self) -> None:
        """Apply the chosen theme and mouse setting, close the form, and write them to disk."""
        theme, mouse = self._theme.value, self._mouse.value
        self.desk.settings = replace(self.desk.settings, theme=theme, mouse=mouse)
        self.desk.pop()
        settings.save_settings(theme=theme, mouse=mouse)


def choose(desk: Desk) -> None:
    """Open the theme and mouse form."""
    desk.push(_AppearanceForm(desk))
