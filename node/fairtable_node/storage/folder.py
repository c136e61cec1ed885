"""The data folder: private to its owner, and used by one node at a time."""

import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path

from fairtable_games.text import t
from fairtable_node.errors import NodeError

DATABASE = "fairtable.sqlite3"
LOG_FILE = "fairtable.log"
CERTIFICATE = "camera-link.pem"
_LOCK = "lock"
_PAGE_LOCK = "lock-page"
_SQLITE_HEADER = b"SQLite format 3\0"


def default_folder() -> Path:
    return user_data_path("fairtable", appauthor=False)


def private_file(folder: Path, name: str) -> Path:
    """A file that only its owner can read, in a folder that only its owner can enter."""
    path = folder / name
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # One with other uses, such as /tmp, must stay open to them.
        ours = (DATABASE, LOG_FILE, CERTIFICATE, _LOCK)
        if all(entry.name.startswith(ours) for entry in folder.iterdir()):
            folder.chmod(0o700)
        # Never opened if it exists: closing a file drops the locks that this process has on it.
        if not path.exists():
            path.touch(mode=0o600)
        path.chmod(0o600)
    except OSError as error:
        raise NodeError(
            t(
                "Cannot use {folder} as the data folder: {error}. Put that right, or choose "
                "another folder with --data.",
                folder=folder,
                error=error.strerror,
            )
        ) from None
    return path


def is_read_only(folder: Path) -> bool:
    """As a backup may be. The mode is checked too, since root could write in spite of it."""
    paths = (folder, folder / DATABASE)
    return paths[1].is_file() and not all(
        os.access(path, os.W_OK) and path.stat().st_mode & stat.S_IWUSR for path in paths
    )


def check_output(path: Path, folder: Path) -> None:
    """Refuses a file to write that belongs to this data folder, or is another one's database."""
    real = path.resolve()
    ours = real.name.casefold().startswith(DATABASE) or (
        real.name.casefold() in (LOG_FILE, CERTIFICATE, _LOCK, _PAGE_LOCK)
        and real.parent == folder.resolve()
    )
    if not ours and real.is_file():
        with real.open("rb") as file:
            ours = file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
    if ours:
        raise NodeError(
            f"{path} is a database, or part of a data folder. Writing to it would destroy it, "
            "so give another name."
        )


class FolderInUseError(NodeError):
    """Another node is running on this data folder."""


@contextmanager
def sole_use_of(folder: Path) -> Iterator[None]:
    """Two nodes with one key would sign conflicting entries, and be taken for a cheat."""
    with _locked(folder, _LOCK, patience=0.5):
        yield


@contextmanager
def page_served_from(folder: Path) -> Iterator[None]:
    """Held while the page listens at the folder's remembered port.

    After a crash any program may have that port, and must not be sent the page's token. A lock,
    unlike a note in a file, cannot outlive the node.
    """
    # Whoever is asking `is_page_served` holds it for a moment.
    with _locked(folder, _PAGE_LOCK, patience=10):
        yield


def is_page_served(folder: Path) -> bool:
    with closing(_lock_file(folder, _PAGE_LOCK, patience=0)) as lock:
        try:
            # Reading takes a shared lock, so two who ask at once do not take each other for a node.
            lock.execute("PRAGMA schema_version")
        except sqlite3.OperationalError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


@contextmanager
def _locked(folder: Path, name: str, patience: float) -> Iterator[None]:
    # SQLite's lock works on every system, and ends with the process however that ends.
    with closing(_lock_file(folder, name, patience)) as lock:
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise FolderInUseError(
                t(
                    "Another Fairtable node is using {folder}. Use its page or stop it, "
                    "or give this one a folder of its own with --data.",
                    folder=folder,
                )
            ) from None
        yield


def _lock_file(folder: Path, name: str, patience: float) -> sqlite3.Connection:
    path = private_file(folder, name)
    # The file is only ever locked, so anything in it is junk that SQLite would refuse.
    if path.stat().st_size:
        os.truncate(path, 0)
    return sqlite3.connect(path, timeout=patience)
