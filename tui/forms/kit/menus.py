"""Reaching an action without knowing its key: the menus, and the command palette."""

from sr54.words.i18n import _
from sr54.words.lines import CURSOR, KEY, PLAIN, QUIET, line
from tui.desk import Desk
from tui.forms.kit.asking import ask
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick
from tui.keymap import KeyAction, Keymap
from tui.kit.panes import Dialog, Pane, Scroll
from tui.kit.text import clickable, fit
from tui.kit.view import Hint, View, index_after_key, key_name


class Menu(View):
    """A pop-up list of actions, each run by its key or by Enter."""

    modal = True

    def __init__(self, desk: Desk, keymap: Keymap, menu: KeyAction) -> None:
        self.desk, self.title, self.at = desk, _(menu.label).removesuffix("…"), 0
        self.entries = {action.keys.split()[1]: action for action in keymap.entries(menu)}
        self._scroll = Scroll()

    def key(self, key: str) -> None:
        """Move the cursor, close on Escape, or close and start an action by its key or Enter."""
        actions = list(self.entries.values())
        action = self.entries.get(key) or (actions[self.at] if key == "enter" and actions else None)
        if (at := index_after_key(key, self.at, len(actions))) is not None:
            self.at = at
        elif key == "escape" or action:
            self.desk.pop()
            if action:
                action.start(self.desk)

    def hints(self) -> list[Hint]:
        return [
            ("a-z", _("run")),
            ("↑↓", _("choose")),
            (key_name("enter"), _("run")),
            (key_name("escape"), _("back")),
        ]

    def panes(self, cells: int, rows: int) -> Dialog:
        """Lay out a row for each action, dimmed and with the reason if it is unavailable."""
        lines = []
        labels = max((len(_(action.label)) for action in self.entries.values()), default=0)
        for index, (key, action) in enumerate(self.entries.items()):
            why_not, here = action.why_unavailable(self.desk), index == self.at
            label = _(action.label), CURSOR if here else QUIET if why_not else PLAIN
            head = line(
                "›" if here else " ", (key_name(key), QUIET if why_not else KEY), " ", label
            )
            row = fit(head, labels + 6) + line((why_not or "", QUIET))
            lines.append(clickable(row, f"keys:{key_name(key)}"))
        room = max(1, min(len(lines), rows - 2))
        self._scroll.follow(range(self.at, self.at + 1), room)
        return Dialog.of(self.title, Pane("fields", lines, cells - 2, room, scroll=self._scroll))


def open_palette(desk: Desk, keymap: Keymap) -> None:
    """Open the command palette, which searches all actions by name."""

    def actions() -> list[Option]:
        return [
            Option(a.id, _(a.label), f"{keys:6}{why or ''}", bool(why), words=_(section))
            for section, listed in keymap.sections.items()
            for a in listed
            if a.run
            for keys, why in [(a.keys and a.shown_keys(), a.why_unavailable(desk))]
        ]

    choice = Pick(_("Search"), actions, stop=True)

    def done() -> None:
        desk.pop()
        keymap.by_id[choice.value].start(desk)

    ask(desk, _("Command palette"), [choice], done=done, list_rows=12, verb=_("run"))
