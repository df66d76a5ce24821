"""Actions and their keys. Hints, help, menus, the palette and the manual all read these."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from core.model.combatant import Combatant
from saves.campaign import settings
from saves.files.disk import FileProblem, as_problem
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import CAUTION, joined, line, plain_text
from sr54.words.terms import name
from tui.desk import Desk
from tui.kit.view import Hint, key_name

PALETTE_KEY = "ctrl+p"  # where other Textual apps have it
_RETIRED_ACTIONS = ("forget_party", "astral")  # settings that give them a key must still open

# Terminals send ctrl+h, i, j and m as other keys, and the tracker keeps ctrl+c, ctrl+q and ?.
_KEY_PATTERN = (
    r"(?:[^\s?]|f(?:[2-9]|1[0-2])|ctrl\+[abd-gk-ln-pr-z]|enter|delete|insert|backspace|tab)"
)


def _ticked_rows(desk: Desk) -> list[Combatant]:
    """Return the combatants whose rows the GM has ticked."""
    return [c for c in desk.state.everyone() if c.id in desk.ticked] if desk.ticked else []


class KeyAction(NamedTuple):
    """Something that the GM can start with a key, from a menu or from the palette.

    `keys` is one key, or a menu's key and then another. `needs` returns why the action is
    unavailable, or None. `ticks` selects the ticked rows that it acts on; without it, the action
    ignores ticked rows and says so.
    """

    id: str
    keys: str
    label: str
    run: Callable[[Desk], object] | None  # None for a menu
    needs: Callable[[Desk], str | None] | None = None
    hint: str = ""  # its word in the hint line, for the few that have one
    makes: str = ""  # the `do` of each command that its form makes, and can reopen from the log
    instead: Callable[[Desk], str | None] | None = None  # id of an action to run instead
    ticks: Callable[[Combatant], object] | None = None

    def why_unavailable(self, desk: Desk) -> str | None:
        """Return why the action cannot start, or None if it can.

        Hints and menus call this while they are drawn, so a file error is returned and not raised.
        """
        try:
            return (self.needs(desk) if self.needs else None) or self._why_no_ticked_row(desk)
        except (FileProblem, OSError) as error:
            return sentences.file_problem_sentence(as_problem(error))

    def _why_no_ticked_row(self, desk: Desk) -> str | None:
        """Return a refusal if rows are ticked and the action applies to none of them.

        Otherwise it would fall back on a row that is not ticked.
        """
        rows = _ticked_rows(desk)
        if self.ticks and rows and not any(map(self.ticks, rows)):
            return _("This applies to none of the ticked rows. Esc unticks them.")
        return None

    def _ignored_ticks_notice(self, desk: Desk) -> str:
        """Return a notice about the ticked rows that the action ignores, or ""."""
        left_out = [c for c in _ticked_rows(desk) if not (self.ticks and self.ticks(c))]
        if not left_out:
            return ""
        if self.ticks is None:
            return _("This action does not use the ticked rows.")
        return _("Ticked, but left out: {names}.").format(names=", ".join(map(name, left_out)))

    def start(self, desk: Desk) -> None:
        """Run the action and mention any ticked rows it ignores, or show why it is unavailable."""
        if reason := self.why_unavailable(desk):
            desk.say(reason)
        elif self.run:
            remark = self._ignored_ticks_notice(desk)  # before a step unticks them
            self.run(desk)
            if remark not in plain_text(desk.notice):  # an action may start another
                desk.notice = joined((desk.notice, line((remark, CAUTION))), " ")

    def shown_keys(self) -> str:
        """Return its keys for display, or the palette's key if a user's binding took them."""
        return " ".join(map(key_name, self.keys.split())) or PALETTE_KEY


Sections = Mapping[str, Sequence[KeyAction]]


def _settings_error(message: str, **values: str) -> FileProblem:
    return FileProblem("bad_settings", settings.path(), message.format(**values))


class Keymap:
    """The actions of one screen, with the user's key bindings applied.

    A user's binding overrides a default one. The action that loses its key stays in the palette.
    """

    def __init__(self, sections: Sections, remapped: Mapping[str, str]) -> None:
        declared = [action for actions in sections.values() for action in actions]
        own_keys = {remapped[action.id] for action in declared if action.id in remapped}
        menus = {
            menu.keys: remapped.get(menu.id, "" if menu.keys in own_keys else menu.keys)
            for menu in declared
            if menu.run is None
        }

        def rekeyed(action: KeyAction) -> KeyAction:
            first, *rest = action.keys.split()
            default = " ".join([menus.get(first, first), *rest])  # entries follow their menu's key
            lost_its_menu = rest and menus.get(first) == ""
            is_overridden = default in own_keys or lost_its_menu
            return action._replace(keys=remapped.get(action.id, "" if is_overridden else default))

        self.sections = {title: list(map(rekeyed, actions)) for title, actions in sections.items()}
        self.actions = [action for actions in self.sections.values() for action in actions]
        self.by_id = {action.id: action for action in self.actions}
        self.by_command = {do: action for action in self.actions for do in action.makes.split()}
        self.by_keys: dict[str, KeyAction] = {}
        for action in self.actions:
            if not action.keys and action.id not in remapped:
                continue
            first, *rest = action.keys.split() or [""]
            in_menu = first in menus.values() and action.run is not None
            is_typable = re.fullmatch(f"{_KEY_PATTERN}( {_KEY_PATTERN})?", action.keys)
            if not is_typable or (rest and not in_menu):
                raise _settings_error(
                    _("“{keys}” is no key for {id}"), keys=action.keys, id=action.id
                )
            other = self.by_keys.setdefault(action.keys, action)
            if other is not action:
                message = _("{id} and {other} both have the key “{keys}”")
                raise _settings_error(message, id=action.id, other=other.id, keys=action.keys)

    def entries(self, menu: KeyAction) -> list[KeyAction]:
        """Return the actions in a menu."""
        return [action for action in self.actions if action.keys.startswith(f"{menu.keys} ")]

    def hints(self, desk: Desk, first: Sequence[str] = ()) -> list[Hint]:
        """Return the hints of the available actions, starting with the ids in `first`."""
        ids = dict.fromkeys((*first, *self.by_id))
        ready = (a for a in map(self.by_id.__getitem__, ids) if a.hint and a.keys)
        ready = (action for action in ready if not action.why_unavailable(desk))
        return [(action.shown_keys(), _(action.hint)) for action in ready]


def check_remapped_ids(remapped: Mapping[str, str], *keymaps: Keymap) -> None:
    """Raise `FileProblem` if the settings give a key to an action that no screen has."""
    for id in remapped:
        if id not in _RETIRED_ACTIONS and not any(id in keymap.by_id for keymap in keymaps):
            raise _settings_error(_("there is no action “{id}”"), id=id)
