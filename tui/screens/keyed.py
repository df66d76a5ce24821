"""A screen whose keys come from a keymap."""

from tui.desk import Desk
from tui.forms.on_demand import menus
from tui.keymap import PALETTE_KEY, Keymap
from tui.kit.view import Hint, View


class KeyedScreen(View):
    """A screen that looks each key up in a keymap, and leaves unbound ones to `navigate`."""

    def __init__(self, desk: Desk, keymap: Keymap) -> None:
        self.desk, self.keymap = desk, keymap

    def navigate(self, key: str) -> None:
        """Handle a key that is bound to no action."""

    def navigation(self) -> list[Hint]:
        """Return the keys that `navigate` handles, for the help."""
        return []

    def key(self, key: str) -> None:
        """Start the key's action, or open its menu or the palette. Navigate if it is unbound."""
        action = self.keymap.by_keys.get(key)
        if action is None and key == PALETTE_KEY:
            menus.open_palette(self.desk, self.keymap)
        elif action is None:
            self.navigate(key)
        elif action.run is None:
            self.desk.push(menus.Menu(self.desk, self.keymap, action))
        else:
            action.start(self.desk)

    def hints(self) -> list[Hint]:
        return self.keymap.hints(self.desk)
