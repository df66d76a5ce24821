"""Run `sr54` in a fork of this process, which spares it the imports: most of a short command."""

import os
import subprocess
import sys
import traceback
from tempfile import TemporaryFile

from tests.platforms import SR54, WINDOWS
from tui import cli


def _become_the_command(arguments, streams):
    status = 1
    try:
        for number, stream in enumerate(streams):
            os.dup2(stream.fileno(), number)
        sys.stdin = os.fdopen(0, encoding="utf-8")
        sys.stdout, sys.stderr = (os.fdopen(n, "w", buffering=1, encoding="utf-8") for n in (1, 2))
        sys.argv = ["sr54", *arguments]
        cli.main()
    except SystemExit as end:
        status = end.code or 0
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


def run(arguments, text):
    if WINDOWS:  # it has no forks
        options = {"capture_output": True, "encoding": "utf-8"}
        return subprocess.run([*SR54, *arguments], input=text, **options)
    with TemporaryFile() as keys, TemporaryFile() as out, TemporaryFile() as errors:
        keys.write(text.encode())
        keys.seek(0)
        if not (child := os.fork()):
            _become_the_command(arguments, (keys, out, errors))
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        for stream in (out, errors):
            stream.seek(0)
        printed = out.read().decode(), errors.read().decode()
    return subprocess.CompletedProcess(arguments, status, *printed)
