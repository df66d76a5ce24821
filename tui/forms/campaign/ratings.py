"""The skills of a sheet, typed as they read on paper: `pistols 4`."""

from collections.abc import Mapping, Sequence
from typing import Any

from core.model.limits import MOST_RATING
from sr54.words.i18n import _
from sr54.words.lines import QUIET, Line, fold_for_search, line
from sr54.words.terms import TERMS, word
from tui.forms.kit.fields import Number
from tui.forms.kit.options import Option, abbreviates
from tui.forms.kit.picker import Picker
from tui.kit.view import Hint


class SkillRatingsField(Picker):
    """A field for a sheet's skills: a digit rates the highlighted one and clears the filter.

    While the filter fits several skills and none was chosen with an arrow, it asks which instead.
    """

    def __init__(self, label: str, skills: Mapping[str, int], *, stop: bool = False) -> None:
        super().__init__(label, self._skills, stop=stop, free=True)
        self.numbers = {id: Number(word("skill", id), n) for id, n in skills.items()}
        self._just_rated: Number | None = None
        self._asking = False

    def _skills(self) -> list[Option]:
        """List the skills with their ratings, the rated ones first unless there is a filter."""
        rated = self.value
        ids = dict.fromkeys((*TERMS["skill"], *self.numbers))
        listed = ids if self.query else sorted(ids, key=lambda id: id not in rated)
        return [Option(id, word("skill", id), str(rated.get(id, ""))) for id in listed]

    def matches(self) -> list[Option]:
        """Return the skills that the filter abbreviates, and the filter itself as a new skill.

        A digit rates the first match at once, so a match in the middle of a word would be a wrong
        guess.
        """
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

    def _candidate_skills(self) -> list[Option]:
        """List the known skills that the filter could mean, preferring the current language."""
        known = [option for option in self.matches() if option in self.options()]
        whole = [
            option
            for option in known
            if fold_for_search(option.label) == fold_for_search(self.query.strip())
        ]
        return whole or [o for o in known if abbreviates(self.query, o.label)] or known

    def _is_ambiguous(self) -> bool:
        """Return whether the filter fits several skills, and none was chosen with an arrow."""
        return bool(self.query) and self._at is None and len(self._candidate_skills()) > 1

    def _held(self) -> Sequence[Any]:
        """Return nothing: skills are rated, never picked."""
        return ()

    @property
    def value(self) -> dict[str, int]:
        """The ratings by skill id, without those at 0."""
        return {id: field.number for id, field in self.numbers.items() if field.number}

    @property
    def touched(self) -> bool:
        return any(field.touched for field in self.numbers.values())

    def _rate(self, option: Option, rating: int) -> Number:
        """Set a skill's rating, clamped to its limits, clear the filter, and return its field."""
        field = self.numbers.setdefault(option.value, Number(option.label))
        field.set(max(0, min(rating, MOST_RATING)))
        self._reset()
        self.forget()
        self._at = next(i for i, o in enumerate(self.matches()) if o.value == option.value)
        return field

    def key(self, key: str) -> bool:
        """Rate the highlighted skill by digits or Left and Right, or else filter or move.

        Two digits in a row make one rating. Commas, semicolons and colons are ignored. Return
        whether the key was used.
        """
        option, last, self._just_rated = self.highlighted, self._just_rated, None
        if key in "0123456789" and len(key) == 1 and self.open and option:
            self._asking = self._is_ambiguous()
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
                if self._asking and not self._candidate_skills():
                    self.query = typed
                self._asking = self._asking and bool(self.query)
            return used
        return True

    def paste(self, text: str) -> None:
        """Type the text key by key, so that “pistols 4, dodge 3” rates both skills."""
        for character in text:
            self.key(character)

    def click_entry(self, index: int) -> bool:
        """Highlight a skill, and return False: a click never counts as Enter."""
        super().click_entry(index)
        self._just_rated = None
        return False

    def cancel(self) -> None:
        """Close the list, and forget the filter and any pending digit. Ratings are kept."""
        self._just_rated, self._asking = None, False
        super().cancel()

    def blur(self) -> None:
        """Close the list and clear the filter, without rating the highlighted skill."""
        self.cancel()

    def problem(self) -> str | None:
        """Return a prompt if the filter is ambiguous or its skill awaits a rating, or else None."""
        if self._is_ambiguous():
            said = _("“{text}” fits {skills}. Type more or choose with ↑↓, then give the rating.")
            return said.format(
                text=self.query, skills=", ".join(o.label for o in self._candidate_skills())
            )
        if self.query and self.highlighted:
            return _("{skill}: type its rating.").format(skill=self.highlighted.label)
        return None

    def _summary(self) -> str:
        """Return the rated skills as “Pistols 4, Dodge 3”, or a dash if there are none."""
        rated = (f"{word('skill', id)}\u00a0{n}" for id, n in self.value.items())
        return ", ".join(rated) or "—"

    def _open_summary(self) -> Line:
        """Return the last three ratings, so that the GM can check what was just typed."""
        rated = self._summary().split(", ")
        shown = ["…", *rated[-3:]] if len(rated) > 3 else rated
        return line((f"{', '.join(shown)} + ", QUIET)) if self.value else ()

    def hints(self) -> list[Hint]:
        return [("a-z 0-9", _("a skill, then its rating"))]
