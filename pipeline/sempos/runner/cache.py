"""Analyses and the judge's results, kept on disk between runs, or in memory for one.

A cache that is damaged, locked, full or read-only only ever costs time.
"""

from __future__ import annotations

import hashlib
import os
import sqlite3
import threading
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

import sempos
from sempos.errors import SemposError

_CHECKSUM_BYTES = 4
_DEFAULT_MEGABYTES = 1024
_KEYS_PER_QUERY = 500
_T = TypeVar("_T")

# Analysers and caches hold state, and a Dask worker calls from several threads.
LOCK = threading.RLock()


class Cache:
    def __init__(self, path: Path | None, megabytes: float) -> None:
        self._path, self._limit = path, megabytes * 2**20
        self._connection: sqlite3.Connection | None = None

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            if self._path:
                # It holds the user's text. SQLite gives its journals the mode of this file.
                self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
                self._path.touch(0o600)
                self._path.chmod(0o600)
            self._connection = sqlite3.connect(
                self._path or ":memory:", timeout=2, check_same_thread=False
            )
            self._connection.executescript(
                "PRAGMA synchronous = OFF; PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL;"
                "CREATE TABLE IF NOT EXISTS analyses (key BLOB UNIQUE, value BLOB)"
            )
        return self._connection

    def _recover(self, error: Exception) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
        name = getattr(error, "sqlite_errorname", "")
        if self._path and name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
            with suppress(OSError):
                self._path.unlink()

    def get(self, maker: str, lines: Sequence[str], kind: type[_T]) -> dict[str, _T]:
        """`maker` names all else that a line's value depends on."""
        by_key = {_key(maker, line): line for line in lines}
        keys, found = list(by_key), {}
        try:
            for start in range(0, len(keys), _KEYS_PER_QUERY):
                some = keys[start : start + _KEYS_PER_QUERY]
                query = (
                    f"SELECT key, value FROM analyses WHERE key IN ({','.join('?' * len(some))})"
                )
                for key, value in self._connect().execute(query, some).fetchall():
                    with suppress(msgspec.DecodeError, KeyError, TypeError):
                        if value == _sealed(key, packed := value[_CHECKSUM_BYTES:]):
                            found[by_key[key]] = msgspec.msgpack.decode(packed, type=kind)
        except (sqlite3.Error, OSError, UnicodeError) as error:
            self._recover(error)
        return found

    def put(self, maker: str, values: Mapping[str, object]) -> None:
        keyed = ((_key(maker, line), value) for line, value in values.items())
        rows = [(key, _sealed(key, msgspec.msgpack.encode(value))) for key, value in keyed]
        try:
            with self._connect() as connection:
                connection.executemany("INSERT OR REPLACE INTO analyses VALUES (?, ?)", rows)
                self._drop_oldest(connection)
        except (sqlite3.Error, OSError, UnicodeError) as error:
            self._recover(error)

    def _drop_oldest(self, connection: sqlite3.Connection) -> None:
        size = (
            "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, "
            "pragma_freelist_count, pragma_page_size"
        )
        oldest = "SELECT rowid FROM analyses ORDER BY rowid LIMIT 100"
        while connection.execute(size).fetchone()[0] > self._limit:
            if not connection.execute(f"DELETE FROM analyses WHERE rowid IN ({oldest})").rowcount:
                break


def _sealed(key: bytes, packed: bytes) -> bytes:
    """The checksum covers the key too, so a damaged index cannot serve another line's trees."""
    return zlib.crc32(packed, zlib.crc32(key)).to_bytes(_CHECKSUM_BYTES) + packed


@cache
def code_hash() -> str:
    """Of the whole package, so that no change to it can meet a stale entry."""
    digest = hashlib.blake2b(digest_size=8)
    for folder, _, names in sorted(os.walk(Path(sempos.__file__).parent)):
        for name in sorted(name for name in names if name.endswith(".py") and name[0] != "."):
            with open(os.path.join(folder, name), "rb") as file:
                digest.update(file.read())
    return digest.hexdigest()


def _key(maker: str, line: str) -> bytes:
    return hashlib.blake2b(
        f"{maker}|{line}".encode(errors="surrogatepass"), digest_size=16
    ).digest()


_open = cache(Cache)
if hasattr(os, "register_at_fork"):
    # SQLite forbids using a connection on both sides of a fork.
    os.register_at_fork(after_in_child=_open.cache_clear)
    # A child would inherit a lock that no thread of its own will ever release.
    os.register_at_fork(
        before=LOCK.acquire, after_in_parent=LOCK.release, after_in_child=LOCK.release
    )


def open_cache(on_disk: bool, memory_megabytes: int) -> Cache:
    """This process's cache."""
    if not on_disk:
        return _open(None, memory_megabytes)
    import platformdirs

    folder = os.environ.get("SEMPOS_CACHE_DIR") or platformdirs.user_cache_dir("sempos")
    try:
        megabytes = float(os.environ.get("SEMPOS_CACHE_MB") or _DEFAULT_MEGABYTES)
    except ValueError as error:
        raise SemposError("SEMPOS_CACHE_MB must be a number of megabytes, such as 500.") from error
    return _open(Path(folder) / "analyses.sqlite", megabytes)
