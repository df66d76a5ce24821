"""What a subcommand prints, and how it fails."""

import errno
import re
import shlex
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import click

from saves.files import disk
from saves.files.disk import FileProblem
from sr54.words.lines import Line, clean, plain_text
from tui.cli.options import chosen_settings


def ascii_if_asked(text: str) -> str:
    """Return the text, converted to ASCII if the settings or `--ascii` ask for it."""
    if not chosen_settings().ascii:
        return text
    from tui.kit.text import to_ascii  # it brings Rich, which a script starts faster without

    return to_ascii(text)


def print_raw(text: str, *, err: bool = False) -> None:
    """Print the text unchanged. Raise `FileProblem` if it cannot be written."""
    try:
        click.echo(text, err=err)
    except OSError as error:
        if disk.is_a_broken_pipe(error):  # as under `head`: click ends quietly
            raise BrokenPipeError(errno.EPIPE, error.strerror) from None
        raise FileProblem("no_output", Path(), error.strerror or "") from None


def shell_word(word: object) -> str:
    """Return a word as it is typed in this system's shell, which on Windows is PowerShell."""
    text = clean(str(word))
    if sys.platform != "win32":
        return shlex.quote(text)
    is_plain = re.fullmatch(r"[\w.:/\\][\w.:/\\-]*", text)
    return text if is_plain else "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", text) + "'"


def say(text: str, *, err: bool = False) -> None:
    """Print the text, in ASCII if that was asked for."""
    print_raw(ascii_if_asked(text), err=err)


def say_lines(lines: Iterable[Line]) -> None:
    say("\n".join(plain_text(row).rstrip() for row in lines))


def fail(message: str, status: int = 2) -> NoReturn:
    """Print the message on standard error, and exit with `status`."""
    with suppress(OSError):
        click.echo(message, err=True)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):  # what could not be written must not be tried again at exit
            stream.close()
    sys.exit(status)
