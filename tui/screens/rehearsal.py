"""The rehearsal's screen: figures that fill in, and other sizes of a group beside them."""

from collections import Counter
from collections.abc import Callable

from core.engine.play import Refused
from core.model.encounter import Combatant
from core.model.limits import MOST_MINUTES, USUAL_FIGHTS, USUAL_METERS
from core.people.groups import Recount, group_of
from saves.campaign.parties import with_the_party
from saves.files.encounter_file import EncounterFile
from sr54.rehearsal_versions import Version
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import CAUTION, CURSOR, QUIET, SELECTED_ROW, STRONG, TITLE, Line, line
from sr54.words.rehearsal import failure, lent
from tui.desk import Desk
from tui.forms.kit.fields import Number
from tui.forms.kit.form import ask
from tui.kit.panes import Down, LazyLines, Pane, Scroll, Stack
from tui.kit.text import clickable, fit, fitted_name, spread, tinted, width, wrap
from tui.kit.view import Hint, View, key_name, moved
from tui.parts.rehearsal_table import LEAST_COLUMN, Table, Trial, progress
from tui.screens.sample import Sample

__all__ = ["open_rehearsal"]

_LABEL_CELLS = 16
_MOST_COLUMNS = 3
_ROOMY = 22  # rows beside the combatants', from which the parts are spaced out


