"""The figures of rehearsals, side by side, for the screen and for `sr54 rehearse`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.model.camps import Camps, merge_side_spellings
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.rehearsal.fronts import fighters_by_side
from core.rehearsal.results import Results
from sr54.words import rehearsal as words
from sr54.words.i18n import _, ngettext
from sr54.words.lines import (
    CAUTION,
    DANGER,
    GOOD,
    PHYSICAL,
    QUIET,
    STRONG,
    STUN,
    Line,
    line,
    styled,
)
from sr54.words.terms import decimal, name, word
from tui.kit.text import bar, fit, fitted_name, width, wrap
from tui.parts.sides import side_style, sides_of

LEAST_COLUMN, _WIDEST_COLUMN = 29, 52
_GAP = 2
_PERCENT_CELLS = _MARGIN_CELLS = 5
_BIN_CELLS, _DEALT_CELLS = 3, 7
_REPORT_CELLS = 78
_VERDICT_STYLES = {"easy": GOOD, "fair": GOOD, "deadly": DANGER, "massacre": DANGER}


class Trial(NamedTuple):
    """One column of the table: an encounter, and its results so far.

    On the screen, `both` has the results with the players careless and playing well, and `results`
    is one of the two.
    """

    title: Line
    encounter: Encounter
    results: Results
    both: tuple[Results, Results] | None = None


def progress_line(done: int, fights: int, cells: int = 20) -> Line:
    """Return a progress bar, followed by the count of fights played."""
    text = ngettext("{done}/{fights} fight", "{done}/{fights} fights", fights)
    count = text.format(done=f"{done:>{len(str(fights))}}", fights=fights)
    return line(bar(done / fights, cells, GOOD), " ", count)


def _win_label(camp: list[str]) -> str:
    return _("Win: {side}").format(side="+".join(map(words.side_name, camp)))


def _headline_results(trial: Trial) -> Results:
    """Return the results that the verdict goes by: the careless ones, if there are any."""
    return trial.both[0] if trial.both and trial.both[0].fights else trial.results


class RehearsalTable:
    """A table with a column for each trial, and a row for each combatant in any of them.

    The first trial is the encounter as it stands.
    """

    def __init__(self, trials: Sequence[Trial], cells: int) -> None:
        self.trials = trials = [
            one._replace(encounter=merge_side_spellings(one.encounter)) for one in trials
        ]
        self._camps = Camps(trials[0].encounter)
        people: dict[str, Combatant] = {}
        for trial in trials:
            for side, members in fighters_by_side(trial.encounter).items():
                for id in members if self._camps.of(side) is not None else ():
                    people.setdefault(id, trial.encounter.combatants[id])
        self.colors = sides_of(trials[0].encounter.combatants.values())
        sides = list(dict.fromkeys(c.side for c in people.values()))
        self.ours = words.verdict_side(trials[0].encounter, sides)
        stances = {side: self._camps.stance(self.ours, side) for side in sides}
        self.sides = sorted(sides, key=lambda side: (side != self.ours, stances[side] != "friend"))
        groups = list(dict.fromkeys((c.side, c.sheet.name) for c in people.values()))
        places = {group: (self.sides.index(group[0]), at) for at, group in enumerate(groups)}
        self.people = sorted(people.values(), key=lambda c: places[c.side, c.sheet.name])
        longest = max(width(line(name(c))) for c in self.people) + 2
        wins = max(width(line(" ", _win_label(camp))) for camp in self._by_camp())
        spare = cells - len(trials) * (LEAST_COLUMN + _GAP)
        self.labels = max(16, min(wins, 20), min(longest, 28, spare))
        self.column = max(14, min((cells - self.labels) // len(trials) - _GAP, _WIDEST_COLUMN))

    def _by_camp(self) -> list[list[str]]:
        """Return the sides, grouped by alliance."""
        camps: dict[str | None, list[str]] = {}
        for side in self.sides:
            camps.setdefault(self._camps.of(side), []).append(side)
        return list(camps.values())

    def _row(self, label: Line, cell: Callable[[Trial], Line], *, always: bool = False) -> Line:
        """Return a label and a cell per trial. Unless `always`, an unplayed trial's is empty."""
        cells = (cell(trial) if always or trial.results.fights else () for trial in self.trials)
        return line(
            fit(label, self.labels), *(line(" " * _GAP, fit(c, self.column)) for c in cells)
        )

    def _measure(self, trial: Trial, count: int, cells: int, style: str, margin: str = "") -> Line:
        """Return `count` as a percentage of the trial's fights, with its margin and a bar."""
        figure = words.percent_of_fights(trial.results, count), STRONG if count else QUIET
        head = line(fit(line(figure), _PERCENT_CELLS, right=True), " ", (margin, QUIET))
        return head + bar(trial.results.share(count), cells - width(head), style)

    def verdict(self, trial: Trial, cells: int, *, so_far: bool = False) -> list[Line]:
        """Return the lines that say how hard the fight is, and what is most to be feared."""
        results = _headline_results(trial)
        style = _VERDICT_STYLES.get(results.verdict(self.ours), CAUTION)
        said = words.verdict_sentence(results, self.ours)
        if trial.both:
            said = words.both_verdicts(*trial.both, self.ours)
        if so_far:
            said, style = _("So far: {verdict}").format(verdict=said), QUIET
        fear = words.most_feared_sentence(trial.encounter, trial.results, self.ours)
        if fear and trial.both and trial.results is trial.both[1]:
            fear += f" ({_('playing well')})"
        return wrap(line((said, f"bold {style}")), cells) + (
            wrap(line(fear), cells) if fear else []
        )

    def titles(self) -> Line:
        """Return the row of the trials' titles, each with its verdict if it has one that fits."""

        def title(trial: Trial) -> Line:
            verdict = word("verdict", _headline_results(trial).verdict(self.ours))
            whole = trial.title + line((f" · {verdict}", QUIET))
            return whole if trial.results.fights and width(whole) <= self.column else trial.title

        return self._row((), title, always=True)

    def _wins(self, label: str, camp: list[str], manner: int | None = None) -> Line:
        """Return the row of a camp's chance to win. `manner` is an index into `Trial.both`."""
        style = side_style(self.colors, camp[0])

        def cell(trial: Trial) -> Line:
            if trial.both and manner is not None:
                trial = trial._replace(results=trial.both[manner])
            side = max(camp, key=trial.results.chance)  # one of them may not be in this trial
            margin = words.error_margin_text(trial.results, side).ljust(_MARGIN_CELLS)
            count = trial.results.wins.get(side, 0)
            return (
                self._measure(trial, count, self.column, style, margin)
                if trial.results.fights
                else ()
            )

        return self._row(line(" ", (label, style)), cell, always=True)

    def chances(self) -> list[Line]:
        """Return the rows of the chances to win, and of undecided fights."""

        def undecided(trial: Trial) -> Line:
            return self._measure(
                trial, trial.results.draws, self.column, QUIET, " " * _MARGIN_CELLS
            )

        ours, *others = self._by_camp()
        rows = [self._wins(_win_label(ours), ours, 0)]
        if self.trials[0].both:
            rows.append(self._wins(f"  {_('playing well')}", ours, 1))
        if len(others) > 1 or not self.trials[0].both:  # the screen omits a lone foe's row
            rows += [self._wins(_win_label(camp), camp) for camp in others]
        if any(trial.results.undecided for trial in self.trials):
            rows.append(self._row(line(" ", _("Undecided")), undecided))
        return rows

    def _bins(self) -> list[range]:
        """Return the histogram's ranges of rounds. The last takes all the longer fights."""
        lengths = [n for trial in self.trials for n in trial.results.lengths]
        usual = [
            rounds
            for trial in self.trials
            for rounds, fights in trial.results.lengths.items()
            if trial.results.share(fights) >= 0.01
        ]
        first, last, most = (
            min(lengths, default=1),
            max(usual, default=1),
            self.column // _BIN_CELLS,
        )
        step = max(1, -(-(last - first + 1) // most))
        bins = [range(start, start + step) for start in range(first, max(first, last) + 1, step)]
        bins[-1] = range(bins[-1].start, max([bins[-1].stop - 1, *lengths]) + 1)
        return bins

    def histogram(self, height: int) -> list[Line]:
        """Return a histogram of the fights' lengths in rounds.

        A row is two half-blocks high, as many fonts lack the finer ones.
        """
        bins = self._bins()

        def shares(results: Results) -> list[float]:
            return [results.share(sum(results.lengths.get(n, 0) for n in one)) for one in bins]

        tallest = max(max(shares(trial.results)) for trial in self.trials) or 1

        def blocks(level: int) -> Callable[[Trial], Line]:
            def cell(trial: Trial) -> Line:
                halves = [
                    max(round(2 * height * s / tallest), s > 0) for s in shares(trial.results)
                ]
                glyphs = [" ▄█"[max(0, min(half - 2 * level, 2))] for half in halves]
                return line(("".join(f"{glyph}{glyph} " for glyph in glyphs), QUIET))

            return cell

        def axis(_trial: Trial) -> Line:
            starts = [str(one.start) for one in bins]
            more = "+" if len(bins[-1]) > 1 else ""
            return line("".join(start.ljust(_BIN_CELLS) for start in starts).rstrip(), more)

        def mean(trial: Trial) -> Line:
            return line(_("{mean} on average").format(mean=decimal(trial.results.rounds)))

        rows = [self._row(line(" ", _("Rounds")), mean)]
        rows += [self._row((), blocks(level)) for level in reversed(range(height))]
        return [*rows, self._row((), axis)]

    def _halves(self) -> tuple[int, int]:
        """Return the widths of the "down" and "dead" parts of a column."""
        both = self.column - 1 - _DEALT_CELLS
        return both - both * 9 // 20, both * 9 // 20

    def heading(self, label: Line = ()) -> Line:
        """Return the heading of the combatants' figures: Down, Dead and Dealt for each trial."""
        down, dead = self._halves()
        titles = line(
            fit(line(_("Down")), down + 1),
            fit(line(word("field", "dead")), dead),
            fit(line(_("Dealt")), _DEALT_CELLS, right=True),
        )
        return self._row(label, lambda _trial: styled(titles, QUIET), always=True)

    def person(self, c: Combatant, label: Line | None = None) -> Line:
        """Return a combatant's row: how often they fall and die, and the damage they deal."""
        down, dead = self._halves()

        def cell(trial: Trial) -> Line:
            if c.id not in trial.encounter.combatants:
                return line((_("not there"), QUIET))
            return line(
                self._measure(trial, trial.results.down.get(c.id, 0), down, STUN),
                " ",
                self._measure(trial, trial.results.dead.get(c.id, 0), dead, PHYSICAL),
                fit(line(decimal(trial.results.boxes_dealt(c.id))), _DEALT_CELLS, right=True),
            )

        who = fitted_name(c, self.labels - 1), side_style(self.colors, c.side)
        return self._row(label or line(" ", who), cell)

    def notes(self, meters: int, cells: int) -> list[Line]:
        """Return the warnings about the rehearsal, and the note on what it leaves out."""
        cautions = words.rehearsal_cautions(self.trials[0].encounter, meters)
        lines = [row for text in cautions for row in wrap(line((f"! {text}", CAUTION)), cells, 2)]
        return lines + wrap(line((words.limitations_sentence(), QUIET)), cells)


def rehearsal_report_lines(
    encounter: Encounter, results: Results, meters: int, sharp: Sequence[str] = ()
) -> list[Line]:
    """Return the lines that `sr54 rehearse` prints."""
    trial = Trial((), encounter, results)
    table = RehearsalTable([trial], _REPORT_CELLS)
    about = ngettext("{count} fight at {meters} m", "{count} fights at {meters} m", results.fights)
    title = " · ".join(
        filter(None, (encounter.name, about.format(count=results.fights, meters=meters)))
    )
    return [
        line(title),
        *table.verdict(trial, _REPORT_CELLS),
        (),
        *table.chances(),
        *table.histogram(4),
        (),
        table.heading(),
        *map(table.person, table.people),
        (),
        *wrap(line((words.tactics_sentence(sharp), QUIET)), _REPORT_CELLS),
        *table.notes(meters, _REPORT_CELLS),
    ]
