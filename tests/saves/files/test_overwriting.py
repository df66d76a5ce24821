"""A save that is written in place, as by a second account, is never seen half written."""

import json
import os
import sys
from itertools import count

import pytest

from core.commands.fight.settings import WriteNote
from saves.files import access, disk
from saves.files.encounter_file import EncounterFile
from tests.tui.gm import demo_file, told


@pytest.fixture
def file(monkeypatch):
    file = demo_file(*[{"do": "next"}] * 10)
    monkeypatch.setattr(access, "copy_access", lambda *_: False)
    return file


def at_each_write(monkeypatch, then):
    """Call `then` halfway through each write, and after it."""
    real = disk._write_through

    def halting(stream, data):
        for part in (data[: len(data) // 2], data[len(data) // 2 :]):
            real(stream, part)
            then()

    monkeypatch.setattr(disk, "_write_through", halting)


@pytest.mark.parametrize("moment", range(10))
def test_an_interrupted_write_leaves_the_old_save_or_the_new(file, monkeypatch, moment):
    old, new, moments = file.history, file.history.play(WriteNote(text="new")).history, count()

    def interrupt():
        if next(moments) == moment:
            raise KeyboardInterrupt

    at_each_write(monkeypatch, interrupt)
    with pytest.raises(KeyboardInterrupt):
        file.commit(new)
    found = EncounterFile(file.path)
    assert found.history == (old if moment < 5 else new)
    found.play([WriteNote(text="later")])
    assert len(json.loads(file.path.read_bytes())["log"]) == len(found.history.log)
    assert not disk.companion_path(file.path, "tmp").exists()


def test_a_second_interruption_does_not_lose_the_only_whole_copy(file, monkeypatch):
    new, moments = file.history.play(WriteNote(text="new")).history, count()

    def interrupt():
        if next(moments) in (6, 7):
            raise KeyboardInterrupt

    at_each_write(monkeypatch, interrupt)
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            EncounterFile(file.path).commit(new)
    assert EncounterFile(file.path).history == new


def test_a_reader_meanwhile_gets_one_or_the_other(file, monkeypatch):
    seen = []
    at_each_write(monkeypatch, lambda: seen.append(told(EncounterFile(file.path).history)))
    before = told(file.history)
    file.commit(file.history.play(WriteNote(text="new")).history)
    assert list(dict.fromkeys(seen)) == [before, "Note: new"]


def test_a_read_that_a_write_overtakes_is_made_again(file):
    new = file.history.play(WriteNote(text="new")).history
    with file.path.open("rb", buffering=0) as stream:

        class Overtaken:
            fileno, seek = stream.fileno, stream.seek

            def read(self):
                start = stream.read(100)
                if file.history is not new:
                    file.commit(new)
                    return start
                return start + stream.read()

        assert disk._read_whole(Overtaken(), file.path) == file.path.read_bytes()


@pytest.mark.parametrize("supported", [True, False])
def test_on_macos_a_write_is_flushed_from_the_drives_cache(tmp_path, monkeypatch, supported):
    fcntl = pytest.importorskip("fcntl", reason="it needs POSIX's fcntl")
    calls = []

    def full_sync(_file, command):
        if not supported:
            raise OSError
        calls.append(command)

    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", "full", raising=False)
    monkeypatch.setattr(fcntl, "fcntl", full_sync)
    monkeypatch.setattr(os, "fsync", lambda _file: calls.append("plain"))
    disk.replace(tmp_path / "file", b"new")
    assert calls == ["full" if supported else "plain"] * 2  # the file, then its folder
