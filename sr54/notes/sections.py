"""Finds the encounters of a Markdown file: each fenced `sr54` block, its heading and its scene."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from hashlib import blake2b
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from core.model.names import as_name, normalize_accents
from core.model.scene import LONGEST_SCENE, Scene
from saves.campaign.party_file import decode_save_path
from saves.files import disk
from saves.files.disk import FileProblem
from sr54.notes.slips import Slips, WrongNotes, quoted
from sr54.words.i18n import _

MOST_BYTES = 1024 * 1024
MOST_ENCOUNTERS = 200
_FRONT_MATTER = re.compile(r"\A---\n(?:.*\n)*?---\n")  # Obsidian's properties
_WIDE_SPACES = re.compile("[\u00a0\u202f\u2009]")  # a French keyboard's, even after a #


class Section(NamedTuple):
    """One encounter of the notes. Its `block` starts on `line` of the file, counted from 1."""

    heading: str
    scene: str
    block: str
    line: int

    @property
    def digest(self) -> str:
        return digest_of(f"{self.scene}\0{self.block}".encode())


class _Heading(NamedTuple):
    """A heading with its level, and the lines that it takes, counted from 0."""

    text: str
    level: int
    start: int
    end: int


def digest_of(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()


def read_text(path: Path) -> str:
    """Return the text of a file of notes, or raise `FileProblem`."""
    data = disk.read(path)
    if len(data) > MOST_BYTES:
        raise FileProblem("notes_too_big", path)
    return disk.text_of(data, path)


def _plain(text: str) -> str:
    """Return the text with plain spaces and line ends, and blank lines for any front matter."""
    text = _WIDE_SPACES.sub(" ", re.sub(r"\r\n?", "\n", normalize_accents(text)))
    return _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)


def _headings(parser: MarkdownIt, tokens: list[Token]) -> Iterator[_Heading]:
    """Yield each heading, with its text stripped of any emphasis or link."""
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open" and opening.map:
            parts = parser.parseInline(inline.content[:1000])[0].children or []
            text = "".join(" " if one.type == "softbreak" else one.content for one in parts)
            yield _Heading(as_name(text), int(opening.tag[1:]), *opening.map)


def _blocks(tokens: list[Token], slips: Slips) -> Iterator[tuple[str, int, int]]:
    """Yield each block's content, first line and end. A fence that nearly says sr54 is a slip."""
    for fence in tokens:
        if fence.type == "fence" and fence.map:
            language = "".join(fence.info.split()).lower()
            if language == "sr54":
                yield fence.content, fence.map[0], fence.map[1]
            elif re.match(r"sr-?\d|rs54", language):
                slip = _("{word} is not read. A block starts with ```sr54.")
                slips.add(fence.map[0] + 1, slip.format(word=quoted(fence.info)))


def sections_of(text: str, file_name: str, slips: Slips) -> list[Section]:
    """List the encounters of a file. One with no heading above it is named after the file.

    A scene runs from its heading to the next one that is no deeper, or that has a block of its own.
    """
    text = _plain(text)
    tokens = MarkdownIt().disable("inline").parse(text)
    rows, found, names = text.split("\n"), list[Section](), set[str]()
    headings = [_Heading(as_name(file_name), 0, 0, 0), *_headings(MarkdownIt(), tokens)]
    starts, blocks = [heading.start for heading in headings], list(_blocks(tokens, slips))
    owners = [bisect_right(starts, start) - 1 for _content, start, _end in blocks]
    if len(blocks) > MOST_ENCOUNTERS:
        too_many = _("A file holds at most {most} encounters.").format(most=MOST_ENCOUNTERS)
        slips.add(blocks[MOST_ENCOUNTERS][1] + 1, too_many)
        return []
    for (content, start, end), at in zip(blocks, owners, strict=True):
        own, later = headings[at], enumerate(headings[at + 1 :], at + 1)
        ends = (one.start for n, one in later if one.level <= own.level or n in owners)
        around = rows[own.end : start], rows[end : next(ends, len(rows))]
        scene = "\n\n".join(filter(None, ("\n".join(part).strip() for part in around)))
        if not own.text or own.text.casefold() in names:
            slips.add(start + 1, _("Each block needs a heading of its own, with another name."))
        elif len(scene) > LONGEST_SCENE:
            too_long = _("A scene has at most {most} characters.").format(most=LONGEST_SCENE)
            slips.add(own.start + 1, too_long)
        names.add(own.text.casefold())
        found.append(Section(own.text, scene, content, start + 2))
    if not (found or slips.found):
        slips.add(1, _("There is no encounter: each one is a block that starts with ```sr54."))
    return found


def have_notes_changed(scene: Scene) -> bool:
    """Return whether an encounter's part of its notes has changed, if they can still be read."""
    with suppress(FileProblem, WrongNotes):
        path = decode_save_path(scene.file)
        sections = sections_of(read_text(path), path.stem, Slips())
        return all(section.digest != scene.digest for section in sections)
    return False
