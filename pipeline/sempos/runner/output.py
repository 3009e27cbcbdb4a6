"""Output files that appear under their name only when whole, and can be resumed until then."""

from __future__ import annotations

import bz2
import gzip
import lzma
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

import msgspec

from sempos.errors import SemposError, half_character
from sempos.formats.lines import checked_path, plain_lines
from sempos.runner.batches import batched


@contextmanager
def _writing(path: Path, remedy: str = "") -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise SemposError(
            f"cannot write {path}: {error.strerror}. Check the folder and the free space{remedy}."
        ) from error


def _encode(path: Path, text: str) -> bytes:
    try:
        data = text.encode()
    except UnicodeEncodeError as error:
        raise half_character(error) from error
    return _compressed(path, data)


def _compressed(path: Path, data: bytes) -> bytes:
    """Compressed pieces are whole streams, which all three formats allow to be joined."""
    if (suffix := path.suffix.lower()) == ".gz":
        return gzip.compress(data, 6, mtime=0)
    if suffix == ".bz2":
        return bz2.compress(data)
    return lzma.compress(data, preset=2) if suffix == ".xz" else data


def _require_known_compression(path: Path) -> None:
    if path.suffix.lower() in (
        ".zst",
        ".zstd",
        ".zip",
        ".7z",
        ".lz4",
        ".lzma",
        ".br",
        ".tar",
        ".tgz",
    ):
        raise SemposError(f"cannot write {path}: that packing is not known. Use .gz, .bz2 or .xz.")


def files_of_output(path: Path) -> set[Path]:
    suffixes = "", ".part", ".resume", ".resume.part"
    return {Path(f"{path.resolve()}{suffix}") for suffix in suffixes}


def left_by_a_run(path: Path) -> set[Path]:
    """The files of an output, but for one of the user's own that stands under its name."""
    start = ""
    with suppress(SemposError):
        start = "".join(islice(plain_lines(str(path)), 50)) if path.is_file() else ""
    is_annotated = re.search(
        r'# sempos_|"sempos":|\tsempos\t|<sempos>|T-trees</title>|<svg ', start
    )
    return files_of_output(path) - (set() if is_annotated else {path.resolve()})


def _is_same_file(name: str, output: Path) -> bool:
    with suppress(OSError, ValueError, AttributeError):
        status = os.fstat(sys.stdin.fileno()) if name == "-" else os.stat(name)
        return output.is_file() and os.path.samestat(status, output.stat())
    return name != "-" and Path(name).resolve() == output


def check_writable(path: Path, inputs: Iterable[str]) -> None:
    """Refuse at once what would fail, or do harm, at the end of a long run."""
    _require_known_compression(Path(checked_path(path)))
    if path.is_dir() or not path.resolve().parent.is_dir():
        problem = "it is a folder" if path.is_dir() else "its folder does not exist"
        raise SemposError(f"cannot write {path}: {problem}. Choose another name.")
    outputs = [output for output in files_of_output(path) if output.exists()]
    if any(_is_same_file(name, output) for name in inputs for output in outputs):
        raise SemposError(f"an input would be overwritten by writing {path}. Choose another name.")


def _keep_mode(target: Path, partial: Path) -> None:
    """Before anything is written, so that a private file's text is never open to others."""
    with suppress(FileNotFoundError):
        shutil.copymode(target, partial)


def _pieces(path: Path, content: str | bytes | Iterable[str]) -> Iterator[bytes]:
    if isinstance(content, bytes):
        return iter([_compressed(path, content)])
    texts = [content] if isinstance(content, str) else map("".join, batched(content, len))
    return (_encode(path, text) for text in texts)


def write_whole(path: str | Path, content: str | bytes | Iterable[str]) -> None:
    _require_known_compression(path := Path(checked_path(path)))
    with _writing(path):
        if path.exists() and not path.is_file():
            with path.open("wb") as stream:
                stream.writelines(_pieces(path, content))
            return
        target = path.resolve()
        partial = target.with_name(f"{target.name}.{os.getpid()}.part")
        try:
            with partial.open("wb") as file:
                _keep_mode(target, partial)
                file.writelines(_pieces(path, content))
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


class _Progress(msgspec.Struct):
    job: dict[str, str]
    pieces: int = 0
    size: int = 0
    input_digest: str = ""


class ResumableOutput:
    """Grows as `NAME.part`, while `NAME.resume` says for what job and how much of it is sound."""

    def __init__(self, path: Path, job: dict[str, str], resume: bool) -> None:
        self.path, self._target = path, path.resolve()
        self._partial = Path(f"{self._target}.part")
        self._record = Path(f"{self._target}.resume")
        with _writing(path):
            self._file = self._partial.open("ab", buffering=0)
            self._lock()
            _keep_mode(self._target, self._partial)
            self._progress = self._recorded(job) if resume else _Progress(job)
            self._file.truncate(self._progress.size)
            self._save()

    def _lock(self) -> None:
        if os.name == "posix":
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError as error:
                raise SemposError(
                    f"another run is writing {self.path}. Wait for it, or choose another name."
                ) from error
            except OSError:
                pass  # Some network file systems have no locks.

    def _recorded(self, job: dict[str, str]) -> _Progress:
        try:
            progress = msgspec.json.decode(self._record.read_bytes(), type=_Progress)
            size = self._partial.stat().st_size
        except (OSError, msgspec.DecodeError):
            return _Progress(job)
        if changed := [name for name in job if job[name] != progress.job.get(name)]:
            raise SemposError(
                f"cannot resume {self.path}: the {' and the '.join(changed)} changed since it was "
                "begun. Run without --resume to start again."
            )
        return progress if size >= progress.size else _Progress(job)

    @property
    def batches_done(self) -> int:
        return self._progress.pieces

    @property
    def input_digest(self) -> str:
        """Of the input behind those batches."""
        return self._progress.input_digest

    def _save(self) -> None:
        draft = Path(f"{self._record}.part")
        draft.write_bytes(msgspec.json.encode(self._progress))
        draft.replace(self._record)

    def _write(self, text: str) -> int:
        data, written = memoryview(_encode(self.path, text) if text else b""), 0
        while written < len(data):
            written += self._file.write(data[written:])
        os.fsync(self._file.fileno())
        return written

    def add(self, text: str, input_digest: str) -> None:
        with _writing(self.path, ", then add --resume to go on"):
            done = self._progress
            self._progress = _Progress(
                done.job, done.pieces + 1, done.size + self._write(text), input_digest
            )
            self._save()

    def finish(self, footer: str) -> None:
        with _writing(self.path):
            self._write(footer)
            self._close_unless_locked()
            self._partial.replace(self._target)
            self._record.unlink()

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        """Leaves behind only what is worth resuming."""
        with self._file:
            self._close_unless_locked()
            for leftover in (
                () if self.batches_done else files_of_output(self._target) - {self._target}
            ):
                with suppress(OSError):
                    leftover.unlink()

    def _close_unless_locked(self) -> None:
        """The lock must outlast the file's name; Windows has none, and renames no open file."""
        if os.name != "posix":
            self._file.close()
