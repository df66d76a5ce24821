"""A GM at the keyboard. In a script of keys, spaces are only there to read by."""

import asyncio
import json
import re
from functools import cache
from unittest.mock import patch

from msgspec.structs import replace

from saves.campaign import folder
from saves.campaign.examples import demo, stock_sheets
from saves.files.encounter_file import EncounterFile
from saves.timeline.history import History
from saves.timeline.log_lines import read_entry
from sr54.api.headless import summary
from sr54.api.script import read_commands
from sr54.campaign.stock import matrix_demo
from sr54.players.watched_save import WatchedSave
from sr54.words.i18n import _, language
from sr54.words.lines import plain_text
from sr54.words.sentences import events_line
from tui.display.tracker_app import TrackerApp
from tui.kit.text import fit
from tui.screens.watch import Watch
from tui.tracker import Tracker

NAMED = {
    "⏎": "enter", "⎋": "escape", "↑": "up", "↓": "down", "←": "left", "→": "right", "⇥": "tab",
    "⇤": "shift+tab", "␣": " ", "⌫": "backspace", "⌧": "ctrl+u", "⌦": "delete",
}  # fmt: skip


def keys(script):
    return [NAMED.get(character, character) for character in script.replace(" ", "")]


def apply(file, *commands):
    results = file.play(read_commands("\n".join(map(json.dumps, commands))))
    assert [result for result in results if hasattr(result, "reason")] == []


def told(history):
    """The last line of the log."""
    return plain_text(events_line(read_entry(history.log[-1]).events)) if history.log else ""


def dockside(seed=7):
    """The demo with everyone's stock gear, so that balancing the demo moves no test's figures."""
    state, stock = demo(_("Dockside ambush"), _("hold the door"), seed).state, stock_sheets()
    gear = {"paul": "paul", "brick": "bruiser"} | {f"ganger-{n}": "ganger" for n in (1, 2, 3)}
    cast = dict(state.combatants)
    for id, model in gear.items():
        sheet = replace(cast[id].sheet, weapons=stock[model].weapons, armor=stock[model].armor)
        cast[id] = replace(cast[id], sheet=sheet)
    return History(replace(state, combatants=cast))


@cache
def _dockside_in(_language):
    return dockside()


def demo_file(*commands):
    file = folder.create(_dockside_in(language()))
    if commands:
        apply(file, *commands)
    return file


@cache
def _lab_in(_language):
    return matrix_demo(7)


def lab_file(*commands):
    """The demo in all three worlds."""
    file = folder.create(_lab_in(language()))
    if commands:
        apply(file, *commands)
    return file


def watching(file, sides=()):
    return Watch(WatchedSave(file, sides))


def words(screen):
    """Each row's words, since Rich and Textual space a border's title differently."""
    return [re.sub("[─│┌┐└┘]", " ", row).split() for row in screen.splitlines()]


def painted(app):
    """What a running app shows."""
    frame = app.screen._compositor.render_update(full=True, screen_stack=app._background_screens)
    return "\n".join("".join(strip.text for strip in row) for row in frame.strips)


async def until_idle(*_):
    """Wait until no task has anything left to do. Pilot's own wait sleeps 40 ms after each key."""
    ready = asyncio.get_running_loop()._ready
    await asyncio.sleep(0)
    while ready:
        await asyncio.sleep(0)


class GM:
    def __init__(self, file=None, size=(80, 24), settings=None):
        self.tracker, self.size = Tracker(file, settings), size
        self.tracker.frame(*size)

    def drive(self, play):
        """Run `await play(pilot)` in the Textual app, and keep what it then shows as `painted`."""

        async def run():
            async with TrackerApp(self.tracker).run_test(size=self.size) as pilot:
                await play(pilot)
                await pilot.pause()
                await pilot.pause()  # a breakpoint's class brings a second layout
                self.painted = painted(pilot.app)

        with (
            patch("textual.app.wait_for_idle", until_idle),
            patch("textual.pilot.wait_for_idle", until_idle),
        ):
            asyncio.run(run())

    def press(self, script):
        """Through Textual's Pilot. Returns how many keys it took."""
        self.drive(lambda pilot: pilot.press(*keys(script)))
        return len(keys(script))

    def hurry(self, *scripts, after_each=None):
        """As `press`, but quicker: in one app, which is painted only after each script."""

        async def play(pilot):
            for index, script in enumerate(scripts):
                await pilot.press(*keys(script))
                painted(pilot.app)
                if after_each:
                    after_each(index)

        with patch("textual.screen.Screen._compositor_refresh"):
            self.drive(play)

    def type(self, script):
        """Straight to the tracker, which is much faster, for setting a scene."""
        for key in keys(script):
            self.tracker.key(key)
            self.tracker.frame(*self.size)
        return self

    @property
    def screen(self):
        rows = self.tracker.draw(*self.size)
        return "\n".join(plain_text(fit(row, self.size[0])).rstrip() for row in rows)

    @property
    def top_view(self):
        cells, rows = self.size
        drawn = self.tracker.views[-1].draw(cells, rows - 1)
        return "\n".join(plain_text(row).rstrip() for row in drawn).rstrip()

    @property
    def saved(self):
        """The history as it is on disk."""
        return EncounterFile(self.tracker.file.path).history

    @property
    def last_line(self):
        return told(self.saved)

    @property
    def in_modal(self):
        return len(self.tracker.views) > 1

    def row(self, id):
        return summary(self.saved.state)["combatants"][id]
