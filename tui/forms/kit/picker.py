"""A field with a list that opens under it, and filters as you type."""

from collections.abc import Callable, Sequence
from typing import Any

from core.model.names import normalize_accents
from sr54.words.i18n import _, other_language
from sr54.words.lines import CURSOR, PLAIN, QUIET, STRONG, Line, fold_for_search, line, styled
from tui.forms.kit.fields import Field
from tui.forms.kit.options import Option, Options, search
from tui.kit.editing import LineEditor
from tui.kit.text import clickable, fit, visible_range, width
from tui.kit.view import index_after_key

LONGEST_QUERY = 80


class Picker(Field[Any]):
    """The base of fields that pick from a filtered list. With `free`, new text is accepted too."""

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
        self._options_cache: list[Option] | None = None
        self._matches: list[Option] | None = None
        self._index_cache: tuple[object, object, int] = None, None, 0

    @property
    def query(self) -> str:
        return self.filter.text

    @query.setter
    def query(self, text: str) -> None:
        self._reset(text)

    def _held(self) -> Sequence[Any]:
        """Return the values picked so far."""
        raise NotImplementedError

    def options(self) -> list[Option]:
        """Return all the options, unfiltered, including free text that was picked."""
        if self._options_cache is None:
            self._options_cache = list(self._options())
        options = list(self._options_cache)
        if self.free:
            known = {option.value for option in options}
            options += [Option(v, v) for v in self._held() if v and v not in known]
        return options

    def _translated(self) -> list[Option]:
        """Return the options as worded in the other language."""
        with other_language():
            return list(self._options())

    def matches(self) -> list[Option]:
        """Return the options that pass the filter, and the typed text itself if `free`."""
        if self._matches is None:
            found, query = self.options(), self.query.strip()
            if query:
                found = search(query, found, self._translated())
                if self.free and all(
                    fold_for_search(o.label) != fold_for_search(query) for o in found
                ):
                    found.append(Option(normalize_accents(query), query, _("new")))
            self._matches = found
        return self._matches

    def forget(self) -> None:
        """Drop the cached options and matches."""
        self._options_cache = self._matches = None

    def _index(self) -> int:
        """Return the highlight's index: where it was moved, or else on the last pick, or else 0.

        The last pick is ignored while there is a filter.
        """
        matches = self.matches()
        if self._at is not None:
            return min(self._at, len(matches) - 1)
        held = () if self.query else self._held()[-1:]
        if (
            self._index_cache[0] is not matches or self._index_cache[1] != held
        ):  # cached: called per target
            at = next((i for i, option in enumerate(matches) if option.value in held), 0)
            self._index_cache = matches, held, at
        return self._index_cache[2]

    @property
    def highlighted(self) -> Option | None:
        """The highlighted option, or None if nothing matches."""
        matches = self.matches()
        return matches[self._index()] if matches else None

    def _reset(self, query: str = "") -> None:
        """Set the filter's text, and reset the highlight."""
        self.filter.set(query)
        self._at = self._matches = None

    def _refilter(self) -> None:
        """Open the list, drop the cached matches and the highlight, and trim the typed text.

        The text loses its leading spaces and is cut to `LONGEST_QUERY`. The search itself is left
        to the next call of `matches`.
        """
        self.open, self._at, self._matches = True, None, None
        if self.query != (tidy := self.query.lstrip()[:LONGEST_QUERY]):
            self.filter.set(tidy)

    def focus(self) -> None:
        """Open the list if Enter stops at this field."""
        self.open = self.stop

    def blur(self) -> None:
        """Keep the value that the filter or the moved highlight points to, and close the list."""
        if self.highlighted and (self.query or self._at is not None):
            self.set(self.value)
        self.cancel()

    def cancel(self) -> None:
        """Close the list and clear the filter, without picking."""
        self.open = False
        self._reset()

    def key(self, key: str) -> bool:
        """Move the open list's highlight, or edit the filter; return whether the key was used.

        Changing the filter opens the list. Home and End go to the filter while it has text.
        """
        typed = self.query
        in_text = typed and key in ("home", "end")
        at = (
            index_after_key(key, self._index(), len(self.matches()))
            if self.open and not in_text
            else None
        )
        if at is not None:
            self._at = at
            return True
        used = self.filter.key(key)
        if self.query != typed:
            self._refilter()
        return used

    def paste(self, text: str) -> None:
        """Insert the text into the filter, and open the list."""
        self.filter.insert(text)
        self._refilter()

    def scroll(self, step: int) -> None:
        """Move the highlight by `step`, stopping at the ends of the list."""
        self._at = max(0, min(self._index() + step, len(self.matches()) - 1))

    def click(self) -> None:
        """Open the list."""
        self.open = True

    def click_entry(self, index: int) -> bool:
        """Highlight an entry. Return True if it already was, which makes the click a choice."""
        again, self._at = index == self._index(), index
        return again

    def _summary(self) -> str:
        """Return the text that the field shows while its list is closed."""
        raise NotImplementedError

    def show(self, focused: bool, cells: int) -> Line:
        """Return the filter while the list is open and focused, or else what is picked."""
        if focused and self.open:
            return line("  ", self._open_summary(), self.filter.show(cells - 2))
        if focused:
            return line(" ", (f" {self._summary()} ", CURSOR))
        return line("  ", (self._summary(), STRONG))

    def _open_summary(self) -> Line:
        """Return what is shown before the filter while the list is open."""
        return ()

    def _mark(self, option: Option) -> str:
        """Return the prefix of an option's label, such as a tick-box."""
        return ""

    def listing(self, cells: int, rows: int) -> list[Line]:
        """Return the open list's lines, padded so that filtering does not change its height."""
        matches, at = self.matches(), self._index()
        rows = min(rows, max(len(self.options()) + self.free, 1))
        shown = visible_range(len(matches), at, rows)
        labels = {i: line(self._mark(matches[i]) + matches[i].label) for i in shown}
        # As wide as for the whole list, so that typing moves nothing.
        every = (line(self._mark(option) + option.label) for option in self.options())
        column = max(map(width, (*every, *labels.values())), default=0) + 1
        empty = _("type a new name") if self.free else _("nothing matches")
        lines = [] if matches else [line("    ", (empty, QUIET))]
        for i, label in labels.items():
            more = "↑" if i == shown[0] > 0 else "↓" if i == shown[-1] < len(matches) - 1 else " "
            label = styled(fit(label, min(column, cells - 16)), CURSOR if i == at else PLAIN)
            detail = matches[i].detail, PLAIN if i == at else QUIET
            row = line("  ", (more, QUIET), "►" if i == at else " ", label, " ", detail)
            lines.append(clickable(row, f"entry:{i}"))
        return lines + [()] * (rows - len(lines))

    def problem(self) -> str | None:
        """Return a message if nothing matches or there is nothing to pick, or else None."""
        if self.highlighted:
            return None
        if self.query:
            return _("{field}: nothing matches “{text}”.").format(field=self.label, text=self.query)
        if self.free:
            return _("{field}: type something.").format(field=self.label)
        return _("{field}: there is nothing to pick.").format(field=self.label)
