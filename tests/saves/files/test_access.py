"""A step leaves a save open to the same people, whoever makes it."""

import errno
import os
import shutil
import struct
import sys
import tempfile
from pathlib import Path

import pytest

from core.commands.fight.wounds import DealDamage
from saves.files import disk
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile, good_copy
from tests.platforms import WINDOWS, needs_posix
from tests.tui.gm import dockside

HIT = DealDamage(target="ni", boxes=1)
GM, HELPER, PLAYER, TABLE = 41001, 41002, 41003, 41010
ACCESS_LIST = "system.posix_acl_access"
pytestmark = needs_posix("owners and file modes")
as_root = pytest.mark.skipif(WINDOWS or os.geteuid(), reason="only root can play other accounts")


@pytest.fixture
def save():
    """The GM's own, in a folder that the others can reach and write."""
    folder = Path(tempfile.mkdtemp())
    path = EncounterFile.create(folder / "fight.json", dockside()).path
    folder.chmod(0o777)
    for one in (folder, *folder.iterdir()):
        os.chown(one, GM, GM)
    yield path
    shutil.rmtree(folder)


def step_as(user, path, groups=()):
    """What stops that account from playing a step, if anything."""
    before = os.getgroups()
    try:
        os.setgroups(groups)
        os.setresgid(user, user, 0)
        os.setresuid(user, user, 0)
        EncounterFile(path).play([HIT])
    except FileProblem as fault:
        return fault.kind
    finally:
        os.setresuid(0, 0, 0)
        os.setresgid(0, 0, 0)
        os.setgroups(before)
    return None


def access(path):
    status = path.stat()
    listed = os.getxattr(path, ACCESS_LIST) if ACCESS_LIST in os.listxattr(path) else None
    return status.st_uid, status.st_gid, status.st_mode, listed


def allow(path, user, rights, name=ACCESS_LIST):
    """As `setfacl -m u:USER:RIGHTS` does, on a file that is otherwise its owner's alone."""
    nobody = 0xFFFFFFFF
    entries = (
        (1, 7, nobody),
        (2, rights, user),
        (4, 0, nobody),
        (16, rights, nobody),
        (32, 0, nobody),
    )
    try:
        os.setxattr(
            path, name, struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *e) for e in entries)
        )
    except OSError as error:
        pytest.skip(f"this file system has no access lists: {error}")


@as_root
def test_a_step_by_root_does_not_lock_the_gm_out(save):
    save.chmod(0o600)
    for companion in ("lock", "good"):
        disk.companion_path(save, companion).unlink()
    before = access(save)
    assert step_as(0, save) is None
    assert access(save) == access(disk.companion_path(save, "good")) == before
    assert step_as(GM, save) is None


@as_root
@pytest.mark.parametrize("gm_groups", [[TABLE], []])
def test_the_players_group_can_still_read(save, gm_groups):
    os.chown(save, GM, TABLE)
    save.chmod(0o640)
    before = access(save)
    assert step_as(GM, save, gm_groups) is None
    assert (access(save), len(EncounterFile(save).history.log)) == (before, 1)
    assert step_as(PLAYER, save, [TABLE]) == "read_only"


@as_root
@pytest.mark.parametrize("by_list", [True, False])
def test_a_second_account_plays_and_the_save_stays_the_gms(save, by_list):
    if by_list:
        allow(save, HELPER, 6)
    else:
        os.chown(save, GM, TABLE)
        save.chmod(0o660)
    before = access(save)
    for user in (HELPER, GM, HELPER, HELPER, GM):
        assert step_as(user, save, [TABLE]) is None
        assert access(save) == before
        assert good_copy(save) == EncounterFile(save).history
    assert len(good_copy(save).log) == 5


@as_root
def test_the_folders_default_list_does_not_open_a_private_save(save):
    allow(save.parent, PLAYER, 4, "system.posix_acl_default")
    before = access(save)
    assert (step_as(GM, save), access(save)) == (None, before)


@as_root
def test_the_gm_takes_back_the_files_that_root_left(save):
    disk.companion_path(save, "tmp").touch()
    for one in save.parent.iterdir():
        os.chown(one, 0, 0)
        one.chmod(0o644)
    assert step_as(GM, save) is None
    assert save.stat().st_uid == GM


@as_root
def test_a_lock_that_can_only_be_read_still_keeps_writers_apart(save, monkeypatch):
    monkeypatch.setattr(disk, "LOCK_SECONDS", 0)
    save.chmod(0o666)
    disk.companion_path(save, "lock").chmod(0o644)
    with disk.locked(save):
        assert step_as(HELPER, save) == "locked"


def test_a_mount_that_refuses_to_set_access_still_saves(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    for call in ("chmod", "fchmod", "fchown", "setxattr", "removexattr", "listxattr"):
        monkeypatch.setattr(os, call, refuse, raising=False)
    file = EncounterFile.create(tmp_path / "fight.json", dockside())
    file.play([HIT])
    assert len(good_copy(file.path).log) == 1


def test_on_windows_a_reader_only_delays_a_step(tmp_path, monkeypatch):
    path, refusals, replace = tmp_path / "file", [PermissionError()] * 3, Path.replace

    def held_open(draft, real):
        if refusals:
            raise refusals.pop()
        return replace(draft, real)

    monkeypatch.setattr(Path, "replace", held_open)
    monkeypatch.setattr(sys, "platform", "win32")
    disk.replace(path, b"new")
    assert (path.read_bytes(), refusals) == (b"new", [])
