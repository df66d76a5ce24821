"""The rehearsal screen: live results, compared across different sizes of a group."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from core.commands.people.groups import Recount
from core.model.combatant import Combatant
from core.model.limits import MOST_MINUTES, USUAL_FIGHTS, USUAL_METERS
from core.play.reporting import Refused
from core.rehearsal.results import VERDICTS
from saves.files.encounter_file import EncounterFile
from sr54.rehearsal.bench import Bench
from sr54.rehearsal.versions import Version
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import CAUTION, CURSOR, QUIET, SELECTED_ROW, STRONG, TITLE, Line, line
from sr54.words.rehearsal import (
    borrowed_party_sentence,
    count_search_sentence,
    process_failure_sentence,
)
from sr54.words.terms import percent, word
from tui.desk import Desk
from tui.forms.campaign.alliances import alliances
from tui.forms.kit.asking import ask
from tui.forms.kit.fields import Number
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick
from tui.kit.panes import LazyLines, Pane, Scroll, Stack, VerticalStack
from tui.kit.text import clickable, fit, fitted_name, spread, tinted, width, wrap
from tui.kit.view import Hint, View, index_after_key, key_name
from tui.parts.rehearsal_table import LEAST_COLUMN, RehearsalTable, Trial, progress_line
from tui.screens.sample import SampleFightPage

_LABEL_CELLS = 16
_MOST_COLUMNS = 3
_ROOMY = 22  # rows beside the combatants', from which the parts are spaced out


def _verdict_options() -> list[Option]:
    """Return an option for each difficulty, with the least chance to win that earns it."""

    def about(least: float) -> str:
        return _("{share} to win, or more").format(share=percent(Fraction(least))) if least else ""

    return [Option(id, word("verdict", id), about(least)) for id, least in VERDICTS.items()]


class _RehearsalScreen(View):
    """The screen that shows the odds as a fight is played many times, and tries group sizes."""

    rule = "rehearsing"

    def __init__(self, desk: Desk, bench: Bench) -> None:
        self.desk, self.bench, self._scroll = desk, bench, Scroll()
        # Start the cursor on the largest enemy group, which is the likeliest to be changed.
        combatants = self._table().people
        sizes = Counter((c.side, c.sheet.name) for c in combatants if not bench.is_a_friend(c))
        self.at = max(
            range(len(combatants)),
            key=lambda at: sizes[combatants[at].side, combatants[at].sheet.name],
        )

    def poll(self) -> bool:
        """Collect new results and advance any search, and return whether to redraw.

        Start over if the save has changed. On an OSError, stop the runs and show an alarm.
        """
        bench = self.bench
        if bench.file.history is not bench.source:
            return self._start_over()
        try:
            moved_on = bench.advance()
        except OSError as error:
            bench.stop()
            self.desk.alarm(process_failure_sentence(error))
            return True
        return self._go_on_searching() or moved_on

    def _start_over(self) -> bool:
        """Restart the rehearsal after the save has changed, or close it if that is refused."""
        try:
            self.bench.begin({})
        except Refused as refused:
            self.desk.back_to_screen()
            self.desk.say(sentences.refusal_sentence(refused.reason))
        return True

    def leave(self) -> None:
        self.bench.stop()

    def _title(self, version: Version) -> Line:
        """Return a version's changed counts or "As it stands", marked if current of several."""
        combatants = self.bench.base.combatants
        groups = (f"{combatants[id].sheet.name} ×{n}" for id, n in version.counts.items())
        here = version is self.bench.current and len(self.bench.versions) > 1
        text = ", ".join(groups) or _("As it stands")
        return line((f"► {text}", CURSOR) if here else (text, STRONG))

    def _trial(self, version: Version) -> Trial:
        """Return a version's column for the table, featuring the players' chosen tactics."""
        both = version.results, version.well.results
        return Trial(self._title(version), version.encounter, both[self.bench.well], both)

    def _table(self, cells: int = 78) -> RehearsalTable:
        return RehearsalTable(list(map(self._trial, self.bench.shown())), cells)

    def _selected(self) -> str:
        """Return the id of the combatant under the cursor, or of the last if past the end."""
        combatants = self._table().people
        return combatants[min(self.at, len(combatants) - 1)].id

    def _group(self) -> list[Combatant]:
        """Return the selected row's group. If it has none, show why."""
        group = self.bench.group(self._selected())
        if not group:
            self.desk.say(_("Only the groups of this encounter can be changed, and no spirit."))
        return group

    def _change(self, group: list[Combatant], change: Callable[[], object]) -> None:
        """Run `change`, which resizes a group, and show why if it is refused.

        The cursor stays in that group, or goes to the top if the group is gone.
        """
        selected = self._selected()
        try:
            change()
        except Refused as refused:
            self.desk.say(sentences.refusal_sentence(refused.reason))
        ids = [one.id for one in self._table().people]
        self.at = next((ids.index(id) for id in (selected, group[0].id) if id in ids), 0)

    def _resize(self, step: int) -> None:
        """Try the selected group with `step` more members, or show why that cannot be done."""
        if group := self._group():
            self._change(group, lambda: self.bench.resize(group, step))

    def _ask_verdict(self) -> None:
        """Ask for a difficulty, and search for the size of the selected group that gives it."""
        if not (group := self._group()):
            return
        verdict = Pick(_("Verdict"), _verdict_options, "hard", stop=True)
        well = Pick(
            _("With the players"),
            lambda: [Option(False, _("careless")), Option(True, _("playing well"))],
            self.bench.well,
        )

        def done() -> None:
            self.desk.pop()
            if self.desk.views[-1] is self and group[0].id in self.bench.base.combatants:
                self.bench.well = well.value
                self._change(group, lambda: self.bench.find(group, verdict.value))

        title = _("Find the count of {group}").format(group=group[0].sheet.name)
        ask(self.desk, title, [verdict, well], rule=self.rule, done=done, dial=well, verb=_("find"))

    def _go_on_searching(self) -> bool:
        """Advance any search for a group's size, and announce its end. Return whether to redraw."""
        if self.bench.search is None:
            return False
        (search, group), before = self.bench.search, self.bench.current
        self._change(group, self.bench.advance_search)
        if search.over:
            self.desk.say(count_search_sentence(search, group[0].sheet.name))
        return self.bench.search is None or self.bench.current is not before

    def _ask_sides(self) -> None:
        """Open the rehearsed save if it is not open, the alliances form, then a new rehearsal."""
        desk, bench = self.desk, self.bench
        if desk.file is not bench.file:
            desk.open(bench.file)
            desk.push(self)
            desk.notice = ()
        alliances(desk, bench.base, lambda: _open(desk, bench.file, bench.meters, bench.sharp_foes))

    def _apply(self) -> None:
        """Open the real encounter and apply the group sizes being tried, or say there are none."""
        desk, counts = self.desk, self.bench.current.counts
        if not counts:
            desk.say(_("Nothing to apply: try another size of a group with ←→."))
            return
        if desk.file is not self.bench.file:
            desk.open(self.bench.file)
        if step := desk.play(Recount(counts=counts)):
            desk.notice = sentences.events_line(step.outcome.events)

    def _ask_distance(self) -> None:
        """Ask for the distance between the sides, and restart the rehearsal with it."""
        meters = Number(_("Distance (m)"), self.bench.meters, 0, MOST_MINUTES, stop=True)

        def done() -> None:
            self.desk.pop()
            self.bench.meters = meters.number
            self.bench.begin(self.bench.current.counts)

        ask(self.desk, _("Between the sides"), [meters], rule=self.rule, done=done)

    def key(self, key: str) -> None:
        """Run the key's action, as `hints` names it, or else move the cursor.

        Escape stops a running rehearsal, and closes an idle one. Enter changes the real save.
        """
        bench = self.bench
        if key == "escape" and bench.running:
            bench.stop()
        elif key == "escape":
            self.desk.pop()
        elif key == "enter":
            self._apply()
        elif key in ("left", "right"):
            self._resize(1 if key == "right" else -1)
        elif key == " ":
            bench.stopped = False
        elif key == "l":
            self.desk.push(
                SampleFightPage(self.desk, bench.current.fights, bench.current.well.fights)
            )
        elif key == "m":
            self._ask_distance()
        elif key == "w" and not bench.search:
            bench.well = not bench.well
        elif key == "o":
            bench.sharp_foes = not bench.sharp_foes
            bench.begin(bench.current.counts)
        elif key == "f":
            self._ask_verdict()
        elif key == "s":
            self._ask_sides()
        elif (to := index_after_key(key, self.at, len(self._table().people))) is not None:
            self.at = to

    def click(self, kind: str, which: str) -> None:
        """Put the cursor on the clicked combatant."""
        if kind == "entry":
            self.at = int(which)

    def hints(self) -> list[Hint]:
        """Return the keys, with "apply" only for changed sizes and "resume" only when stopped."""
        bench = self.bench
        hints = [(key_name("escape"), _("stop") if bench.running else _("back"))]
        if bench.current.counts:
            hints.append((key_name("enter"), _("apply")))
        if bench.stopped:
            hints.append((key_name(" "), _("resume")))
        hints += [("←→", _("count")), ("f", _("find")), ("s", _("sides")), ("l", _("sample"))]
        hints += [("o", _("careless foes") if bench.sharp_foes else _("foes play well"))]
        hints += [("w", _("tactics")), ("m", _("distance"))]
        return [*hints, ("↑↓", _("choose"))]

    def _header(self, cells: int) -> Pane:
        """Return the top line: the rehearsal's settings, and the awaited runs' mean progress."""
        bench = self.bench
        runs = bench.awaited()
        state = progress_line(
            sum(run.results.fights for run in runs) // len(runs), USUAL_FIGHTS, 12
        )
        if bench.stopped or bench.search:
            state = line((f"{_('stopped') if bench.stopped else _('searching')} ", CAUTION), state)
        foes = f" · {_('foes play well')}" if bench.sharp_foes else "", CAUTION
        title = line((_("Rehearsal"), TITLE), foes, f" · {bench.meters} m · {bench.base.name}")
        return Pane("header", [spread(title, state, cells - 2)], cells, 1)

    def _row_drawer(self, table: RehearsalTable, cells: int) -> Callable[[int], Line]:
        """Return a function that draws a combatant's row by index, highlighted if selected."""

        def draw(index: int) -> Line:
            c = table.people[index]
            if index != self.at:
                return clickable(table.person(c), f"entry:{index}")
            label = line("›", (fitted_name(c, table.labels - 1), CURSOR))
            return tinted(fit(table.person(c, label), cells), SELECTED_ROW)

        return draw

    def panes(self, cells: int, rows: int) -> Stack:
        """Return the header, results and notes, and tell the bench how many versions fit."""
        bench = self.bench
        inner = max(40, cells - 2)
        bench.columns = max(2, min((inner - _LABEL_CELLS) // (LEAST_COLUMN + 2), _MOST_COLUMNS))
        table = self._table(inner)
        self.at = min(self.at, len(table.people) - 1)
        head = [line((_("The first fights are being played."), QUIET))]
        runs = [run for run in (bench.current, bench.current.well) if run.results.fights]
        if runs:
            so_far = not all(run.finished for run in runs)
            head = table.verdict(self._trial(bench.current), inner, so_far=so_far)
        if bench.borrowed:
            head += wrap(line((borrowed_party_sentence(bench.borrowed), QUIET)), inner)
        if width(tried := self._title(bench.current)) > table.column:
            head += wrap(tried, inner, 2)
        gap = [line()] if rows >= _ROOMY + len(table.people) else []
        head += [*gap, table.titles(), *table.chances(), *gap]
        manner = line((f" {_('playing well') if bench.well else _('careless')}", CAUTION))
        notes = gap + table.notes(bench.meters, inner)
        # The histogram takes the rows that the combatants leave, and they scroll to leave it two.
        spare = rows - 1 - len(head) - 3 - len(gap) - len(table.people) - len(notes)
        head += [*table.histogram(max(2, min(spare, 6))), *gap, table.heading(manner)]
        people = LazyLines(len(table.people), self._row_drawer(table, inner))
        height = min(len(head) + len(people), max(0, rows - 1 - len(notes) - self.covered))
        self._scroll.follow(range(self.at, self.at + 1), max(1, height - len(head)))
        page = Pane("page", people, cells, height, head=head, scroll=self._scroll)
        foot = Pane("notes", notes, cells, max(0, rows - 1 - height))
        return VerticalStack([self._header(cells), page, foot])


def _open(desk: Desk, file: EncounterFile, meters: int, sharp_foes: bool) -> None:
    """Open a rehearsal of the save with these settings, or show why it is refused."""
    try:
        desk.push(_RehearsalScreen(desk, Bench(file, meters, sharp_foes=sharp_foes)))
    except Refused as refused:
        said = [sentences.refusal_sentence(refused.reason)]
        if refused.reason.kind == "no_foes":
            said.append(
                _("In the fight, {key} changes that.").format(key=desk.keys_of("alliances"))
            )
        desk.say(" ".join(said))


def open_rehearsal(desk: Desk, file: EncounterFile) -> None:
    """Open a rehearsal at the usual distance with the foes' own tactics, or show why not."""
    _open(desk, file, USUAL_METERS, file.history.state.foes_play_well)
