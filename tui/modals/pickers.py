"""Fields that pick from a list, which filters as you type, in either language."""

from collections.abc import Callable, Sequence
from typing import Any

from tui.editing import LineEditor
from tui.i18n import _, other_language
from tui.modals.fields import Field
from tui.modals.options import Option as Option
from tui.modals.options import Options as Options
from tui.modals.options import search as search
from tui.text import (
    CURSOR,
    PLAIN,
    QUIET,
    STRONG,
    Line,
    clickable,
    fit,
    folded,
    line,
    styled,
    width,
    window,
)
from tui.view import Hint, moved

LONGEST_QUERY = 80


class Picker(Field[Any]):
    """What `Pick` and `PickMany` share. With `free`, whatever is typed can be picked too."""

    def __init__(
        self,
        label: str,
        options: Options,
        default: Any = None,
        *,
        stop: bool = False,
        free: bool = False,
        shown: Callable[[], object] = lambda: True,
    ) -> None:
        super().__init__(label, default, stop=stop, shown=shown)
        self._options, self.free = options, free
        self.filter, self.open = LineEditor(), False
        self._at: int | None = None
        self._listed: list[Option] | None = None
        self._matches: list[Option] | None = None

    @property
    def query(self) -> str:
        return self.filter.text

    @query.setter
    def query(self, text: str) -> None:
        self._reset(text)

    def _held(self) -> Sequence[Any]:
        """The values picked so far."""
        raise NotImplementedError

    def options(self) -> list[Option]:
        if self._listed is None:
            self._listed = list(self._options())
        options = list(self._listed)
        if self.free:
            known = {option.value for option in options}
            options += [Option(v, v) for v in self._held() if v and v not in known]
        return options

    def _translated(self) -> list[Option]:
        with other_language():
            return list(self._options())

    def matches(self) -> list[Option]:
        if self._matches is None:
            found, query = self.options(), self.query.strip()
            if query:
                found = search(query, found, self._translated())
                if self.free and all(folded(o.label) != folded(query) for o in found):
                    found.append(Option(query, query, _("new")))
            self._matches = found
        return self._matches

    def forget(self) -> None:
        self._listed = self._matches = None

    def _index(self) -> int:
        matches = self.matches()
        if self._at is not None:
            return min(self._at, len(matches) - 1)
        held = () if self.query else self._held()[-1:]
        return next((i for i, option in enumerate(matches) if option.value in held), 0)

    @property
    def highlighted(self) -> Option | None:
        return self.matches()[self._index()] if self.matches() else None

    def _reset(self, query: str = "") -> None:
        self.filter.set(query)
        self._at = self._matches = None

    def _refilter(self) -> None:
        self.open, self._at, self._matches = True, None, None
        if self.query != (tidy := self.query.lstrip()[:LONGEST_QUERY]):
            self.filter.set(tidy)

    def focus(self) -> None:
        self.open = self.stop

    def blur(self) -> None:
        if self.highlighted and (self.query or self._at is not None):
            self.set(self.value)
        self.cancel()

    def cancel(self) -> None:
        self.open = False
        self._reset()

    def key(self, key: str) -> bool:
        typed = self.query
        in_text = typed and key in ("home", "end")
        at = moved(key, self._index(), len(self.matches())) if self.open and not in_text else None
        if at is not None:
            self._at = at
            return True
        used = self.filter.key(key)
        if self.query != typed:
            self._refilter()
        return used

    def paste(self, text: str) -> None:
        self.filter.insert(text)
        self._refilter()

    def scroll(self, step: int) -> None:
        self._at = max(0, min(self._index() + step, len(self.matches()) - 1))

    def click(self) -> None:
        self.open = True

    def click_entry(self, index: int) -> bool:
        """Highlight an entry. Says whether it was already, which makes the click a choice."""
        again, self._at = index == self._index(), index
        return again

    def _summary(self) -> str:
        raise NotImplementedError

    def show(self, focused: bool, cells: int) -> Line:
        if focused and self.open:
            return line("  ", self._open_summary(), self.filter.show(cells - 2))
        if focused:
            return line(" ", (f" {self._summary()} ", CURSOR))
        return line("  ", (self._summary(), STRONG))

    def _open_summary(self) -> Line:
        return ()

    def _mark(self, option: Option) -> str:
        return ""

    def listing(self, cells: int, rows: int) -> list[Line]:
        """The open list, as tall as its unfiltered options so that typing moves nothing."""
        matches, at = self.matches(), self._index()
        rows = min(rows, max(len(self.options()) + self.free, 1))
        shown = window(len(matches), at, rows)
        labels = {i: line(self._mark(matches[i]) + matches[i].label) for i in shown}
        # As wide as for the whole list, so that typing moves nothing.
        every = (line(self._mark(option) + option.label) for option in self.options())
        column = max(map(width, (*every, *labels.values())), default=0) + 1
        lines = [] if matches else [line("    ", (_("nothing matches"), QUIET))]
        for i, label in labels.items():
            more = "↑" if i == shown[0] > 0 else "↓" if i == shown[-1] < len(matches) - 1 else " "
            label = styled(fit(label, min(column, cells - 16)), CURSOR if i == at else PLAIN)
            detail = matches[i].detail, PLAIN if i == at else QUIET
            row = line("  ", (more, QUIET), "►" if i == at else " ", label, " ", detail)
            lines.append(clickable(row, f"entry:{i}"))
        return lines + [()] * (rows - len(lines))

    def problem(self) -> str | None:
        if self.highlighted:
            return None
        if self.query:
            return _("{field}: nothing matches “{text}”.").format(field=self.label, text=self.query)
        return _("{field}: there is nothing to pick.").format(field=self.label)


