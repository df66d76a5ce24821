"""The skills of a sheet, typed as they read on paper: `pistols 4`."""

from collections.abc import Mapping, Sequence
from typing import Any

from core.model.limits import MOST_RATING
from sr54.words.i18n import _
from sr54.words.lines import QUIET, Line, folded, line
from sr54.words.terms import TERMS, word
from tui.forms.kit.fields import Number
from tui.forms.kit.options import Option, abbreviates
from tui.forms.kit.picker import Picker
from tui.kit.view import Hint


class Ratings(Picker):
    """A digit rates the highlighted skill, and clears the filter for the next one.

    While the filter fits several skills and none was chosen with an arrow, it asks which instead.
    """

    def __init__(self, label: str, skills: Mapping[str, int], *, stop: bool = False) -> None:
        super().__init__(label, self._skills, stop=stop, free=True)
        self.numbers = {id: Number(word("skill", id), n) for id, n in skills.items()}
        self._just_rated: Number | None = None
        self._asking = False

    def _skills(self) -> list[Option]:
        rated = self.value
        ids = dict.fromkeys((*TERMS["skill"], *self.numbers))
        listed = ids if self.query else sorted(ids, key=lambda id: id not in rated)
        return [Option(id, word("skill", id), str(rated.get(id, ""))) for id in listed]

    def matches(self) -> list[Option]:
        """By the starts of words alone: a digit takes the first, unseen, so “ste” is no guess."""
        if self._matches is None and self.query:
            twins = {option.value: option.label for option in self._translated()}
            self._matches = [
                option
                for option in super().matches()
                if abbreviates(self.query, option.label)
                or abbreviates(self.query, twins.get(option.value, ""))
                or option.value not in twins
            ]
        return super().matches()

    def _fitting(self) -> list[Option]:
        """List the known skills that the filter could mean. Names on screen come first."""
        known = [option for option in self.matches() if option in self.options()]
        whole = [option for option in known if folded(option.label) == folded(self.query.strip())]
        return whole or [o for o in known if abbreviates(self.query, o.label)] or known

    def _is_unclear(self) -> bool:
        return bool(self.query) and self._at is None and len(self._fitting()) > 1

    def _held(self) -> Sequence[Any]:
        return ()

    @property
    def value(self) -> dict[str, int]:
        return {id: field.number for id, field in self.numbers.items() if field.number}

    @property
    def touched(self) -> bool:
        return any(field.touched for field in self.numbers.values())

    def _rate(self, option: Option, rating: int) -> Number:
        field = self.numbers.setdefault(option.value, Number(option.label))
        field.set(max(0, min(rating, MOST_RATING)))
        self._reset()
        self.forget()
        self._at = next(i for i, o in enumerate(self.matches()) if o.value == option.value)
        return field

    def key(self, key: str) -> bool:
        option, last, self._just_rated = self.highlighted, self._just_rated, None
        if key in "0123456789" and len(key) == 1 and self.open and option:
            self._asking = self._is_unclear()
            if self._asking:
                return True
            if last and last.number < 10:
                self._rate(option, 10 * last.number + int(key))
            else:
                self._just_rated = self._rate(option, int(key))
        elif key in ("left", "right") and self.open and option and not self.query:
            self._rate(option, self.value.get(option.value, 0) + (1 if key == "right" else -1))
        elif key not in (",", ";", ":"):
            typed = self.query
            used = super().key(key)
            if self.query != typed:
                self.forget()
                # The next skill, typed ahead, must not run on into the name of a new one.
                if self._asking and not self._fitting():
                    self.query = typed
                self._asking = self._asking and bool(self.query)
            return used
        return True

    def paste(self, text: str) -> None:
        for character in text:
            self.key(character)

    def click_entry(self, index: int) -> bool:
        super().click_entry(index)
        self._just_rated = None
        return False

    def cancel(self) -> None:
        self._just_rated, self._asking = None, False
        super().cancel()

    def blur(self) -> None:
        self.cancel()

    def problem(self) -> str | None:
        if self._is_unclear():
            said = _("“{text}” fits {skills}. Type more or choose with ↑↓, then give the rating.")
            return said.format(text=self.query, skills=", ".join(o.label for o in self._fitting()))
        if self.query and self.highlighted:
            return _("{skill}: type its rating.").format(skill=self.highlighted.label)
        return None

    def _summary(self) -> str:
        rated = (f"{word('skill', id)}\u00a0{n}" for id, n in self.value.items())
        return ", ".join(rated) or "—"

    def _open_summary(self) -> Line:
        """The last few, as a check on what was just typed."""
        rated = self._summary().split(", ")
        shown = ["…", *rated[-3:]] if len(rated) > 3 else rated
        return line((f"{', '.join(shown)} + ", QUIET)) if self.value else ()

    def hints(self) -> list[Hint]:
        return [("a-z 0-9", _("a skill, then its rating"))]