class _Rehearsing(View):
    """Only the versions in view are rehearsed, and only from `poll`, so no key waits for one."""

    rule = "rehearsing"

    def __init__(self, desk: Desk, file: EncounterFile) -> None:
        self.desk, self.file, self.meters = desk, file, USUAL_METERS
        self.at, self._columns, self._scroll = 0, 2, Scroll()
        self._versions: list[Version] = []
        self._begin({})
        # On the largest group of the opposition, which is the likeliest to be changed
        table = self._table()
        sizes = Counter((c.side, c.sheet.name) for c in table.cast if c.side != table.ours)
        self.at = max(
            range(len(table.cast)),
            key=lambda at: sizes[table.cast[at].side, table.cast[at].sheet.name],
        )

    def _begin(self, counts: dict[str, int]) -> None:
        """The first version is the fight as it stands, and the others are in the order tried."""
        self.leave()
        self._source = self.file.history
        self._base, self._borrowed = with_the_party(self._source, self.file.path)
        self._versions = [Version(self._base, {}, self.meters)]
        self._try(counts)

    def _try(self, counts: dict[str, int]) -> None:
        known = next((one for one in self._versions if one.counts == counts), None)
        self.current = known or Version(self._base, counts, self.meters)
        if counts:
            self._versions = [*(v for v in self._versions if v is not known), self.current]
        self.stopped = False

    def _shown(self) -> list[Version]:
        tried = self._versions[1:][1 - self._columns :]
        return [self._versions[0], *sorted(tried, key=lambda one: len(one.encounter.combatants))]

    def _running(self) -> bool:
        return not self.stopped and not all(one.finished for one in self._shown())

    def poll(self) -> bool:
        if self.file.history is not self._source:
            return self._start_over()
        shown, moved_on = self._shown(), False
        try:
            for version in self._versions:
                if version in shown and not self.stopped:
                    moved_on |= version.advance()
                else:
                    version.stop()
        except OSError as error:
            self._stop()
            self.desk.alarm(failure(error))
            return True
        return moved_on

    def _start_over(self) -> bool:
        try:
            self._begin({})
        except Refused as refused:
            self.desk.back_to_screen()
            self.desk.say(sentences.refusal(refused.reason))
        return True

    def _stop(self) -> None:
        self.stopped = True
        self.leave()

    def leave(self) -> None:
        for version in self._versions:
            version.stop()

    def _title(self, version: Version) -> Line:
        groups = (
            f"{self._base.combatants[id].sheet.name} ×{n}" for id, n in version.counts.items()
        )
        here = version is self.current and len(self._versions) > 1
        text = ", ".join(groups) or _("As it stands")
        return line((f"► {text}", CURSOR) if here else (text, STRONG))

    def _table(self, cells: int = 78) -> Table:
        trials = [Trial(self._title(one), one.encounter, one.results) for one in self._shown()]
        return Table(trials, cells)

    def _group(self, c: Combatant) -> list[Combatant]:
        """As it is in the save. A spirit has none, and nor has a party that is only borrowed."""
        return [] if c.spirit else group_of(self._source.state, c)

    def _resize(self, step: int) -> None:
        cast = self._table().cast
        c = cast[min(self.at, len(cast) - 1)]
        members = self._group(c)
        if not members:
            self.desk.say(_("Only the groups of this encounter can be changed, and no spirit."))
            return
        counts, first = dict(self.current.counts), members[0].id
        counts[first] = max(0, counts.get(first, len(members)) + step)
        if counts[first] == len(members):
            del counts[first]
        try:
            self._try(counts)
        except Refused as refused:
            self.desk.say(sentences.refusal(refused.reason))
        ids = [one.id for one in self._table().cast]
        self.at = ids.index(c.id if c.id in ids else first)

    def _apply(self) -> None:
        desk, counts = self.desk, self.current.counts
        if not counts:
            desk.say(_("Nothing to apply: try another size of a group with ←→."))
            return
        if desk.file is not self.file:
            desk.open(self.file)
        if step := desk.play(Recount(counts=counts)):
            desk.notice = sentences.story(step.outcome.events)

    def _ask_distance(self) -> None:
        meters = Number(_("Distance (m)"), self.meters, 0, MOST_MINUTES, stop=True)

        def done() -> None:
            self.desk.pop()
            self.meters = meters.number
            self._begin(self.current.counts)

        ask(self.desk, _("Between the sides"), [meters], rule=self.rule, done=done)

    def key(self, key: str) -> None:
        if key == "escape" and self._running():
            self._stop()
        elif key == "escape":
            self.desk.pop()
        elif key == "enter":
            self._apply()
        elif key in ("left", "right"):
            self._resize(1 if key == "right" else -1)
        elif key == " ":
            self.stopped = False
        elif key == "l":
            self.desk.push(Sample(self.desk, self.current.fights))
        elif key == "m":
            self._ask_distance()
        elif (to := moved(key, self.at, len(self._table().cast))) is not None:
            self.at = to

    def click(self, kind: str, which: str) -> None:
        if kind == "entry":
            self.at = int(which)

    def hints(self) -> list[Hint]:
        hints = [(key_name("escape"), _("stop") if self._running() else _("back"))]
        if self.current.counts:
            hints.append((key_name("enter"), _("apply")))
        if self.stopped:
            hints.append((key_name(" "), _("resume")))
        hints += [("←→", _("fewer, more")), ("l", _("sample fight")), ("m", _("distance"))]
        return [*hints, ("↑↓", _("choose"))]

    def _header(self, cells: int) -> Pane:
        shown = self._shown()
        done = sum(one.results.fights for one in shown)
        state = progress(done // len(shown), USUAL_FIGHTS, 12)
        if self.stopped:
            state = line((f"{_('stopped')} ", CAUTION), state)
        title = line((_("Rehearsal"), TITLE), f" · {self.meters} m · {self._base.name}")
        return Pane("header", [spread(title, state, cells - 2)], cells, 1)

    def _person(self, table: Table, cells: int) -> Callable[[int], Line]:
        def draw(index: int) -> Line:
            c = table.cast[index]
            if index != self.at:
                return clickable(table.person(c), f"entry:{index}")
            label = line("›", (fitted_name(c, table.labels - 1), CURSOR))
            return tinted(fit(table.person(c, label), cells), SELECTED_ROW)

        return draw

    def panes(self, cells: int, rows: int) -> Stack:
        inner = max(40, cells - 2)
        self._columns = max(2, min((inner - _LABEL_CELLS) // (LEAST_COLUMN + 2), _MOST_COLUMNS))
        table = self._table(inner)
        self.at = min(self.at, len(table.cast) - 1)
        head = [line((_("The first fights are being played."), QUIET))]
        if self.current.results.fights:
            head = table.verdict(Trial((), self.current.encounter, self.current.results), inner)
        if self._borrowed:
            head += wrap(line((lent(self._borrowed), QUIET)), inner)
        if width(tried := self._title(self.current)) > table.column:
            head += wrap(tried, inner, 2)
        gap = [line()] if rows >= _ROOMY + len(table.cast) else []
        head += [*gap, table.titles(), *table.chances(), *gap]
        notes = gap + table.notes(self.meters, inner)
        # The histogram takes the rows that the combatants leave, and they scroll to leave it two.
        spare = rows - 1 - len(head) - 3 - len(gap) - len(table.cast) - len(notes)
        head += [*table.histogram(max(2, min(spare, 6))), *gap, table.heading()]
        people = LazyLines(len(table.cast), self._person(table, inner))
        height = min(len(head) + len(people), max(0, rows - 1 - len(notes) - self.covered))
        self._scroll.follow(range(self.at, self.at + 1), max(1, height - len(head)))
        page = Pane("page", people, cells, height, head=head, scroll=self._scroll)
        foot = Pane("notes", notes, cells, max(0, rows - 1 - height))
        return Down([self._header(cells), page, foot])


def open_rehearsal(desk: Desk, file: EncounterFile) -> None:
    try:
        desk.push(_Rehearsing(desk, file))
    except Refused as refused:
        desk.say(sentences.refusal(refused.reason))
