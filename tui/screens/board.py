"""The fight's screen: whose turn it is, the roster, what just happened, and the magic."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Raw

from core.model.combatant import Combatant
from core.model.monitors import is_online
from saves.timeline.history import History
from saves.timeline.stages import stage
from sr54.words import status
from sr54.words.i18n import _, language, ngettext
from sr54.words.lines import CAUTION, DANGER, KEY, QUIET, STRONG, TITLE, TURN, Line, joined, line
from sr54.words.terms import name
from tui.desk import Desk
from tui.forms.on_demand import proposals
from tui.keymap import Keymap
from tui.kit.news import PaintHistory
from tui.kit.panes import (
    CARD_CELLS,
    SIDE_CELLS,
    Border,
    HorizontalStack,
    Pane,
    ScreenShape,
    Scroll,
    Stack,
    VerticalStack,
    inner_cells,
)
from tui.kit.text import clickable, clip, spread, width
from tui.kit.view import Hint, index_after_key, key_name
from tui.parts import matrix, panels, sheet
from tui.parts.phones_strip import phone_request_line, seats_line
from tui.parts.roster import RosterRow
from tui.parts.sides import side_style
from tui.screens.keyed import KeyedScreen
from tui.screens.layout import Layout

# The same order on every turn, so that the eye finds a key where it left it
_HINTS = (
    "next", "undo", "step_in", "arrive", "attack", "suggest", "same_attack", "damage", "cast",
    "dispel", "defend",
)  # fmt: skip


class Board(KeyedScreen):
    """The fight screen: the roster, the cards, the magic in play and the end of the log."""

    screen = "fight"
    rule = "initiative"
    takes_lines = True

    def __init__(self, desk: Desk, keymap: Keymap) -> None:
        super().__init__(desk, keymap)
        self._size = 80, 23
        self._layout: Layout | None = None
        self._scrolls: dict[str, Scroll] = defaultdict(Scroll)
        self._hints: tuple[History, list[Hint]] | None = None
        self._cached_panes: tuple[object, Pane, Stack] | None = None
        self._proposals, self._shown_strip = PaintHistory(set()), line()
        self._shown_timer = line()
        self._cached_earlier_lines: tuple[object, list[Line]] = None, []

    @property
    def layout(self) -> Layout:
        """Return the layout, rebuilt only when the encounter, size or folding has changed."""
        key, kept = (*self._size, self.desk.folded), self._layout
        if not (kept and kept.encounter is self.desk.state and kept.key == key):
            kept = self._layout = Layout(self.desk.state, *key)
        return kept

    def key(self, key: str) -> None:
        """Run the key's action, or the one it names as `instead` just now, or else navigate."""
        action = self.keymap.by_keys.get(key)
        if other := action and action.instead and action.instead(self.desk):
            self.keymap.by_id[other].start(self.desk)
        else:
            super().key(key)

    def paste(self, text: str) -> None:
        """Open a pasted stat block in the form that adds someone. Ignore text with no colon."""
        if ":" in text:
            self.desk.start_action("improvise")
            self.desk.views[-1].paste(text)

    def navigate(self, key: str) -> None:
        """Move the cursor, or tick rows.

        Escape does the first that applies: untick all, leave the amendment, reset the cursor.
        """
        desk, layout = self.desk, self.layout
        if key == "escape" and desk.ticked:
            desk.ticked = frozenset()
            return
        if key == "escape" and desk.visit:
            desk.come_back()
            return
        if desk.selected is None:
            return
        at = layout.index(desk.selected.id) or 0
        row: RosterRow = layout.rows[at]
        if key == "escape":
            desk.cursor = None
        elif key in (" ", "*", "+"):
            self._toggle_ticks(desk.selected, key)
        elif key in ("left", "right"):
            desk.cursor = row[
                (row.index(desk.selected) + (1 if key == "right" else -1)) % len(row)
            ].id
        elif (to := index_after_key(key, at, len(layout.rows))) is not None:
            row = layout.rows[to]
            desk.cursor = (desk.holder if desk.holder in row and desk.holder else row[0]).id

    def _toggle_ticks(self, c: Combatant, key: str) -> None:
        """Tick a combatant (space), their group (*) or their side (+), or untick if all are."""
        ids = {c.id}
        if key != " ":
            here = (o for o in self.desk.state.everyone() if not o.dead and o.reserve == c.reserve)
            side = (other for other in here if other.side == c.side)
            ids |= {other.id for other in side if key == "+" or other.sheet.name == c.sheet.name}
        ticked = self.desk.ticked
        self.desk.ticked = ticked - ids if ids <= ticked else ticked | ids

    def click(self, kind: str, which: str) -> None:
        """Select the combatant whose row was clicked."""
        if kind == "row" and which in self.desk.state.combatants:
            self.desk.cursor = which

    def hints(self) -> list[Hint]:
        """Return the keys for the ticked rows if there are any, or else those for this turn."""
        desk = self.desk
        if desk.ticked:
            labels = {"roll": _("roll"), "damage": _("damage"), "heal": _("heal")}
            labels |= {"condition": _("condition"), "hide": _("hide"), "remove": _("remove")}
            hints = [(self.desk.keys_of(id), label) for id, label in labels.items()]
            untick = _("untick {count}").format(count=len(desk.ticked))
            return [
                *hints[:4],
                (key_name("escape"), untick),
                (key_name(" "), _("tick")),
                *hints[4:],
            ]
        if desk.state.place_of and not desk.visit:
            return self._party_place_hints()
        if self._hints is None or self._hints[0] is not desk.history:
            first = _HINTS if desk.state.round else ("add", "next", "scene", "rehearse", *_HINTS)
            hints = self.keymap.hints(desk, first)
            hints[3:3] = self._plane_hints()
            self._hints = desk.history, hints
        leaving = [(key_name("escape"), _("cancel"))] if desk.visit else []
        return leaving + self._hints[1]

    def _party_place_hints(self) -> list[Hint]:
        """Return the keys for what a party does between fights."""
        labels = {"next": _("to a fight"), "undo": _("undo"), "money_menu": _("money, items")}
        labels |= {"award": _("karma"), "rest": _("rest"), "roll": _("roll"), "wait": _("time")}
        labels |= {"phones": _("phones"), "log": _("log"), "palette": _("palette")}
        ready = (id for id in labels if not self.keymap.by_id[id].why_unavailable(self.desk))
        return [(self.desk.keys_of(id), labels[id]) for id in ready]

    def _plane_hints(self) -> list[Hint]:
        """Return the Matrix and plane hints, if there are icons or the actor is out of body."""
        c, labels = self.desk.holder, {}
        if c and self.desk.state.has_icons() and is_online(c):
            labels["hack"] = _("hack")
        if c and (c.place or (labels and not c.ic)):
            labels["plane"] = _("plane")
        if self.desk.state.has_icons():
            labels["matrix_menu"] = _("Matrix")
        return [(self.desk.keys_of(id), label) for id, label in labels.items()]

    def navigation(self) -> list[Hint]:
        return [
            ("↑↓", _("Select a row")),
            ("←→", _("Select within a folded row")),
            (key_name(" "), _("Tick, to act on several rows at once")),
            ("*", _("Tick the whole group")),
            ("+", _("Tick the whole side")),
            (key_name("escape"), _("Select whoever has the turn")),
        ]

    def _action_offers(self, ids: Iterable[str]) -> list[Line]:
        """Return a clickable line with the key and label of each available action in `ids`."""
        offers = []
        for action in (self.keymap.by_id[id] for id in ids):
            if not action.why_unavailable(self.desk):
                keys = action.shown_keys()
                offer = line((f"{keys:>5}", KEY), "  ", _(action.label))
                offers.append(clickable(offer, f"keys:{keys}"))
        return offers

    def _welcome(self, rows: int) -> Stack:
        """Return the panes for an encounter that has no combatants."""
        start = _("Then {key} starts the fight.").format(key=self.desk.keys_of("next"))
        offers = self._action_offers(("party", "add", "improvise", "new_sheet", "import", "bring"))
        if self.desk.state.place_of:
            start = _("The players can type their own sheets on their phones.")
            offers = self._action_offers(("phones", "add", "new_sheet", "import"))
        lines = [(), line((_("Nobody is here yet."), STRONG)), (), *offers, (), line(start)]
        layout = self.layout
        border: Border = "box" if layout.wide else "none"
        order = Pane("order", lines, layout.cells, rows - layout.matrix_rows, border)
        main = VerticalStack([order, *self._matrix(layout.matrix_rows)])
        return (
            HorizontalStack([main, self._magic(rows)])
            if layout.shape is ScreenShape.COLUMNS
            else main
        )

    def _timer_line(self) -> Line:
        """Return what is left of a player's turn, or nothing if it is not timed."""
        desk, c = self.desk, self.desk.today.state.combatants.get(self.desk.today.state.turn or "")
        is_timed = desk.timer.seconds and c and (c.sheet.player or c.id in desk.seated())
        left = desk.timer.seconds_left(c.id) if c and is_timed else None
        if left is None:
            return ()
        return line((f"{left // 60}:{left % 60:02}", STRONG) if left else (_("time is up"), DANGER))

    def _header(self, cells: int) -> Pane:
        """Return the top line: turn, light, name, clock and save status.

        During an amendment, it has only a banner that says so, and the clock.
        """
        desk, state, layout = self.desk, self.desk.state, self.layout
        ended = stage(desk.history) == "ended"
        if desk.visit:
            past = _("THE PAST: play what goes in the place of step {step}")
            if desk.visit.insert:
                past = _("THE PAST: play what goes before step {step}")
            banner = line((f" {past.format(step=desk.visit.step)} ", f"reverse {DANGER}"))
            clock = panels.clock_line(state, sun=False, ended=ended)
            return Pane("header", [spread(banner, clock, cells - 2)], cells, 1)
        saved = line((_("NOT SAVED"), DANGER) if desk.unsaved else (_("saved"), QUIET))
        turn = panels.turn_line(desk.holder, layout.next, layout.sides) if state.round else ()
        light = line((status.condition_with_modifiers(state.light), CAUTION)) if state.light else ()
        left = joined((turn, self._shown_timer, light, line((state.name, TITLE))), "   ")
        right = joined((panels.clock_line(state, ended=ended), saved))
        if width(left) + width(right) + 3 > cells:
            right = joined((panels.clock_line(state, sun=False, ended=ended), saved))
        return Pane("header", [spread(left, right, cells - 2)], cells, 1)

    def _phones_line(self, cells: int) -> Line:
        """Return the line for the first waiting proposal that is not open, or else for the seats.

        It is empty if the table is closed.
        """
        desk, waiting = self.desk, proposals.waiting_requests(self.desk)
        if desk.phones is None:
            return ()
        opened = desk.open_proposal(), desk.open_sheet()
        waiting = [proposal for proposal in waiting if proposal not in opened]
        if not waiting:
            return seats_line(desk.phones, desk.today.state, desk.keys_of("phones"), cells)
        first, keys = waiting[0], []
        if self.has_shown(first, 0) and not self.covered:
            accept = _("give the seat") if first.kind == "seat" else _("open")
            keys = [(desk.keys_of("proposal"), accept), (desk.keys_of("decline"), _("decline"))]
        return phone_request_line(
            *proposals.describe_request(desk, first), len(waiting) - 1, keys, cells
        )

    def _phones_panes(self, cells: int) -> list[Pane]:
        """Return the phones' pane, or none if the table is closed.

        It is there even with no proposal, so that nothing moves when one arrives.
        """
        if self.desk.phones is None:
            return []
        self._shown_strip = self._phones_line(cells - 2)
        self._proposals.draw(set(proposals.waiting_requests(self.desk)))
        return [Pane("phones", [self._shown_strip], cells, 1)]

    def painted(self) -> None:
        self._proposals.painted()

    def poll(self) -> bool:
        """Return whether the timer has moved, or the phones' line has changed by itself."""
        is_on_show = all(view.modal for view in self.desk.views[1:])
        if is_on_show and self._timer_line() != self._shown_timer:
            return True
        in_view = self.desk.phones and self.desk.views[-1] is self
        return bool(in_view) and self._phones_line(self._size[0] - 2) != self._shown_strip

    def has_shown(self, proposal: object, seconds_ago: float) -> bool:
        """Return whether the GM had had time to see the proposal, `seconds_ago`."""
        seen = self._proposals.seen(seconds_ago)
        return isinstance(seen, set) and proposal in seen

    def _order(self, selected: Combatant, rows: int) -> Pane:
        """Return the roster's pane, with a count of the rows out of view unless a form is open."""
        order = self.layout.order(selected.id, self._scrolls["order"], rows, self.desk.ticked)
        order.title = line((_("Party") if self.desk.state.place_of else _("Order"), STRONG))
        if order.overflow and not self.covered:
            more = line((_("↑↓ {count} more").format(count=order.overflow), STRONG))
            order.head = [spread(order.head[0], more, self.layout.inner)]
        return order

    def _title(self, title: str, cut: int, action: str) -> Line:
        """Return a pane's title, with the key to its `cut` hidden lines unless a form is open."""
        more = ngettext("{count} more line:", "{count} more lines:", cut).format(count=cut)
        rest = (
            line((f" · {more} ", QUIET), (self.desk.keys_of(action), KEY))
            if cut > 0 and not self.covered
            else ()
        )
        return line((title, STRONG), rest)

    def _magic(self, rows: int) -> Pane:
        """Return the pane that lists the magic in play, or says that there is none."""
        layout = self.layout
        lines = layout.magic or [line((_("No magic is up."), QUIET))]
        pane = Pane(
            "magic", lines, layout.magic_cells, rows, layout.border, scroll=self._scrolls["magic"]
        )
        pane.title = self._title(_("Magic"), pane.overflow, "overview")
        return pane

    def _matrix(self, rows: int) -> list[Pane]:
        """Return a list that holds the Matrix pane, or an empty one if no icon is in play."""
        layout = self.layout
        if not layout.branches:
            return []
        room = rows - (2 if layout.wide else 1)
        lines, cut = matrix.pane_lines(layout.branches, layout.sides, layout.inner, room)
        title = self._title(_("Matrix"), cut, "matrix")
        return [Pane("matrix", lines, layout.cells, rows, layout.border, title)]

    def _earlier_log_lines(self, log: Sequence[Raw]) -> list[Line]:
        """Return the dimmed results that go above the last one, from a cache.

        The cache ignores the oldest entries of `log`, since one drops out at each step.
        """
        layout = self.layout
        key = log[-panels.STEPS_READ // 2 :], layout.sides, layout.inner, language()
        if self._cached_earlier_lines[0] != key:
            self._cached_earlier_lines = key, panels.dimmed_results(*key[:3])
        return self._cached_earlier_lines[1]

    def _log(self, rows: int) -> Pane:
        """Return the log's pane, scrolled to the last result, with earlier ones dimmed above.

        With no result yet, it says so, and lists the first keys to try if they fit.
        """
        layout, scroll = self.layout, self._scrolls["log"]
        room = max(0, rows - (2 if layout.wide else 1))
        before, last = panels.last_result(self.desk.history, layout.inner, room)
        earlier = self._earlier_log_lines(before)
        lines = earlier + last
        scroll.follow(range(len(earlier), len(lines)), room, last)
        if not lines:
            lines = [line((_("Nothing has happened yet."), QUIET))]
            key_guide = self._action_offers(
                ("next", "attack", "cast", "damage", "roll", "view", "palette")
            )
            lines += [(), *key_guide] if room >= len(key_guide) + 2 else []
        title = self._title(_("Log"), len(last) - room, "log")
        return Pane("log", lines, layout.cells, rows, layout.border, title, scroll=scroll)

    def _card(self, id: str, c: Combatant, role: str, rows: int) -> Pane:
        """Return a combatant's card, titled with their name and `role`, marked on their turn."""
        layout = self.layout
        cells = SIDE_CELLS if layout.shape is ScreenShape.COLUMNS else CARD_CELLS
        who = name(c), f"bold {side_style(layout.sides, c.side)}"
        if c is self.desk.holder:
            who = f" ► {name(c)} ", TURN
        title = line(who, (f" · {role}", QUIET))
        return Pane(id, layout.card(c, cells, rows), cells, rows, "box", title)

    def _cards(self, selected: Combatant, rows: int) -> list[Pane]:
        """Return the cards of the actor and the selected row, or of who is next if they match.

        If nobody has the turn, the first card is of who opens, or else of the selected row.
        """
        holder, next_up = self.desk.holder, self.layout.next
        if self.desk.state.place_of:
            card = self._card("turn", selected, _("selected"), rows)
            lines = sheet.belongings_card(selected, inner_cells(card.cells, "box"))
            title = line((_("Money and items"), STRONG))
            return [card, Pane("selected", lines, card.cells, rows, "box", title)]
        first = holder or next_up or selected
        cards = [self._card("turn", first, _("has the turn") if holder else _("acts first"), rows)]
        if selected is first and next_up and next_up is not first:
            return [*cards, self._card("selected", next_up, _("is next"), rows)]
        return [*cards, self._card("selected", selected, _("selected"), rows)]

    def _glance(self, selected: Combatant, rows: int) -> Pane:
        """Return the pane that summarizes the selected sheet, where cards do not fit."""
        layout = self.layout
        lines = sheet.brief_sheet_lines(self.desk.state, selected, layout.inner)[: rows - 1]
        title = joined((sheet.title(selected), layout.roster.status_if_cut(selected, layout.inner)))
        return Pane("selected", lines, layout.cells, rows, "rule", clip(title, layout.cells - 6))

    def _fight(self, selected: Combatant) -> Stack:
        """Return all the panes under the header, arranged for the terminal's shape."""
        layout = self.layout
        _before, result = panels.last_result(self.desk.history, layout.inner, 0)
        heights = layout.heights(len(result), self.covered)
        order, log = self._order(selected, heights["order"]), self._log(heights["log"])
        magic, icons = self._magic(heights["magic"]), self._matrix(heights["matrix"])
        if layout.shape is ScreenShape.STACKED:
            return VerticalStack(
                [order, *icons, self._glance(selected, heights["selected"]), magic, log]
            )
        cards = [*self._cards(selected, heights["turn"]), magic]
        if layout.shape is ScreenShape.BANDED:
            return VerticalStack([order, *icons, HorizontalStack(cards), log])
        return HorizontalStack([VerticalStack([order, *icons, log]), VerticalStack(cards)])

    def panes(self, cells: int, rows: int) -> Stack:
        """Return the header, any phones' line, and the fight, or a welcome if nobody is in it."""
        desk, selected = self.desk, self.desk.selected
        strip = self._phones_panes(cells)
        rows = max(1, rows - len(strip))
        self._size = cells, rows
        # Typing in a form changes none of this.
        key = self.layout, selected and selected.id, desk.ticked, desk.unsaved, self.covered
        shown_timer, self._shown_timer = self._shown_timer, self._timer_line()
        if self._cached_panes is None or self._cached_panes[0] != (key, language()):
            body = self._fight(selected) if selected else self._welcome(rows - 1)
            self._cached_panes = (key, language()), self._header(cells), body
        elif shown_timer != self._shown_timer:
            self._cached_panes = (key, language()), self._header(cells), self._cached_panes[2]
        _key, header, body = self._cached_panes
        return VerticalStack([header, *strip, body])
