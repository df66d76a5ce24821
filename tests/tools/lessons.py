"""The manual's tables of keys, played as a reader would, and pictures of what they show."""

import re
import time
from typing import NamedTuple

from saves.campaign import folder
from saves.campaign.examples import demo
from sr54.campaign.stock import matrix_demo
from sr54.words.i18n import _
from tests.platforms import PATIENCE
from tests.tui.gm import GM

KEYS = {
    "Enter": "⏎", "Esc": "⎋", "Space": "␣", "Tab": "⇥", "Delete": "⌦",
    "Up": "↑", "Down": "↓", "Left": "←", "Right": "→",
    "Entrée": "⏎", "Échap": "⎋", "Espace": "␣", "Haut": "↑", "Bas": "↓", "Droite": "→",
}  # fmt: skip
PICTURED = "(pictured)"
SIZE = 80, 24


class Row(NamedTuple):
    keys: list[str]
    happens: str
    seen: str


def quoted(text):
    """The keys, and the words to type, that a text gives. Commands are not among them."""
    text = re.sub(r"```.*?```", "", text, flags=re.DOTALL)
    return [one for one in re.findall("`(.+?)`", text) if not one.startswith(("sr54", "--"))]


def rows(text):
    cells = re.findall(r"^\| (`.*?) \| (.*) \| (.*) \|$", text, re.MULTILINE)
    return [Row(quoted(keys), happens, seen) for keys, happens, seen in cells]


def sections(page):
    """Those that have a table of keys, by their heading."""
    parts = (part.partition("\n") for part in re.split("^## ", page, flags=re.MULTILINE)[1:])
    return {title: text for title, _newline, text in parts if rows(text)}


def demo_gm(seed, size=SIZE):
    return GM(folder.create(demo(_("Dockside ambush"), _("hold the door"), seed)), size)


def start(section):
    opening = r"^Start with `sr54(?: demo( matrix)? --seed (\d+))?`"
    [(matrix, seed)] = re.findall(opening, section, re.MULTILINE)
    if matrix:
        return GM(folder.create(matrix_demo(int(seed))), SIZE)
    return demo_gm(int(seed)) if seed else GM(size=SIZE)


def shown(gm):
    return " ".join(gm.screen.split())


def follow(gm, rows):
    """Press each row's keys, and check that they are what brings its words on screen."""

    def check_coming(index):
        for row in rows[index : index + 1]:
            assert row.seen not in shown(gm), f"{row}: already on screen\n{gm.screen}"

    def check(index):
        deadline = time.monotonic() + 4 * PATIENCE
        while "esc stop" in gm.screen:  # a rehearsal is running
            assert time.monotonic() < deadline, gm.screen
            time.sleep(0.1)
            gm.tracker.poll()
        assert rows[index].seen in shown(gm), f"{rows[index]}: not on screen\n{gm.screen}"
        check_coming(index + 1)

    check_coming(0)
    gm.hurry(*("".join(KEYS.get(key, key) for key in row.keys) for row in rows), after_each=check)


def picture(gm):
    taken = []

    async def take(pilot):
        await pilot.pause()
        await pilot.pause()
        taken.append(pilot.app.export_screenshot())

    gm.drive(take)
    svg = re.sub(r"terminal-\d+-", "terminal-", taken[0])
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    return re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)  # it would fetch a font


def play(section):
    """Follow a section to its end. Returns its pictures, by the paths that it links to."""
    gm, taken, coming = start(section), [], []
    for row in rows(section):
        coming.append(row)
        if PICTURED in row.happens:
            follow(gm, coming)
            taken.append(picture(gm))
            coming = []
    follow(gm, coming)
    return dict(zip(re.findall(r"\]\((pictures/.+?)\)", section), taken, strict=True))
