"""Fields that pick from a list, which filters as you type, in either language."""

from collections.abc import Callable, Sequence
from typing import Any

from sr54.words.i18n import _
from sr54.words.lines import QUIET, Line, fold_for_search, line
from tui.forms.kit.options import Option, Options
from tui.forms.kit.picker import Picker
from tui.kit.view import Hint


class Pick(Picker):
    """A field that picks one option. Its value follows the highlight, so previews do too."""

    def _held(self) -> Sequence[Any]:
        """Return the picked value, or else the default, as a list of one."""
        return [*self._entered] or [self.default]

    @property
    def value(self) -> Any:
        """The highlighted option's value, or None if nothing matches."""
        return self.highlighted.value if self.highlighted else None

    def set(self, value: Any) -> None:
        """Pick a value and clear the filter. One that is not an option falls back on the first.

        In a `free` field, it becomes an option instead.
        """
        super().set(value)
        self._reset()

    def key(self, key: str) -> bool:
        """Cycle through the options on Left and Right if the list is closed, or act as `Picker`."""
        if not self.open and key in ("left", "right") and self.matches():
            step = 1 if key == "right" else -1
            self.set(self.matches()[(self._index() + step) % len(self.matches())].value)
            return True
        return super().key(key)

    def _summary(self) -> str:
        """Return the highlighted option's label, or a dash if there is none."""
        return self.highlighted.label if self.highlighted else "—"

    def hints(self) -> list[Hint]:
        """Return the hints for filtering the open list, or for changing or opening a closed one."""
        if self.open:
            return [("a-z", _("filter")), ("↑↓", _("choose"))]
        return [("←→", _("change")), (_("space"), _("list"))]


class PickMany(Picker):
    """A field that picks several options, each ticked with Space.

    The highlighted option counts too while there is a filter, or if none is ticked and the field is
    not `optional`. While `single` returns true, it picks only one.
    """

    def __init__(
        self,
        label: str,
        options: Options,
        default: Sequence[Any] | Callable[[], Sequence[Any]] = (),
        *,
        optional: bool = False,
        single: Callable[[], object] = lambda: False,
        stop: bool = False,
        free: bool = False,
        shown: Callable[[], object] = lambda: True,
    ) -> None:
        super().__init__(label, options, default, stop=stop, free=free, shown=shown)
        self.optional, self.single = optional, single
        self._after_comma = False

    def _held(self) -> Sequence[Any]:
        """Return the entered values, or else the default ones, even if no longer options."""
        held: Sequence[Any] = self._entered[0] if self._entered else self.default
        return held

    def set(self, value: Any) -> None:
        """Replace the ticked values, keeping the filter's text."""
        super().set(value)
        self._matches = None  # a free entry is an option only while it is held

    def _ticked(self) -> tuple[Any, ...]:
        """Return the picked values that are still among the options."""
        known = {option.value for option in self.options()} if self._held() else set()
        return tuple(value for value in self._held() if value in known)

    @property
    def value(self) -> tuple[Any, ...]:
        """The ticked values, plus the highlighted option where it counts; only that if `single`."""
        ticked, option = self._ticked(), self.highlighted
        highlighted_values = (option.members or (option.value,)) if option else ()
        if self.single():
            return highlighted_values[:1]
        if self.query or not (ticked or self.optional):
            return tuple(dict.fromkeys((*ticked, *highlighted_values)))
        return ticked

    @property
    def changed(self) -> bool:
        return self.value != tuple(self.default)

    def _in_mid_name(self) -> bool:
        """Return whether a space typed now continues a name, as after “heavy”, or else ticks."""
        if not self.query or self.query.endswith(" "):
            return False
        if self.filter.at < len(self.query):
            return True
        if self.free and self.highlighted and self.highlighted not in self.options():
            return True  # a new name may have any number of words
        words = f" {fold_for_search(self.query)} "
        return any(
            words in f" {fold_for_search(o.label)}" for o in self.options() + self._translated()
        )

    def key(self, key: str) -> bool:
        """Tick or untick on Space or a comma, or act as `Picker`; return whether the key was used.

        A space that may continue a name goes into the filter, and becomes a tick if what follows
        matches nothing. Nothing is ticked while the list is closed or `single`.
        """
        if not self.open or self.single():
            return super().key(key)
        after_comma, self._after_comma = self._after_comma, key == ","
        # What matches nothing stays in the filter, so that it can be corrected.
        if self.highlighted and (key == "," or (key == " " and not self._in_mid_name())):
            if self.query or (key == " " and not after_comma):
                self._tick()
            return True
        used = super().key(key)
        # “paul ni”: the space could have led to “Paul Miller”, and turns out to have been a tick.
        before_space, _space, rest = self.query.rpartition(" ")
        if len(key) == 1 and before_space and not self.matches():
            typed = self.query
            self._reset(before_space)
            if self.highlighted:
                self._tick()
                typed = rest
            self._reset(typed)
        return used

    def paste(self, text: str) -> None:
        """Paste into the filter, ticking each item before a comma, as in “Heavy pistol, Bow”."""
        *whole, last = [text] if self.single() else text.split(",")
        for one in whole:
            super().paste(one)
            self.key(",")
        super().paste(last)

    def click_entry(self, index: int) -> bool:
        """Tick or untick an entry and return False, or if `single`, act as `Picker` does."""
        again = super().click_entry(index)
        if not self.single():
            self._tick()
        return again and bool(self.single())

    def _tick(self) -> None:
        """Tick or untick the highlighted option, and clear the filter."""
        option = self.highlighted
        if option is None:
            return
        ticked, pointed = self._ticked(), option.members or (option.value,)
        if set(pointed) <= set(ticked):
            self.set(tuple(value for value in ticked if value not in pointed))
        else:
            self.set(tuple(dict.fromkeys((*ticked, *pointed))))
        self._reset()
        self._at = next((i for i, o in enumerate(self.matches()) if o.value == option.value), 0)

    def _names(self, values: Sequence[Any]) -> str:
        """Return the values' labels joined by commas. A value with no option is shown as is."""
        labels = {option.value: option.label for option in self.options()}
        return ", ".join(labels.get(value, str(value)) for value in values)

    def _summary(self) -> str:
        """Return the picked options' labels, or a dash if there are none."""
        return self._names(self.value) or "—"

    def _open_summary(self) -> Line:
        """Return the ticked names, or their count from four on, or nothing if `single`."""
        ticked = () if self.single() else self._ticked()
        names = (
            self._names(ticked)
            if len(ticked) < 4
            else _("{count} ticked").format(count=len(ticked))
        )
        return line((f"{names} + ", QUIET)) if ticked else ()

    def _mark(self, option: Option) -> str:
        """Return the option's tick-box, ticked if all its members are, or "" if `single`."""
        if self.single():
            return ""
        return "[x] " if set(option.members or (option.value,)) <= set(self._held()) else "[ ] "

    def problem(self) -> str | None:
        """Return a message if nothing can be picked, unless `optional` and unfiltered, or None."""
        return None if self.optional and not self.query else super().problem()

    def hints(self) -> list[Hint]:
        """Return the hints for ticking and filtering the open list, or for opening a closed one."""
        ticking = [] if self.single() else [(_("space"), _("tick"))]
        return [*ticking, ("a-z", _("filter"))] if self.open else [(_("space"), _("list"))]
