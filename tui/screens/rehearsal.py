"""The rehearsal's screen: figures that fill in, and other sizes of a group beside them."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from core.engine.play import Refused
from core.model.encounter import Combatant
from core.model.limits import MOST_MINUTES, USUAL_FIGHTS, USUAL_METERS
from core.people.groups import Recount, group_of
from core.rehearsal.count_search import CountSearch
from core.rehearsal.results import VERDICTS
from saves.campaign.parties import with_the_party
from saves.files.encounter_file import EncounterFile
from sr54.rehearsal_versions import Run, Version
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import CAUTION, CURSOR, QUIET, SELECTED_ROW, STRONG, TITLE, Line, line
from sr54.words.rehearsal import failure, lent, search_ended
from sr54.words.terms import percent, word
from tui.desk import Desk
from tui.forms.campaign.alliances import alliances
from tui.forms.kit.fields import Number
from tui.forms.kit.form import ask
from tui.forms.kit.pickers import Option, Pick
from tui.kit.panes import Down, LazyLines, Pane, Scroll, Stack
from tui.kit.text import clickable, fit, fitted_name, spread, tinted, width, wrap
from tui.kit.view import Hint, View, key_name, moved
from tui.parts.rehearsal_table import LEAST_COLUMN, Table, Trial, progress
from tui.screens.sample import Sample

__all__ = ["open_rehearsal"]

_LABEL_CELLS = 16
_MOST_COLUMNS = 3
_ROOMY = 22  # rows beside the combatants', from which the parts are spaced out


def verdict_options() -> list[Option]:
    at_least = _("{share} to win, or more")
    return [
        Option(
            id,
            word("verdict", id),
            at_least.format(share=percent(Fraction(least))) if least else "",
        )
        for id, least in VERDICTS.items()
    ]


class _Rehearsing(View):
    """Only the versions in view are rehearsed, and only from `poll`, so no key waits for one."""

    rule = "rehearsing"

    def __init__(
        self, desk: Desk, file: EncounterFile, meters: int = USUAL_METERS, sharp_foes: bool = False
    ) -> None:
        self.desk, self.file, self.meters, self.sharp_foes = desk, file, meters, sharp_foes
        self.well = False  # whether the details are those of the players playing well
        self._search: tuple[CountSearch, Combatant] | None = None
        self.at, self._columns, self._scroll = 0, 2, Scroll()
        self._versions: list[Version] = []
        self._begin({})
        # On the largest group of the opposition, which is the likeliest to be changed
        table = self._table()
        foes = (c for c in table.cast if not self._is_a_friend(c))
        sizes = Counter((c.side, c.sheet.name) for c in foes)
        self.at = max(
            range(len(table.cast)),
            key=lambda at: sizes[table.cast[at].side, table.cast[at].sheet.name],
        )

    def _begin(self, counts: dict[str, int]) -> None:
        """The first version is the fight as it stands, and the others are in the order tried."""
        self.leave()
        self._source = self.file.history
        self._base, self._borrowed = with_the_party(self._source, self.file.path)
        self._versions, self._search = [self._version({})], None
        self._try(counts)

    def _version(self, counts: dict[str, int]) -> Version:
        return Version(self._base, counts, self.meters, sharp_foes=self.sharp_foes)

    def _is_a_friend(self, c: Combatant) -> bool:
        return self.current.fights.camps.stance(self.current.ours, c.side) == "friend"

    def _try(self, counts: dict[str, int]) -> None:
        known = next((one for one in self._versions if one.counts == counts), None)
        self.current = known or self._version(counts)
        if counts:
            self._versions = [*(v for v in self._versions if v is not known), self.current]
        self.stopped = False

    def _shown(self) -> list[Version]:
        tried = self._versions[1:][1 - self._columns :]
        return [self._versions[0], *sorted(tried, key=lambda one: len(one.encounter.combatants))]

    def _wanted(self) -> list[Run]:
        """List what should be running. The careless figures come first, to be on screen at once."""
        if self.stopped:
            return []
        if self._search:
            return [self.current.run(well=self.well)]
        shown = self._shown()
        return [*shown, *(one.well for one in shown if one.results.fights)]

    def _running(self) -> bool:
        return bool(self._search) or not all(run.finished for run in self._wanted())

    def _runs(self) -> list[Run]:
        return [run for version in self._versions for run in (version, version.well)]

    def poll(self) -> bool:
        if self.file.history is not self._source:
            return self._start_over()
        wanted, moved_on = self._wanted(), False
        try:
            for run in self._runs():
                if run in wanted:
                    moved_on |= run.advance()
                else:
                    run.stop()
        except OSError as error:
            self._stop()
            self.desk.alarm(failure(error))
            return True
        return self._go_on_searching() or moved_on

    def _start_over(self) -> bool:
        try:
            self._begin({})
        except Refused as refused:
            self.desk.back_to_screen()
            self.desk.say(sentences.refusal(refused.reason))
        return True

    def _stop(self) -> None:
        self.stopped, self._search = True, None
        self.leave()

    def leave(self) -> None:
        for run in self._runs():
            run.stop()

    def _title(self, version: Version) -> Line:
        groups = (
            f"{self._base.combatants[id].sheet.name} ×{n}" for id, n in version.counts.items()
        )
        here = version is self.current and len(self._versions) > 1
        text = ", ".join(groups) or _("As it stands")
        return line((f"► {text}", CURSOR) if here else (text, STRONG))

    def _trial(self, version: Version) -> Trial:
        results, both = version.run(well=self.well).results, (version.results, version.well.results)
        return Trial(self._title(version), version.encounter, results, both)

    def _table(self, cells: int = 78) -> Table:
        return Table(list(map(self._trial, self._shown())), cells)

    def _group(self, c: Combatant) -> list[Combatant]:
        """As it is in the save. A spirit has none, and nor has a party that is only borrowed."""
        return [] if c.spirit else group_of(self._source.state, c)

    def _chosen(self) -> Combatant | None:
        """Give whoever is on the selected row, if their group can be changed."""
        cast = self._table().cast
        c = cast[min(self.at, len(cast) - 1)]
        if not self._group(c):
            self.desk.say(_("Only the groups of this encounter can be changed, and no spirit."))
            return None
        return c

    def _count(self, c: Combatant) -> int:
        members = self._group(c)
        return self.current.counts.get(members[0].id, len(members))

    def _counts_with(self, c: Combatant, count: int) -> dict[str, int]:
        members = self._group(c)
        others = {id: n for id, n in self.current.counts.items() if id != members[0].id}
        return others if count == len(members) else others | {members[0].id: count}

    def _set_count(self, c: Combatant, count: int) -> None:
        try:
            self._try(self._counts_with(c, count))
        except Refused as refused:
            self._search = None
            self.desk.say(sentences.refusal(refused.reason))
        ids = [one.id for one in self._table().cast]
        self.at = ids.index(c.id if c.id in ids else self._group(c)[0].id)

    def _resize(self, step: int) -> None:
        self._search = None
        if c := self._chosen():
            self._set_count(c, max(0, self._count(c) + step))

    def _least_count(self, c: Combatant) -> int:
        try:
            without = self._version(self._counts_with(c, 0))
        except Refused:
            return 1
        return 0 if without.ours == self.current.ours else 1

    def _ask_verdict(self) -> None:
        if (c := self._chosen()) is None:
            return
        verdict = Pick(_("Verdict"), verdict_options, "hard", stop=True)
        well = Pick(
            _("With the players"),
            lambda: [Option(False, _("careless")), Option(True, _("playing well"))],
            self.well,
        )

        def done() -> None:
            self.desk.pop()
            side, least, friends = self.current.ours, self._least_count(c), self._is_a_friend(c)
            search = CountSearch(verdict.value, side, self._count(c), least, friends=friends)
            self.well, self._search = well.value, (search, c)
            self._set_count(c, search.count)

        title = _("Find the count of {group}").format(group=c.sheet.name)
        ask(self.desk, title, [verdict, well], rule=self.rule, done=done, dial=well, verb=_("find"))

    def _go_on_searching(self) -> bool:
        if self._search is None:
            return False
        (search, c), run = self._search, self.current.run(well=self.well)
        count = search.count
        search.hear(run.results, finished=run.finished)
        if search.over:
            self._search = None
            self.desk.say(search_ended(search, c.sheet.name))
        elif search.count != count:
            self._set_count(c, search.count)
        return search.over or search.count != count

    def _ask_sides(self) -> None:
        desk = self.desk
        if desk.file is not self.file:
            desk.open(self.file)
            desk.push(self)
        alliances(desk, self._base, lambda: _open(desk, self.file, self.meters, self.sharp_foes))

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
            self.desk.push(Sample(self.desk, self.current.fights, self.current.well.fights))
        elif key == "m":
            self._ask_distance()
        elif key == "w" and not self._search:
            self.well = not self.well
        elif key == "o":
            self.sharp_foes = not self.sharp_foes
            self._begin(self.current.counts)
        elif key == "f":
            self._ask_verdict()
        elif key == "s":
            self._ask_sides()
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
        hints += [("←→", _("count")), ("f", _("find")), ("s", _("sides")), ("l", _("sample"))]
        hints += [("o", _("careless foes") if self.sharp_foes else _("sharp foes"))]
        hints += [("w", _("details")), ("m", _("distance"))]
        return [*hints, ("↑↓", _("choose"))]

    def _header(self, cells: int) -> Pane:
        runs = self._wanted() if self._search else [r for v in self._shown() for r in (v, v.well)]
        state = progress(sum(run.results.fights for run in runs) // len(runs), USUAL_FIGHTS, 12)
        if self.stopped or self._search:
            state = line((f"{_('stopped') if self.stopped else _('searching')} ", CAUTION), state)
        foes = f" · {_('sharp foes')}" if self.sharp_foes else "", CAUTION
        title = line((_("Rehearsal"), TITLE), foes, f" · {self.meters} m · {self._base.name}")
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
            head = table.verdict(self._trial(self.current), inner)
        if self._borrowed:
            head += wrap(line((lent(self._borrowed), QUIET)), inner)
        if width(tried := self._title(self.current)) > table.column:
            head += wrap(tried, inner, 2)
        gap = [line()] if rows >= _ROOMY + len(table.cast) else []
        head += [*gap, table.titles(), *table.chances(), *gap]
        manner = line((f" {_('playing well') if self.well else _('careless')}", CAUTION))
        notes = gap + table.notes(self.meters, inner)
        # The histogram takes the rows that the combatants leave, and they scroll to leave it two.
        spare = rows - 1 - len(head) - 3 - len(gap) - len(table.cast) - len(notes)
        head += [*table.histogram(max(2, min(spare, 6))), *gap, table.heading(manner)]
        people = LazyLines(len(table.cast), self._person(table, inner))
        height = min(len(head) + len(people), max(0, rows - 1 - len(notes) - self.covered))
        self._scroll.follow(range(self.at, self.at + 1), max(1, height - len(head)))
        page = Pane("page", people, cells, height, head=head, scroll=self._scroll)
        foot = Pane("notes", notes, cells, max(0, rows - 1 - height))
        return Down([self._header(cells), page, foot])


def _open(desk: Desk, file: EncounterFile, meters: int, sharp_foes: bool) -> None:
    try:
        desk.push(_Rehearsing(desk, file, meters, sharp_foes))
    except Refused as refused:
        said = [sentences.refusal(refused.reason)]
        if refused.reason.kind == "no_foes":
            said.append(
                _("In the fight, {key} changes that.").format(key=desk.keys_of("alliances"))
            )
        desk.say(" ".join(said))


def open_rehearsal(desk: Desk, file: EncounterFile) -> None:
    _open(desk, file, USUAL_METERS, False)
