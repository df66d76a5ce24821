"""The simple fields of a form: numbers, text and tick-boxes."""

import re
from collections.abc import Callable
from typing import Generic, TypeVar

from core.model.limits import LONGEST_NAME, MOST_RATING
from core.model.names import normalize_accents
from sr54.words.i18n import _
from sr54.words.lines import CURSOR, QUIET, STRONG, Line, line
from sr54.words.terms import number
from tui.kit.editing import LineEditor
from tui.kit.view import Hint

T = TypeVar("T")
# AZERTY's top row without Shift
DIGITS = {str(n): n for n in range(10)} | {key: n for n, key in enumerate("à&é\"'(-è_ç")}


def _always() -> bool:
    return True


class Field(Generic[T]):
    """One labeled input of a form. It follows its `default` until a value is entered.

    Enter visits only the fields with `stop`. `shown` says whether the field is visible now.
    """

    narrow = False
    typing = False
    finished = False  # set by a key that completes the field, for the form to move on

    def __init__(
        self,
        label: str,
        default: T | Callable[[], T],
        *,
        stop: bool = False,
        shown: Callable[[], object] = _always,
    ) -> None:
        self.label, self.stop, self.shown = label, stop, shown
        self._default = default
        self._entered: list[T] = []

    @property
    def default(self) -> T:
        """The value used until one is entered. A callable default is called each time."""
        return self._default() if callable(self._default) else self._default

    @property
    def value(self) -> T:
        """The entered value, or else the default."""
        return self._entered[0] if self._entered else self.default

    @property
    def answer(self) -> object:
        """The value in the form that a command takes."""
        return self.value

    def if_shown(self, otherwise: T) -> T:
        """Return the value if the field is visible, or else `otherwise`.

        A hidden field keeps what was typed in it, which must not reach the command.
        """
        return self.value if self.shown() else otherwise

    @property
    def changed(self) -> bool:
        return self.value != self.default

    @property
    def touched(self) -> bool:
        """Whether a value was entered, even one equal to the default."""
        return bool(self._entered)

    def set(self, value: T) -> None:
        self._entered = [value]

    def key(self, key: str) -> bool:
        """Use a key, and return whether it was used. By default none is."""
        return False

    def click(self) -> None:
        """Handle a click on the field, which already has the focus."""

    def paste(self, text: str) -> None:
        """Handle pasted text. By default it is ignored."""

    def show(self, focused: bool, cells: int) -> Line:
        """Return the value as a line, drawn for a width of `cells`."""
        raise NotImplementedError

    def problem(self) -> str | None:
        """Return why the value is invalid, or None if it is valid."""
        return None

    def hints(self) -> list[Hint]:
        return []

    def focus(self) -> None:
        """Handle gaining the focus."""

    def blur(self) -> None:
        """Handle losing the focus."""

    def forget(self) -> None:
        """Drop cached data, as something that this field depends on may have changed."""


class Number(Field[int | None]):
    """An integer field, in which the first digit typed replaces the value.

    With `blank`, the field may stay empty, and then shows that text.
    """

    narrow = True

    def __init__(
        self,
        label: str,
        default: int | Callable[[], int | None] | None = 0,
        low: int = 0,
        high: int = MOST_RATING,
        *,
        blank: str = "",
        stop: bool = False,
        shown: Callable[[], object] = _always,
    ) -> None:
        super().__init__(label, default, stop=stop, shown=shown)
        self.low, self.high, self.blank = low, high, blank
        self._six_was_dash = False
        self._typed, self.focused = "", False

    @property
    def number(self) -> int:
        """The value, or 0 if the field is empty."""
        return self.value or 0

    @property
    def answer(self) -> int | None:
        """The value. An empty field gives None if it has `blank`, or else 0."""
        return self.value if self.blank else self.number

    def focus(self) -> None:
        """Note the focus, and have the next digit replace the value."""
        self._typed, self.focused = "", True

    def blur(self) -> None:
        self._typed, self.focused = "", False

    def key(self, key: str) -> bool:
        """Type or erase a digit or a sign, or step by one, and return whether the key was used.

        Left and Right stay within the limits, but a typed number may not. AZERTY's unshifted top
        row counts as digits.
        """
        if key in ("left", "right"):
            self._typed = ""
            self.set(max(self.low, min(self.number + (1 if key == "right" else -1), self.high)))
            return True
        if key in ("-", "+") and self.low < 0:
            self._typed = key
        elif key in DIGITS and key.isdigit() and self._six_was_dash and self._typed:
            self._typed = f"-{key}"  # “-” is AZERTY's 6, but before a real digit it is a minus
        elif key in DIGITS:
            self._typed = (self._typed + str(DIGITS[key]))[:8]
        elif key in ("backspace", "delete"):
            self._typed = self._typed[:-1]
        elif key in ("ctrl+u", "ctrl+w", "alt+backspace"):
            self._typed = ""
        else:
            return False
        self._six_was_dash = key == "-" and self._typed == "6"
        self.set(int(self._typed) if self._typed.strip("+-") else None)
        return True

    def paste(self, text: str) -> None:
        """Replace the value with a pasted integer of up to 8 digits, and ignore other text."""
        if re.fullmatch("[-+]?[0-9]{1,8}", text):
            self._typed = text
            self.set(int(text))

    def show(self, focused: bool, cells: int) -> Line:
        """Return the number, or `blank` if there is none, between arrows while focused."""
        empty = self._typed or self.blank or " "
        text = empty if self.value is None else number(self.value)
        if focused:
            return line(("◄", QUIET), (f" {text} ", CURSOR), ("►", QUIET))
        return line("  ", (text, STRONG if self.value else QUIET))

    def problem(self) -> str | None:
        """Return a message if the number is out of range, or missing without `blank`, or None."""
        if self.blank if self.value is None else self.low <= self.value <= self.high:
            return None
        message = _("{field}: type a number from {low} to {high}.")
        return message.format(field=self.label, low=number(self.low), high=self.high)

    def hints(self) -> list[Hint]:
        return [("←→", _("less, more"))]