class Pick(Picker):
    """One option. Its value follows the highlight, so that previews do too."""

    def _held(self) -> Sequence[Any]:
        return [*self._entered] or [self.default]

    @property
    def value(self) -> Any:
        return self.highlighted.value if self.highlighted else None

    def set(self, value: Any) -> None:
        super().set(value)
        self._reset()

    def key(self, key: str) -> bool:
        if not self.open and key in ("left", "right") and self.matches():
            step = 1 if key == "right" else -1
            self.set(self.matches()[(self._index() + step) % len(self.matches())].value)
            return True
        return super().key(key)

    def _summary(self) -> str:
        return self.highlighted.label if self.highlighted else "—"

    def hints(self) -> list[Hint]:
        if self.open:
            return [("a-z", _("filter")), ("↑↓", _("choose"))]
        return [("←→", _("change")), (_("space"), _("list"))]


class PickMany(Picker):
    """Space ticks. Enter also takes the highlight after typing, or when one is needed.

    While `single` holds, it is a plain choice of one.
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
        held: Sequence[Any] = self._entered[0] if self._entered else self.default
        return held

    def set(self, value: Any) -> None:
        super().set(value)
        self._matches = None  # a free entry is an option only while it is held

    def _ticked(self) -> tuple[Any, ...]:
        known = {option.value for option in self.options()} if self._held() else set()
        return tuple(value for value in self._held() if value in known)

    @property
    def value(self) -> tuple[Any, ...]:
        ticked, option = self._ticked(), self.highlighted
        pointed = (option.members or (option.value,)) if option else ()
        if self.single():
            return pointed[:1]
        if self.query or not (ticked or self.optional):
            return tuple(dict.fromkeys((*ticked, *pointed)))
        return ticked

    @property
    def changed(self) -> bool:
        return self.value != tuple(self.default)

    def _in_mid_name(self) -> bool:
        """Whether a space now is part of a name, as after “heavy”, and not a tick."""
        if not self.query or self.query.endswith(" "):
            return False
        if self.filter.at < len(self.query):
            return True
        if self.free and self.highlighted and self.highlighted not in self.options():
            return True  # a new name may have any number of words
        words = f" {folded(self.query)} "
        return any(words in f" {folded(o.label)}" for o in self.options() + self._translated())

    def key(self, key: str) -> bool:
        if not self.open or self.single():
            return super().key(key)
        after_comma, self._after_comma = self._after_comma, key == ","
        # What matches nothing stays as it was typed, to be mended.
        if self.highlighted and (key == "," or (key == " " and not self._in_mid_name())):
            if self.query or (key == " " and not after_comma):
                self._tick()
            return True
        used = super().key(key)
        # “paul ni”: the space could have led to “Paul Miller”, and turns out to have been a tick.
        done, _space, rest = self.query.rpartition(" ")
        if len(key) == 1 and done and not self.matches():
            typed = self.query
            self._reset(done)
            if self.highlighted:
                self._tick()
                typed = rest
            self._reset(typed)
        return used

    def paste(self, text: str) -> None:
        """A list such as “Heavy pistol, Bow” ticks each."""
        *whole, last = [text] if self.single() else text.split(",")
        for one in whole:
            super().paste(one)
            self.key(",")
        super().paste(last)

    def click_entry(self, index: int) -> bool:
        again = super().click_entry(index)
        if not self.single():
            self._tick()
        return again and bool(self.single())

    def _tick(self) -> None:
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
        labels = {option.value: option.label for option in self.options()}
        return ", ".join(labels.get(value, str(value)) for value in values)

    def _summary(self) -> str:
        return self._names(self.value) or "—"

    def _open_summary(self) -> Line:
        ticked = () if self.single() else self._ticked()
        names = (
            self._names(ticked)
            if len(ticked) < 4
            else _("{count} ticked").format(count=len(ticked))
        )
        return line((f"{names} + ", QUIET)) if ticked else ()

    def _mark(self, option: Option) -> str:
        if self.single():
            return ""
        return "[x] " if set(option.members or (option.value,)) <= set(self._held()) else "[ ] "

    def problem(self) -> str | None:
        return None if self.optional and not self.query else super().problem()

    def hints(self) -> list[Hint]:
        ticking = [] if self.single() else [(_("space"), _("tick"))]
        return [*ticking, ("a-z", _("filter"))] if self.open else [(_("space"), _("list"))]
