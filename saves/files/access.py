"""Checking and copying a file's permissions: its owner, group, mode and access list."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

_ACCESS_LIST = "system.posix_acl_access"


def _copy_attributes(model: Path, file: int) -> None:
    """Copy the extended attributes of `model`, with its access list, to an open file on Linux."""
    if sys.platform != "linux":
        return
    names: list[str] = []
    with suppress(OSError):
        names = os.listxattr(model)
    if _ACCESS_LIST not in names:
        with suppress(OSError):  # a new file inherits its folder's access list
            os.removexattr(file, _ACCESS_LIST)
    for name in names:
        with suppress(OSError):
            os.setxattr(file, name, os.getxattr(model, name))


def copy_access(model: Path, file: int, more: int = 0) -> bool:
    """Copy the owner, group and permissions of `model` to an open file, adding `more` mode bits.

    Return False if the owner or group still differs. Any part may be refused: by a FAT or SMB
    mount, or because only root can give a file away.
    """
    if sys.platform == "win32":  # there, a file takes its access from its folder
        return True
    try:
        wanted = model.stat()
    except FileNotFoundError:
        return True
    with suppress(OSError):
        os.fchown(file, -1, wanted.st_gid)
    with suppress(OSError):
        os.fchown(file, wanted.st_uid, -1)
    _copy_attributes(model, file)
    with suppress(OSError):
        os.fchmod(file, stat.S_IMODE(wanted.st_mode) | more)
    given = os.fstat(file)
    return (given.st_uid, given.st_gid) == (wanted.st_uid, wanted.st_gid)


def may_change(path: Path) -> bool:
    """Return whether this user should be allowed to replace a file.

    The system only checks the folder's permissions for that, so the file's own are checked here.
    """
    if not path.stat().st_mode & 0o222:
        return False
    if sys.platform == "win32" or os.access(path, os.W_OK):
        return True
    # Allow a file that another account, such as root, left in this user's folder.
    return path.resolve().parent.stat().st_uid == os.geteuid()