class Digit(Number):
    """A number field that moves on after one digit, or after two if `+` is typed first."""

    def key(self, key: str) -> bool:
        """Edit as a `Number` does, but set `finished` on a valid digit, or on two after `+`."""
        if key == "+":
            self._typed = key
            return True
        if key in DIGITS and not re.fullmatch(r"\+\d?", self._typed):
            self._typed = ""
        used = super().key(key)
        self.finished = key in DIGITS and len(self._typed) != 2 and not self.problem()
        return used

    def hints(self) -> list[Hint]:
        return [("0-9", _("set, and move on")), ("+", _("two digits")), *super().hints()]


class Toggle(Field[bool]):
    """A tick-box."""

    narrow = True

    def key(self, key: str) -> bool:
        """Flip the box on Space, Left or Right, and return whether the key was one of those."""
        if key in (" ", "left", "right"):
            self.set(not self.value)
        return key in (" ", "left", "right")

    def click(self) -> None:
        """Flip the box."""
        self.set(not self.value)

    def show(self, focused: bool, cells: int) -> Line:
        """Return “[x]” or “[ ]”, highlighted while focused."""
        style = CURSOR if focused else STRONG if self.value else QUIET
        return line(" ", ("[x]" if self.value else "[ ]", style))

    def hints(self) -> list[Hint]:
        return [(_("space"), _("tick"))]


class Text(Field[str]):
    """A one-line text field. With `needed`, it may not be empty."""

    typing = True

    def __init__(
        self,
        label: str,
        default: str = "",
        longest: int = LONGEST_NAME,
        *,
        needed: bool = False,
        stop: bool = False,
        shown: Callable[[], object] = _always,
    ) -> None:
        super().__init__(label, default, stop=stop, shown=shown)
        self.longest, self.needed = longest, needed
        self._editor = LineEditor(default)

    @property
    def text(self) -> str:
        """The value, stripped and Unicode-normalized."""
        return normalize_accents(self.value.strip())

    @property
    def answer(self) -> str:
        return self.text

    def set(self, value: str) -> None:
        """Enter the value, and replace the editor's text with it."""
        super().set(value)
        self._editor.set(value)

    def key(self, key: str) -> bool:
        """Edit the text or move the cursor, and return whether the key was used."""
        if not self._editor.key(key):
            return False
        super().set(self._editor.text)
        return True

    def paste(self, text: str) -> None:
        """Insert the text at the cursor."""
        self._editor.insert(text)
        super().set(self._editor.text)

    def show(self, focused: bool, cells: int) -> Line:
        """Return the text, with its cursor and fitted to `cells` while focused."""
        return line("  ", self._editor.show(cells - 2) if focused else (self.value, STRONG))

    def problem(self) -> str | None:
        """Return a message if the stripped text is too long, or empty but `needed`, or None."""
        if len(self.text) > self.longest:
            return _("{field}: at most {most} characters.").format(
                field=self.label, most=self.longest
            )
        if self.needed and not self.text:
            return _("{field}: type something.").format(field=self.label)
        return None

    def hints(self) -> list[Hint]:
        """Return the hint for clearing the text, if there is any text."""
        return [("ctrl+u", _("clear"))] if self.value else []
